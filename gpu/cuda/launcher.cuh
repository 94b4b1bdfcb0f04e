#pragma once

#include <cuda_runtime.h>

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "core/compute/atomics.h"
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

/// Pixels of which this thread takes one share of the bands: see core/compute/shares.h. Each share has whole warps.
template <int LaneCount>
class SharedRun {
public:
    static constexpr int kLanes = LaneCount;
    static constexpr int kThreads = 1024;

    __device__ SharedRun(int shares, std::int64_t pixels)
        : m_columns(kThreads / shares),
          m_first((std::int64_t{blockIdx.x} * m_columns * kLanes) + (threadIdx.x % m_columns)),
          m_left(static_cast<int>(min(pixels - m_first, std::int64_t{kThreads * kLanes}))) {}

    [[nodiscard]] __device__ int share() const { return static_cast<int>(threadIdx.x) / m_columns; }
    [[nodiscard]] __device__ bool hasPixels() const { return m_left > 0; }

    /// Lanes past the last pixel repeat the first.
    template <class F>
    __device__ void forEach(const F& body) const {
#pragma unroll
        for (int lane = 0; lane < kLanes; ++lane) {
            body(lane, m_first + (lane * m_columns < m_left ? lane * m_columns : 0));
        }
    }

    /// Gives each thread the sums over its pixels' shares, which are added in their order.
    template <std::size_t Count>
    __device__ void addUp(std::array<std::array<float, kLanes>, Count>& sums) const {
        constexpr int kCells = Count * kLanes;
        __shared__ float parts[kCells][kThreads];
        const int column = static_cast<int>(threadIdx.x) % m_columns;
        const auto forEachCell = [&](const auto& body) {
#pragma unroll
            for (int cell = 0; cell < kCells; ++cell) {
                body(parts[cell], sums[cell / kLanes][cell % kLanes]);
            }
        };
        forEachCell([&](float* part, float sum) { part[threadIdx.x] = sum; });
        __syncthreads();
        if (share() == 0) {
#pragma unroll 8
            for (int other = column + m_columns; other < kThreads; other += m_columns) {
                forEachCell([&](const float* part, float& sum) { sum += part[other]; });
            }
            forEachCell([&](float* part, float sum) { part[column] = sum; });
        }
        __syncthreads();
        forEachCell([&](const float* part, float& sum) { sum = part[column]; });
        __syncthreads();
    }

private:
    int m_columns;
    std::int64_t m_first;
    int m_left;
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
        T partial = none;
        stream(count, load, [&](const T& value) { partial = join(partial, value); });
        return joinOwn(partial, join);
    }

    template <class T, class Load, class Join, class AddressOf>
    __device__ T reduceAt(const int* list, int count, T none, const Load& load, const Join& join, const AddressOf&) {
        return reduce(count, none, [&](int i) { return load(list[i]); }, join);
    }

    template <class T, class Join>
    __device__ T joinOwn(T value, const Join& join) {
        using Reduce = cub::BlockReduce<T, Threads>;
        __shared__ typename Reduce::TempStorage storage;
        __shared__ cub::Uninitialized<T> result;
        const T total = Reduce{storage}.Reduce(value, join);
        once([&] { result.Alias() = total; });
        return result.Alias();
    }

    template <class BinOf>
    __device__ std::uint32_t* histogram(int bins, int count, const BinOf& binOf) {
        auto* counts = scratch<std::uint32_t>(bins + 1);
        forEach(bins, [&](int bin) { counts[bin] = 0; });
        stream(count, binOf, [&](int bin) { atomicAdd(&counts[min(bin, bins)], 1U); });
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

    __device__ bool finishesLast(std::uint32_t& finished, std::int64_t teams) {
        takeBackScratch();
        return __syncthreads_or(member() == 0 && atomics::countInOrder(finished) == teams - 1) != 0;
    }

private:
    __device__ static int member() { return static_cast<int>(threadIdx.x); }
};

template <class K>
inline constexpr int kLanesOf = 4;
template <class K>
    requires requires { K::kGpuLanes; }
inline constexpr int kLanesOf<K> = K::kGpuLanes;

/// `kGpuBlocks` limits a kernel's registers, so that so many of its blocks fit a multiprocessor.
template <class K>
inline constexpr int kBlocksOf = 0;
template <class K>
    requires requires { K::kGpuBlocks; }
inline constexpr int kBlocksOf<K> = K::kGpuBlocks;

/// Up to a run kernel's `kGpuFewPixels`, which would leave most multiprocessors idle, each pixel gets a thread.
template <class K>
inline constexpr int kFewPixelsOf = 0;
template <class K>
    requires requires { K::kGpuFewPixels; }
inline constexpr int kFewPixelsOf<K> = K::kGpuFewPixels;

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
__global__ void __launch_bounds__(kBlockThreads, kBlocksOf<K>)
    runRuns(const __grid_constant__ K kernel, std::int64_t count, std::int64_t wholeBlocks) {
    awaitEarlierKernels();
    constexpr int kBlockPixels = kBlockThreads * kLanesOf<K>;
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
__global__ void __launch_bounds__(SharedRun<1>::kThreads)
    runShares(const __grid_constant__ K kernel, std::int64_t count) {
    awaitEarlierKernels();
    kernel(SharedRun<kLanesOf<K>>{kernel.shares.count(), count});
}

template <class K>
__global__ void __launch_bounds__(kThreadsOf<K>, kBlocksOf<K>) runTiles(const __grid_constant__ K kernel) {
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
        const std::int64_t whole = call.count <= kFewPixelsOf<K> ? 0 : call.count / kBlockPixels;
        const auto blocks = static_cast<unsigned>(whole) + blocksFor(call.count - (whole * kBlockPixels));
        start<runRuns<K>>(call, blocks, kBlockThreads, *static_cast<const K*>(call.kernel), call.count, whole);
    }
};

template <class K>
    requires requires { &K::shares; }
struct Launcher<Runs<K>> {
    static void launch(const Launch& call) {
        constexpr int kThreads = SharedRun<1>::kThreads;
        const K& kernel = *static_cast<const K*>(call.kernel);
        const std::int64_t blockPixels = kThreads / kernel.shares.count() * kLanesOf<K>;
        start<runShares<K>>(call, static_cast<unsigned>(divideRoundingUp(call.count, blockPixels)), kThreads, kernel,
                            call.count);
    }
};

template <class K>
struct Launcher<Teams<K>> {
    static void launch(const Launch& call) {
        start<runTiles<K>>(call, static_cast<unsigned>(call.count), kThreadsOf<K>, *static_cast<const K*>(call.kernel));
    }
};

}  // namespace bandscope::gpu
