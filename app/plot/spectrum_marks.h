#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/plot/spectrum_data.h"
#include "core/metric/window_table.h"

namespace bandscope {

[[nodiscard]] BaselineTrace traceOf(const MetricPlan& plan, const Axis& axis, std::span<const double> values);

/// The stretches of the axis that runs of bad bands take, each half a spacing beyond its outer bands.
[[nodiscard]] std::vector<Interval> badStretchesOf(const CubeShape& shape);

/// Adds the parts of the spectrum plot, from back to front, to a plot whose axes are set.
class SpectrumMarks {
public:
    SpectrumMarks(Plot& plot, const CubeShape& shape, const PlotColours& colours);

    void addDistribution(const AmplitudeDistribution& distribution);
    void addBadBands();
    /// A bar for each metric but the one that is drawn in full.
    void addOtherWindows(const Recipe& recipe, const std::string& drawn);
    /// The window, and the baseline of one spectrum with the area between them. The baseline of a spectrum that has
    /// been corrected is 0.
    void addBaseline(const Measurement& measured, const std::vector<double>& values, bool corrected);
    void addSpectrum(const PlottedSpectrum& plotted, const QColor& colour, SecondScale scale);
    /// What can be dragged. It follows addBaseline.
    void addHandles(const Measurement& measured);

private:
    Plot& m_plot;
    const CubeShape& m_shape;
    const PlotColours& m_colours;
    std::vector<int> m_breaks;  ///< The bands that a bad band or a gap follows.
    std::vector<double> m_baseline;
};

}  // namespace bandscope
