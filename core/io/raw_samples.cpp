#include "core/io/raw_samples.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ranges>
#include <vector>

#include "core/base/portable.h"
#include "core/cpu/parallel.h"
#include "core/io/scatter.h"
#include "core/io/spill.h"

namespace bandscope::io {
namespace {

/// A box of the cube is fetched and then rearranged while it is still in a core's own cache.
constexpr std::int64_t kBoxBytes = 256 << 10;
/// Reading through a gap up to this size costs less than a call to skip it.
constexpr std::int64_t kSmallGapBytes = 4 << 10;
/// Leaves a box enough pixels along x to write whole cache lines.
constexpr std::int64_t kLongestTransposedLineBytes = 4 << 10;
/// A larger destination has left the caches before anything reads it.
constexpr std::int64_t kLargestCachedBytes = 16 << 20;

enum Dimension { X, Y, Band };
template <class T>
using Triple = std::array<T, 3>;

/// One call of readRaw, cut into boxes.
class BoxReader {
public:
    BoxReader(const ByteSource& bytes, const RawLayout& layout, std::span<const int> bands, Area area,
              const Destination& out)
        : m_bytes(bytes),
          m_layout(layout),
          m_area(area),
          m_out(out),
          m_sampleBytes(static_cast<std::int64_t>(bytesOf(layout.type))),
          m_stores(out.bandBytes * std::ssize(bands) > kLargestCachedBytes ? Stores::Streamed : Stores::Cached),
          m_steps{layout.xBytes, layout.yBytes, layout.bandBytes} {
        for (int place = 0; place < std::ssize(bands); ++place) {
            m_wanted.push_back({.band = bands[place], .place = place});
        }
        std::ranges::sort(m_wanted, {}, &WantedBand::band);
        const Triple<int> counts{area.columns.count(), area.rows.count(),
                                 m_wanted.back().band - m_wanted.front().band + 1};
        std::ranges::sort(m_fastestFirst, {}, [&](int d) { return std::pair{std::abs(m_steps[d]), counts[d] > 1}; });
        chooseBox(counts);
        groupBands();
    }

    [[nodiscard]] std::int64_t boxCount() const { return std::ssize(m_groups) * m_boxes[X] * m_boxes[Y]; }
    [[nodiscard]] std::int64_t boxesPerTask() const { return std::max<std::int64_t>(kBoxBytes / m_boxBytes / 2, 1); }

    /// Boxes are numbered in the order of the file.
    void read(std::int64_t first, std::int64_t end) const {
        for (std::int64_t box = first; box < end; ++box) {
            readBox(box);
        }
    }

private:
    void readBox(std::int64_t box) const {
        Triple<int> index{};
        for (const int d : m_fastestFirst) {
            const std::int64_t count = d == Band ? std::ssize(m_groups) : m_boxes[d];
            index[d] = static_cast<int>(box % count);
            box /= count;
        }
        const std::span<const WantedBand> bands = m_groups[index[Band]];
        const int x = index[X] * m_box[X];
        const int y = index[Y] * m_box[Y];
        const Extent extent{std::min(m_box[X], m_area.columns.count() - x),
                            std::min(m_box[Y], m_area.rows.count() - y)};
        const std::int64_t corner = m_layout.offsetOf(m_area.columns.first + x, m_area.rows.first + y, 0);
        const Destination out = m_out.from(0, x, y);
        if (isAsWanted(extent)) {
            for (const auto [band, place] : bands) {
                m_bytes.read(corner + (band * m_steps[Band]),
                             {out.at(place, 0, 0), static_cast<std::size_t>(extent.pixels() * m_sampleBytes)});
            }
            return;
        }
        RawLayout fetched = m_layout;
        fetched.offset = corner;
        const std::byte* samples = m_bytes.inMemory();
        scatter(samples != nullptr ? samples : fetch(fetched, extent, bands), fetched, extent, bands, out, m_stores);
    }

    void chooseBox(const Triple<int>& counts) {
        for (const int d : m_fastestFirst) {
            const std::int64_t step = std::abs(m_steps[d]);
            const std::int64_t itemBytes =
                step - m_boxBytes <= kSmallGapBytes ? std::max(step, m_boxBytes) : m_boxBytes;
            const std::int64_t room = d == m_fastestFirst[0] && d != X ? kLongestTransposedLineBytes : kBoxBytes;
            m_box[d] = static_cast<int>(std::clamp<std::int64_t>(room / itemBytes, 1, counts[d]));
            m_boxes[d] = divideRoundingUp(counts[d], m_box[d]);
            m_box[d] = divideRoundingUp(counts[d], m_boxes[d]);
            if (const auto line = static_cast<int>(kCacheLineBytes / bytesOf(m_out.type)); d == X && m_box[d] >= line) {
                m_box[d] = std::min(divideRoundingUp(m_box[d], line) * line, counts[d]);
                m_boxes[d] = divideRoundingUp(counts[d], m_box[d]);
            }
            m_boxBytes += (m_box[d] - 1) * itemBytes;
        }
    }

    void groupBands() {
        for (auto first = m_wanted.begin(); first != m_wanted.end();) {
            auto end = first + 1;
            while (end != m_wanted.end() && end->band - first->band < m_box[Band] &&
                   (end->band - (end - 1)->band - 1) * m_steps[Band] <= kSmallGapBytes) {
                ++end;
            }
            m_groups.emplace_back(first, end);
            first = end;
        }
    }

    /// Whether each band of a box is one piece, in the file as in the destination, and worth a read of its own.
    [[nodiscard]] bool isAsWanted(Extent extent) const {
        const std::int64_t rowBytes = extent.width * m_sampleBytes;
        const std::int64_t pieceBytes = rowBytes * extent.height;
        return m_layout.type == m_out.type && !m_layout.bigEndian && m_steps[X] == m_sampleBytes &&
               (extent.height == 1 || (m_steps[Y] == rowBytes && m_out.rowBytes == rowBytes)) &&
               (pieceBytes > 4 * kSmallGapBytes || m_steps[Band] - pieceBytes > kSmallGapBytes);
    }

    /// Copies a box to this thread's buffer in as few pieces as pay, and changes `layout` to describe the copy.
    [[nodiscard]] const std::byte* fetch(RawLayout& layout, Extent extent, std::span<const WantedBand> bands) const {
        const Triple<int> counts{extent.width, extent.height, bands.back().band - bands.front().band + 1};
        Triple<int> pieces{1, 1, 1};
        Triple<std::int64_t> steps = m_steps;
        std::int64_t lowest = layout.offset + (bands.front().band * m_steps[Band]);
        std::int64_t pieceBytes = m_sampleBytes;
        std::int64_t allBytes = m_sampleBytes;
        std::int64_t corner = 0;
        for (const int d : m_fastestFirst) {
            if (allBytes == pieceBytes && std::abs(m_steps[d]) - pieceBytes <= kSmallGapBytes) {
                allBytes = pieceBytes += (counts[d] - 1) * std::abs(m_steps[d]);
                corner -= (counts[d] - 1) * std::min<std::int64_t>(m_steps[d], 0);
            } else {
                pieces[d] = counts[d];
                steps[d] = allBytes;
                allBytes *= counts[d];
            }
        }
        lowest -= corner;

        thread_local std::vector<std::byte> buffer;
        buffer.resize(std::max<std::size_t>(buffer.size(), allBytes));
        for (int band = 0; band < pieces[Band]; ++band) {
            for (int y = 0; y < pieces[Y]; ++y) {
                for (int x = 0; x < pieces[X]; ++x) {
                    m_bytes.read(
                        lowest + (x * m_steps[X]) + (y * m_steps[Y]) + (band * m_steps[Band]),
                        std::span{buffer}.subspan((x * steps[X]) + (y * steps[Y]) + (band * steps[Band]), pieceBytes));
                }
            }
        }
        layout.offset = corner - (bands.front().band * steps[Band]);
        layout.xBytes = steps[X];
        layout.yBytes = steps[Y];
        layout.bandBytes = steps[Band];
        return buffer.data();
    }

    const ByteSource& m_bytes;
    const RawLayout& m_layout;
    Area m_area;
    const Destination& m_out;
    std::int64_t m_sampleBytes;
    Stores m_stores;
    Triple<std::int64_t> m_steps;
    Triple<int> m_fastestFirst{X, Y, Band};
    Triple<int> m_box{};
    Triple<int> m_boxes{};
    std::int64_t m_boxBytes = m_sampleBytes;
    std::vector<WantedBand> m_wanted;
    std::vector<std::span<const WantedBand>> m_groups;
};

/// How many rows to borrow at a time, where a few bands are wanted of many whole spectra. None if reading is as quick.
int rowsToBorrow(const RawLayout& layout, std::int64_t bands, Area area) {
    constexpr std::int64_t kLeastBytes = 2 << 20;
    constexpr std::int64_t kMostBytes = 64 << 20;
    const bool isSparse = layout.mixesBands() && 3 * bands * layout.bandBytes < layout.xBytes &&
                          layout.yBytes >= layout.xBytes && layout.yBytes < 2 * layout.xBytes * area.columns.count();
    if (!isSparse) {
        return 0;
    }
    // What is borrowed counts as the program's memory.
    const std::int64_t rows =
        std::min<std::int64_t>(std::min(roomBytes() / cpu::threadCount(), kMostBytes) / layout.yBytes,
                               divideRoundingUp(area.rows.count(), cpu::threadCount()));
    return rows * layout.yBytes < kLeastBytes ? 0 : static_cast<int>(rows);
}

/// On this thread alone.
void readBorrowing(const ByteSource& bytes, const RawLayout& layout, std::span<const int> bands, Area area,
                   const Destination& out) {
    const auto readFrom = [&](const ByteSource& source, const RawLayout& within) {
        const BoxReader reader{source, within, bands, area, out};
        reader.read(0, reader.boxCount());
    };
    const std::int64_t first = layout.offsetOf(area.columns.first, area.rows.first, 0);
    const std::int64_t end = layout.offsetOf(area.columns.last(), area.rows.last(), std::ranges::max(bands)) +
                             static_cast<std::int64_t>(bytesOf(layout.type));
    RawLayout lent = layout;
    lent.offset -= first;
    if (!bytes.lend(first, end - first, [&](std::string_view range) { readFrom(MemoryBytes{range}, lent); })) {
        readFrom(bytes, layout);
    }
}

}  // namespace

bool RawLayout::mixesBands() const {
    return bandBytes < std::min(std::abs(xBytes), std::abs(yBytes)) || bandBytes < kSmallGapBytes / 16;
}

RawLayout RawLayout::upsideDown(int height) const {
    RawLayout mirrored = *this;
    mirrored.offset = offsetOf(0, height - 1, 0);
    mirrored.yBytes = -yBytes;
    return mirrored;
}

RawLayout denseLayout(SampleType type, Extent extent, int bands, std::string_view order) {
    RawLayout layout{.type = type};
    auto step = static_cast<std::int64_t>(bytesOf(type));
    for (const char letter : order | std::views::reverse) {
        (letter == 'x' ? layout.xBytes : letter == 'y' ? layout.yBytes : layout.bandBytes) = step;
        step *= letter == 'x' ? extent.width : letter == 'y' ? extent.height : bands;
    }
    return layout;
}

void readRaw(const ByteSource& bytes, const RawLayout& layout, std::span<const int> bands, Area area,
             const Destination& out) {
    if (bands.empty() || area.columns.count() <= 0 || area.rows.count() <= 0) {
        return;
    }
    if (const int step = rowsToBorrow(layout, std::ssize(bands), area); step > 0) {
        cpu::parallelFor(area.rows.count(), step, [&](std::int64_t first, std::int64_t end) {
            for (auto y = static_cast<int>(first); y < end; y += step) {
                const int top = area.rows.first + y;
                readBorrowing(bytes, layout, bands, {area.columns, {top, std::min(top + step, area.rows.end)}},
                              out.from(0, 0, y));
            }
        });
        return;
    }
    const BoxReader reader{bytes, layout, bands, area, out};
    cpu::parallelFor(reader.boxCount(), reader.boxesPerTask(), std::bind_front(&BoxReader::read, &reader));
}

}  // namespace bandscope::io
