#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace bandscope::gpu {

/// Does a small copy, or without `from` a clear, in a kernel: that joins the chain of kernels around it, where the
/// runtime's own calls would make the GPU pause before and after. Pinned host memory will do for either side.
/// False, and nothing is done, if the piece is large or does not consist of whole words.
[[nodiscard]] bool moveInKernel(void* to, const void* from, std::size_t bytes, cudaStream_t stream);

/// Uploads a small piece as the argument of a kernel, for the same reason and on the same terms.
[[nodiscard]] bool uploadInKernel(void* to, const void* fromHost, std::size_t bytes, cudaStream_t stream);

}  // namespace bandscope::gpu
