#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/progress.h"
#include "core/cube/ground.h"
#include "core/cube/sample_type.h"
#include "core/cube/unit.h"

namespace bandscope {

/// All about an image to be written but its values.
struct RasterDescription {
    Extent extent;
    int bands = 1;
    SampleType type = SampleType::Float32;  ///< Or UInt8, or Int32. NaN is no data.
    std::vector<double> positions;          ///< Of the bands, if they have an axis.
    Unit unit = Unit::None;
    std::vector<std::string> bandNames;
    std::string quantity;
    std::string description;
    Ground ground;

    [[nodiscard]] std::size_t rowBytes() const { return bytesOf(type) * bands * extent.width; }
    [[nodiscard]] int rowsPerSlab() const;
};

/// Writes an image from the top. Its files appear whole, with commit(), or not at all.
class RasterWriter {
public:
    RasterWriter() = default;
    RasterWriter(const RasterWriter&) = delete;
    RasterWriter& operator=(const RasterWriter&) = delete;
    virtual ~RasterWriter() = default;

    /// The next rowsPerSlab() rows, or all that are left, each with its bands one after the other.
    virtual void writeRows(std::span<const std::byte> rows) = 0;
    virtual void commit() = 0;
};

/// Writes a whole image, of which `fill` makes a few rows at a time, in the form that writers take. The format
/// follows the extension: .npy, .hdr or .img (ENVI, both files), .tif or .csv. Throws Error for any other.
void writeRaster(const std::filesystem::path& file, const RasterDescription& raster, const Progress& progress,
                 std::string_view task, const std::function<void(IndexRange rows, std::byte* out)>& fill);

/// The writers are listed in raster_writer.cpp.
using MakeWriter = std::unique_ptr<RasterWriter>(const std::filesystem::path& file, const RasterDescription& raster);

}  // namespace bandscope
