#pragma once

#include <algorithm>
#include <array>
#include <type_traits>

#include "core/base/geometry.h"
#include "core/compute/unrolled.h"
#include "core/cube/plane.h"

// UNROLLED makes a loop's indices constants, so that the arrays it indexes can live in registers. KEPT_AS_LOOP stops
// GCC from unrolling a short loop before it has had the chance to make vector instructions of it.
#if defined(__CUDA_ARCH__)
#define UNROLLED _Pragma("unroll")
#define KEPT_AS_LOOP
#elif defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
#define UNROLLED _Pragma("GCC unroll 16")
#define KEPT_AS_LOOP _Pragma("GCC unroll 4")
#else
#define UNROLLED
#define KEPT_AS_LOOP
#endif

namespace bandscope {

/// Kernels that keep several sums for each pixel take this many bands at a time. The GPU then has that many more loads
/// in flight, and the CPU fetches and stores each sum that much less often.
inline constexpr int kGroupBands = 4;

/// One number for each band of a group, which the GPU fetches in one load.
struct alignas(16) PerBand {
    std::array<float, kGroupBands> of{};
};

/// Several values for each pixel. On the CPU the rows are a cache line longer than a run: a power of two apart, they
/// would all fall into the same sets of the cache.
template <int Count, class Run>
using LaneRows = std::array<std::array<float, Run::kLanes + (Run::kLanes / 64)>, Count>;

/// Calls body(i) for i below `count`, which is at most Most. On the GPU each i is a constant.
template <int Most, class Body>
HOST_DEVICE void forEachOf(int count, const Body& body) {
#ifdef __CUDA_ARCH__
    UNROLLED
#endif
    for (int i = 0; i < Most; ++i) {
        if (i < count) {
            body(i);
        }
    }
}

/// Calls `body(plane)`, where `plane(i)` gives planes[i] with a type that the compiler knows. Loads from several
/// planes then have no branch between them.
template <class Body>
HOST_DEVICE void withKnownType(const Plane* planes, const Body& body) {
    const auto as = [&](auto type) {
        body([&](int i) {
            Plane plane = planes[i];
            plane.type = decltype(type)::value;
            return plane;
        });
    };
    if (const SampleType type = planes->type; type == SampleType::Float32) {
        as(std::integral_constant<SampleType, SampleType::Float32>{});
    } else if (type == SampleType::UInt16) {
        as(std::integral_constant<SampleType, SampleType::UInt16>{});
    } else if (type == SampleType::Int16) {
        as(std::integral_constant<SampleType, SampleType::Int16>{});
    } else {
        as(std::integral_constant<SampleType, SampleType::UInt8>{});
    }
}

/// Calls use(first, valuesAt) for each group of bands, in order, where valuesAt(pixel) gives a PerBand. The last band
/// is repeated to fill its group. Arithmetic in the loop that calls valuesAt is done while later loads are under way.
template <class Use>
HOST_DEVICE void forEachGroup(const Plane* planes, IndexRange bands, const Use& use) {
    withKnownType(planes, [&](const auto& planeAt) {
        for (int first = bands.first; first < bands.end; first += kGroupBands) {
            const auto at = [&](int i) { return planeAt(std::min(first + i, bands.last())); };
            const std::array<Plane, kGroupBands> four{at(0), at(1), at(2), at(3)};
            use(first, [&](std::int64_t pixel) {
                return PerBand{{four[0][pixel], four[1][pixel], four[2][pixel], four[3][pixel]}};
            });
        }
    });
}

}  // namespace bandscope
