#pragma once

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// One band as it is.
struct BandLayer {
    static constexpr Option kType{"band", "Band", "Show one band as it is."};
    static constexpr Content kContent = Content::Map;

    double position = 0;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const BandLayer&) const = default;
};

}  // namespace bandscope
