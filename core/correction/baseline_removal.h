#pragma once

#include <memory>

#include "core/metric/metric.h"
#include "core/recipe/field.h"

namespace bandscope {

class Cube;

/// Subtracts the lower convex hull, or divides by the upper one.
struct RubberBand {
    static constexpr Option kType{"rubber-band", "Rubber-band baseline",
                                  "Remove each spectrum's convex hull: a background, or a continuum."};

    bool enabled = true;
    BaselineUse correction = BaselineUse::Subtract;

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    bool operator==(const RubberBand&) const = default;
};

/// Subtracts a smooth curve that is fitted again and again, with little weight on the values above it.
struct AsymmetricLeastSquares {
    static constexpr Option kType{"asymmetric-least-squares", "Least-squares baseline",
                                  "Remove a smooth background, such as fluorescence."};

    bool enabled = true;
    double smoothness = 1e5;
    double asymmetry = 0.01;
    int iterations = 10;

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    bool operator==(const AsymmetricLeastSquares&) const = default;
};

}  // namespace bandscope
