#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/cube/band_file.h"
#include "core/cube/plane_store.h"

namespace bandscope {

/// Where the planes that are not in memory come from: their origin, or else a copy of it on disk.
class PlaneSupply {
public:
    PlaneSupply(Executor& executor, const PlaneLayout& layout, PlaneStore::Origin origin);

    [[nodiscard]] bool isComputed() const { return m_origin.computed; }
    /// Whether one plane costs about as much as all of them.
    [[nodiscard]] bool givesWholeSpectra() const { return m_origin.wholeSpectra && !m_copy; }
    /// The same for rows that no copy by band has reached.
    [[nodiscard]] bool startsFromWholeSpectra() const { return m_origin.wholeSpectra; }

    /// Ends that, if the disk has room: from now on rows go to a BandFile when they are first made.
    void keepCopyByBand();

    /// Writes `rows` of planes[i] to piece i of `out`, which is executor memory.
    void produce(std::span<const int> planes, IndexRange rows, PitchedBlock out);

private:
    void receive(const PlaneStore::Producer& read, std::span<const int> planes, IndexRange rows, PitchedBlock out);
    void copyDownTo(int endRow);

    Executor& m_executor;
    PlaneLayout m_layout;
    PlaneStore::Origin m_origin;
    std::unique_ptr<BandFile> m_copy;
    std::vector<std::byte> m_slab;  ///< On its way to the copy.
};

}  // namespace bandscope
