#pragma once

#include <cstddef>
#include <vector>

#include "core/base/geometry.h"
#include "core/compute/executor.h"
#include "core/cube/sample_type.h"

namespace bandscope {

/// The size in which kernels best make planes from other planes.
[[nodiscard]] std::size_t computedSlabBytes(const Executor& executor);

/// The sizes of a store's planes and slabs.
struct PlaneLayout {
    std::size_t rowBytes;
    int height;
    int planes;
    std::size_t mapBytes;
    std::size_t slabBytes;
    std::size_t workingSlabs;

    PlaneLayout(const Executor& executor, Extent extent, int planeCount, SampleType type, bool computed);

    /// From one plane to the next, in a block of this many rows.
    [[nodiscard]] std::size_t pitchFor(int rows) const;
    [[nodiscard]] int rowsPerSlab(std::size_t planeCount) const;
    [[nodiscard]] int planesPerSlab() const;
    /// How many planes to keep in so much memory, leaving room to work.
    [[nodiscard]] int slotsIn(std::size_t bytes) const;
    [[nodiscard]] std::vector<int> allPlanes() const;
};

}  // namespace bandscope
