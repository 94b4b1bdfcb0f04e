#pragma once

#include <cuda_runtime.h>

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "core/compute/kernel_table.h"

namespace bandscope::gpu {

inline constexpr int kBlockThreads = 256;

/// Pixels a block apart, so that each load of a warp is contiguous and each thread has several in flight.
template <int LaneCount>
struct Run {
    static constexpr int kLanes = LaneCount;

    std::int64_t first;

    template <class F>
    HOST_DEVICE void forEach(const F& body) const {
#pragma unroll
        for (int lane = 0; lane < kLanes; ++lane) {
            body(lane, first + (lane * kBlockThreads));
        }
    }
};

/// A thread block.
template <int Threads>
class Team : public ScratchSpace {
public:
    using ScratchSpace::ScratchSpace;

    template <class F>
    __device__ void forEach(int count, const F& body) {
        for (int i = member(); i < count; i += Threads) {
            body(i);
        }
        __syncthreads();
    }

    template <class F>
    __device__ void forEachCell(int rows, int columns, const F& body) {
        forEach(rows * columns, [&](int i) { body(i / columns, i % columns); });
    }

    template <class Load, class Use>
    __device__ void stream(int count, const Load& load, const Use& use) {
        constexpr int kBatch = 8;
        int i = member();
        for (; i + ((kBatch - 1) * Threads) < count; i += kBatch * Threads) {
            decltype(load(0)) loaded[kBatch];
#pragma unroll
            for (int k = 0; k < kBatch; ++k) {
                loaded[k] = load(i + (k * Threads));
            }
#pragma unroll
            for (int k = 0; k < kBatch; ++k) {
                use(loaded[k]);
            }
        }
        for (; i < count; i += Threads) {
            use(load(i));
        }
        __syncthreads();
    }

    template <class T, class Load, class Join>
    __device__ T reduce(int count, T none, const Load& load, const Join& join) {
        using Reduce = cub::BlockReduce<T, Threads>;
        __shared__ typename Reduce::TempStorage storage;
        __shared__ cub::Uninitialized<T> result;
        T partial = none;
        stream(count, load, [&](const T& value) { partial = join(partial, value); });
        const T total = Reduce{storage}.Reduce(partial, join);
        once([&] { result.Alias() = total; });
        return result.Alias();
    }

    template <class BinOf>
    __device__ std::uint32_t* histogram(int bins, int count, const BinOf& binOf) {
        auto* counts = scratch<std::uint32_t>(bins + kSpareBins);
        forEach(bins, [&](int bin) { counts[bin] = 0; });
        stream(count, binOf, [&](int bin) {
            if (bin < bins) {
                atomicAdd(&counts[bin], 1U);
            }
        });
        return counts;
    }

    template <class T>
    __device__ void scan(T* values, int count) {
        using Scan = cub::BlockScan<T, Threads, cub::BLOCK_SCAN_WARP_SCANS>;
        __shared__ typename Scan::TempStorage storage;
        const int share = divideRoundingUp(count, Threads);
        const int first = member() * share;
        const int end = min(first + share, count);
        T sum{};
        for (int i = first; i < end; ++i) {
            sum += values[i];
        }
        Scan{storage}.ExclusiveSum(sum, sum);
        for (int i = first; i < end; ++i) {
            sum += values[i];
            values[i] = sum;
        }
        __syncthreads();
    }

    template <class IsOn>
    __device__ void pack(int count, const IsOn& isOn, std::uint32_t* words) {
        constexpr int kBits = 32;
        constexpr int kBatch = 8;
        const int lane = member() % kBits;
        // A warp makes kBatch words at a time. Lanes past the end repeat the last item, so no branch parts the loads.
        for (int first = (member() - lane) * kBatch; first < count; first += Threads * kBatch) {
            bool on[kBatch];
#pragma unroll
            for (int k = 0; k < kBatch; ++k) {
                on[k] = isOn(min(first + (k * kBits) + lane, count - 1));
            }
            std::uint32_t mine = 0;
#pragma unroll
            for (int k = 0; k < kBatch; ++k) {
                const std::uint32_t word = __ballot_sync(~0U, on[k] && first + (k * kBits) + lane < count);
                mine = lane == k ? word : mine;
            }
            if (lane < kBatch && first + (lane * kBits) < count) {
                words[(first / kBits) + lane] = mine;
            }
        }
        __syncthreads();
    }

    template <class F>
    __device__ void once(const F& body) {
        if (member() == 0) {
            body();
        }
        __syncthreads();
    }

    template <class T>
    __device__ void add(T& cell, T value) {
        if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
            atomicAdd(reinterpret_cast<unsigned long long*>(&cell), static_cast<unsigned long long>(value));
        } else {
            atomicAdd(&cell, value);
        }
    }

private:
    __device__ static int member() { return static_cast<int>(threadIdx.x); }
};

template <class K>
inline constexpr int kLanesOf = 4;
template <class K>
    requires requires { K::kGpuLanes; }
inline constexpr int kLanesOf<K> = K::kGpuLanes;

template <class K>
inline constexpr int kThreadsOf = kBlockThreads;
template <class K>
    requires requires { K::kGpuThreads; }
inline constexpr int kThreadsOf<K> = K::kGpuThreads;

/// From Hopper on, a kernel may start while the one before it is being wound up, which takes over a microsecond off
/// each link of a chain. Every kernel begins with this, and touches no memory before it. Starting sooner still would
/// crowd a small grid on to the few multiprocessors that are free first.
__device__ inline void awaitEarlierKernels() {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
#endif
}

template <class K>
__global__ void __launch_bounds__(kBlockThreads) runItems(const __grid_constant__ K kernel, std::int64_t count) {
    awaitEarlierKernels();
    const std::int64_t item = (std::int64_t{blockIdx.x} * kBlockThreads) + threadIdx.x;
    if (item < count) {
        kernel(item);
    }
}

template <class K>
__global__ void __launch_bounds__(kBlockThreads) runRuns(const __grid_constant__ K kernel, std::int64_t count) {
    awaitEarlierKernels();
    constexpr int kBlockPixels = kBlockThreads * kLanesOf<K>;
    const std::int64_t wholeBlocks = count / kBlockPixels;
    const std::int64_t block = blockIdx.x;
    if (block < wholeBlocks) {
        kernel(Run<kLanesOf<K>>{(block * kBlockPixels) + threadIdx.x});
        return;
    }
    // The pixels that fill no block get a thread each.
    const std::int64_t pixel = (wholeBlocks * kBlockPixels) + ((block - wholeBlocks) * kBlockThreads) + threadIdx.x;
    if (pixel < count) {
        kernel(Run<1>{pixel});
    }
}

template <class K>
__global__ void __launch_bounds__(kThreadsOf<K>) runTiles(const __grid_constant__ K kernel) {
    awaitEarlierKernels();
    extern __shared__ __align__(16) unsigned char scratch[];
    Team<kThreadsOf<K>> team{scratch};
    kernel(team, std::int64_t{blockIdx.x});
}

inline unsigned blocksFor(std::int64_t threads) {
    return static_cast<unsigned>(divideRoundingUp<std::int64_t>(threads, kBlockThreads));
}

/// The executor checks for errors.
template <auto Entry, class... Arguments>
void start(const Launch& call, unsigned blocks, int threads, const Arguments&... arguments) {
    // It is the code that must be Hopper's, not only the card: code for older ones does not wait.
    static const bool awaits = [] {
        cudaFuncAttributes code{};
        return cudaFuncGetAttributes(&code, Entry) == cudaSuccess && code.ptxVersion >= 90;
    }();
    cudaLaunchAttribute earlyStart{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
    earlyStart.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t configuration{.gridDim = blocks,
                                           .blockDim = static_cast<unsigned>(threads),
                                           .dynamicSmemBytes = static_cast<std::size_t>(call.scratchBytes),
                                           .stream = static_cast<cudaStream_t>(call.queue),
                                           .attrs = &earlyStart,
                                           .numAttrs = awaits ? 1U : 0U};
    cudaLaunchKernelEx(&configuration, Entry, arguments...);
}

template <class Shape>
struct Launcher;

template <class K>
struct Launcher<Items<K>> {
    static void launch(const Launch& call) {
        start<runItems<K>>(call, blocksFor(call.count), kBlockThreads, *static_cast<const K*>(call.kernel), call.count);
    }
};

template <class K>
struct Launcher<Runs<K>> {
    static void launch(const Launch& call) {
        constexpr int kBlockPixels = kBlockThreads * kLanesOf<K>;
        const auto blocks = static_cast<unsigned>(call.count / kBlockPixels) + blocksFor(call.count % kBlockPixels);
        start<runRuns<K>>(call, blocks, kBlockThreads, *static_cast<const K*>(call.kernel), call.count);
    }
};

template <class K>
struct Launcher<Teams<K>> {
    static void launch(const Launch& call) {
        start<runTiles<K>>(call, static_cast<unsigned>(call.count), kThreadsOf<K>, *static_cast<const K*>(call.kernel));
    }
};

}  // namespace bandscope::gpu
