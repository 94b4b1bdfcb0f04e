#pragma once

#include <array>
#include <string>

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// Up to three maps as red, green and blue.
struct RgbLayer {
    static constexpr Option kType{"rgb", "RGB", "Show three maps as red, green and blue."};
    static constexpr Content kContent = Content::Picture;

    std::array<std::string, 3> sources;
    std::array<Bounds, 3> limits;  ///< By default, the 2nd and 98th percentiles.
    double gamma = 1;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const RgbLayer&) const = default;
};

}  // namespace bandscope
