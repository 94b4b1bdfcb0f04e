#pragma once

#include <span>

#include "core/cube/plane_supply.h"

namespace bandscope {

/// Evenly spaced rows of all planes, which stand in for the rest during a preview.
class RowSample {
public:
    /// Takes as many rows as can be had without a wait that the user would notice.
    RowSample(Executor& executor, const PlaneLayout& layout, PlaneSupply& supply);

    /// Like PlaneSupply::produce.
    void produce(std::span<const int> planes, IndexRange rows, PitchedBlock out) const;
    /// The sampled row that stands for this one.
    [[nodiscard]] const std::byte* rowFor(int plane, int row) const {
        return m_block.data() + (plane * m_pitch) + (row / m_step * m_rowBytes);
    }

private:
    Executor& m_executor;
    std::size_t m_rowBytes;
    Array<std::byte> m_block;
    std::size_t m_pitch = 0;
    int m_step = 1;
};

}  // namespace bandscope
