#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/cube/plane_supply.h"

namespace bandscope {

/// The planes that a PlaneStore keeps: one block of slots, each filled from its top row down. With a slot for every
/// plane nothing is ever dropped; otherwise the plane used longest ago makes room.
class PlaneCache {
public:
    /// Throws MemoryError.
    PlaneCache(Executor& executor, const PlaneLayout& layout, PlaneSupply& supply, int slotCount);

    [[nodiscard]] int slotCount() const { return m_slots; }
    [[nodiscard]] bool holdsAll() const { return m_slots == m_layout.planes; }
    /// Whether planes are best made all at once, a few rows at a time.
    [[nodiscard]] bool fillsTogether() const;
    [[nodiscard]] double filledFraction() const;

    /// A plane's first row, if its rows up to `endRow` are in memory.
    [[nodiscard]] const std::byte* find(int plane, int endRow) const;
    /// Notes that the planes are being used. True if all of them are complete.
    bool use(std::span<const int> planes);

    /// Gives slots to the planes, and to neighbours that come at no cost. Returns those to fill: none if they do not
    /// fit.
    [[nodiscard]] std::vector<int> admit(std::span<const int> planes);
    /// The incomplete planes that have a slot.
    [[nodiscard]] std::vector<int> admitted() const;
    /// Incomplete planes that are read fastest together, nearest to `planes`.
    [[nodiscard]] std::vector<int> incompleteRunNear(std::span<const int> planes) const;

    /// Both take what the three above give. Progress is reported under `task`.
    void fill(std::vector<int> planes, std::string_view task);
    void fillOneSlab(std::span<const int> planes);

private:
    struct Entry {
        int slot = -1;
        int rows = 0;
        std::uint64_t lastUse = 0;
    };

    [[nodiscard]] std::byte* rowOf(int plane, int row) const;
    [[nodiscard]] std::vector<int> incompleteAmong(std::span<const int> planes) const;
    [[nodiscard]] std::vector<int> incompleteNear(std::span<const int> planes, int count) const;
    [[nodiscard]] int takeSlot();

    Executor& m_executor;
    PlaneLayout m_layout;
    PlaneSupply& m_supply;
    int m_slots;
    int m_slotsTaken = 0;
    Array<std::byte> m_block;
    std::vector<Entry> m_entries;
    std::int64_t m_rowsFilled = 0;  ///< Of all planes together.
    std::uint64_t m_clock = 0;
};

}  // namespace bandscope
