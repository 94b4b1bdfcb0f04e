#pragma once

#include <algorithm>
#include <bit>

#include "core/compute/executor.h"

namespace bandscope {

/// One of a few sizes, and at least both of these.
[[nodiscard]] inline std::int64_t roomFor(std::int64_t count, std::int64_t least) {
    return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(std::max(count, least))));
}

/// `count` values in a block of such a size. Where each move of the mouse asks for another count, it still finds its
/// memory in the pool.
template <class T>
[[nodiscard]] Array<T> allocateRoomy(Executor& executor, std::int64_t count, std::int64_t least) {
    return executor.allocate<T>(roomFor(count, least)).slice(0, count);
}

}  // namespace bandscope
