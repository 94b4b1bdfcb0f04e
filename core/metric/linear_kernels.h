#pragma once

#include <array>
#include <cstdint>

#include "core/compute/atomics.h"
#include "core/compute/small_table.h"
#include "core/cube/plane.h"
#include "core/metric/centroid_rule.h"
#include "core/metric/reference_rule.h"

namespace bandscope::metric {

struct CheckpointView {
    double* sums = nullptr;
    std::uint16_t* undefined = nullptr;
};

/// An item is a sample, from a band and a pixel that two unrelated strides pick.
struct SampleMagnitudes {
    const Plane* planes;
    std::int64_t bands;
    std::int64_t pixels;
    float* out;

    HOST_DEVICE void operator()(std::int64_t sample) const {
        out[sample] = fabsf(planes[sample * 7919 % bands][sample * 104'729 % pixels]);
    }
};

/// From one checkpoint of the running sums to the next, upwards or downwards.
struct AdvanceSums {
    static constexpr int kMostBands = 32;
    static constexpr std::uint32_t kFoundUndefined = 1;
    static constexpr std::uint32_t kFoundHuge = 2;

    std::array<Plane, kMostBands> planes;
    std::array<double, kMostBands> weights;
    int bands;
    int direction;
    float huge;
    CheckpointView known;
    CheckpointView next;
    std::uint32_t* findings;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<double, Run> sum{};
        Lanes<int, Run> undefined{};
        std::uint32_t found = 0;
        for (int band = 0; band < bands; ++band) {
            const Plane plane = planes[band];
            const double weight = weights[band];
            plane.forEachStored(run, [&](int lane, float stored) {
                const bool ordinary = fabsf(plane.scaled(stored)) <= huge;
                const bool defined = isDefined(stored);
                sum[lane] = fma(weight, ordinary ? plane.exact(stored) : 0.0, sum[lane]);
                undefined[lane] += defined ? 0 : 1;
                found |= ordinary ? 0 : (defined ? kFoundHuge : kFoundUndefined);
            });
        }
        run.forEach([&](int lane, std::int64_t pixel) {
            next.sums[pixel] = known.sums[pixel] + (direction * sum[lane]);
            next.undefined[pixel] = static_cast<std::uint16_t>(known.undefined[pixel] + (direction * undefined[lane]));
        });
        if (found != 0 && (atomics::load(*findings) & found) != found) {
            atomics::bitOr(*findings, found);
        }
    }
};

/// A band that is read, and its weight in each sum.
template <class Weight, int Sums>
struct Term {
    Plane plane;
    std::array<Weight, Sums> weights;
};

/// What the running sums give of a window.
template <int Sums>
struct CoveredPart {
    static constexpr int kMostOutside = 32;

    std::array<const double*, Sums> lower{};  ///< Null if the whole window is read band by band.
    std::array<const double*, Sums> upper{};
    const std::uint16_t* lowerUndefined = nullptr;  ///< Null if no value between the checkpoints is undefined.
    const std::uint16_t* upperUndefined = nullptr;
    int outsideCount = 0;
    std::array<Term<double, Sums>, kMostOutside> outside{};  ///< Between the checkpoints, but not in the window.
    std::array<double, Sums> totalWeight{};
    double shift = 0;  ///< Of the window's middle from the position that the second sum is about.

    /// Sets `sums` to the covered bands' weighted sums of (value - origin). All that cancels does so in double.
    template <class Run>
    HOST_DEVICE void read(const Run& run, const Lanes<float, Run>& origin,
                          std::array<Lanes<float, Run>, Sums>& sums) const {
        std::array<Lanes<double, Run>, Sums> exact;
        Lanes<int, Run> undefined;
        run.forEach([&](int lane, std::int64_t pixel) {
            for (int k = 0; k < Sums; ++k) {
                exact[k][lane] = upper[k][pixel] - lower[k][pixel];
            }
            undefined[lane] = 0;
        });
        if (lowerUndefined != nullptr) {
            run.forEach([&](int lane, std::int64_t pixel) {
                undefined[lane] = static_cast<std::uint16_t>(upperUndefined[pixel] - lowerUndefined[pixel]);
            });
        }
        for (int i = 0; i < outsideCount; ++i) {
            const Term<double, Sums> term = outside[i];
            term.plane.forEachStored(run, [&](int lane, float stored) {
                const double value = isDefined(stored) ? term.plane.exact(stored) : 0.0;
                for (int k = 0; k < Sums; ++k) {
                    exact[k][lane] = fma(-term.weights[k], value, exact[k][lane]);
                }
                undefined[lane] -= isDefined(stored) ? 0 : 1;
            });
        }
        run.forEach([&](int lane, std::int64_t /*pixel*/) {
            for (int k = 0; k < Sums; ++k) {
                exact[k][lane] = fma(-totalWeight[k], double{origin[lane]}, exact[k][lane]);
            }
            sums[0][lane] = undefined[lane] == 0 ? static_cast<float>(exact[0][lane]) : kUndefined;
            if constexpr (Sums == 2) {
                sums[1][lane] = static_cast<float>(fma(-shift, exact[0][lane], exact[1][lane]));
            }
        });
    }
};

/// Mean and area are one weighted sum of bands, and centroid the ratio of two. The baseline is part of the weights.
template <int Sums>
struct LinearMetric {
    static constexpr int kGpuLanes = 4;
    static constexpr int kCpuLanes = 256;

    SmallTable<Term<float, Sums>, 40> terms;
    /// With a baseline the weights add up to 0, so every value can be taken from the first term's. That keeps a weak
    /// peak on a large offset within a float's precision.
    bool fromFirstTerm;
    CoveredPart<Sums> covered;
    float scale;
    CentroidRule centroid;
    ReferenceRule reference;
    float* out;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<float, Run> origin;
        std::array<Lanes<float, Run>, Sums> sums;
        if (fromFirstTerm) {
            terms[0].plane.forEach(run, [&](int lane, float value) { origin[lane] = value; });
        } else {
            origin = {};
        }
        if (covered.lower[0] != nullptr) {
            covered.read(run, origin, sums);
        } else {
            sums = {};
        }
        for (int i = 0; i < terms.size(); ++i) {
            const Term<float, Sums> term = terms[i];
            term.plane.forEachStored(run, [&](int lane, float stored) {
                const float value = term.plane.scaled(stored, origin[lane]);
                for (int k = 0; k < Sums; ++k) {
                    sums[k][lane] = fmaf(term.weights[k], value, sums[k][lane]);
                }
            });
        }
        reference.write(run, out, [&](int lane) {
            if constexpr (Sums == 2) {
                return centroid(sums[0][lane], sums[1][lane]);
            } else {
                return sums[0][lane] * scale;
            }
        });
    }
};

}  // namespace bandscope::metric
