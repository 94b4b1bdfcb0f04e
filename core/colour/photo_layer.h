#pragma once

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// The visible-light picture that the cube's file holds, where it lies under the cube. It keeps its own resolution:
/// its size is a whole multiple of the cube's.
struct PhotoLayer {
    static constexpr Option kType{"photo", "Visible-light picture",
                                  "Show the photograph that the vendor's file holds."};
    static constexpr Content kContent = Content::Picture;

    static Fields fields() { return {}; }
    [[nodiscard]] static LayerResult evaluate(Engine& engine);
    bool operator==(const PhotoLayer&) const = default;
};

}  // namespace bandscope
