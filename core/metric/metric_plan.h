#pragma once

#include <span>
#include <vector>

#include "core/cube/axis.h"
#include "core/metric/metric.h"

namespace bandscope {

/// A baseline point on its band.
struct Knot {
    int band = 0;
    IndexRange averaged;  ///< The bands whose mean is its value.

    bool operator==(const Knot&) const = default;
};

/// The baseline at one band: knot `lower`, moved by `fraction` of the way to the next.
struct KnotBlend {
    int lower = 0;
    double fraction = 0;
};

/// A metric in terms of bands.
struct MetricPlan {
    Measure measure = Measure::Mean;
    IndexRange window;
    std::vector<Knot> knots;  ///< Ascending.
    bool hull = false;
    bool divide = false;

    /// Whether the measure comes from weighted sums of bands, and so costs the same at any width.
    [[nodiscard]] bool isLinear() const { return !hull && !divide && measure <= Measure::Centroid; }
    bool operator==(const MetricPlan&) const = default;
};

/// Ascending, without repeats. Throws Error for a point that the axis does not reach.
[[nodiscard]] std::vector<Knot> placeKnots(std::span<const double> points, int radius, const Axis& axis);

/// The metric has its own baseline (see withOwnBaseline). Throws an Error that says what does not fit the axis.
[[nodiscard]] MetricPlan planMetric(const Metric& metric, const Axis& axis);

/// There is at least one knot.
[[nodiscard]] KnotBlend blendAt(std::span<const Knot> knots, const Axis& axis, int band);

/// A band's weight in the trapezoid rule over `bands`.
[[nodiscard]] double trapezoidWeight(const Axis& axis, IndexRange bands, int band);

}  // namespace bandscope
