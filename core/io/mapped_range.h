#pragma once

#include "core/io/byte_source.h"

namespace bandscope::io {

/// ByteSource::lend for an open file. A file that shrinks or fails under the mapping does not end the program.
[[nodiscard]] bool useMappedRange(int descriptor, std::int64_t offset, std::int64_t size, const ByteSource::Use& use);

}  // namespace bandscope::io
