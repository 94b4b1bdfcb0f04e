#pragma once

#include "core/io/raw_samples.h"

namespace bandscope::io {

struct WantedBand {
    int band = 0;   ///< In the layout.
    int place = 0;  ///< In the destination.
};

inline constexpr std::size_t kCacheLineBytes = 64;

/// Streamed stores go round the caches, which saves fetching each line of the destination only to overwrite it.
enum class Stores { Cached, Streamed };

/// Rearranges and converts the first pixels of some bands, in ascending order, from memory that is in the cache.
void scatter(const std::byte* samples, const RawLayout& layout, Extent extent, std::span<const WantedBand> bands,
             const Destination& out, Stores stores);

}  // namespace bandscope::io
