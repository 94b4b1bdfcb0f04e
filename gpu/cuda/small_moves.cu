#include <array>
#include <cstdint>
#include <cstring>

#include "gpu/cuda/launcher.cuh"
#include "gpu/cuda/small_moves.h"

namespace bandscope::gpu {
namespace {

using Word = std::uint32_t;

struct MoveWords {
    Word* to;
    const Word* from;

    __device__ void operator()(std::int64_t word) const { to[word] = from != nullptr ? from[word] : 0; }
};

template <std::size_t Bytes>
struct DeliverWords {
    Word* to;
    std::array<Word, Bytes / sizeof(Word)> words;

    __device__ void operator()(std::int64_t word) const { to[word] = words[word]; }
};

bool fitsInWords(const void* to, const void* from, std::size_t bytes, std::size_t mostBytes) {
    const std::uintptr_t edges = reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from) | bytes;
    return bytes > 0 && bytes <= mostBytes && edges % sizeof(Word) == 0;
}

template <class K>
void forEachWord(const K& kernel, std::size_t bytes, cudaStream_t stream) {
    Launcher<Items<K>>::launch(
        {.kernel = &kernel, .count = static_cast<std::int64_t>(bytes / sizeof(Word)), .queue = stream});
}

template <std::size_t Bytes>
bool deliver(void* to, const void* fromHost, std::size_t bytes, cudaStream_t stream) {
    if (!fitsInWords(to, nullptr, bytes, Bytes)) {
        return false;
    }
    DeliverWords<Bytes> kernel{.to = static_cast<Word*>(to)};
    std::memcpy(kernel.words.data(), fromHost, bytes);
    forEachWord(kernel, bytes, stream);
    return true;
}

}  // namespace

bool moveInKernel(void* to, const void* from, std::size_t bytes, cudaStream_t stream) {
    if (!fitsInWords(to, from, bytes, 128 << 10)) {
        return false;
    }
    forEachWord(MoveWords{static_cast<Word*>(to), static_cast<const Word*>(from)}, bytes, stream);
    return true;
}

bool uploadInKernel(void* to, const void* fromHost, std::size_t bytes, cudaStream_t stream) {
    // A launch costs more as its argument grows, and CUDA 12.0 takes at most 4096 bytes.
    return deliver<512>(to, fromHost, bytes, stream) || deliver<4064>(to, fromHost, bytes, stream);
}

}  // namespace bandscope::gpu
