#pragma once

#include <memory>
#include <span>

#include "core/cube/plane_layout.h"

namespace bandscope {

namespace io {
class SpillFile;
}

/// A copy of a cube on disk, in which planes can be read one by one. It fills from the top, a slab at a time.
class BandFile {
public:
    /// Null if the cache folder has no room for it.
    [[nodiscard]] static std::unique_ptr<BandFile> make(const PlaneLayout& layout);

    BandFile(const PlaneLayout& layout, std::unique_ptr<io::SpillFile> file);
    ~BandFile();

    [[nodiscard]] int rowsCopied() const { return m_rowsCopied; }
    /// The rows that append() takes. None once the copy is whole, or the disk is full.
    [[nodiscard]] IndexRange nextRows() const;
    /// The next rows of all planes, one plane after the other.
    void append(std::span<const std::byte> slab);

    /// Writes `rows` of planes[i], which have been copied, to piece i of the host memory `out`.
    void read(std::span<const int> planes, IndexRange rows, PitchedBlock out) const;

private:
    [[nodiscard]] IndexRange slabFrom(int row) const;

    PlaneLayout m_layout;
    int m_rowsPerSlab;
    std::unique_ptr<io::SpillFile> m_file;
    int m_rowsCopied = 0;
    bool m_diskFull = false;
};

}  // namespace bandscope
