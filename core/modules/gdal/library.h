#pragma once

#include <gdal_priv.h>

#include "core/io/modules.h"

namespace bandscope::gdal {

/// Keeps GDAL's messages on this thread off the terminal while it lives.
class QuietErrors {
public:
    QuietErrors() { CPLErrorReset(); }

    [[nodiscard]] static std::string last();

private:
    CPLErrorHandlerPusher m_handler{CPLQuietErrorHandler};
};

/// Empty for complex numbers.
[[nodiscard]] std::optional<SampleType> sampleTypeOf(GDALDataType type);
[[nodiscard]] GDALDataType dataTypeOf(SampleType type);

io::Reader readRaster;

[[nodiscard]] std::string emptyTiff(const RasterDescription& raster, int rowsPerStrip, bool big);

}  // namespace bandscope::gdal
