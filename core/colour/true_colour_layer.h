#pragma once

#include <optional>

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// The scene as the eye would see it, from the bands of visible light. A flat spectrum is grey.
struct TrueColourLayer {
    static constexpr Option kType{"true-colour", "True colour", "Show the visible bands as an eye would see them."};
    static constexpr Content kContent = Content::Picture;

    std::optional<double> white;  ///< By default, the 98th percentile of the brightest channel.
    bool balance = false;

    /// Whether the axis has bands of blue, of green and of red light.
    [[nodiscard]] static bool suits(const Axis& axis);

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const TrueColourLayer&) const = default;
};

}  // namespace bandscope
