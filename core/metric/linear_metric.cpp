#include "core/metric/linear_metric.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/metric/linear_kernels.h"
#include "core/metric/running_sums.h"

namespace bandscope {
namespace {

using metric::CoveredPart;
using metric::LinearMetric;
using metric::Term;

/// Turns a plan into the weights of the bands that must be read, and runs the kernel on them.
template <int Sums>
class LinearJob {
public:
    LinearJob(const Cube& cube, const MetricPlan& plan, RunningSums& sums)
        : m_cube(cube), m_plan(plan), m_sums(sums), m_centroid(centroidRuleOf(cube.axis(), plan.window)) {
        // The trapezoid rule gives the window's end bands other weights than the running sums do.
        const int ends = plan.measure == Measure::Area ? 1 : 0;
        const IndexRange inner{.first = plan.window.first + ends, .end = plan.window.end - ends};
        m_cover = sums.cover(weightings(), inner);
        IndexRange covered;
        if (m_cover) {
            covered = {.first = std::max(inner.first, m_cover->bands.first),
                       .end = std::min(inner.end, m_cover->bands.end)};
            describeCover(covered);
        }
        weighBands(covered);
    }

    [[nodiscard]] Map run(const ReferenceRule& reference) {
        Executor& executor = m_cube.executor();
        Map map = executor.allocateImage<float>(m_cube.extent());
        std::vector<int> bands = m_termBands;
        bands.insert(bands.end(), m_outsideBands.begin(), m_outsideBands.end());
        m_cube.forEachSlab(bands, m_cube.allRows(), [&](const Slab& slab) {
            for (std::size_t i = 0; i < m_terms.size(); ++i) {
                m_terms[i].plane = slab.planes[i];
            }
            Array<Term<float, Sums>> spill;
            executor.forEachRun(
                slab.pixels,
                LinearMetric<Sums>{
                    .terms = {executor, m_terms, spill},
                    .fromFirstTerm = !m_plan.knots.empty(),
                    .covered = coveredPartOf(slab),
                    .scale = m_plan.measure == Measure::Mean ? 1.0F / static_cast<float>(m_plan.window.count()) : 1.0F,
                    .centroid = m_centroid,
                    .reference = reference.from(slab.firstPixel),
                    .out = map.data() + slab.firstPixel});
        });
        return map;
    }

private:
    using Weights = std::array<double, Sums>;

    [[nodiscard]] std::array<Weighting, Sums> weightings() const {
        if constexpr (Sums == 2) {
            return {Weighting::Unit, Weighting::Position};
        } else {
            return {m_plan.measure == Measure::Area ? Weighting::Trapezoid : Weighting::Unit};
        }
    }

    [[nodiscard]] Weights windowWeightsOf(int band) const {
        if constexpr (Sums == 2) {
            return {1, m_cube.axis()[band] - middle()};
        } else {
            return {m_plan.measure == Measure::Area ? trapezoidWeight(m_cube.axis(), m_plan.window, band) : 1};
        }
    }

    [[nodiscard]] double middle() const { return middleOf(m_cube.axis(), m_plan.window); }

    [[nodiscard]] Weights runningWeightsOf(int band) const {
        Weights weights;
        std::ranges::transform(weightings(), weights.begin(),
                               [&](Weighting kind) { return m_sums.weightOf(kind, band); });
        return weights;
    }

    static void addTo(Weights& total, const Weights& weights, double factor) {
        for (int k = 0; k < Sums; ++k) {
            total[k] += factor * weights[k];
        }
    }

    void describeCover(IndexRange covered) {
        for (int band = m_cover->bands.first; band < m_cover->bands.end; ++band) {
            if (covered.contains(band)) {
                addTo(m_covered.totalWeight, runningWeightsOf(band), 1);
            } else {
                m_covered.outside.at(m_covered.outsideCount++).weights = runningWeightsOf(band);
                m_outsideBands.push_back(band);
            }
        }
        m_covered.shift = middle() - m_cube.axis().span().middle();
    }

    /// How much of each knot's value the window's baseline holds. Nothing for a knot that it does not touch.
    [[nodiscard]] std::vector<std::optional<Weights>> weighKnots() const {
        const Axis& axis = m_cube.axis();
        const std::vector<Knot>& knots = m_plan.knots;
        std::vector<std::optional<Weights>> weightsOfKnot(knots.size());
        const auto addToKnot = [&](std::size_t knot, const Weights& weights, double factor) {
            addTo(weightsOfKnot[knot] ? *weightsOfKnot[knot] : weightsOfKnot[knot].emplace(), weights, factor);
        };
        for (int band = m_plan.window.first; band < m_plan.window.end && !knots.empty();) {
            const auto lower = static_cast<std::size_t>(blendAt(knots, axis, band).lower);
            const double from = axis[knots[lower].band];
            const double to = lower + 1 < knots.size() ? axis[knots[lower + 1].band] : INFINITY;
            Weights total{};
            Weights moment{};
            for (; band < m_plan.window.end && axis[band] < to; ++band) {
                const Weights weights = windowWeightsOf(band);
                addTo(total, weights, 1);
                addTo(moment, weights, std::max(axis[band] - from, 0.0));
            }
            addToKnot(lower, total, 1);
            if (std::isfinite(to) && axis[band - 1] > from) {
                addToKnot(lower, moment, -1 / (to - from));
                addToKnot(lower + 1, moment, 1 / (to - from));
            }
        }
        return weightsOfKnot;
    }

    /// A band whose weights cancel is still read: if it is undefined, so is the result.
    void weighBands(IndexRange covered) {
        std::map<int, Weights> weightsOfBand;
        for (int band = m_plan.window.first; band < m_plan.window.end; ++band) {
            if (!covered.contains(band)) {
                weightsOfBand.emplace_hint(weightsOfBand.end(), band, windowWeightsOf(band));
            }
        }
        const std::vector<std::optional<Weights>> weightsOfKnot = weighKnots();
        int originBand = -1;
        double heaviest = -1;
        for (std::size_t i = 0; i < m_plan.knots.size(); ++i) {
            if (const auto& weights = weightsOfKnot[i]) {
                const IndexRange averaged = m_plan.knots[i].averaged;
                for (int band = averaged.first; band < averaged.end; ++band) {
                    addTo(weightsOfBand[band], *weights, -1.0 / averaged.count());
                }
                if (weights->front() > heaviest) {
                    heaviest = weights->front();
                    originBand = m_plan.knots[i].band;
                }
            }
        }
        for (const auto& [band, weights] : weightsOfBand) {
            m_termBands.push_back(band);
            std::ranges::copy(weights, m_terms.emplace_back().weights.begin());
            if (band == originBand) {
                std::swap(m_termBands.front(), m_termBands.back());
                std::swap(m_terms.front(), m_terms.back());
            }
        }
    }

    [[nodiscard]] CoveredPart<Sums> coveredPartOf(const Slab& slab) const {
        CoveredPart<Sums> part = m_covered;
        if (!m_cover) {
            return part;
        }
        for (int k = 0; k < Sums; ++k) {
            part.lower[k] = m_cover->lower[k]->sums.data() + slab.firstPixel;
            part.upper[k] = m_cover->upper[k]->sums.data() + slab.firstPixel;
        }
        if (m_cover->lower[0]->undefined != m_cover->upper[0]->undefined) {
            part.lowerUndefined = m_cover->lower[0]->undefined.data() + slab.firstPixel;
            part.upperUndefined = m_cover->upper[0]->undefined.data() + slab.firstPixel;
        }
        for (int i = 0; i < part.outsideCount; ++i) {
            part.outside[i].plane = slab.planes[m_terms.size() + i];
        }
        return part;
    }

    const Cube& m_cube;
    const MetricPlan& m_plan;
    RunningSums& m_sums;
    CentroidRule m_centroid;
    std::optional<RunningSums::Cover> m_cover;
    CoveredPart<Sums> m_covered;
    std::vector<int> m_outsideBands;
    std::vector<int> m_termBands;
    std::vector<Term<float, Sums>> m_terms;
};

}  // namespace

Map linearMetric(const Cube& cube, const MetricPlan& plan, RunningSums& sums, const ReferenceRule& reference) {
    return plan.measure == Measure::Centroid ? LinearJob<2>{cube, plan, sums}.run(reference)
                                             : LinearJob<1>{cube, plan, sums}.run(reference);
}

}  // namespace bandscope
