// components::AddProducts on tensor cores, which every card from Turing on has. They multiply halves, so each float is
// split into a high and a low half, and three products of halves give one as accurate as that of the floats.

#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <mma.h>

#include "core/components/product_kernels.h"
#include "gpu/cuda/tensor_products.h"

namespace bandscope::gpu {
namespace {

namespace wmma = nvcuda::wmma;
using components::AddProducts;
using components::kPanelRows;
using components::PanelColumn;

constexpr int kSide = 16;  ///< Of the matrices that a tensor core takes.
constexpr int kBlockRows = AddProducts::kBlockRows;
constexpr int kStagePitch = kBlockRows + 8;  ///< Spreads a matrix's rows over all banks.

// Each warp sums a patch of the block, of so many matrices down and across.
constexpr int kDown = 4;
constexpr int kAcross = 2;
constexpr int kWarpsAcross = kBlockRows / (kAcross * kSide);
constexpr int kWarps = kWarpsAcross * kBlockRows / (kDown * kSide);
constexpr int kWarpThreads = 32;
constexpr int kThreads = kWarps * kWarpThreads;

using Left = wmma::fragment<wmma::matrix_a, kSide, kSide, kSide, __half, wmma::col_major>;
using Right = wmma::fragment<wmma::matrix_b, kSide, kSide, kSide, __half, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, kSide, kSide, kSide, float>;

/// One block's rows for a few pixels, in shared memory.
struct alignas(32) Stage {
    __half high[kSide][kStagePitch];
    __half low[kSide][kStagePitch];
};

struct alignas(8) FourHalves {
    __half2 front;
    __half2 back;
};

/// One thread's part of each stage: four rows of one pixel in either half of the block.
class StagePart {
public:
    __device__ StagePart(const AddProducts& job, int firstRow, int firstPixel) {
#pragma unroll
        for (int i = 0; i < kQuads; ++i) {
            // Rows past the matrix repeat its last. Nothing takes their products.
            const int row = min(firstRow + rowOf(i), job.rows - 4);
            PanelColumn& column = job.matrix.panel(row / kPanelRows)[firstPixel + pixel()];
            m_sources[i] = reinterpret_cast<const float4*>(&column.group(row % kPanelRows / 4));
        }
    }

    /// Zeros stand in beyond the pixels that are left.
    __device__ void loadNext(int pixelsLeft) {
#pragma unroll
        for (int i = 0; i < kQuads; ++i) {
            m_values[i] = pixel() < pixelsLeft ? *m_sources[i] : make_float4(0, 0, 0, 0);
            m_sources[i] += kSide * PanelColumn::kGroups;
        }
    }

    __device__ void splitInto(Stage& stage) const {
#pragma unroll
        for (int i = 0; i < kQuads; ++i) {
            const float4 value = m_values[i];
            const FourHalves high{__floats2half2_rn(value.x, value.y), __floats2half2_rn(value.z, value.w)};
            const float2 front = __half22float2(high.front);
            const float2 back = __half22float2(high.back);
            *reinterpret_cast<FourHalves*>(&stage.high[pixel()][rowOf(i)]) = high;
            *reinterpret_cast<FourHalves*>(&stage.low[pixel()][rowOf(i)]) = {
                __floats2half2_rn(value.x - front.x, value.y - front.y),
                __floats2half2_rn(value.z - back.x, value.w - back.y)};
        }
    }

private:
    static constexpr int kThreadsOfPixel = kThreads / kSide;
    static constexpr int kQuads = kBlockRows / (4 * kThreadsOfPixel);

    __device__ static int pixel() { return static_cast<int>(threadIdx.x) / kThreadsOfPixel; }
    __device__ static int rowOf(int i) {
        return 4 * ((i * kThreadsOfPixel) + (static_cast<int>(threadIdx.x) % kThreadsOfPixel));
    }

    const float4* m_sources[kQuads];
    float4 m_values[kQuads];
};

/// Adds a stage's products to a warp's patch, whose corner is at `row` and `column` of the block.
__device__ void addToPatch(Sums (&patch)[kDown][kAcross], const Stage& rows, const Stage& columns, int row,
                           int column) {
    Right high[kAcross];
    Right low[kAcross];
#pragma unroll
    for (int j = 0; j < kAcross; ++j) {
        wmma::load_matrix_sync(high[j], &columns.high[0][column + (j * kSide)], kStagePitch);
        wmma::load_matrix_sync(low[j], &columns.low[0][column + (j * kSide)], kStagePitch);
    }
#pragma unroll
    for (int i = 0; i < kDown; ++i) {
        Left leftHigh;
        Left leftLow;
        wmma::load_matrix_sync(leftHigh, &rows.high[0][row + (i * kSide)], kStagePitch);
        wmma::load_matrix_sync(leftLow, &rows.low[0][row + (i * kSide)], kStagePitch);
#pragma unroll
        for (int j = 0; j < kAcross; ++j) {
            // A tensor core truncates as it adds, which would bias a long sum. The ordinary adder rounds.
            Sums product;
            wmma::fill_fragment(product, 0.0F);
            wmma::mma_sync(product, leftLow, high[j], product);
            wmma::mma_sync(product, leftHigh, low[j], product);
            wmma::mma_sync(product, leftHigh, high[j], product);
#pragma unroll
            for (int cell = 0; cell < Sums::num_elements; ++cell) {
                patch[i][j].x[cell] += product.x[cell];
            }
        }
    }
}

/// `corner` lies in a matrix with `pitch` cells in a row. `landing` is the warp's own.
__device__ void addToTotal(const Sums& sums, float* landing, double* corner, int pitch) {
    wmma::store_matrix_sync(landing, sums, kSide, wmma::mem_row_major);
    __syncwarp();
    for (int cell = static_cast<int>(threadIdx.x) % kWarpThreads; cell < kSide * kSide; cell += kWarpThreads) {
        // No other thread adds to it, but an atomic does not wait for memory.
        atomicAdd(&corner[(cell / kSide * pitch) + (cell % kSide)], double{landing[cell]});
    }
    __syncwarp();
}

__global__ void __launch_bounds__(kThreads, 2) addProducts(const __grid_constant__ AddProducts job) {
    __shared__ Stage rows[2];
    __shared__ Stage columns[2];
    __shared__ __align__(32) float landings[kWarps][kSide * kSide];

    const AddProducts::Task task = job.taskAt(blockIdx.x);
    const int warp = static_cast<int>(threadIdx.x) / kWarpThreads;
    const int row = warp / kWarpsAcross * kDown * kSide;
    const int column = warp % kWarpsAcross * kAcross * kSide;
    const int top = task.firstRow + row;
    const int left = task.firstColumn + column;
    const bool needed = top < job.rows && left < top + (kDown * kSide);

    Sums patch[kDown][kAcross];
#pragma unroll
    for (int cell = 0; cell < kDown * kAcross; ++cell) {
        wmma::fill_fragment(patch[cell / kAcross][cell % kAcross], 0.0F);
    }
    // Each stage is loaded while the one before it is multiplied, and lands in the other of two buffers.
    StagePart ofRows{job, task.firstRow, task.firstPixel};
    StagePart ofColumns{job, task.firstColumn, task.firstPixel};
    int pixelsLeft = task.endPixel - task.firstPixel;
    ofRows.loadNext(pixelsLeft);
    ofColumns.loadNext(pixelsLeft);
#pragma unroll 1
    for (int buffer = 0; pixelsLeft > 0; buffer ^= 1) {
        ofRows.splitInto(rows[buffer]);
        ofColumns.splitInto(columns[buffer]);
        pixelsLeft -= kSide;
        ofRows.loadNext(pixelsLeft);
        ofColumns.loadNext(pixelsLeft);
        __syncthreads();
        if (needed) {
            addToPatch(patch, rows[buffer], columns[buffer], row, column);
        }
    }
#pragma unroll
    for (int cell = 0; cell < kDown * kAcross; ++cell) {
        const int y = top + (cell / kAcross * kSide);
        const int x = left + (cell % kAcross * kSide);
        if (y < job.rows && x <= y) {
            addToTotal(patch[cell / kAcross][cell % kAcross], landings[warp],
                       task.sums + (std::int64_t{y} * job.rows) + x, job.rows);
        }
    }
}

void launchAddProducts(const Launch& call) {
    addProducts<<<static_cast<unsigned>(call.count), kThreads, 0, static_cast<cudaStream_t>(call.queue)>>>(
        *static_cast<const AddProducts*>(call.kernel));
}

}  // namespace

void useTensorCores(KernelTable& table) {
    table.at(typeid(Teams<AddProducts>)) = &launchAddProducts;
}

}  // namespace bandscope::gpu
