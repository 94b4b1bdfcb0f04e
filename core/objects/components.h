#pragma once

#include <algorithm>

#include "core/mask/ranks.h"
#include "core/mask/row_run.h"

namespace bandscope {

/// A mask's objects. They are labelled from 1, in the raster order of their first pixels.
struct Components {
    Mask mask;
    bool diagonalsConnect = true;
    Ranks starts;        ///< The first pixel of each run.
    Array<RowRun> runs;  ///< In raster order.
    Array<int> labelOfRun;
    int count = 0;
};

/// How many values to make room for, one for each run or object of a mask. Their count changes with each move of a
/// threshold; this seldom does, so the memory is found in the pool.
[[nodiscard]] inline std::int64_t runsForeseen(const Mask& mask) {
    constexpr std::int64_t kMostRuns = 1 << 20;
    return std::min(mask.extent.pixels() / 3, kMostRuns);
}

/// Waits for the executor.
[[nodiscard]] Components findComponents(Executor& executor, const Mask& mask, bool diagonalsConnect);

[[nodiscard]] Labels labelsOf(Executor& executor, const Components& components);
[[nodiscard]] Mask objectWithLabel(Executor& executor, const Components& components, int label);
/// The objects whose numbers of pixels lie in the range.
[[nodiscard]] Mask objectsOfSize(Executor& executor, const Components& components, Bounds pixels);
[[nodiscard]] Mask objectsOffBorder(Executor& executor, const Components& components);

/// Turns on each off pixel that no 4-connected path of off pixels joins to the outside. Waits for the executor.
[[nodiscard]] Mask fillHoles(Executor& executor, const Mask& mask);

}  // namespace bandscope
