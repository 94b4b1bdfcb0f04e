#pragma once

#include <cstdint>

#include "core/compute/kernel.h"
#include "core/density/binning.h"
#include "core/metric/baselines.h"
#include "core/metric/reference_rule.h"

/// Counts each band's values over a list of pixels: first each value's bin, along the spectra as a baseline needs them,
/// and then each band's histogram.
namespace bandscope::amplitude {

using BinIndex = std::uint16_t;

/// A run of entries in a list of pixels, as a run of those pixels.
template <class Run>
struct ListedRun {
    static constexpr int kLanes = Run::kLanes;

    Run entries;
    const int* pixels;

    template <class F>
    HOST_DEVICE void forEach(const F& body) const {
        entries.forEach([&](int lane, std::int64_t entry) { body(lane, std::int64_t{pixels[entry]}); });
    }
};

struct SpectrumBinner {
    WindowView window;
    ReferenceRule reference;
    Binning binning;
    const int* pixels;
    std::int64_t pixelCount;
    BinIndex* bins;  ///< For each band of the window, a row of pixelCount.

    template <class Run, class Baseline>
    HOST_DEVICE void bin(const Run& entries, Baseline& baseline) const {
        Lanes<float, Run> divisor;
        entries.forEach([&](int lane, std::int64_t entry) {
            const float value = reference.values != nullptr ? reference.values[pixels[entry]] : 1.0F;
            divisor[lane] = reference.accepts(value) ? value : kUndefined;
        });
        window.forEachGroup([&](BandGroup group) {
            LaneRows<kGroupBands, Run> values;
            baseline.forEach(group, [&](int lane, const BaselineSamples& samples) {
                unrolled<kGroupBands>([&](int i) { values[i][lane] = samples[i].corrected(window.divide); });
            });
            forEachOf<kGroupBands>(group.count(), [&](int i) {
                BinIndex* row = bins + (group[i] * pixelCount);
                entries.forEach([&](int lane, std::int64_t entry) {
                    row[entry] = static_cast<BinIndex>(binning.binOf(values[i][lane] / divisor[lane]));
                });
            });
        });
    }
};

struct BinOverKnots {
    SpectrumBinner binner;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        KnotBaseline baseline{binner.window, ListedRun<Run>{run, binner.pixels}};
        binner.bin(run, baseline);
    }
};

/// An item is an entry of the list.
struct BinOverHull {
    SpectrumBinner binner;
    HullScratch scratch;

    HOST_DEVICE void operator()(std::int64_t entry) const {
        HullBaseline baseline{binner.window, scratch, binner.pixels[entry]};
        binner.bin(PixelRun{entry}, baseline);
    }
};

/// A tile is a band.
struct CountBands {
    const BinIndex* bins;
    int pixelCount;
    int binCount;
    std::uint32_t* totals;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const BinIndex* row = bins + (tile * pixelCount);
        const std::uint32_t* counts = team.histogram(binCount, pixelCount, [&](int i) { return int{row[i]}; });
        team.forEach(binCount, [&](int bin) { totals[(tile * binCount) + bin] += counts[bin]; });
    }
};

/// An item is a pixel.
struct KeepTrusted {
    ReferenceRule reference;
    float* out;

    HOST_DEVICE void operator()(std::int64_t pixel) const {
        const float value = reference.values[pixel];
        out[pixel] = reference.accepts(value) ? value : kUndefined;
    }
};

using Kernels = KernelList<Items<BinOverHull, KeepTrusted>, Runs<BinOverKnots>, Teams<CountBands>>;

}  // namespace bandscope::amplitude
