#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/interpolation/interpolator.h"
#include "core/recipe/field.h"

namespace bandscope {

class Cube;

/// Puts the cube on another axis: an even one, or one of given positions. Bands that the old axis does not reach are
/// left out, as bad ones are.
struct Resample {
    static constexpr Option kType{"resample", "Resample", "Put the cube on another axis."};

    bool enabled = true;
    Bounds range;
    std::optional<double> step;     ///< By default, the median spacing.
    std::vector<double> positions;  ///< In place of range and step.
    std::vector<double> widths;     ///< None, one for all bands, or one for each of the positions.
    KernelShape kernel = KernelShape::Knab;

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    bool operator==(const Resample&) const = default;
};

}  // namespace bandscope
