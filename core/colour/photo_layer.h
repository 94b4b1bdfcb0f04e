#pragma once

#include <vector>

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;
struct CubeShape;
struct Photo;

/// A photograph drawn over the whole of a cube, in host memory. It is transparent where it does not reach.
struct PlacedPhoto {
    Extent extent;
    std::vector<Rgba> colours;
};

/// The visible-light picture that the cube's file holds, where it lies under the cube. It keeps its own resolution:
/// its size is a whole multiple of the cube's.
struct PhotoLayer {
    static constexpr Option kType{"photo", "Visible-light picture",
                                  "Show the photograph that the vendor's file holds."};
    static constexpr Content kContent = Content::Picture;

    /// Decoding needs an imaging library, which the program supplies once, at its start. The painter throws Error.
    using Painter = PlacedPhoto (*)(const Photo&, const CubeShape&);
    static void usePainter(Painter painter);

    static Fields fields() { return {}; }
    [[nodiscard]] static LayerResult evaluate(Engine& engine);
    bool operator==(const PhotoLayer&) const = default;
};

}  // namespace bandscope
