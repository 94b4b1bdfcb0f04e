#pragma once

#include <cstdint>

#include "core/compute/atomics.h"

namespace bandscope::density {

/// A map's values, in one tile for each team.
struct MapTiles {
    static constexpr int kGpuThreads = 512;

    MapTiles(const float* allValues, std::int64_t valueCount, int teams)
        : values(allValues),
          size(valueCount),
          // Whole batches of loads, and enough of them to repay clearing and adding up a team's bins.
          perTile(static_cast<int>(divideRoundingUp(valueCount, std::int64_t{teams} * kBatch) * kBatch)) {}

    [[nodiscard]] HOST_DEVICE std::int64_t count() const { return divideRoundingUp<std::int64_t>(size, perTile); }
    [[nodiscard]] HOST_DEVICE const float* of(std::int64_t tile) const { return values + (tile * perTile); }
    [[nodiscard]] HOST_DEVICE int sizeOf(std::int64_t tile) const {
        const std::int64_t left = size - (tile * perTile);
        return left < perTile ? static_cast<int>(left) : perTile;
    }

    /// Adds a tile's histogram of binOf(value) to `totals`.
    template <class Team, class BinOf>
    HOST_DEVICE void countInto(Team& team, std::int64_t tile, int bins, std::uint32_t* totals,
                               const BinOf& binOf) const {
        const float* own = of(tile);
        const std::uint32_t* counts = team.histogram(bins, sizeOf(tile), [&](int i) { return binOf(own[i]); });
        team.forEach(bins, [&](int bin) {
            if (counts[bin] != 0) {
                atomics::add(totals[bin], counts[bin]);
            }
        });
    }

    static constexpr std::int64_t kBatch = std::int64_t{8} * kGpuThreads;

    const float* values;
    std::int64_t size;
    int perTile;
};

}  // namespace bandscope::density
