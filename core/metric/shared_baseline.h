#pragma once

#include <vector>

#include "core/metric/metric.h"

namespace bandscope {

struct Recipe;

/// Baseline points that several metrics use. It has no pixels.
struct SharedBaseline {
    static constexpr Option kType{"baseline", "Shared baseline", "Hold baseline points that several metrics use."};
    static constexpr Content kContent = Content::Baseline;

    std::vector<double> points;
    int radius = 0;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const SharedBaseline&) const = default;
};

/// The metric with the points and radius of the shared baseline that it names, if it names one.
[[nodiscard]] Metric withOwnBaseline(Metric metric, const Recipe& recipe);

}  // namespace bandscope
