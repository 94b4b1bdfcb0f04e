#include "core/cube/plane_layout.h"

#include <algorithm>
#include <numeric>

#include "core/base/portable.h"

namespace bandscope {

std::size_t computedSlabBytes(const Executor& executor) {
    // A kernel that walks whole spectra needs this much to fill the processor. Each correction of a chain holds a slab,
    // so one gets only a small share of the budget.
    const auto mebibytes = static_cast<std::size_t>(executor.isGpu() ? 1024 : 2 * executor.teamCount());
    return std::min(mebibytes << 20U, executor.memory().budgetBytes() / 64);
}

PlaneLayout::PlaneLayout(const Executor& executor, Extent extent, int planeCount, SampleType type, bool computed)
    : rowBytes(static_cast<std::size_t>(extent.width) * bytesOf(type)),
      height(extent.height),
      planes(planeCount),
      mapBytes(static_cast<std::size_t>(extent.pixels()) * sizeof(float)),
      // Large enough to hide a launch and fill a GPU; on the CPU, small enough to stay in the last cache.
      slabBytes(computed
                    ? computedSlabBytes(executor)
                    : std::min(std::size_t{executor.isGpu() ? 64U : 8U} << 20U, executor.memory().budgetBytes() / 16)),
      // Corrections come in chains, and have scratch planes.
      workingSlabs(computed ? 16 : 4) {}

std::size_t PlaneLayout::pitchFor(int rows) const {
    constexpr std::size_t kAlignment = 128;  // What a warp loads at once.
    constexpr std::size_t kCacheWayBytes = 4096;
    const std::size_t pitch = divideRoundingUp(rowBytes * static_cast<std::size_t>(rows), kAlignment) * kAlignment;
    // Planes a power of two apart would all fall into the same few sets of a CPU's caches.
    return pitch % (4 * kCacheWayBytes) == 0 ? pitch + kCacheWayBytes + kAlignment : pitch;
}

int PlaneLayout::rowsPerSlab(std::size_t planeCount) const {
    const std::size_t rows = slabBytes / (std::max<std::size_t>(planeCount, 1) * rowBytes);
    return static_cast<int>(std::clamp<std::size_t>(rows, 1, static_cast<std::size_t>(height)));
}

int PlaneLayout::planesPerSlab() const {
    return static_cast<int>(std::max<std::size_t>(slabBytes / pitchFor(height), 1));
}

int PlaneLayout::slotsIn(std::size_t bytes) const {
    constexpr std::size_t kWorkingMaps = 16;
    const std::size_t spare = bytes - std::min(bytes, (kWorkingMaps * mapBytes) + (workingSlabs * slabBytes));
    const std::size_t slotCount = spare / pitchFor(height);
    // Part of a cube is of use only beside running sums, so it leaves them a share.
    return slotCount >= static_cast<std::size_t>(planes) ? planes : static_cast<int>(slotCount * 3 / 4);
}

std::vector<int> PlaneLayout::allPlanes() const {
    std::vector<int> numbers(planes);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

}  // namespace bandscope
