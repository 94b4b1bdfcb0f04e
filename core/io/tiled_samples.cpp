#include "core/io/tiled_samples.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/portable.h"
#include "core/cpu/parallel.h"

namespace bandscope::io {
namespace {

/// Bands that follow each other in a request and lie in the same tiles.
struct BandRun {
    int place = 0;
    std::vector<int> inTile;
};

IndexRange tilesOver(IndexRange range, int size) {
    return {.first = range.first / size, .end = (range.last() / size) + 1};
}

IndexRange partInTile(IndexRange range, int corner, int size) {
    return {.first = std::max(range.first - corner, 0), .end = std::min(range.end - corner, size)};
}

}  // namespace

TiledSamples::TiledSamples(Box cube, Box tile, Loader load, std::int64_t room)
    : m_cube(cube), m_tile(tile), m_load(std::move(load)), m_roomBytes(room) {}

/// Unpacking holds a tile up to three times over. The first one goes alone, to learn their size.
std::int64_t TiledSamples::tilesAtOnce(std::int64_t wanted) const {
    const std::int64_t bytes = m_unpackedBytes;
    const std::int64_t fitting = bytes < 0 ? 1 : std::max<std::int64_t>(m_roomBytes / ((3 * bytes) + 1), 1);
    return fitting < cpu::threadCount() ? std::min(fitting, wanted) : wanted;
}

void TiledSamples::clear(Shelf& shelf) const {
    m_bytesInMemory -= std::exchange(shelf.bytesInMemory, 0);
    shelf.tile = {};
}

/// If this fails, the tile is unpacked again when it is needed.
void TiledSamples::spill(Shelf& shelf, std::int64_t number, const Tile& tile) const {
    const std::int64_t size = tile.bytes->size();
    if (m_placeBytes == 0) {
        const auto sampleBytes = static_cast<std::int64_t>(bytesOf(tile.layout.type));
        m_placeBytes = std::max(size, m_tile.extent.pixels() * m_tile.bands * sampleBytes);
        m_file = SpillFile::make(m_placeBytes * divideRoundingUp(m_cube.extent.width, m_tile.extent.width) *
                                 divideRoundingUp(m_cube.bands, m_tile.bands));
    }
    if (m_file && size <= m_placeBytes && shelf.onDisk.expired() &&
        m_file->write(number * m_placeBytes, {tile.bytes->inMemory(), static_cast<std::size_t>(size)})) {
        // An owner of its own counts the readers of this one tile.
        shelf.tile = {.bytes = {std::make_shared<std::shared_ptr<SpillFile>>(m_file), m_file.get()},
                      .layout = tile.layout};
        shelf.tile.layout.offset += number * m_placeBytes;
        shelf.onDisk = shelf.tile.bytes;
    }
}

Tile TiledSamples::tileAt(int x, int y, int band, bool isNeededAgain) const {
    const std::int64_t number =
        (std::int64_t{x / m_tile.extent.width} * divideRoundingUp(m_cube.bands, m_tile.bands)) + (band / m_tile.bands);
    std::unique_lock lock{m_mutex};
    Shelf& shelf = m_shelves[number];
    if (Tile kept = shelf.tile; kept.bytes && shelf.y == y) {
        if (!isNeededAgain) {
            clear(shelf);
        }
        return kept;
    }
    lock.unlock();
    Tile tile = m_load(x, y, band);
    const std::int64_t size = tile.bytes && tile.bytes->inMemory() != nullptr ? tile.bytes->size() : 0;
    lock.lock();
    m_unpackedBytes = std::max(m_unpackedBytes.load(), size);
    if (isNeededAgain && size > 0) {
        clear(shelf);
        shelf.y = y;
        if (m_bytesInMemory + size <= m_roomBytes / 2) {
            shelf.tile = tile;
            m_bytesInMemory += shelf.bytesInMemory = size;
        } else {
            spill(shelf, number, tile);
        }
    }
    return tile;
}

void TiledSamples::read(std::span<const int> bands, Area area, const Destination& out) const {
    std::map<int, std::vector<BandRun>> runsByCorner;
    for (int place = 0; place < std::ssize(bands); ++place) {
        std::vector<BandRun>& runs = runsByCorner[bands[place] - (bands[place] % m_tile.bands)];
        if (runs.empty() || runs.back().place + std::ssize(runs.back().inTile) != place) {
            runs.push_back({.place = place});
        }
        runs.back().inTile.push_back(bands[place] % m_tile.bands);
    }
    const std::vector<std::pair<int, std::vector<BandRun>>> layers{runsByCorner.begin(), runsByCorner.end()};
    const IndexRange across = tilesOver(area.columns, m_tile.extent.width);
    const IndexRange down = tilesOver(area.rows, m_tile.extent.height);
    const std::int64_t perRow = across.count() * std::ssize(layers);

    const auto readTile = [&](std::int64_t i) {
        const auto& [band, runs] = layers[i % perRow / across.count()];
        const int x = static_cast<int>(across.first + (i % across.count())) * m_tile.extent.width;
        const int y = static_cast<int>(down.first + (i / perRow)) * m_tile.extent.height;
        const Area part{partInTile(area.columns, x, m_tile.extent.width),
                        partInTile(area.rows, y, m_tile.extent.height)};
        const Tile tile = tileAt(x, y, band, part.rows.end < std::min(m_tile.extent.height, m_cube.extent.height - y));
        for (const BandRun& run : runs) {
            const Destination to =
                out.from(run.place, x + part.columns.first - area.columns.first, y + part.rows.first - area.rows.first);
            if (tile.bytes) {
                readRaw(*tile.bytes, tile.layout, run.inTile, part, to);
            } else {
                fillUndefined(std::ssize(run.inTile), {part.columns.count(), part.rows.count()}, to);
            }
        }
    };
    for (std::int64_t done = 0, all = perRow * down.count(); done < all;) {
        const std::int64_t count = tilesAtOnce(all - done);
        cpu::parallelFor(count, 1, [&](std::int64_t first, std::int64_t end) {
            for (std::int64_t i = first; i < end; ++i) {
                readTile(done + i);
            }
        });
        done += count;
    }
}

}  // namespace bandscope::io
