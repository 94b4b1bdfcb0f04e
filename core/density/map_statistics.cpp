#include "core/density/map_statistics.h"

#include <numeric>

#include "core/density/statistics_kernels.h"

namespace bandscope {

MapStatistics statisticsOf(Executor& executor, const Map& map) {
    const density::MapTiles tiles{map.data(), map.extent.pixels(), executor.teamCount()};
    const auto sumsAbout = [&](double origin) {
        const auto partial = executor.allocate<density::PowerSums>(tiles.count());
        executor.forEachTile(tiles.count(), 0, density::SumPowers{tiles, origin, partial.data()});
        const std::vector<density::PowerSums> sums = executor.download(partial);
        return std::accumulate(sums.begin(), sums.end(), density::PowerSums{});
    };
    const density::PowerSums plain = sumsAbout(0);
    if (plain.count == 0) {
        return {};
    }
    const double mean = plain.sum / plain.count;
    return {.count = static_cast<std::int64_t>(plain.count),
            .mean = mean,
            .deviation = std::sqrt(sumsAbout(mean).squares / plain.count),
            .least = plain.least,
            .greatest = plain.greatest};
}

}  // namespace bandscope
