#include <fmt/core.h>

#include "core/base/output_file.h"
#include "core/cpu/parallel.h"
#include "core/export/csv.h"
#include "core/export/raster_writer.h"
#include "core/io/samples.h"
#include "core/io/words.h"

namespace bandscope {
namespace {

/// One band is a grid of numbers, as it is seen. Several are a table with a line for each pixel.
class CsvWriter final : public RasterWriter {
public:
    CsvWriter(const std::filesystem::path& file, const RasterDescription& raster) : m_raster(raster), m_file(file) {
        if (raster.bands > 1) {
            Table header{.columns = {{"x"}, {"y"}}};
            for (int band = 0; band < raster.bands; ++band) {
                header.columns.push_back({!raster.bandNames.empty() ? raster.bandNames[band]
                                          : raster.positions.empty()
                                              ? std::to_string(band)
                                              : std::string{io::trimmed(fmt::format("{} {}", raster.positions[band],
                                                                                    asciiSymbolOf(raster.unit)))}});
            }
            m_file.write(formatCsv(header));
        }
    }

    void writeRows(std::span<const std::byte> rows) override {
        std::vector<std::string> texts(rows.size() / m_raster.rowBytes());
        cpu::parallelFor(std::ssize(texts), 1, [&](std::int64_t first, std::int64_t end) {
            for (std::int64_t row = first; row < end; ++row) {
                texts[row] = formatRow(&rows[row * m_raster.rowBytes()], m_row + row);
            }
        });
        m_row += std::ssize(texts);
        for (const std::string& text : texts) {
            m_file.write(text);
        }
    }

    void commit() override { m_file.commit(); }

private:
    [[nodiscard]] std::string formatRow(const std::byte* row, std::int64_t y) const {
        const std::size_t width = m_raster.extent.width;
        std::vector<double> values(width * m_raster.bands);
        io::convertSamples(row, m_raster.type, static_cast<int>(values.size()),
                           reinterpret_cast<std::byte*>(values.data()), {.type = SampleType::Float64});
        std::string text;
        for (std::size_t x = 0; x < width; ++x) {
            text += m_raster.bands > 1 ? fmt::format("{},{},", x, y) : "";
            for (std::size_t i = x; i < values.size(); i += width) {
                appendCsvNumber(text, values[i]);
                text += ',';
            }
            text.back() = m_raster.bands > 1 || x + 1 == width ? '\n' : ',';
        }
        return text;
    }

    RasterDescription m_raster;
    OutputFile m_file;
    std::int64_t m_row = 0;
};

}  // namespace

std::unique_ptr<RasterWriter> makeCsvWriter(const std::filesystem::path& file, const RasterDescription& raster) {
    return std::make_unique<CsvWriter>(file, raster);
}

}  // namespace bandscope
