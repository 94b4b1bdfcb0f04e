#pragma once

#include <string>
#include <vector>

#include "core/mask/mask_logic.h"
#include "core/mask/mask_step.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// A range of a map or of a class map, or another mask; then a list of steps.
struct MaskLayer {
    static constexpr Option kType{"mask", "Mask", "Select the pixels in a range of the current map's values."};
    static constexpr Content kContent = Content::Mask;

    std::string source;
    Bounds range;  ///< Without effect if the source is a mask.
    std::vector<MaskStep> steps;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const MaskLayer&) const = default;
};

}  // namespace bandscope
