#include "core/cube/band_file.h"

#include <algorithm>
#include <utility>

#include "core/cpu/parallel.h"
#include "core/io/spill.h"

namespace bandscope {

std::unique_ptr<BandFile> BandFile::make(const PlaneLayout& layout) {
    auto file = io::SpillFile::make(static_cast<std::int64_t>(layout.rowBytes) * layout.height * layout.planes);
    return file ? std::make_unique<BandFile>(layout, std::move(file)) : nullptr;
}

BandFile::BandFile(const PlaneLayout& layout, std::unique_ptr<io::SpillFile> file)
    : m_layout(layout), m_rowsPerSlab(layout.rowsPerSlab(layout.planes)), m_file(std::move(file)) {}

BandFile::~BandFile() = default;

IndexRange BandFile::slabFrom(int row) const {
    return {.first = row, .end = row + std::min(m_rowsPerSlab, m_layout.height - row)};
}

IndexRange BandFile::nextRows() const {
    return m_diskFull ? IndexRange{} : slabFrom(m_rowsCopied);
}

void BandFile::append(std::span<const std::byte> slab) {
    m_diskFull = !m_file->write(static_cast<std::int64_t>(m_layout.rowBytes) * m_rowsCopied * m_layout.planes, slab);
    m_rowsCopied += nextRows().count();
}

void BandFile::read(std::span<const int> planes, IndexRange rows, PitchedBlock out) const {
    const auto rowBytes = static_cast<std::int64_t>(m_layout.rowBytes);
    const int firstSlab = rows.first / m_rowsPerSlab;
    const int slabs = (rows.last() / m_rowsPerSlab) - firstSlab + 1;
    cpu::parallelFor(slabs * std::ssize(planes), 1, [&](std::int64_t first, std::int64_t end) {
        for (std::int64_t piece = first; piece < end; ++piece) {
            const std::int64_t place = piece / slabs;
            const IndexRange held = slabFrom(static_cast<int>(firstSlab + (piece % slabs)) * m_rowsPerSlab);
            const int from = std::max(held.first, rows.first);
            const std::int64_t line = (std::int64_t{held.first} * m_layout.planes) +
                                      (std::int64_t{planes[place]} * held.count()) + (from - held.first);
            m_file->read(line * rowBytes, {out.data + (place * out.pitchBytes) + ((from - rows.first) * rowBytes),
                                           static_cast<std::size_t>((std::min(held.end, rows.end) - from) * rowBytes)});
        }
    });
}

}  // namespace bandscope
