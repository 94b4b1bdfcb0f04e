#pragma once

#include "core/export/raster_writer.h"
#include "core/io/reader.h"
#include "core/io/stored_array.h"

/// HDF5 and GDAL take longer to load than most commands take to run, so what needs them is built as modules
/// (core/modules), which are loaded from beside the program on first use. Each has one function, named below.

#ifdef _WIN32
#define BANDSCOPE_MODULE_ENTRY extern "C" __declspec(dllexport)
#else
#define BANDSCOPE_MODULE_ENTRY extern "C" __attribute__((visibility("default")))
#endif

namespace bandscope::io {

/// `const Hdf5Module* bandscopeHdf5Module()`
struct Hdf5Module {
    std::vector<StoredArray> (*listArrays)(const std::shared_ptr<const InputFile>& file);
};

/// `const GdalModule* bandscopeGdalModule()`
struct GdalModule {
    Reader* read;
    /// A GeoTIFF or BigTIFF file with all its tags, whose strips of one band each have yet to be written.
    std::string (*emptyTiff)(const RasterDescription& raster, int rowsPerStrip, bool big);
};

/// These throw an Error that says what is missing.
[[nodiscard]] const Hdf5Module& hdf5Module();
[[nodiscard]] const GdalModule& gdalModule();

[[nodiscard]] bool hasHdf5Module();
[[nodiscard]] bool hasGdalModule();

}  // namespace bandscope::io
