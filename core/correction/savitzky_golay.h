#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/recipe/field.h"

namespace bandscope {

class Axis;
class Cube;

/// The value or a derivative, at each band, of the polynomial that fits the bands around it best.
struct SavitzkyGolay {
    static constexpr Option kType{"savitzky-golay", "Smoothing and derivatives",
                                  "Smooth or differentiate with a Savitzky-Golay filter."};

    bool enabled = true;
    int points = 11;
    int order = 2;
    int derivative = 0;

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    /// The same for one spectrum, on the host. A stretch of fewer bands than `points` is fitted whole.
    [[nodiscard]] std::vector<double> filter(const Axis& axis, std::span<const double> values) const;
    bool operator==(const SavitzkyGolay&) const = default;
};

}  // namespace bandscope
