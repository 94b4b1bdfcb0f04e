#include "core/metric/reference.h"

#include "core/density/distribution.h"
#include "core/engine/engine.h"
#include "core/metric/kernels.h"

namespace bandscope {

Reference referenceOf(Engine& engine, const Metric& metric) {
    if (metric.reference.empty()) {
        return {};
    }
    Reference reference{.map = engine.map(metric.reference)};
    reference.rule = {.values = reference.map.data(), .divides = isAmount(metric.measure)};
    if (metric.epsilon) {
        reference.rule.epsilon = static_cast<float>(*metric.epsilon);
    } else if (const Percentiles found = engine.distribution(metric.reference)->percentiles; found.count > 0) {
        // No fixed ε would suit both absorbance and counts.
        const double typical = std::abs(found.p98) >= std::abs(found.p2) ? found.p98 : found.p2;
        reference.rule.epsilon = static_cast<float>(0.02 * std::abs(typical));
        reference.rule.sign = typical == 0 ? 0.0F : std::copysign(1.0F, static_cast<float>(typical));
    }
    return reference;
}

Map applyReference(Executor& executor, const Map& measured, const Reference& reference) {
    Map map = executor.allocateImage<float>(measured.extent);
    executor.forEachRun(map.values.size(), metric::ApplyReference{measured.data(), reference.rule, map.data()});
    return map;
}

std::int64_t countRejected(Executor& executor, const Reference& reference) {
    if (reference.map.values.empty()) {
        return 0;
    }
    const Array<std::uint32_t> count = executor.zeros<std::uint32_t>(1);
    const density::MapTiles tiles{reference.map.data(), reference.map.extent.pixels(), executor.teamCount()};
    executor.forEachTile(tiles.count(), 0, metric::CountRejected{tiles, reference.rule, count.data()});
    return executor.download(count).front();
}

}  // namespace bandscope
