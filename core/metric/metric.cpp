#include "core/metric/metric.h"

#include "core/engine/engine.h"
#include "core/metric/linear_metric.h"
#include "core/metric/reference.h"
#include "core/metric/scanned_metric.h"
#include "core/metric/shared_baseline.h"

namespace bandscope {
namespace {

std::string unitOf(const Metric& metric, const CubeShape& shape) {
    std::string axis{symbolOf(shape.axis.unit())};
    if (!isAmount(metric.measure)) {
        return axis;
    }
    if (!metric.reference.empty()) {
        return {};
    }
    std::string value = metric.correction == BaselineUse::Subtract ? shape.quantity : "";
    if (metric.measure == Measure::Area) {
        return value.empty() || axis.empty() ? "" : value + " × " + axis;
    }
    return value;
}

Map measured(Engine& engine, const MetricPlan& plan, const ReferenceRule& reference) {
    return plan.isLinear() ? linearMetric(engine.cube(), plan, engine.runningSums(), reference)
                           : scannedMetric(engine.cube(), plan, reference);
}

/// A metric is divided as it is measured. But if the same is asked for again, it is the reference that is being edited,
/// and the undivided map is worth keeping.
Map measuredOver(const Reference& reference, Engine& engine, const MetricPlan& plan) {
    struct Undivided {
        MetricPlan plan;
        Map map;
    };
    auto* known = std::any_cast<Undivided>(&engine.groundwork());
    if (reference.map.values.empty() || known == nullptr || known->plan != plan) {
        engine.groundwork().reset();
        Map map = measured(engine, plan, reference.rule);
        engine.groundwork() = Undivided{.plan = plan};
        return map;
    }
    if (known->map.values.empty()) {
        known->map = measured(engine, plan, {});
    }
    return applyReference(engine.executor(), known->map, reference);
}

}  // namespace

Fields Metric::fields() {
    const bool ownPoints = baselineName.empty() && !baseline.empty();
    return {
        {"measure", "Measure", "What is taken from the corrected spectrum in the window.",
         slot::choice(measure, kMeasures)},
        {"window", "Window", "The part of the spectrum that is measured.", slot::Window{&window}, true, true},
        {"baseline", "Baseline", "Straight lines through these points, the window's convex hull, or a shared baseline.",
         slot::Baseline{&baseline, &baselineName}},
        {"radius", "Point radius", "A baseline point is the mean of the bands within this many bands of it.",
         slot::Integer{&radius, 0, kLargestBaselineRadius}, ownPoints},
        {"correction", "Correction", "Subtract the baseline, or divide by it to get the depth of an absorption.",
         slot::choice(correction, kBaselineUses),
         ownPoints || !baselineName.empty() || correction == BaselineUse::Divide},
        {"reference", "Reference", "Another map, by which mean, area and height are divided.",
         slot::Input{&reference, Content::Map}},
        {"epsilon", "Least reference", "Pixels whose reference is no larger than this (ε) have no value.",
         slot::OptionalNumber{&epsilon, 0}, !reference.empty()},
    };
}

LayerResult Metric::evaluate(Engine& engine) const {
    const Cube& cube = engine.cube();
    const MetricPlan plan = planMetric(withOwnBaseline(*this, engine.recipe()), cube.axis());
    const Reference divisor = referenceOf(engine, *this);
    return {.maps = {measuredOver(divisor, engine, plan)}, .unit = unitOf(*this, cube.shape())};
}

}  // namespace bandscope
