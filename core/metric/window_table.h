#pragma once

#include <span>
#include <vector>

#include "core/cube/cube.h"
#include "core/metric/baselines.h"
#include "core/metric/metric_plan.h"

namespace bandscope {

/// Lays out a plan for the kernels that walk its window band by band.
class WindowTable {
public:
    WindowTable(const MetricPlan& plan, const Axis& axis);

    /// Makes fewer and fuller groups, for a caller to whom one undefined band spoils all: a band that needs just one
    /// knot gets both knots of its neighbour.
    void joinStretches();

    /// The bands to ask a cube for: the window's, then the knots'.
    [[nodiscard]] std::span<const int> bands() const { return m_bands; }

    /// For a slab of bands(). The view holds until the next call.
    [[nodiscard]] WindowView uploadFor(Executor& executor, const Slab& slab);
    /// The same for planes in host memory.
    [[nodiscard]] WindowView viewOnHost(std::span<const Plane> planes);

private:
    void markStretches();

    bool m_divide;
    bool m_hasOverlaps = false;
    std::vector<int> m_bands;
    std::vector<WindowBand> m_window;
    Array<WindowBand> m_uploadedWindow;
    Array<Plane> m_uploadedKnots;
};

/// One spectrum under a metric's baseline, for the plot. A hull has values only in the window; the rest is NaN.
struct BaselineTrace {
    std::vector<float> baseline;
    std::vector<float> corrected;
};
[[nodiscard]] BaselineTrace traceBaseline(MetricPlan plan, const Axis& axis, std::span<const float> spectrum);

}  // namespace bandscope
