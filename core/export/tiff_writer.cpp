#include <algorithm>
#include <cstring>

#include "core/base/output_file.h"
#include "core/base/portable.h"
#include "core/export/raster_writer.h"
#include "core/io/modules.h"

namespace bandscope {
namespace {

/// The tags of a TIFF file, to which tables are added. `Word` has 32 bits, and in BigTIFF 64.
template <class Word>
class TiffHead {
public:
    explicit TiffHead(std::string bytes) : m_bytes(std::move(bytes)) {
        m_bytes.resize(divideRoundingUp(m_bytes.size(), sizeof(Word)) * sizeof(Word));
    }

    [[nodiscard]] const std::string& bytes() const { return m_bytes; }

    /// In place of the tag's values, of which there are as many.
    void setTable(std::uint16_t tag, const std::vector<Word>& values) {
        constexpr bool kBig = sizeof(Word) == 8;
        constexpr std::uint16_t kWordType = kBig ? 16 : 4;
        constexpr std::int64_t kEntryBytes = 4 + (2 * sizeof(Word));
        const io::MemoryBytes file{m_bytes};
        auto entry = static_cast<std::int64_t>(file.at<Word>(sizeof(Word))) + (kBig ? 8 : 2);
        while (file.at<std::uint16_t>(entry) != tag) {
            entry += kEntryBytes;
        }
        const Word valueOrPlace = values.size() == 1 ? values.front() : static_cast<Word>(m_bytes.size());
        std::memcpy(&m_bytes[entry + 2], &kWordType, sizeof(kWordType));
        std::memcpy(&m_bytes[entry + kEntryBytes - sizeof(Word)], &valueOrPlace, sizeof(Word));
        m_bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Word));
    }

private:
    std::string m_bytes;
};

/// GDAL makes the tags. The strips follow them as they come, a slab at a time with its bands one after the other, so
/// the file is never read back or held in memory.
class TiffWriter final : public RasterWriter {
public:
    TiffWriter(const std::filesystem::path& file, const RasterDescription& raster) : m_raster(raster), m_file(file) {
        constexpr std::size_t kLargestPlainBytes = 4'000'000'000;  // Leaves room for the tags below 4 GiB.
        const bool big = raster.rowBytes() * raster.extent.height > kLargestPlainBytes;
        m_file.write(big ? headOf<std::uint64_t>() : headOf<std::uint32_t>());
    }

    void writeRows(std::span<const std::byte> rows) override { m_file.write(m_raster.bands > 1 ? byBand(rows) : rows); }
    void commit() override { m_file.commit(); }

private:
    template <class Word>
    [[nodiscard]] std::string headOf() const {
        constexpr std::uint16_t kStripOffsets = 273;
        constexpr std::uint16_t kStripByteCounts = 279;
        const int step = m_raster.rowsPerSlab();
        const int height = m_raster.extent.height;
        TiffHead<Word> head{io::gdalModule().emptyTiff(m_raster, step, sizeof(Word) == 8)};
        const std::size_t strips = static_cast<std::size_t>(divideRoundingUp(height, step)) * m_raster.bands;
        const std::size_t start = head.bytes().size() + (2 * strips * sizeof(Word));
        std::vector<Word> offsets;
        std::vector<Word> sizes;
        for (int band = 0; band < m_raster.bands; ++band) {
            for (int row = 0; row < height; row += step) {
                const std::size_t size = m_raster.rowBytes() / m_raster.bands * std::min(step, height - row);
                offsets.push_back(static_cast<Word>(start + (row * m_raster.rowBytes()) + (band * size)));
                sizes.push_back(static_cast<Word>(size));
            }
        }
        head.setTable(kStripOffsets, offsets);
        head.setTable(kStripByteCounts, sizes);
        return head.bytes();
    }

    std::span<const std::byte> byBand(std::span<const std::byte> rows) {
        const std::size_t lineBytes = m_raster.rowBytes() / m_raster.bands;
        m_strips.resize(rows.size());
        std::byte* next = m_strips.data();
        for (int band = 0; band < m_raster.bands; ++band) {
            for (std::size_t line = band * lineBytes; line < rows.size(); line += m_raster.rowBytes()) {
                next = std::copy_n(&rows[line], lineBytes, next);
            }
        }
        return m_strips;
    }

    RasterDescription m_raster;
    OutputFile m_file;
    std::vector<std::byte> m_strips;
};

}  // namespace

std::unique_ptr<RasterWriter> makeTiffWriter(const std::filesystem::path& file, const RasterDescription& raster) {
    return std::make_unique<TiffWriter>(file, raster);
}

}  // namespace bandscope
