#pragma once

#include <cmath>

#include "core/base/geometry.h"
#include "core/base/portable.h"

namespace bandscope::interpolation {

/// What lies beyond the first and the last sample.
enum class Edge { Nearest, Zero, Wrap };

struct SumRule {
    bool normalised = true;  ///< Divided by the sum of the weights, so that a constant stays constant.
    Edge edge = Edge::Nearest;
};

/// The samples under a kernel of this width at position t. Sample i lies at position i.
template <class Real>
HOST_DEVICE IndexRange tapsAround(Real t, Real width) {
    const auto count = static_cast<int>(std::ceil(width));
    const auto centre = static_cast<int>(count % 2 == 0 ? std::ceil(t) : std::floor(t + static_cast<Real>(0.5)));
    return {.first = centre - (count / 2), .end = centre - (count / 2) + count};
}

/// Samples with their continuation.
template <class Real>
struct Signal {
    const Real* samples;
    int count;
    Edge edge;

    HOST_DEVICE Real operator[](int index) const {
        if (index >= 0 && index < count) {
            return samples[index];
        }
        if (edge == Edge::Zero) {
            return 0;
        }
        const int end = index < 0 ? 0 : count - 1;
        return samples[edge == Edge::Wrap ? ((index % count) + count) % count : end];
    }
};

}  // namespace bandscope::interpolation
