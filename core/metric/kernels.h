#pragma once

#include "core/density/shares.h"
#include "core/metric/linear_kernels.h"
#include "core/metric/scan_kernels.h"

namespace bandscope::metric {

struct CountRejected {
    density::Shares shares;
    ReferenceRule rule;
    std::uint32_t* count;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const float* values = shares.of(tile);
        const auto rejected = [&](int i) { return isDefined(values[i]) && !rule.accepts(values[i]) ? 1U : 0U; };
        const std::uint32_t found = team.reduce(shares.sizeOf(tile), 0U, rejected, std::plus{});
        team.once([&] { atomics::add(*count, found); });
    }
};

template <Measure... Kinds>
using KernelsScanning =
    KernelList<Items<SampleMagnitudes, ScanOverHull<Kinds>...>,
               Runs<AdvanceSums, LinearMetric<1>, LinearMetric<2>, ScanOverKnots<Kinds>...>, Teams<CountRejected>>;

using Kernels = KernelsScanning<Measure::Mean, Measure::Height, Measure::Position, Measure::Width>;

}  // namespace bandscope::metric
