#include "core/engine/confine.h"

#include "core/engine/engine.h"
#include "core/engine/kernels.h"

namespace bandscope {
namespace {

template <class T>
Image<T> keepInside(Executor& executor, const Image<T>& image, const Mask& mask, T outside) {
    if (image.values.empty()) {
        return image;
    }
    Image<T> kept = executor.allocateImage<T>(image.extent);
    executor.forEach(
        image.extent.pixels(),
        engine::KeepInside<T>{.in = image.data(), .mask = mask.view(), .outside = outside, .out = kept.data()});
    return kept;
}

}  // namespace

Map confine(Executor& executor, const Map& map, const Mask& mask) {
    return keepInside(executor, map, mask, kUndefined);
}

LayerResult confine(Executor& executor, LayerResult result, const Mask& mask) {
    for (Map& map : result.maps) {
        map = confine(executor, map, mask);
    }
    result.labels = keepInside(executor, result.labels, mask, 0);
    if (const Picture whole = result.picture; !whole.values.empty()) {
        result.picture = executor.allocateImage<Rgba>(whole.extent);
        executor.forEach(whole.extent.pixels(),
                         engine::KeepPictureInside{.in = whole.data(),
                                                   .mask = mask.view(),
                                                   .detail = whole.extent.width / mask.extent.width,
                                                   .out = result.picture.data()});
    }
    if (!result.mask.words.empty()) {
        const Array<MaskWord> words = executor.allocate<MaskWord>(mask.words.size());
        executor.forEach(
            words.size(),
            engine::KeepBitsInside{.in = result.mask.words.data(), .mask = mask.words.data(), .out = words.data()});
        result.mask.words = words;
    }
    return result;
}

Mask shownMask(Engine& engine, const std::string& name) {
    std::ignore = engine.mask(name);
    const std::shared_ptr<const LayerResult> shown = engine.shown(name);
    if (!shown->error.empty()) {
        throw Error{shown->error};
    }
    return shown->mask;
}

}  // namespace bandscope
