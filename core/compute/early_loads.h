#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/base/portable.h"

/// Memory gives its full speed only while many loads are under way, and no compiler moves a load ahead of a store or
/// out of a later turn of a loop.
namespace bandscope {

/// Calls use(i, load(i)) for 0 <= i < count. No load may depend on a use.
template <class Team, class Load, class Use>
HOST_DEVICE void forEachLoaded(Team& team, int count, const Load& load, const Use& use) {
#ifdef __CUDA_ARCH__
    constexpr int kAtOnce = 8;
    constexpr int kWarp = 32;
    const int stride = divideRoundingUp(count, kAtOnce * kWarp) * kWarp;
    team.forEach(stride, [&](int first) {
        std::array<decltype(load(0)), kAtOnce> loaded;
#pragma unroll
        for (int k = 0; k < kAtOnce; ++k) {
            loaded[k] = load(std::min(first + (k * stride), count - 1));
        }
#pragma unroll
        for (int k = 0; k < kAtOnce; ++k) {
            if (const int i = first + (k * stride); i < count) {
                use(i, loaded[k]);
            }
        }
    });
#else
    team.forEachCell(1, count, [&](int /*row*/, int i) { use(i, load(i)); });
#endif
}

/// Starts to bring the run's pixels of an image into the cache. A GPU has other threads to run meanwhile.
template <class Run>
HOST_DEVICE void prefetchOnCpu([[maybe_unused]] const Run& run, [[maybe_unused]] const float* image) {
#if defined(__GNUC__) && !defined(__CUDACC__)
    constexpr int kLinePixels = 16;
    for (int lane = 0; lane < run.count; lane += kLinePixels) {
        __builtin_prefetch(image + run.first + lane, 0, 2);
        asm volatile("");  // GCC drops a loop that only prefetches.
    }
#endif
}

}  // namespace bandscope
