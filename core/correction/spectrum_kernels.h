#pragma once

#include "core/compute/shares.h"
#include "core/correction/slab_views.h"
#include "core/cube/band_groups.h"

/// Corrections that measure a whole spectrum, and then go over it again.
namespace bandscope::correction {

/// Calls use(lane, i, value) for each pixel of the run and each band i of a group, with no data past the last band.
template <class Run, class ValuesAt, class Use>
HOST_DEVICE void forEachValue(const Run& run, const ValuesAt& valuesAt, int bandsLeft, const Use& use) {
    PerBand spoilers;
    unrolled<kGroupBands>([&](int i) { spoilers.of[i] = i < bandsLeft ? 0.0F : kUndefined; });
    run.forEach([&](int lane, std::int64_t pixel) {
        const PerBand values = valuesAt(pixel);
        unrolled<kGroupBands>([&](int i) { use(lane, i, values.of[i] + spoilers.of[i]); });
    });
}

/// Writes correct(lane, value, out) in every band, where `out` is the place that it goes to.
template <class Run, class Correct>
HOST_DEVICE void writeSpectra(const SlabViews& slab, Shares shares, const Run& run, const Correct& correct) {
    shares.forEach(run, {.end = slab.inCount}, [&](IndexRange part) {
        forEachGroup(slab.in, part, [&](int first, const auto& valuesAt) {
            std::array<float*, kGroupBands> out{};
            unrolled<kGroupBands>([&](int i) { out[i] = slab.out[std::min(first + i, part.last())]; });
            run.forEach([&](int lane, std::int64_t pixel) {
                PerBand values = valuesAt(pixel);
                unrolled<kGroupBands>([&](int i) { values.of[i] = correct(lane, values.of[i], out[i][pixel]); });
                unrolled<kGroupBands>([&](int i) { out[i][pixel] = values.of[i]; });
            });
        });
    });
}

/// Divides by the root of the sum of squares, or, given weights, by the weighted sum of magnitudes.
struct DivideByNorm {
    static constexpr int kGpuLanes = 2;

    SlabViews slab;
    Shares shares;
    IndexRange measured;
    const float* weights;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        const bool squares = weights == nullptr;
        Lanes<float, Run> norm = shares.sum<1>(run, measured, [&](IndexRange part, auto& sums) {
            forEachGroup(slab.in, part, [&](int first, const auto& valuesAt) {
                // Each size is multiplied by itself or by its weight.
                const float own = squares ? 1.0F : 0.0F;
                PerBand weight;
                unrolled<kGroupBands>(
                    [&](int i) { weight.of[i] = squares ? 0.0F : weights[std::min(first + i, part.last())]; });
                forEachValue(run, valuesAt, part.end - first, [&](int lane, int i, float value) {
                    const float size = isDefined(value) ? fabsf(value) : 0.0F;
                    sums[0][lane] = fmaf(size, fmaf(size, own, weight.of[i]), sums[0][lane]);
                });
            });
        })[0];
        run.forEach([&](int lane, std::int64_t) {
            norm[lane] = definedOrNan(1 / definedOrNan(squares ? sqrtf(norm[lane]) : norm[lane]));
        });
        writeSpectra(slab, shares, run,
                     [&](int lane, float value, const float& /*out*/) { return value * norm[lane]; });
    }
};

/// The standard normal variate. A first mean serves as the origin of the sums that give the exact one and the variance.
struct Standardise {
    static constexpr int kGpuLanes = 2;

    SlabViews slab;
    Shares shares;
    IndexRange measured;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<float, Run> origin{};
        const auto rough = sumWith(run, origin, [](float /*distance*/) { return 1.0F; });
        const Lanes<float, Run>& count = rough[1];
        run.forEach([&](int lane, std::int64_t) { origin[lane] = rough[0][lane] / count[lane]; });
        const auto sums = sumWith(run, origin, [](float distance) { return distance * distance; });
        Lanes<float, Run> mean;
        Lanes<float, Run> scale;
        run.forEach([&](int lane, std::int64_t) {
            mean[lane] = sums[0][lane] / count[lane];
            const float squares = fmaf(-mean[lane], sums[0][lane], sums[1][lane]);
            scale[lane] = definedOrNan(sqrtf((count[lane] - 1) / definedOrNan(squares)));
        });
        writeSpectra(slab, shares, run, [&](int lane, float value, const float& /*out*/) {
            return ((value - origin[lane]) - mean[lane]) * scale[lane];
        });
    }

private:
    /// The sums of the defined values' distances from the origin, and of term(distance).
    template <class Run, class Term>
    HOST_DEVICE auto sumWith(const Run& run, const Lanes<float, Run>& origin, const Term& term) const {
        return shares.sum<2>(run, measured, [&](IndexRange part, auto& sums) {
            forEachGroup(slab.in, part, [&](int first, const auto& valuesAt) {
                forEachValue(run, valuesAt, part.end - first, [&](int lane, int /*i*/, float value) {
                    const float distance = value - origin[lane];
                    sums[0][lane] += isDefined(distance) ? distance : 0.0F;
                    sums[1][lane] += isDefined(distance) ? term(distance) : 0.0F;
                });
            });
        });
    }
};

/// Replaces a value by the median of the bands within `Radius` of it, if it lies far from that median by two measures:
/// the spread of those bands, which spares sharp peaks, and the mean of that spread over the spectrum, which spares
/// noise.
template <int Radius>
struct ReplaceSpikes {
    static constexpr int kGpuLanes = 1;
    static constexpr int kSize = (2 * Radius) + 1;

    SlabViews slab;
    Shares shares;
    float threshold;  ///< In median absolute deviations.
    bool dips;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        auto sums = shares.sum<2>(run, {.end = slab.inCount},
                                  [&](IndexRange part, auto& own) { writeCandidates(run, part, own[0], own[1]); });
        Lanes<float, Run>& spread = sums[0];
        run.forEach([&](int lane, std::int64_t) { spread[lane] /= sums[1][lane]; });
        writeSpectra(slab, shares, run, [&](int lane, float value, float candidate) {
            return standsOut(value - candidate, spread[lane]) ? candidate : value;
        });
    }

private:
    /// Replaces what stands out by the first measure, and adds up the spreads.
    template <class Run>
    HOST_DEVICE void writeCandidates(const Run& run, IndexRange bands, Lanes<float, Run>& spreads,
                                     Lanes<float, Run>& count) const {
        std::array<Lanes<float, Run>, kSize> window;
        unrolled<kSize - 1>([&](int tap) { slab.read(mirrored(bands.first + tap - Radius), run, window[tap]); });
        for (int band = bands.first; band < bands.end; ++band) {
            slab.read(mirrored(band + Radius), run, window[kSize - 1]);
            slab.out.write(band, run, [&](int lane) {
                std::array<float, kSize> taps;
                float sum = 0;
                unrolled<kSize>([&](int tap) { taps[tap] = window[tap][lane]; });
                unrolled<kSize>([&](int tap) { sum += taps[tap]; });
                unrolled<kSize - 1>([&](int tap) { window[tap][lane] = taps[tap + 1]; });
                const float value = taps[Radius];
                const float median = medianOf(taps);
                unrolled<kSize>([&](int tap) { taps[tap] = fabsf(taps[tap] - median); });
                const float spread = medianOf(taps);
                spreads[lane] += isDefined(sum) ? spread : 0.0F;
                count[lane] += isDefined(sum) ? 1.0F : 0.0F;
                return isDefined(sum) && standsOut(value - median, spread) ? median : value;
            });
        }
    }

    /// Each form is one instruction on its processor. They differ only for no data, whose medians are not used.
    HOST_DEVICE static void order(float& low, float& high) {
        const float a = low;
        const float b = high;
#ifdef __CUDA_ARCH__
        low = fminf(a, b);
        high = fmaxf(a, b);
#else
        low = a < b ? a : b;
        high = a > b ? a : b;
#endif
    }

    /// Without branches: the least and greatest of over half of the values cannot be the median, so they drop out and
    /// the next value joins.
    HOST_DEVICE static float medianOf(std::array<float, kSize> values) {
        unrolled<Radius>([&](auto round) {
            // The least and the greatest go to the first two places of those that are left.
            constexpr int kFirst = 2 * decltype(round)::value;
            constexpr int kOthers = Radius - decltype(round)::value;
            order(values[kFirst], values[kFirst + 1]);
            unrolled<kOthers / 2>([&](int pair) {
                const int other = kFirst + 2 + (2 * pair);
                order(values[other], values[other + 1]);
                order(values[kFirst], values[other]);
                order(values[other + 1], values[kFirst + 1]);
            });
            if constexpr (kOthers % 2 == 1) {
                order(values[kFirst], values[kFirst + 1 + kOthers]);
                order(values[kFirst + 1 + kOthers], values[kFirst + 1]);
            }
        });
        return values[kSize - 1];
    }

    [[nodiscard]] HOST_DEVICE int mirrored(int band) const {
        return band < 0 ? -band : (band < slab.inCount ? band : (2 * (slab.inCount - 1)) - band);
    }

    [[nodiscard]] HOST_DEVICE bool standsOut(float excess, float spread) const {
        return (dips ? fabsf(excess) : excess) > threshold * spread;
    }
};

}  // namespace bandscope::correction
