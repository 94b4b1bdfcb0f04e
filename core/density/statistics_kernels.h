#pragma once

#include "core/compute/kernel.h"
#include "core/density/map_tiles.h"

namespace bandscope::density {

struct PowerSums {
    double count = 0;
    double sum = 0;
    double squares = 0;
    float least = std::numeric_limits<float>::infinity();
    float greatest = -std::numeric_limits<float>::infinity();

    [[nodiscard]] HOST_DEVICE PowerSums operator+(const PowerSums& other) const {
        return {.count = count + other.count,
                .sum = sum + other.sum,
                .squares = squares + other.squares,
                .least = other.least < least ? other.least : least,
                .greatest = other.greatest > greatest ? other.greatest : greatest};
    }
};

/// Each team's sums of (value - origin).
struct SumPowers {
    MapTiles tiles;
    double origin;
    PowerSums* out;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const float* values = tiles.of(tile);
        const auto powersOf = [&](int i) {
            const double value = values[i] - origin;
            return isDefined(values[i]) ? PowerSums{1, value, value * value, values[i], values[i]} : PowerSums{};
        };
        const PowerSums found = team.reduce(tiles.sizeOf(tile), PowerSums{}, powersOf, std::plus{});
        team.once([&] { out[tile] = found; });
    }
};

}  // namespace bandscope::density
