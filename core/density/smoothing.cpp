#include "core/density/smoothing.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "core/density/binning.h"

namespace bandscope {

double kernelWeight(SmoothingKernel kernel, double u) {
    if (u >= 1) {
        return 0;
    }
    switch (kernel) {
        case SmoothingKernel::Epanechnikov:
            return 1 - (u * u);
        case SmoothingKernel::Triangle:
            return 1 - u;
        case SmoothingKernel::Cosine:
            return std::cos(std::numbers::pi * u / 2);
        case SmoothingKernel::Gaussian:
            return std::exp(-3.125 * u * u);
        case SmoothingKernel::TopHat:
            break;
    }
    return 1;
}

Smoother::Smoother(SmoothingKernel kernel, double halfWidth, Interval range, int bins, int cells)
    : binsPerCell(bins / cells), cellWidth(range.length() / cells), usedHalfWidth(std::max(halfWidth, cellWidth)) {
    const double reachInBins = usedHalfWidth / cellWidth * binsPerCell;
    const double centre = (binsPerCell - 1) / 2.0;
    firstTap = static_cast<int>(std::ceil(centre - std::min<double>(reachInBins, bins)));
    const int tapCount = binsPerCell - (2 * firstTap);
    std::vector<double> runningSum{0};
    runningSum.reserve(tapCount + 1);
    taps.reserve(tapCount);
    norms.reserve(cells);
    for (int tap = 0; tap < tapCount; ++tap) {
        taps.push_back(kernelWeight(kernel, std::abs(firstTap + tap - centre) / reachInBins));
        runningSum.push_back(runningSum.back() + taps.back());
    }
    for (int cell = 0; cell < cells; ++cell) {
        const int firstBin = (cell * binsPerCell) + firstTap;
        norms.push_back(runningSum[std::min(tapCount, bins - firstBin)] - runningSum[std::max(0, -firstBin)]);
    }
}

std::vector<double> Smoother::density(std::span<const double> histogram) const {
    std::vector<double> padded(histogram.size() + taps.size() - binsPerCell);
    std::ranges::copy(histogram, padded.begin() - firstTap);
    // Row j holds the bins under cell j's taps. The rows overlap in memory.
    using Rows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    const Eigen::Map<const Rows, Eigen::Unaligned, Eigen::OuterStride<>> under{
        padded.data(), std::ssize(norms), std::ssize(taps), Eigen::OuterStride<>{binsPerCell}};
    const Eigen::VectorXd sums = under * Eigen::Map<const Eigen::VectorXd>{taps.data(), std::ssize(taps)};
    std::vector<double> cells(norms.size());
    std::transform(sums.begin(), sums.end(), norms.begin(), cells.begin(), std::divides{});
    const double total = std::reduce(cells.begin(), cells.end());
    if (total <= 0) {
        return {};
    }
    std::ranges::transform(cells, cells.begin(), [&](double cell) { return cell / (total * cellWidth); });
    return cells;
}

std::vector<IntegerShare> integerShares(Interval range, int bins) {
    const double binsPerUnit = bins / range.length();
    // With this many integers to a bin there is no comb left to see.
    constexpr int kManyPerBin = 16;
    if (range.length() > kManyPerBin * bins || std::max(-range.low, range.high) > 0x1p24) {
        return {};
    }
    const Binning binning{range, bins};
    const auto first = static_cast<int>(std::ceil(range.low));
    const auto last = static_cast<int>(std::floor(range.high));
    std::vector<int> integersIn(bins + 1);
    for (int value = first; value <= last; ++value) {
        ++integersIn[binning.binOf(static_cast<float>(value))];
    }
    std::vector<IntegerShare> shares;
    for (int value = first; value <= last; ++value) {
        const int home = std::min(binning.binOf(static_cast<float>(value)), bins - 1);
        const double from = std::max((value - 0.5 - range.low) * binsPerUnit, 0.0);
        const double to = std::min<double>((value + 0.5 - range.low) * binsPerUnit, bins);
        const double perBin = 1.0 / std::max(integersIn[home], 1) / (to - from);
        for (auto bin = static_cast<int>(from); bin < to; ++bin) {
            shares.push_back({.bin = bin,
                              .home = home,
                              .share = perBin * (std::min<double>(bin + 1, to) - std::max<double>(bin, from))});
        }
    }
    return shares;
}

std::vector<double> spreadIntegers(std::span<const double> histogram, Interval range) {
    const std::vector<IntegerShare> shares = integerShares(range, static_cast<int>(histogram.size()));
    if (shares.empty()) {
        return {histogram.begin(), histogram.end()};
    }
    std::vector<double> spread(histogram.size());
    for (const IntegerShare& share : shares) {
        spread[share.bin] += share.share * histogram[share.home];
    }
    return spread;
}

}  // namespace bandscope
