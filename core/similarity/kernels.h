#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "core/cube/band_groups.h"

namespace bandscope::similarity {

inline constexpr int kMostReferences = 8;

/// The angle of the point (x, y), where y is not negative, to two units in the last place of π / 2. Compilers vectorise
/// this, as they do not atan2f.
HOST_DEVICE inline float angleOfPoint(float x, float y) {
    constexpr float kEighthTurn = std::numbers::pi_v<float> / 4;
    const float width = fabsf(x);
    const float low = y < width ? y : width;
    const float high = y > width ? y : width;
    // Turned back by an eighth where need be, the tangent is at most √2 - 1, where nine terms of the series will do.
    const float turns = low > (std::numbers::sqrt2_v<float> - 1) * high ? 1.0F : 0.0F;
    const float tangent = fmaf(-turns, high, low) / fmaf(turns, low, high);
    const float square = tangent * tangent;
    float series = 0;
    unrolled<8>([&](int term) { series = fmaf(-square, series, 1.0F / static_cast<float>(17 - (2 * term))); });
    const float small = fmaf(turns, kEighthTurn, fmaf(-square * tangent, series, tangent));
    const float acute = fabsf((width - y < 0 ? 2 * kEighthTurn : 0.0F) - small);
    return fabsf((x < 0 ? 4 * kEighthTurn : 0.0F) - acute);
}

/// The least-squares fit of a spectrum to `Size` orthonormal vectors, carried on through one group of bands.
template <int Size>
struct FitStep {
    PerBand meanGain;                     ///< Zeros for an angle.
    std::array<PerBand, Size> reference;  ///< Takes what the vectors before have left of a value to this dot product.
    std::array<PerBand, Size> forecast;   ///< Takes the dot product so far to this vector's part in the fit so far.
    PerBand weight;  ///< How much of the square of the band's misfit is left once the fit has taken the band in.
};

/// The angle between each spectrum and each reference, or its cosine.
///
/// An arccosine of a float cannot tell 0.0003 from 0. This kernel fits the spectrum, band by band, to an orthonormal
/// basis of the references, by Givens's rotations without their roots. That gives its coordinates in the basis and the
/// squares of what is left, and so each sine as accurately as the cosine, for two operations a value and reference.
///
/// For a correlation, each band first loses the mean of the bands before it. With the right weights, that is a rotation
/// which drops only the spectrum's mean (Helmert's).
template <int Size>
struct CompareSpectra {
    static constexpr int kGpuLanes = Size == 1 ? 2 : 4;
    static constexpr int kGpuBlocks = Size == 1 ? 4 : 2;

    const Plane* planes;
    int groups;
    const FitStep<Size>* steps;  ///< For each group.
    int count;
    std::array<std::array<float, Size>, Size> references;  ///< In the basis, and of length 1.
    bool givesCosine;
    std::array<float*, Size> maps;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        alignas(64) LaneRows<Size + 2, Run> sums{};
        forEachGroup(planes, {.end = groups * kGroupBands}, [&](int firstBand, const auto& valuesAt) {
            const FitStep<Size> step = steps[firstBand / kGroupBands];
            run.forEach([&](int lane, std::int64_t pixel) {
                PerBand left = valuesAt(pixel);
                const auto carryOn = [&](int row, const auto& take) {
                    float sum = sums[row][lane];
                    unrolled<kGroupBands>([&](int band) { take(sum, left.of[band], band); });
                    sums[row][lane] = sum;
                };
                carryOn(kMean, [&](float& mean, float& value, int band) {
                    value -= mean;
                    mean = fmaf(value, step.meanGain.of[band], mean);
                });
                unrolled<Size>([&](int i) {
                    carryOn(i, [&](float& along, float& value, int band) {
                        const float misfit = fmaf(-along, step.forecast[i].of[band], value);
                        along = fmaf(value, step.reference[i].of[band], along);
                        value = misfit;
                    });
                });
                carryOn(kResidual, [&](float& residual, float misfit, int band) {
                    residual = fmaf(misfit * step.weight.of[band], misfit, residual);
                });
            });
        });
        for (int i = 0; i < count; ++i) {
            if (givesCosine) {
                write(run, sums, i, [](float along, float /*across*/, float length) { return along / length; });
            } else {
                write(run, sums, i,
                      [](float along, float across, float /*length*/) { return angleOfPoint(along, across); });
            }
        }
    }

private:
    // The rows of sums after the coordinates.
    static constexpr int kMean = Size;
    static constexpr int kResidual = Size + 1;

    /// Fills a map with likeness(along, across, length), from each spectrum's parts along and across the reference.
    template <class Run, class Likeness>
    HOST_DEVICE void write(const Run& run, const LaneRows<Size + 2, Run>& sums, int index,
                           const Likeness& likeness) const {
        const std::array<float, Size> reference = references[index];
        float* map = maps[index];
        run.forEach([&](int lane, std::int64_t pixel) {
            float along = 0;
            unrolled<Size>([&](int k) { along = fmaf(sums[k][lane], reference[k], along); });
            float residual = sums[kResidual][lane];
            unrolled<Size>([&](int k) {
                const float across = fmaf(-along, reference[k], sums[k][lane]);
                residual = fmaf(across, across, residual);
            });
            const float length = sqrtf(fmaf(along, along, residual));
            const float oneIfSound =
                length / length;  // NOLINT(misc-redundant-expression): undefined for 0 or infinity.
            map[pixel] = likeness(along, sqrtf(residual), length) * oneIfSound;
        });
    }
};

using Kernels = KernelList<Runs<CompareSpectra<1>, CompareSpectra<kMostReferences>>>;

}  // namespace bandscope::similarity
