#include <array>
#include <cmath>

#include "core/base/error.h"
#include "core/modules/gdal/library.h"

namespace bandscope::gdal {
namespace {

void writeBandItems(GDALDataset& dataset, const RasterDescription& raster) {
    constexpr std::array<const char*, 5> kUnits{"Index", "Nanometers", "Micrometers", "Wavenumber",
                                                "Raman shift (cm-1)"};
    dataset.SetMetadataItem("TIFFTAG_IMAGEDESCRIPTION", raster.description.c_str());
    for (int i = 0; i < raster.bands; ++i) {
        GDALRasterBand& band = *dataset.GetRasterBand(i + 1);
        band.SetUnitType(raster.quantity.c_str());
        if (raster.type == SampleType::Float32) {
            band.SetNoDataValue(NAN);
        }
        if (!raster.bandNames.empty()) {
            band.SetDescription(raster.bandNames[i].c_str());
        }
        if (!raster.positions.empty()) {
            band.SetMetadataItem("wavelength", fmt::format("{}", raster.positions[i]).c_str());
            band.SetMetadataItem("wavelength_units", kUnits.at(static_cast<std::size_t>(raster.unit)));
        }
    }
}

void writeGroundItems(GDALDataset& dataset, const RasterDescription& raster) {
    if (std::optional<Georeference> place = raster.ground.georeference) {
        dataset.SetGeoTransform(place->transform.data());
        // The text comes from a file, so it may not name another file or an address.
        OGRSpatialReference system;
        if (system.SetFromUserInput(place->coordinateSystem.c_str(),
                                    OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) == OGRERR_NONE) {
            system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
            dataset.SetSpatialRef(&system);
        } else {
            CPLErrorReset();  // The values are still written, and placed.
        }
    } else if (const std::optional<PixelSize>& size = raster.ground.pixelSize) {
        dataset.SetMetadataItem("TIFFTAG_RESOLUTIONUNIT", "3");
        dataset.SetMetadataItem("TIFFTAG_XRESOLUTION", fmt::format("{}", 0.01 / size->xMetres).c_str());
        dataset.SetMetadataItem("TIFFTAG_YRESOLUTION", fmt::format("{}", 0.01 / size->yMetres).c_str());
    }
}

}  // namespace

std::string emptyTiff(const RasterDescription& raster, int rowsPerStrip, bool big) {
    const QuietErrors quiet;
    const std::string name = fmt::format("/vsimem/{}.tif", static_cast<const void*>(&raster));
    const std::string strips = fmt::format("BLOCKYSIZE={}", rowsPerStrip);
    const std::array<const char*, 5> options{"INTERLEAVE=BAND", "SPARSE_OK=TRUE", strips.c_str(),
                                             big ? "BIGTIFF=YES" : "BIGTIFF=NO", nullptr};
    if (const GDALDatasetUniquePtr dataset{GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
            name.c_str(), raster.extent.width, raster.extent.height, raster.bands, dataTypeOf(raster.type),
            const_cast<char**>(options.data()))}) {
        writeBandItems(*dataset, raster);
        writeGroundItems(*dataset, raster);
    }
    const bool failed = CPLGetLastErrorType() == CE_Failure;
    vsi_l_offset size = 0;
    const std::unique_ptr<GByte, decltype(&VSIFree)> bytes{VSIGetMemFileBuffer(name.c_str(), &size, TRUE), &VSIFree};
    VSIUnlink((name + ".aux.xml").c_str());
    if (!bytes || failed) {
        throw Error{"The GeoTIFF cannot be made: {}.", QuietErrors::last()};
    }
    return {reinterpret_cast<const char*>(bytes.get()), size};
}

}  // namespace bandscope::gdal
