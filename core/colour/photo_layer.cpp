#include "core/colour/photo_layer.h"

#include "core/engine/engine.h"

namespace bandscope {
namespace {

PhotoLayer::Painter& photoPainter() {
    static PhotoLayer::Painter painter = nullptr;
    return painter;
}

}  // namespace

void PhotoLayer::usePainter(Painter painter) {
    photoPainter() = painter;
}

LayerResult PhotoLayer::evaluate(Engine& engine) {
    const std::optional<Photo>& photo = engine.fileInfo().photo;
    if (!photo) {
        throw Error{"The cube's file holds no visible-light picture."};
    }
    if (photoPainter() == nullptr) {
        throw Error{"This program cannot decode pictures."};
    }
    const PlacedPhoto placed = photoPainter()(*photo, engine.cube().shape());
    return {.picture = {.extent = placed.extent, .values = engine.executor().upload(placed.colours)}};
}

}  // namespace bandscope
