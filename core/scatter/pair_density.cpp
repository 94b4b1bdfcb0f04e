#include "core/scatter/pair_density.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/density/distribution.h"
#include "core/density/smoothing.h"
#include "core/scatter/density_kernels.h"

namespace bandscope {
namespace {

struct BandedMatrix {
    std::vector<scatter::FilterRow> rows;
    std::vector<double> weights;
};

scatter::FilterRow rowOver(IndexRange inputs, int firstWeight = 0, double scale = 1) {
    return {.firstInput = static_cast<std::int16_t>(inputs.first),
            .inputs = static_cast<std::int16_t>(inputs.count()),
            .firstWeight = firstWeight,
            .scale = static_cast<float>(scale)};
}

BandedMatrix smoothingFilter(const PairAxis& axis, int bins, int cells) {
    const Smoother smoother{axis.kernel, axis.halfWidth, axis.range, bins, cells};
    BandedMatrix filter{.weights = smoother.taps};
    for (int cell = 0; cell < cells; ++cell) {
        const int first = (cell * smoother.binsPerCell) + smoother.firstTap;
        const int end = first + static_cast<int>(smoother.taps.size());
        filter.rows.push_back(rowOver({.first = std::max(first, 0), .end = std::min(end, bins)}, std::max(-first, 0),
                                      1 / smoother.norms[cell]));
    }
    return filter;
}

BandedMatrix identityFilter(int bins) {
    BandedMatrix filter{.weights = {1}};
    for (int bin = 0; bin < bins; ++bin) {
        filter.rows.push_back(rowOver({.first = bin, .end = bin + 1}));
    }
    return filter;
}

BandedMatrix spreadingFilter(const PairAxis& axis, int bins) {
    const std::vector<IntegerShare> shares =
        axis.integers ? integerShares(axis.range, bins) : std::vector<IntegerShare>{};
    if (shares.empty()) {
        return identityFilter(bins);
    }
    BandedMatrix filter{.rows = std::vector<scatter::FilterRow>(bins)};
    for (const IntegerShare& share : shares) {
        scatter::FilterRow& row = filter.rows[share.bin];
        row = row.inputs == 0 ? rowOver({share.home, share.home + 1}, static_cast<int>(filter.weights.size()))
                              : rowOver({row.firstInput, share.home + 1}, row.firstWeight);
        filter.weights.resize(row.firstWeight + row.inputs);
        filter.weights.back() += share.share;
    }
    return filter;
}

Array<double> filterAndTranspose(Executor& executor, const Array<double>& grid, int width, const BandedMatrix& filter) {
    Array<scatter::FilterRow> manyRows;
    Array<double> manyWeights;
    const auto rowCount = static_cast<int>(filter.rows.size());
    // Several rows at a time write whole cache lines, where that leaves no team idle.
    const int rowBytes = ScratchSpace::bytesFor<double>(width + 1);
    const int tileRows = std::clamp(rowCount / executor.teamCount(), 1, std::min(8, kMostScratchBytes / rowBytes));
    Array<double> filtered = executor.allocate<double>(std::int64_t{rowCount} * width);
    executor.forEachTile(divideRoundingUp(rowCount, tileRows), tileRows * rowBytes,
                         scatter::FilterAndTranspose{.rows = {executor, filter.rows, manyRows},
                                                     .weights = {executor, filter.weights, manyWeights},
                                                     .tileRows = tileRows,
                                                     .in = grid.data(),
                                                     .width = width,
                                                     .out = filtered.data()});
    return filtered;
}

Array<double> rowTotalsOf(Executor& executor, const Array<double>& grid, int side) {
    Array<double> totals = executor.allocate<double>(side);
    executor.forEachTile(side, 0, scatter::SumRows{.in = grid.data(), .side = side, .totals = totals.data()});
    return totals;
}

PairAxis planPairAxis(Executor& executor, const Map& map, const DensitySettings& settings, const Map& xPlaces,
                      const Map& yPlaces) {
    const Map paired = executor.allocateImage<float>(map.extent);
    executor.forEach(
        map.extent.pixels(),
        scatter::KeepPaired{
            .values = map.data(), .xPlaces = xPlaces.data(), .yPlaces = yPlaces.data(), .out = paired.data()});
    const Distribution marginal = distributionOf(executor, paired, settings);
    return {.range = marginal.range,
            .kernel = settings.kernel,
            .halfWidth = marginal.halfWidth,
            .integers = marginal.percentiles.allIntegers && !settings.logarithmic,
            .logarithmic = settings.logarithmic};
}

}  // namespace

double PairAxis::valueAt(double fraction) const {
    const double place = std::lerp(range.low, range.high, fraction);
    return logarithmic ? std::exp(place) : place;
}

Array<double> countPairs(Executor& executor, const Map& x, const Map& y, const PairAxes& axes, int bins) {
    constexpr int kGpuCopies = 2;
    const std::int64_t pixels = x.extent.pixels();
    const std::int64_t gridSize = std::int64_t{bins} * bins;
    // A copy must be cleared and merged, which only enough pixels repay. A CPU has two teams for each thread.
    const auto copies = static_cast<int>(
        std::clamp<std::int64_t>(pixels / gridSize, 1, executor.isGpu() ? kGpuCopies : executor.teamCount() / 2));
    const density::MapTiles tiles{x.data(), pixels, executor.isGpu() ? executor.teamCount() : copies};
    const Array<std::uint32_t> counts = executor.zeros<std::uint32_t>(copies * gridSize);
    executor.forEachTile(tiles.count(), scatter::CountPairs::kScratchBytes,
                         scatter::CountPairs{.xTiles = tiles,
                                             .yValues = y.data(),
                                             .xBins = {axes.x.range, bins},
                                             .yBins = {axes.y.range, bins},
                                             .copies = copies,
                                             .counts = counts.data()});
    Array<double> merged = executor.allocate<double>(gridSize);
    executor.forEach(gridSize, scatter::MergeCopies{counts.data(), copies, gridSize, merged.data()});
    return merged;
}

Array<float> smoothPairs(Executor& executor, Array<double> counts, const PairAxes& axes, int bins, int cells) {
    if (axes.x.integers || axes.y.integers) {
        counts = filterAndTranspose(executor, counts, bins, spreadingFilter(axes.y, bins));
        counts = filterAndTranspose(executor, counts, bins, spreadingFilter(axes.x, bins));
    }
    counts = filterAndTranspose(executor, counts, bins, smoothingFilter(axes.y, bins, cells));
    counts = filterAndTranspose(executor, counts, cells, smoothingFilter(axes.x, bins, cells));
    const Array<double> totals = rowTotalsOf(executor, counts, cells);
    Array<float> shares = executor.allocate<float>(counts.size());
    executor.forEachTile(
        cells, 0,
        scatter::NormaliseGrid{.in = counts.data(), .totals = totals.data(), .side = cells, .out = shares.data()});
    return shares;
}

double PairDensity::densityAt(int xCell, int yCell) const {
    const double cellArea = axes.x.range.length() / kDensityCells * axes.y.range.length() / kDensityCells;
    return shares.at((yCell * kDensityCells) + xCell) / cellArea;
}

PairDensity pairDensityOf(Executor& executor, const Map& x, const Map& y, const DensitySettings& xSettings,
                          const DensitySettings& ySettings) {
    const Map xPlaces = placesOnAxis(executor, x, xSettings);
    const Map yPlaces = placesOnAxis(executor, y, ySettings);
    PairDensity result{.axes = {.x = planPairAxis(executor, x, xSettings, xPlaces, yPlaces),
                                .y = planPairAxis(executor, y, ySettings, xPlaces, yPlaces)}};
    const Array<double> counts = countPairs(executor, xPlaces, yPlaces, result.axes, kPairBins);
    const std::vector<double> rows = executor.download(rowTotalsOf(executor, counts, kPairBins));
    result.kept = std::llround(std::reduce(rows.begin(), rows.end()));
    if (result.kept > 0) {
        result.shares = executor.download(smoothPairs(executor, counts, result.axes, kPairBins, kDensityCells));
    }
    return result;
}

}  // namespace bandscope
