#pragma once

#include "core/density/binning.h"
#include "core/density/percentile_kernels.h"

/// From percentiles to the fine histogram: the spread gives the bandwidth, and the bandwidth the range.
namespace bandscope::density {

/// Of values rounded to 16 bits. Sums of integers do not depend on their order, so CPU and GPU agree exactly.
struct Moments {
    static constexpr int kSteps = 65'536;

    std::uint64_t count;
    std::uint64_t sum;
    std::uint64_t squares;
};

/// All that the host needs, in one transfer. Starts as zeros.
struct Summary {
    Percentiles percentiles;
    Moments moments;
    std::uint32_t finishedTeams;
    AxisPlan plan;
    Binning fineBins;
    std::array<std::uint32_t, kFineBins> histogram;
};

/// Measures the spread of the values that are no outliers. The last team plans the histogram from it.
struct PlanHistogram {
    static constexpr int kGpuThreads = MapTiles::kGpuThreads;
    static constexpr int kGpuBlocks = 2;
    static constexpr int kScratchBytes = ScratchSpace::bytesFor<Binning>(1);

    MapTiles tiles;
    const Selection* selection;  ///< Null if the summary has its percentiles already.
    AxisWishes wishes;
    Summary* summary;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        auto* shared = team.template scratch<Binning>(1);
        team.once([&] { *shared = Binning{coreRange(percentiles(), wishes), Moments::kSteps}; });
        const Binning steps = *shared;
        const float* values = tiles.of(tile);
        const auto momentsOf = [&](int i) {
            const auto step = static_cast<std::uint32_t>(steps.binOf(values[i]));
            const std::uint32_t inside = step < Moments::kSteps ? 1 : 0;
            const std::uint32_t kept = step % Moments::kSteps;
            const std::uint32_t square = kept * kept;
            return Moments{.count = inside, .sum = kept, .squares = square};
        };
        const Moments found = team.reduce(tiles.sizeOf(tile), Moments{}, momentsOf, [](Moments a, Moments b) {
            return Moments{.count = a.count + b.count, .sum = a.sum + b.sum, .squares = a.squares + b.squares};
        });
        team.once([&] {
            atomics::add(summary->moments.count, found.count);
            atomics::add(summary->moments.sum, found.sum);
            atomics::add(summary->moments.squares, found.squares);
        });
        if (team.finishesLast(summary->finishedTeams, tiles.count())) {
            team.once([&] { plan(); });
        }
    }

private:
    [[nodiscard]] HOST_DEVICE Percentiles percentiles() const {
        return selection != nullptr ? selection->percentiles() : summary->percentiles;
    }

    HOST_DEVICE void plan() const {
        const Percentiles found = percentiles();
        const auto count = static_cast<double>(summary->moments.count);
        const double mean = static_cast<double>(summary->moments.sum) / count;
        const double variance = (static_cast<double>(summary->moments.squares) / count) - (mean * mean);
        const double step = coreRange(found, wishes).length() / Moments::kSteps;
        summary->percentiles = found;
        summary->plan = planAxis(found, wishes, count, variance > 0 ? sqrt(variance) * step : 0);
        summary->fineBins = Binning{summary->plan.range, kFineBins};
    }
};

struct CountFineBins {
    static constexpr int kGpuThreads = MapTiles::kGpuThreads;
    static constexpr int kScratchBytes = ScratchSpace::histogramBytes(kFineBins);

    MapTiles tiles;
    Summary* summary;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const Binning bins = summary->fineBins;
        tiles.countInto(team, tile, kFineBins, summary->histogram.data(),
                        [&](float value) { return bins.binOf(value); });
    }
};

/// An item is a pixel.
struct PlaceOnAxis {
    const float* values;
    float low;
    float high;
    bool logarithmic;
    float* places;

    HOST_DEVICE void operator()(std::int64_t pixel) const {
        const float value = values[pixel] >= low && values[pixel] <= high ? values[pixel] : kUndefined;
        places[pixel] = logarithmic ? definedOrNan(logf(value)) : value;
    }
};

}  // namespace bandscope::density
