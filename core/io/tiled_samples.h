#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "core/io/raw_samples.h"
#include "core/io/spill.h"

namespace bandscope::io {

struct Tile {
    std::shared_ptr<const ByteSource> bytes;  ///< Null for one that was never measured.
    RawLayout layout;                         ///< From the tile's own corner.
};

struct Box {
    Extent extent;
    int bands = 1;
};

/// A cube that is stored in equal boxes, such as the files of a mosaic or compressed chunks. Tiles are made on all
/// cores. Slabs are often lower than tiles, so one row of the tiles that had to be unpacked is kept until its last rows
/// have been read: in memory as far as there is room, and the rest in a SpillFile.
class TiledSamples final : public Samples {
public:
    /// Gives the tile whose corner is at (x, y, band).
    using Loader = std::function<Tile(int x, int y, int band)>;

    TiledSamples(Box cube, Box tile, Loader load, std::int64_t room = roomBytes());

    void read(std::span<const int> bands, Area area, const Destination& out) const override;

private:
    /// For the tiles that lie below each other.
    struct Shelf {
        int y = 0;
        Tile tile;
        std::int64_t bytesInMemory = 0;
        std::weak_ptr<const ByteSource> onDisk;  ///< Until this has expired, its place in the file may be being read.
    };

    [[nodiscard]] std::int64_t tilesAtOnce(std::int64_t wanted) const;
    [[nodiscard]] Tile tileAt(int x, int y, int band, bool isNeededAgain) const;
    void clear(Shelf& shelf) const;
    void spill(Shelf& shelf, std::int64_t number, const Tile& tile) const;

    Box m_cube;
    Box m_tile;
    Loader m_load;
    std::int64_t m_roomBytes;
    mutable std::atomic<std::int64_t> m_unpackedBytes = -1;  ///< Of the largest tile so far.

    mutable std::mutex m_mutex;
    mutable std::map<std::int64_t, Shelf> m_shelves;
    mutable std::int64_t m_bytesInMemory = 0;
    mutable std::int64_t m_placeBytes = 0;  ///< Of a shelf in the file. None until a file has been asked for.
    mutable std::shared_ptr<SpillFile> m_file;
};

}  // namespace bandscope::io
