#pragma once

#include "core/compute/kernel.h"
#include "core/interpolation/shapes.h"
#include "core/interpolation/weighted_sum.h"

namespace bandscope::interpolation {

/// Replaces the run's distances by the kernel's weights at them.
template <class Kernel, class Run, class Distances>
HOST_DEVICE void weigh(const Kernel& kernel, const Run& run, Distances& distances) {
    run.forEach([&](int lane, std::int64_t /*item*/) { distances[lane] = kernel(distances[lane]); });
}

/// The loop over the coefficients goes outside that over the run.
template <class Real, class Run, class Distances>
HOST_DEVICE void weigh(const Chebyshev<Real>& kernel, const Run& run, Distances& distances) {
    Distances next;
    Distances afterNext;
    run.forEach([&](int lane, std::int64_t /*item*/) {
        distances[lane] = kernel.placeOf(distances[lane]);
        next[lane] = afterNext[lane] = 0;
    });
    for (int i = kernel.count - 1; i >= 1; --i) {
        run.forEach([&, coefficient = kernel.coefficients[i]](int lane, std::int64_t /*item*/) {
            Chebyshev<Real>::takeIn(coefficient, distances[lane], next[lane], afterNext[lane]);
        });
    }
    run.forEach([&](int lane, std::int64_t /*item*/) {
        distances[lane] = kernel.sumOf(distances[lane], next[lane], afterNext[lane]);
    });
}

/// The signal at a run of positions. An undefined sample under a weight other than 0 makes it undefined.
template <class Kernel, class Real = float>
struct InterpolateAt {
    static constexpr int kGpuLanes = 2;

    Kernel kernel;
    bool reproduces;  ///< The kernel is 1 at its centre and 0 at other integers, which its approximate forms miss.
    bool normalised;
    Signal<Real> signal;
    const Real* positions;
    Real* out;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<int, Run> first;
        Lanes<Real, Run> toFirst;
        Lanes<Real, Run> sums;
        Lanes<Real, Run> allWeights;
        const int taps = tapsAround(Real{0}, kernel.width).count();
        int passesAnEnd = 0;
        run.forEach([&](int lane, std::int64_t item) {
            const Real t = isWithinReach(positions[item]) ? positions[item] : 0;
            first[lane] = tapsAround(t, kernel.width).first;
            toFirst[lane] = static_cast<Real>(first[lane]) - t;
            sums[lane] = allWeights[lane] = 0;
            passesAnEnd |= first[lane] < 0 || first[lane] > signal.count - taps ? 1 : 0;
        });
        for (int tap = 0; tap < taps; ++tap) {
            Lanes<Real, Run> samples;
            Lanes<Real, Run> weights;
            if (passesAnEnd == 0) {  // Without the test for an edge, the loop is vectorised.
                run.forEach(
                    [&](int lane, std::int64_t /*item*/) { samples[lane] = signal.samples[first[lane] + tap]; });
            } else {
                run.forEach([&](int lane, std::int64_t /*item*/) { samples[lane] = signal[first[lane] + tap]; });
            }
            run.forEach(
                [&](int lane, std::int64_t /*item*/) { weights[lane] = toFirst[lane] + static_cast<Real>(tap); });
            weigh(kernel, run, weights);
            run.forEach([&](int lane, std::int64_t /*item*/) {
                const Real term = weights[lane] * samples[lane];
                sums[lane] += weights[lane] == 0 ? 0 : term;
                allWeights[lane] += weights[lane];
            });
        }
        run.forEach([&](int lane, std::int64_t item) {
            const Real t = positions[item];
            if (!isWithinReach(t)) {
                out[item] = kUndefined;
            } else if (reproduces && t == std::floor(t)) {
                out[item] = signal[static_cast<int>(t)];
            } else {
                out[item] = normalised ? sums[lane] / allWeights[lane] : sums[lane];
            }
        });
    }

private:
    HOST_DEVICE static bool isWithinReach(Real t) { return std::abs(t) < Real{1 << 30}; }
};

using Kernels = KernelList<Runs<InterpolateAt<Bartlett<float>>, InterpolateAt<Knab<float>>,
                                InterpolateAt<Tabulated<float>>, InterpolateAt<Chebyshev<float>>>>;

}  // namespace bandscope::interpolation
