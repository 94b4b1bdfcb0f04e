#include "core/cube/plane_cache.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace bandscope {

PlaneCache::PlaneCache(Executor& executor, const PlaneLayout& layout, PlaneSupply& supply, int slotCount)
    : m_executor(executor),
      m_layout(layout),
      m_supply(supply),
      m_slots(slotCount),
      m_block(executor.allocate<std::byte>(static_cast<std::int64_t>(layout.pitchFor(layout.height)) * slotCount)),
      m_entries(layout.planes) {
    for (int plane = 0; holdsAll() && plane < slotCount; ++plane) {
        m_entries[plane].slot = takeSlot();
    }
}

bool PlaneCache::fillsTogether() const {
    // Corrections share their input among neighbouring planes.
    return m_supply.givesWholeSpectra() || (m_supply.isComputed() && holdsAll());
}

double PlaneCache::filledFraction() const {
    return static_cast<double>(m_rowsFilled) / (static_cast<double>(m_layout.height) * m_layout.planes);
}

std::byte* PlaneCache::rowOf(int plane, int row) const {
    return m_block.data() + (m_entries[plane].slot * m_layout.pitchFor(m_layout.height)) + (row * m_layout.rowBytes);
}

const std::byte* PlaneCache::find(int plane, int endRow) const {
    return m_entries[plane].rows >= std::max(endRow, 1) ? rowOf(plane, 0) : nullptr;
}

std::vector<int> PlaneCache::incompleteAmong(std::span<const int> planes) const {
    std::vector<int> incomplete;
    std::ranges::copy_if(planes, std::back_inserter(incomplete),
                         [&](int plane) { return m_entries[plane].rows < m_layout.height; });
    std::ranges::sort(incomplete);
    incomplete.erase(std::ranges::unique(incomplete).begin(), incomplete.end());
    return incomplete;
}

std::vector<int> PlaneCache::incompleteNear(std::span<const int> planes, int count) const {
    std::vector<int> distance(m_entries.size(), m_layout.planes);
    for (const int plane : planes) {
        distance[plane] = 0;
    }
    for (std::size_t up = 1, down = distance.size() - 1; up < distance.size(); ++up, --down) {
        distance[up] = std::min(distance[up], distance[up - 1] + 1);
        distance[down - 1] = std::min(distance[down - 1], distance[down] + 1);
    }
    std::vector<int> nearest = incompleteAmong(m_layout.allPlanes());
    std::ranges::sort(nearest, {}, [&](int plane) { return std::pair{distance[plane], plane}; });
    nearest.resize(std::min<std::size_t>(nearest.size(), count));
    std::ranges::sort(nearest);
    return nearest;
}

bool PlaneCache::use(std::span<const int> planes) {
    ++m_clock;
    for (const int plane : planes) {
        m_entries[plane].lastUse = m_clock;
    }
    return std::ranges::all_of(planes, [&](int plane) { return m_entries[plane].rows == m_layout.height; });
}

int PlaneCache::takeSlot() {
    if (m_slotsTaken < m_slots) {
        return m_slotsTaken++;
    }
    Entry& oldest = *std::ranges::min_element(m_entries, {}, [](const Entry& entry) {
        return entry.slot < 0 ? std::numeric_limits<std::uint64_t>::max() : entry.lastUse;
    });
    m_rowsFilled -= oldest.rows;
    return std::exchange(oldest, {}).slot;
}

std::vector<int> PlaneCache::admit(std::span<const int> planes) {
    if (!holdsAll() && std::ssize(planes) > m_slots) {
        return {};
    }
    std::vector<int> incoming = incompleteAmong(planes);
    if (fillsTogether() && !incoming.empty()) {
        const int unclaimed = m_slots - static_cast<int>(planes.size());
        incoming =
            incompleteNear(planes, holdsAll() ? m_slots : static_cast<int>(incoming.size()) + (unclaimed * 2 / 3));
    }
    use(planes);
    use(incoming);
    for (const int plane : incoming) {
        if (m_entries[plane].slot < 0) {
            m_entries[plane].slot = takeSlot();
        }
    }
    return incoming;
}

std::vector<int> PlaneCache::admitted() const {
    std::vector<int> planes = incompleteAmong(m_layout.allPlanes());
    std::erase_if(planes, [&](int plane) { return m_entries[plane].slot < 0; });
    return planes;
}

std::vector<int> PlaneCache::incompleteRunNear(std::span<const int> planes) const {
    std::vector<int> run = incompleteNear(planes, m_layout.planesPerSlab());
    if (!run.empty()) {
        auto first = std::ranges::find(run, incompleteNear(planes, 1).front());
        while (first != run.begin() && first[-1] + 1 == *first) {
            --first;
        }
        run.erase(run.begin(), first);
    }
    return run;
}

void PlaneCache::fill(std::vector<int> planes, std::string_view task) {
    const auto wanted = static_cast<double>(planes.size());
    for (; !planes.empty(); planes = incompleteAmong(planes)) {
        const double begun = static_cast<double>(m_entries[planes.front()].rows) / m_layout.height;
        const auto left = static_cast<double>(planes.size());
        m_executor.progress().report(task, fillsTogether() ? begun : (wanted - left + begun) / wanted);
        fillOneSlab(planes);
    }
}

/// Of all the planes if they come together; else of the first, and of as many after it as make up a slab.
void PlaneCache::fillOneSlab(std::span<const int> planes) {
    const auto follows = [&](int plane, int next) {
        return m_entries[next].slot == m_entries[plane].slot + 1 && m_entries[next].rows == m_entries[plane].rows;
    };
    const auto inLine = static_cast<std::size_t>(
        std::min(std::ranges::adjacent_find(planes, std::not_fn(follows)) - planes.begin() + 1, std::ssize(planes)));
    const std::size_t pitch = m_layout.pitchFor(m_layout.height);
    if (!fillsTogether()) {
        planes = planes.first(std::min<std::size_t>(m_layout.planesPerSlab(), inLine));
    }
    const int first = m_entries[std::ranges::min(planes, {}, [&](int plane) { return m_entries[plane].rows; })].rows;
    const IndexRange rows{.first = first,
                          .end = std::min(first + m_layout.rowsPerSlab(planes.size()), m_layout.height)};
    if (planes.size() <= inLine) {
        m_supply.produce(planes, rows, {.data = rowOf(planes.front(), first), .pitchBytes = pitch});
    } else {
        const std::size_t slabPitch = m_layout.pitchFor(m_layout.rowsPerSlab(planes.size()));
        const auto slab = m_executor.allocate<std::byte>(static_cast<std::int64_t>(slabPitch * planes.size()));
        m_supply.produce(planes, rows, {.data = slab.data(), .pitchBytes = slabPitch});
        for (std::size_t i = 0; i < planes.size(); ++i) {
            m_executor.copyBytes(rowOf(planes[i], first), slab.data() + (i * slabPitch),
                                 rows.count() * m_layout.rowBytes);
        }
    }
    for (const int plane : planes) {
        const int added = std::max(rows.end - m_entries[plane].rows, 0);
        m_entries[plane].rows += added;
        m_rowsFilled += added;
    }
}

}  // namespace bandscope
