#include "core/export/raster_writer.h"

#include <algorithm>
#include <array>
#include <future>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/spill.h"

namespace bandscope {

// NOLINTNEXTLINE(readability-redundant-declaration): each is defined in its own file, and used only here.
MakeWriter makeCsvWriter, makeEnviWriter, makeNpyWriter, makeTiffWriter;

namespace {

MakeWriter* writerFor(const std::filesystem::path& file) {
    constexpr std::array<std::pair<std::string_view, MakeWriter*>, 7> kWriters{{{".npy", &makeNpyWriter},
                                                                                {".hdr", &makeEnviWriter},
                                                                                {".img", &makeEnviWriter},
                                                                                {".envi", &makeEnviWriter},
                                                                                {".tif", &makeTiffWriter},
                                                                                {".tiff", &makeTiffWriter},
                                                                                {".csv", &makeCsvWriter}}};
    const std::string extension = io::extensionOf(file);
    const auto* found = std::ranges::find_if(kWriters, [&](const auto& writer) { return writer.first == extension; });
    return found == kWriters.end() ? nullptr : found->second;
}

}  // namespace

int RasterDescription::rowsPerSlab() const {
    // A writer holds a slab up to four times over, as text, while the next is filled.
    const auto slabBytes =
        static_cast<std::size_t>(std::min<std::int64_t>((bands > 4 ? 8 : 1) << 20, io::roomBytes() / 5));
    return static_cast<int>(std::clamp<std::size_t>(slabBytes / rowBytes(), 1, extent.height));
}

void writeRaster(const std::filesystem::path& file, const RasterDescription& raster, const Progress& progress,
                 std::string_view task, const std::function<void(IndexRange rows, std::byte* out)>& fill) {
    if (writerFor(file) == nullptr) {
        throw Error{"{}: Values are written as .npy, .tif, .hdr (ENVI) or .csv. Choose one of these extensions.",
                    toText(file)};
    }
    const std::unique_ptr<RasterWriter> writer = writerFor(file)(file, raster);
    const int height = raster.extent.height;
    const int step = raster.rowsPerSlab();
    const auto slabBytes = static_cast<std::int64_t>(step * raster.rowBytes());
    std::array slabs{io::MemoryBytes{slabBytes}, io::MemoryBytes{slabBytes}};
    // One slab is written while the next is filled.
    std::future<void> writing = std::async(std::launch::deferred, [] {});
    for (int row = 0; row < height; row += step) {
        progress.report(task, static_cast<double>(row) / height);
        const IndexRange rows{.first = row, .end = std::min(row + step, height)};
        const std::span slab{slabs.at(row / step % 2).data(), rows.count() * raster.rowBytes()};
        fill(rows, slab.data());
        writing.get();
        writing = std::async(std::launch::async, &RasterWriter::writeRows, writer.get(), slab);
    }
    writing.get();
    writer->commit();
}

}  // namespace bandscope
