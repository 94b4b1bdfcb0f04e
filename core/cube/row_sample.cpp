#include "core/cube/row_sample.h"

#include <algorithm>
#include <chrono>

#include "core/cube/kernels.h"

namespace bandscope {

RowSample::RowSample(Executor& executor, const PlaneLayout& layout, PlaneSupply& supply)
    : m_executor(executor), m_rowBytes(layout.rowBytes) {
    constexpr std::chrono::milliseconds kPatience{120};
    const std::vector<int> all = layout.allPlanes();
    const std::size_t mostBytes = std::min(std::size_t{128} << 20U, executor.memory().freeBytes() / 8);
    const auto mostRows =
        static_cast<int>(std::clamp<std::size_t>(mostBytes / (all.size() * m_rowBytes), 1, layout.height));
    for (int rows = std::min(4, mostRows); rows <= mostRows; rows *= 2) {
        const auto start = std::chrono::steady_clock::now();
        m_pitch = layout.pitchFor(rows);
        m_step = divideRoundingUp(layout.height, rows);
        m_block = executor.allocate<std::byte>(static_cast<std::int64_t>(m_pitch * all.size()));
        for (int row = 0; row * m_step < layout.height; ++row) {
            const int from = cube::middleOfStep(row, m_step, layout.height);
            supply.produce(all, {.first = from, .end = from + 1},
                           {.data = m_block.data() + (row * m_rowBytes), .pitchBytes = m_pitch});
        }
        executor.finish();
        if (std::chrono::steady_clock::now() - start > kPatience) {
            break;
        }
    }
}

void RowSample::produce(std::span<const int> planes, IndexRange rows, PitchedBlock out) const {
    for (std::size_t i = 0; i < planes.size(); ++i) {
        m_executor.forEachTile(rows.count(), 0,
                               cube::RepeatRows{.sample = rowFor(planes[i], 0),
                                                .step = m_step,
                                                .firstRow = rows.first,
                                                .rowBytes = static_cast<int>(m_rowBytes),
                                                .out = out.data + (i * out.pitchBytes)});
    }
}

}  // namespace bandscope
