#pragma once

#include <atomic>

#include "core/base/portable.h"

#ifdef __CUDACC__
#include <cuda/atomic>
#endif

/// Atomic operations on executor memory, relaxed unless they say otherwise. Each returns the value that the cell had.
namespace bandscope::atomics {

#ifdef __CUDACC__
template <class T>
using Reference = cuda::atomic_ref<T, cuda::thread_scope_device>;
inline constexpr auto kRelaxed = cuda::memory_order_relaxed;
inline constexpr auto kInOrder = cuda::memory_order_acq_rel;
#else
template <class T>
using Reference = std::atomic_ref<T>;
inline constexpr auto kRelaxed = std::memory_order_relaxed;
inline constexpr auto kInOrder = std::memory_order_acq_rel;
#endif

template <class T>
HOST_DEVICE T load(T& cell) {
    return Reference<T>{cell}.load(kRelaxed);
}

template <class T>
HOST_DEVICE void store(T& cell, T value) {
    Reference<T>{cell}.store(value, kRelaxed);
}

template <class T>
HOST_DEVICE T add(T& cell, T value) {
    return Reference<T>{cell}.fetch_add(value, kRelaxed);
}

/// Adds 1. Whoever counts later sees what was written before this call.
template <class T>
HOST_DEVICE T countInOrder(T& cell) {
    return Reference<T>{cell}.fetch_add(1, kInOrder);
}

template <class T>
HOST_DEVICE T bitOr(T& cell, T value) {
    return Reference<T>{cell}.fetch_or(value, kRelaxed);
}

template <class T>
HOST_DEVICE T min(T& cell, T value) {
#ifdef __CUDACC__
    return Reference<T>{cell}.fetch_min(value, kRelaxed);
#else
    T seen = load(cell);
    while (value < seen && !Reference<T>{cell}.compare_exchange_weak(seen, value, kRelaxed)) {
    }
    return seen;
#endif
}

template <class T>
HOST_DEVICE T max(T& cell, T value) {
#ifdef __CUDACC__
    return Reference<T>{cell}.fetch_max(value, kRelaxed);
#else
    T seen = load(cell);
    while (value > seen && !Reference<T>{cell}.compare_exchange_weak(seen, value, kRelaxed)) {
    }
    return seen;
#endif
}

}  // namespace bandscope::atomics
