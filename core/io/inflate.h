#pragma once

#include "core/io/byte_source.h"

namespace bandscope::io {

enum class Packing { Zlib, Gzip };

/// From memory to memory, for a chunk. Throws FormatError unless the packed data is sound and holds exactly `bytes`.
[[nodiscard]] std::shared_ptr<MemoryBytes> inflateChunk(std::span<const std::byte> packed, Packing packing,
                                                        std::int64_t bytes);

/// The same for `packedBytes` of a file from `offset`, of any size, within the memory budget.
[[nodiscard]] std::shared_ptr<const ByteSource> inflateAll(const ByteSource& file, std::int64_t offset,
                                                           std::int64_t packedBytes, Packing packing,
                                                           std::int64_t bytes);

/// As much of the first `bytes` of a zlib stream as its first packed bytes give.
[[nodiscard]] std::string inflateStart(std::string_view packed, std::size_t bytes);

}  // namespace bandscope::io
