#include "core/density/distribution.h"

#include <algorithm>
#include <numeric>

#include "core/density/kernels.h"
#include "core/density/smoothing.h"

namespace bandscope {
namespace {

using namespace density;

void selectPercentiles(Executor& executor, const MapTiles& tiles, Selection* selection) {
    executor.forEachTile(tiles.count(), CountLeadingBits::kScratchBytes, CountLeadingBits{tiles, selection});
    for (int digit = 0; digit < kDigits; ++digit) {
        executor.forEachTile(tiles.count(), CountDigit::kScratchBytes, CountDigit{tiles, selection, digit});
    }
}

/// Interpolated between the two nearest ranks.
Percentiles exactPercentiles(Executor& executor, const Map& map, Percentiles known) {
    const Array<float> collected = executor.allocate<float>(known.count);
    const Array<std::uint32_t> found = executor.zeros<std::uint32_t>(1);
    executor.forEach(map.extent.pixels(),
                     CollectDefined{.values = map.data(), .found = found.data(), .out = collected.data()});
    std::vector<float> values = executor.download(collected);
    std::ranges::sort(values);
    const std::array wanted{&known.p01, &known.p2, &known.p25, &known.p75, &known.p98, &known.p999};
    for (int i = 0; i < kPercentiles; ++i) {
        const double rank = static_cast<double>(perMilleOf(i) * (known.count - 1)) / 1000;
        const auto lower = static_cast<std::size_t>(rank);
        *wanted.at(i) = std::lerp(double{values[lower]}, double{values[std::min(lower + 1, values.size() - 1)]},
                                  rank - std::floor(rank));
    }
    return known;
}

Summary finishSummary(Executor& executor, const MapTiles& tiles, const Selection* selection, const AxisWishes& wishes,
                      Summary* summary) {
    executor.forEachTile(tiles.count(), PlanHistogram::kScratchBytes, PlanHistogram{tiles, selection, wishes, summary});
    executor.forEachTile(tiles.count(), CountFineBins::kScratchBytes, CountFineBins{tiles, summary});
    Summary finished;
    executor.downloadBytes(&finished, summary, sizeof(Summary));
    return finished;
}

Summary summarise(Executor& executor, const Map& map, const AxisWishes& wishes) {
    struct Work {
        Selection selection;
        Summary summary;
    };
    const MapTiles tiles{map.data(), map.extent.pixels(), executor.teamCount()};
    const Array<Work> work = executor.zeros<Work>(1);
    selectPercentiles(executor, tiles, &work.data()->selection);
    const Summary summary = finishSummary(executor, tiles, &work.data()->selection, wishes, &work.data()->summary);
    if (summary.percentiles.count == 0 || summary.percentiles.count > kExactValues) {
        return summary;
    }
    const Array<Summary> exact =
        executor.upload(std::array{Summary{.percentiles = exactPercentiles(executor, map, summary.percentiles)}});
    return finishSummary(executor, tiles, nullptr, wishes, exact.data());
}

AxisWishes wishesOf(const DensitySettings& settings) {
    const Interval range = settings.range.orElse({.low = NAN, .high = NAN});
    if (range.low >= range.high) {
        throw Error{"A density's range must rise, but it runs from {} to {}.", range.low, range.high};
    }
    if (settings.logarithmic && (range.low <= 0 || range.high <= 0)) {
        throw Error{"The range of a logarithmic axis must be above 0."};
    }
    const auto place = [&](double value) { return settings.logarithmic ? std::log(value) : value; };
    return {.low = place(range.low), .high = place(range.high), .smoothing = settings.smoothing};
}

}  // namespace

Interval Distribution::automaticLimits() const {
    if (percentiles.count == 0) {
        return {.low = 0, .high = 1};
    }
    if (percentiles.p2 < percentiles.p98) {
        return {.low = percentiles.p2, .high = percentiles.p98};
    }
    return planAxis(percentiles, {}, 0, 0).range;
}

Map placesOnAxis(Executor& executor, const Map& map, const DensitySettings& settings) {
    if (!settings.logarithmic && settings.range == Bounds{}) {
        return map;
    }
    const Interval range = settings.range.orElse({.low = -INFINITY, .high = INFINITY});
    Map places = executor.allocateImage<float>(map.extent);
    executor.forEach(map.extent.pixels(), PlaceOnAxis{.values = map.data(),
                                                      .low = static_cast<float>(range.low),
                                                      .high = static_cast<float>(range.high),
                                                      .logarithmic = settings.logarithmic,
                                                      .places = places.data()});
    return places;
}

Distribution distributionOf(Executor& executor, const Map& map, const DensitySettings& settings) {
    const AxisWishes wishes = wishesOf(settings);
    const Map places = placesOnAxis(executor, map, settings);
    const Summary summary = summarise(executor, places, wishes);
    Distribution result{.percentiles = places == map ? summary.percentiles : summarise(executor, map, {}).percentiles,
                        .logarithmic = settings.logarithmic,
                        .range = {.low = 0, .high = 1},
                        .histogram = {summary.histogram.begin(), summary.histogram.end()}};
    if (summary.percentiles.count == 0) {
        return result;
    }
    result.range = summary.plan.range;
    result.kept = std::reduce(summary.histogram.begin(), summary.histogram.end(), std::int64_t{0});
    if (summary.percentiles.allIntegers && !settings.logarithmic) {
        result.histogram = spreadIntegers(result.histogram, result.range);
    }
    const Smoother smoother{settings.kernel, settings.halfWidth.value_or(summary.plan.automaticHalfWidth), result.range,
                            kFineBins, kDensityCells};
    result.halfWidth = smoother.usedHalfWidth;
    result.density = smoother.density(result.histogram);
    return result;
}

}  // namespace bandscope
