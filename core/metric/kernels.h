#pragma once

#include "core/density/map_tiles.h"
#include "core/metric/linear_kernels.h"
#include "core/metric/scan_kernels.h"

namespace bandscope::metric {

struct ApplyReference {
    static constexpr int kCpuLanes = 256;

    const float* measured;
    ReferenceRule rule;
    float* out;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<float, Run> values;
        run.forEach([&](int lane, std::int64_t pixel) { values[lane] = measured[pixel]; });
        rule.write(run, out, [&](int lane) { return values[lane]; });
    }
};

struct CountRejected {
    density::MapTiles tiles;
    ReferenceRule rule;
    std::uint32_t* count;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const float* values = tiles.of(tile);
        const auto rejected = [&](int i) { return isDefined(values[i]) && !rule.accepts(values[i]) ? 1U : 0U; };
        const std::uint32_t found = team.reduce(tiles.sizeOf(tile), 0U, rejected, std::plus{});
        team.once([&] { atomics::add(*count, found); });
    }
};

template <Measure... Kinds>
using KernelsScanning =
    KernelList<Items<SampleMagnitudes, ScanOverHull<Kinds>...>,
               Runs<AdvanceSums, ApplyReference, LinearMetric<1>, LinearMetric<2>, ScanOverKnots<Kinds>...>,
               Teams<CountRejected>>;

using Kernels = KernelsScanning<Measure::Mean, Measure::Height, Measure::Position, Measure::Width>;

}  // namespace bandscope::metric
