#include "core/cpu/parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>

#include "core/base/portable.h"
#include "core/cpu/thread_limit.h"

namespace bandscope::cpu {

void parallelFor(std::int64_t count, std::int64_t grain, const std::function<void(std::int64_t, std::int64_t)>& body) {
    if (count <= grain) {
        body(0, count);
        return;
    }
    using Grains = tbb::blocked_range<std::int64_t>;
    tbb::parallel_for(Grains{0, divideRoundingUp(count, grain)}, [&](const Grains& grains) {
        body(grains.begin() * grain, std::min(grains.end() * grain, count));
    });
}

int threadCount() {
    const auto allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(tbb::this_task_arena::max_concurrency(), static_cast<int>(allowed));
}

void limitThreads(int most) {
    static std::optional<tbb::global_control> limit;
    limit.emplace(tbb::global_control::max_allowed_parallelism, most);
}

}  // namespace bandscope::cpu
