#pragma once

#include "core/correction/slab_views.h"
#include "core/metric/baselines.h"

namespace bandscope::correction {

/// An item is a band: puts a slab's planes into a window's table.
struct AttachPlanes {
    const Plane* planes;
    WindowBand* bands;

    HOST_DEVICE void operator()(std::int64_t band) const { bands[band].plane = planes[band]; }
};

/// An item is a pixel.
struct RemoveHull {
    WindowView window;
    HullScratch scratch;
    FloatPlanes out;

    HOST_DEVICE void operator()(std::int64_t pixel) const {
        HullBaseline hull{window, scratch, pixel, HullBaseline::NoData::IsLeftOut};
        for (int band = 0; band < window.count; ++band) {
            const BaselineSample sample = hull.at(band);
            out[band][pixel] = window.divide ? 1 - sample.divided() : sample.subtracted();
        }
    }
};

/// From one band to the next: how many steps that is, and the cost of changing slope on arrival.
struct Stride {
    float length;
    float stiffness;
};

/// Asymmetric least squares. Its normal equations have a condition number near 16 * smoothness / asymmetry, which is
/// beyond single precision, so they are never formed. Instead, the least cost of the bands so far is carried along as a
/// function of the baseline's level z and slope d at the current band:
///     weight * (z - lever * d - mean)² + slopeWeight * (d - slope)²
/// That is a running regression line whose memory fades, and its weights are only ever added, multiplied and divided.
/// The way back then picks each slope from the level and slope after it.
struct SubtractAsymmetricBaseline {
    static constexpr int kGpuLanes = 1;

    SlabViews slab;
    const Stride* strides;
    float asymmetry;
    int iterations;
    /// A band's slope is the next one's, plus byLevel * z + bySlope * d + constant at the next band.
    FloatPlanes byLevel;
    FloatPlanes bySlope;
    FloatPlanes constant;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<float, Run> origin;  // Keeps a large offset out of the sums.
        slab.read(slab.inCount / 2, run, origin);
        run.forEach([&](int lane, std::int64_t) { origin[lane] = isDefined(origin[lane]) ? origin[lane] : 0.0F; });
        Lanes<float, Run> level;
        Lanes<float, Run> slope;
        // Until the end, the output holds the baseline of the iteration before. Undefined, it gives equal weights.
        for (int band = 0; band < slab.inCount; ++band) {
            slab.out.write(band, run, [](int /*lane*/) { return kUndefined; });
        }
        for (int iteration = 0; iteration < iterations; ++iteration) {
            goForward(run, origin, level, slope);
            goBack(run, level, slope);
        }
        for (int band = 0; band < slab.inCount; ++band) {
            slab.read(band, run, level);
            float* out = slab.out[band];
            run.forEach([&](int lane, std::int64_t pixel) { out[pixel] = (level[lane] - origin[lane]) - out[pixel]; });
        }
    }

private:
    /// Leaves the best level and slope one stride past the last band.
    template <class Run>
    HOST_DEVICE void goForward(const Run& run, const Lanes<float, Run>& origin, Lanes<float, Run>& mean,
                               Lanes<float, Run>& slope) const {
        constexpr float kNextToNothing = 1e-12F;  // Not 0, so that nothing is divided by 0 before the second value.
        Lanes<float, Run> weight;
        Lanes<float, Run> slopeWeight;
        Lanes<float, Run> lever;
        run.forEach([&](int lane, std::int64_t) {
            weight[lane] = slopeWeight[lane] = kNextToNothing;
            lever[lane] = mean[lane] = slope[lane] = 0;
        });
        for (int band = 0; band < slab.inCount; ++band) {
            Lanes<float, Run> values;
            slab.read(band, run, values);
            const Stride stride = strides[band];
            const float* before = slab.out[band];
            float* levelFactor = byLevel[band];
            float* slopeFactor = bySlope[band];
            float* rest = constant[band];
            run.forEach([&](int lane, std::int64_t pixel) {
                // Take in this band's value.
                const float value = values[lane] - origin[lane];
                const float last = before[pixel];
                const float side = value > last ? asymmetry : (value <= last ? 1 - asymmetry : 1.0F);
                const float own = isDefined(value) ? side : 0.0F;
                const float miss = isDefined(value) ? value - mean[lane] : 0.0F;
                const float total = weight[lane] + own;
                const float inverse = 1 / total;
                const float kept = weight[lane] * inverse;
                const float pull = kept * own * lever[lane];
                const float firmness = fmaf(pull, lever[lane], slopeWeight[lane]);
                const float bestSlope = fmaf(pull / firmness, fmaf(-lever[lane], slope[lane], miss), slope[lane]);
                const float bestMean = fmaf(own * inverse, miss, mean[lane]);
                // Move to the next band, where the slope may change at a cost.
                const float arm = fmaf(kept, lever[lane], stride.length);
                const float moment = total * arm;
                const float held = firmness + stride.stiffness;
                const float share = 1 / fmaf(moment, arm, held);
                levelFactor[pixel] = moment * share;
                slopeFactor[pixel] = -fmaf(moment, arm, firmness) * share;
                rest[pixel] = fmaf(firmness, bestSlope, -moment * bestMean) * share;
                const float fading = firmness / held;
                weight[lane] = total * held * share;
                slopeWeight[lane] = fading * stride.stiffness;
                lever[lane] = fmaf(-fading, arm, arm);
                mean[lane] = fmaf(fading * arm, bestSlope, bestMean);
                slope[lane] = bestSlope;
            });
        }
        run.forEach([&](int lane, std::int64_t) { mean[lane] = fmaf(lever[lane], slope[lane], mean[lane]); });
    }

    template <class Run>
    HOST_DEVICE void goBack(const Run& run, Lanes<float, Run>& level, Lanes<float, Run>& slope) const {
        for (int band = slab.inCount - 1; band >= 0; --band) {
            const float length = strides[band].length;
            const float* levelFactor = byLevel[band];
            const float* slopeFactor = bySlope[band];
            const float* rest = constant[band];
            float* baseline = slab.out[band];
            run.forEach([&](int lane, std::int64_t pixel) {
                slope[lane] +=
                    fmaf(slopeFactor[pixel], slope[lane], fmaf(levelFactor[pixel], level[lane], rest[pixel]));
                level[lane] = fmaf(-length, slope[lane], level[lane]);
                baseline[pixel] = level[lane];
            });
        }
    }
};

}  // namespace bandscope::correction
