#include "core/cube/plane_supply.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace bandscope {

PlaneSupply::PlaneSupply(Executor& executor, const PlaneLayout& layout, PlaneStore::Origin origin)
    : m_executor(executor), m_layout(layout), m_origin(std::move(origin)) {}

void PlaneSupply::keepCopyByBand() {
    if (givesWholeSpectra()) {
        m_copy = BandFile::make(m_layout);
    }
}

void PlaneSupply::receive(const PlaneStore::Producer& read, std::span<const int> planes, IndexRange rows,
                          PitchedBlock out) {
    m_executor.receive(out, static_cast<int>(planes.size()), m_layout.rowBytes * rows.count(),
                       [&](PitchedBlock host) { read(planes, rows, host); });
}

void PlaneSupply::copyDownTo(int endRow) {
    const std::vector<int> all = m_layout.allPlanes();
    for (IndexRange rows = m_copy->nextRows(); rows.count() > 0 && rows.first < endRow; rows = m_copy->nextRows()) {
        m_executor.progress().report(isComputed() ? "Correcting" : "Sorting the cube by band",
                                     static_cast<double>(rows.first) / m_layout.height);
        const std::size_t pitch = m_layout.rowBytes * rows.count();
        m_slab.resize(pitch * all.size());
        if (isComputed()) {
            const auto made = m_executor.allocate<std::byte>(std::ssize(m_slab));
            m_origin.produce(all, rows, {.data = made.data(), .pitchBytes = pitch});
            m_executor.downloadBytes(m_slab.data(), made.data(), m_slab.size());
        } else {
            m_origin.produce(all, rows, {.data = m_slab.data(), .pitchBytes = pitch});
        }
        m_copy->append(m_slab);
    }
    if (m_copy->nextRows().count() == 0) {
        m_slab = std::vector<std::byte>{};
    }
}

void PlaneSupply::produce(std::span<const int> planes, IndexRange rows, PitchedBlock out) {
    // Most of a file's bands are read best from the file itself, and rows far below the copy must not wait for it.
    if (m_copy && (isComputed() || 2 * std::ssize(planes) < m_layout.planes) && rows.first <= m_copy->rowsCopied()) {
        copyDownTo(rows.end);
        const IndexRange copied{.first = rows.first, .end = std::min(m_copy->rowsCopied(), rows.end)};
        if (copied.count() > 0) {
            receive(std::bind_front(&BandFile::read, m_copy.get()), planes, copied, out);
        }
        out.data += m_layout.rowBytes * copied.count();
        rows.first = copied.end;
    }
    if (rows.count() > 0) {
        isComputed() ? m_origin.produce(planes, rows, out) : receive(m_origin.produce, planes, rows, out);
    }
}

}  // namespace bandscope
