#include "core/metric/window_table.h"

#include <algorithm>
#include <cmath>

#include "core/metric/centroid_rule.h"

namespace bandscope {
namespace {

/// Spectrometers overlap, and a band almost on top of another would make a wild parabola.
int neighbourOf(const Axis& axis, IndexRange window, int band, int side) {
    int other = band + side;
    while (window.contains(other) && std::abs(axis[other] - axis[band]) <= axis.medianSpacing() / 4) {
        other += side;
    }
    return window.contains(other) ? other - window.first : -1;
}

double weightIn(const MetricPlan& plan, const Axis& axis, int band) {
    if (plan.measure == Measure::Area) {
        return trapezoidWeight(axis, plan.window, band);
    }
    return plan.measure == Measure::Mean ? 1.0 / plan.window.count() : 1;
}

}  // namespace

WindowTable::WindowTable(const MetricPlan& plan, const Axis& axis) : m_divide(plan.divide) {
    std::vector<int> knotBands;
    std::vector<IndexRange> planesOfKnot(plan.knots.size());
    const auto useKnot = [&](int knot) {
        if (IndexRange& planes = planesOfKnot[knot]; planes.count() == 0) {
            planes.first = static_cast<int>(knotBands.size());
            for (int band = plan.knots[knot].averaged.first; band < plan.knots[knot].averaged.end; ++band) {
                knotBands.push_back(band);
            }
            planes.end = static_cast<int>(knotBands.size());
        }
        return planesOfKnot[knot];
    };
    for (int band = plan.window.first; band < plan.window.end; ++band) {
        WindowBand entry{.x = static_cast<float>(axis[band] - middleOf(axis, plan.window)),
                         .weight = static_cast<float>(weightIn(plan, axis, band)),
                         .before = neighbourOf(axis, plan.window, band, -1),
                         .after = neighbourOf(axis, plan.window, band, 1)};
        if (!plan.knots.empty()) {
            const KnotBlend blend = blendAt(plan.knots, axis, band);
            entry.fraction = static_cast<float>(blend.fraction);
            entry.lowerKnot = useKnot(blend.lower);
            entry.upperKnot = blend.fraction > 0 ? useKnot(blend.lower + 1) : IndexRange{};
        }
        const int place = band - plan.window.first;
        m_hasOverlaps |= entry.before != place - 1;
        m_window.push_back(entry);
        m_bands.push_back(band);
    }
    m_bands.insert(m_bands.end(), knotBands.begin(), knotBands.end());
    markStretches();
}

void WindowTable::joinStretches() {
    const auto needsOneKnot = [&](std::size_t band) { return m_window[band].upperKnot.count() == 0; };
    for (std::size_t band = m_window.size() - 1; band > 0; --band) {
        if (needsOneKnot(band - 1) && m_window[band - 1].lowerKnot == m_window[band].lowerKnot) {
            m_window[band - 1].upperKnot = m_window[band].upperKnot;
        }
    }
    for (std::size_t band = 1; band < m_window.size(); ++band) {
        if (needsOneKnot(band) && !needsOneKnot(band - 1) && m_window[band].lowerKnot == m_window[band - 1].upperKnot) {
            m_window[band].lowerKnot = m_window[band - 1].lowerKnot;
            m_window[band].upperKnot = m_window[band - 1].upperKnot;
            m_window[band].fraction = 1;
        }
    }
    markStretches();
}

void WindowTable::markStretches() {
    for (auto first = m_window.begin(); first != m_window.end();) {
        const auto end = std::find_if(first, m_window.end(), [&](const WindowBand& band) {
            return band.lowerKnot != first->lowerKnot || band.upperKnot != first->upperKnot;
        });
        const IndexRange stretch{static_cast<int>(first - m_window.begin()), static_cast<int>(end - m_window.begin())};
        for (; first != end; ++first) {
            first->stretch = stretch;
        }
    }
}

WindowView WindowTable::viewOnHost(std::span<const Plane> planes) {
    for (std::size_t i = 0; i < m_window.size(); ++i) {
        m_window[i].plane = planes[i];
    }
    return {.bands = m_window.data(),
            .count = static_cast<int>(m_window.size()),
            .knotPlanes = planes.data() + m_window.size(),
            .divide = m_divide,
            .hasOverlaps = m_hasOverlaps};
}

WindowView WindowTable::uploadFor(Executor& executor, const Slab& slab) {
    WindowView view = viewOnHost(slab.planes);
    m_uploadedWindow = executor.upload(m_window);
    m_uploadedKnots = executor.upload(slab.planes.subspan(m_window.size()));
    view.bands = m_uploadedWindow.data();
    view.knotPlanes = m_uploadedKnots.data();
    return view;
}

BaselineTrace traceBaseline(MetricPlan plan, const Axis& axis, std::span<const float> spectrum) {
    if (!plan.hull) {
        plan.window = {.end = axis.size()};
    }
    WindowTable table{plan, axis};
    std::vector<Plane> planes;
    for (const int band : table.bands()) {
        planes.push_back({.data = &spectrum[band]});
    }
    const WindowView window = table.viewOnHost(planes);
    BaselineTrace trace{.baseline = std::vector(spectrum.size(), kUndefined),
                        .corrected = std::vector(spectrum.size(), kUndefined)};
    const auto follow = [&](auto baseline) {
        window.forEachGroup([&](BandGroup group) {
            baseline.forEach(group, [&](int /*lane*/, const BaselineSamples& samples) {
                for (int i = 0; i < group.count(); ++i) {
                    trace.baseline[plan.window.first + group[i]] = samples[i].baseline + samples[i].origin;
                    trace.corrected[plan.window.first + group[i]] = samples[i].corrected(plan.divide);
                }
            });
        });
    };
    if (plan.hull) {
        std::vector<std::uint32_t> vertices(HullScratch::wordsFor(window.count, 1));
        follow(HullBaseline{window, {.words = vertices.data(), .pixels = 1}, 0});
    } else {
        follow(KnotBaseline{window, PixelRun{0}});
    }
    return trace;
}

}  // namespace bandscope
