#include "gpu/cuda/cuda_executor.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "gpu/cuda/small_moves.h"
#include "gpu/cuda/tensor_products.h"
#include "gpu/devices.h"

namespace bandscope::gpu {
namespace {

constexpr std::size_t kNoLimit = std::numeric_limits<std::size_t>::max();
constexpr int kWorkPriority = 0;
constexpr int kDisplayPriority = -1;  // Lower goes first: a frame must not queue behind a long job.

const KernelTable& kernels() {
    static const KernelTable table = [] {
        KernelTable all = allKernels();
        useTensorCores(all);
        return all;
    }();
    return table;
}

void* acquireDeviceBlock(std::size_t bytes) {
    void* block = nullptr;
    const cudaError_t status = cudaMalloc(&block, bytes);
    if (status == cudaErrorMemoryAllocation) {
        cudaGetLastError();
        return nullptr;
    }
    check(status, "allocate memory");
    return block;
}

MemoryPool::Supplier deviceMemory() {
    return {.name = "GPU memory", .acquire = &acquireDeviceBlock, .release = [](void* block) { cudaFree(block); }};
}

std::size_t freeDeviceBytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "report its memory");
    return free;
}

int deviceAttribute(cudaDeviceAttr attribute) {
    int value = 0;
    cudaDeviceGetAttribute(&value, attribute, 0);
    return value;
}

}  // namespace

CudaExecutor::CudaExecutor(std::size_t budgetBytes, int streamPriority)
    : Executor(kernels(), std::make_shared<MemoryPool>(deviceMemory(), budgetBytes)),
      m_multiprocessors(deviceAttribute(cudaDevAttrMultiProcessorCount)) {
    cudaStream_t created = nullptr;
    check(cudaStreamCreateWithPriority(&created, cudaStreamNonBlocking, streamPriority), "create a stream");
    m_stream.reset(created);
}

CudaExecutor::~CudaExecutor() {
    cudaStreamSynchronize(stream());
}

std::string CudaExecutor::name() const {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0), "report its name");
    return properties.name;
}

std::shared_ptr<Executor> CudaExecutor::sibling() const {
    return std::make_shared<CudaExecutor>(kNoLimit, kDisplayPriority);
}

void CudaExecutor::clearBytes(void* to, std::size_t bytes) {
    check(moveInKernel(to, nullptr, bytes, stream()) ? cudaGetLastError() : cudaMemsetAsync(to, 0, bytes, stream()),
          "clear memory");
}

void CudaExecutor::copyBytes(void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream()), "copy memory");
}

void CudaExecutor::uploadBytes(void* to, const void* fromHost, std::size_t bytes) {
    // The driver has taken its copy of pageable memory when the call returns.
    check(uploadInKernel(to, fromHost, bytes, stream())
              ? cudaGetLastError()
              : cudaMemcpyAsync(to, fromHost, bytes, cudaMemcpyHostToDevice, stream()),
          "receive data");
}

void CudaExecutor::downloadBytes(void* toHost, const void* from, std::size_t bytes) {
    // Small results come back sooner through pinned memory; the driver pipelines large ones by itself.
    constexpr std::size_t kSmallBytes = 1U << 20U;
    void* landing = bytes > 0 && bytes <= kSmallBytes ? m_outgoing.take(bytes) : toHost;
    const bool moved = landing != toHost && moveInKernel(landing, from, bytes, stream());
    check(moved ? cudaGetLastError() : cudaMemcpyAsync(landing, from, bytes, cudaMemcpyDeviceToHost, stream()),
          "return data");
    finish();
    if (landing != toHost) {
        std::memcpy(toHost, landing, bytes);
    }
}

void CudaExecutor::receive(PitchedBlock to, int pieces, std::size_t pieceBytes,
                           const std::function<void(PitchedBlock)>& produce) {
    const auto count = static_cast<std::size_t>(pieces);
    PinnedBuffer& buffer = m_incoming.at(m_receipts++ % m_incoming.size());
    std::byte* staged = buffer.take(count * pieceBytes);
    produce({.data = staged, .pitchBytes = pieceBytes});
    if (to.pitchBytes <= static_cast<std::size_t>(deviceAttribute(cudaDevAttrMaxPitch))) {
        check(cudaMemcpy2DAsync(to.data, to.pitchBytes, staged, pieceBytes, pieceBytes, count, cudaMemcpyHostToDevice,
                                stream()),
              "receive data");
    } else {
        for (std::size_t piece = 0; piece < count; ++piece) {
            uploadBytes(to.data + (piece * to.pitchBytes), staged + (piece * pieceBytes), pieceBytes);
        }
    }
    buffer.lendTo(stream());
}

void CudaExecutor::finish() {
    check(cudaStreamSynchronize(stream()), "finish its work");
}

void CudaExecutor::run(void (*launcher)(const Launch&), Launch call) {
    call.queue = stream();
    launcher(call);
    check(cudaGetLastError(), "start a kernel");
}

std::shared_ptr<Executor> makeCudaExecutor(std::optional<std::size_t> budgetBytes) {
    const std::size_t usable = freeDeviceBytes() / 10 * 9;  // The rest is for OpenGL and the desktop.
    return std::make_shared<CudaExecutor>(std::min(budgetBytes.value_or(usable), usable), kWorkPriority);
}

}  // namespace bandscope::gpu

namespace bandscope {

std::optional<std::string> whyNoCuda() {
    int devices = 0;
    cudaError_t status = cudaGetDeviceCount(&devices);
    if (status == cudaErrorInsufficientDriver) {
        return fmt::format("no NVIDIA driver for CUDA {} was found", CUDART_VERSION / 1000);
    }
    if (status == cudaSuccess) {
        status = cudaSetDevice(0);
    }
    if (status != cudaSuccess) {
        return cudaGetErrorString(status);
    }
    const int capability = (10 * gpu::deviceAttribute(cudaDevAttrComputeCapabilityMajor)) +
                           gpu::deviceAttribute(cudaDevAttrComputeCapabilityMinor);
    if (capability < 75) {
        return "the card is older than Turing (compute capability 7.5)";
    }
    return std::nullopt;
}

}  // namespace bandscope
