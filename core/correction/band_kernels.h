#pragma once

#include "core/base/vector_math.h"
#include "core/components/bins.h"
#include "core/compute/unrolled.h"
#include "core/correction/slab_views.h"

/// Corrections in which a band depends on a few others at most.
namespace bandscope::correction {

struct Tap {
    int plane;
    float weight;
};
/// Taps are read several in one loop, which saves storing the sum between them. Spare ones have no weight.
inline constexpr int kTapsAtOnce = 5;
using TapGroup = std::array<Tap, kTapsAtOnce>;

/// totalWeight * origin + the sum of weight * (value - origin), so that the derivative of a weak peak survives a large
/// offset.
struct Mix {
    int origin = -1;  ///< A plane; or -1 if the mix is undefined.
    float totalWeight = 0;
    IndexRange groups;
};

/// For planes that hold their values as they are (see SlabViews::inIsPlain).
struct MixBands {
    SlabViews slab;
    const Mix* mixes;
    const TapGroup* groups;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        int fetched = 0;  // Planes come in the order in which they are first used.
        for (int band = 0; band < slab.outCount; ++band) {
            const Mix mix = mixes[band];
            if (mix.origin < 0) {
                slab.out.write(band, run, [](int /*lane*/) { return kUndefined; });
                continue;
            }
            // One new plane in and one out at a time are too few streams for the CPU's own prefetching.
            for (const int end = std::min(mix.origin + (mix.groups.count() * kTapsAtOnce) + 2, slab.inCount);
                 fetched < end; ++fetched) {
                prefetchOnCpu(run, valuesOf(fetched));
            }
            prefetchOnCpu(run, slab.out[std::min(band + 1, slab.outCount - 1)]);
            const float* origin = valuesOf(mix.origin);
            Lanes<float, Run> sums;
            run.forEach([&](int lane, std::int64_t) { sums[lane] = 0; });
            for (int index = mix.groups.first; index < mix.groups.end; ++index) {
                const TapGroup taps = groups[index];
                std::array<const float*, kTapsAtOnce> planes;
                unrolled<kTapsAtOnce>([&](int tap) { planes[tap] = valuesOf(taps[tap].plane); });
                run.forEach([&](int lane, std::int64_t pixel) {
                    float sum = sums[lane];
                    unrolled<kTapsAtOnce>(
                        [&](int tap) { sum = fmaf(taps[tap].weight, planes[tap][pixel] - origin[pixel], sum); });
                    sums[lane] = sum;
                });
            }
            float* out = slab.out[band];
            run.forEach([&](int lane, std::int64_t pixel) {
                out[pixel] = definedOrNan(fmaf(mix.totalWeight, origin[pixel], sums[lane]));
            });
        }
    }

private:
    [[nodiscard]] HOST_DEVICE const float* valuesOf(int plane) const {
        return static_cast<const float*>(slab.in[plane].data);
    }
};

struct PickBands {
    SlabViews slab;
    FloatPlanes from;
    const int* bands;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        for (int band = 0; band < slab.outCount; ++band) {
            const float* source = from[bands[band]];
            float* target = slab.out[band];
            run.forEach([&](int /*lane*/, std::int64_t pixel) { target[pixel] = source[pixel]; });
        }
    }
};

/// A task is one tile of one band.
struct ToAbsorbance {
    SlabViews slab;
    float ofNoLoss;  ///< The logarithm of the value that means no loss: 0, or 2 for percent.

    [[nodiscard]] HOST_DEVICE PixelTiles tiles() const { return {.pixels = slab.outExtent.pixels(), .size = 4096}; }
    [[nodiscard]] std::int64_t tasks() const { return tiles().count() * slab.outCount; }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t task) const {
        const auto tileCount = static_cast<int>(tiles().count());
        const int tile = static_cast<int>(task) % tileCount;
        const int band = static_cast<int>(task) / tileCount;
        float* out = slab.out[band] + tiles().firstOf(tile);
        slab.read(band, team, tiles().firstOf(tile), tiles().sizeOf(tile),
                  [&](int i, float value) { out[i] = fmaf(naturalLog(value), -kLog10OfE, ofNoLoss); });
    }
};

}  // namespace bandscope::correction
