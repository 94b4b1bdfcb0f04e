#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/tiled_samples.h"
#include "core/io/units.h"
#include "core/io/words.h"
#include "core/modules/gdal/library.h"

namespace bandscope::gdal {
namespace {

GDALDatasetUniquePtr openDataset(const std::filesystem::path& path) {
    return GDALDatasetUniquePtr{GDALDataset::Open(toText(path).c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY)};
}

std::string_view itemOf(GDALMajorObject& owner, const char* key, const char* domain = "") {
    const char* value = owner.GetMetadataItem(key, domain);
    return value != nullptr ? value : "";
}

/// A dataset serves one thread at a time, so each reader borrows one of its own.
class DatasetPool {
public:
    DatasetPool(std::filesystem::path path, const CubeInfo& info, Extent tile, int tileBands)
        : m_path(std::move(path)),
          m_extent(info.extent),
          m_type(info.storedType),
          m_tile(tile),
          m_tileBands(tileBands) {}

    [[nodiscard]] io::Tile read(int x, int y, int firstBand) {
        const QuietErrors quiet;
        const Extent size{std::min(m_tile.width, m_extent.width - x), std::min(m_tile.height, m_extent.height - y)};
        const io::RawLayout layout = io::denseLayout(m_type, size, m_tileBands, "byx");
        const auto bytes = std::make_shared<io::MemoryBytes>(layout.bandBytes * m_tileBands);
        int number = firstBand + 1;
        GDALDatasetUniquePtr dataset = borrow();
        if (!dataset || dataset->RasterIO(GF_Read, x, y, size.width, size.height, bytes->data(), size.width,
                                          size.height, dataTypeOf(m_type), m_tileBands,
                                          m_tileBands == 1 ? &number : nullptr, 0, 0, 0, nullptr) != CE_None) {
            throw FormatError{"{} is damaged or cut short: {}.", toText(m_path), QuietErrors::last()};
        }
        for (int band = 0; band < m_tileBands; ++band) {
            dataset->GetRasterBand(number + band)->FlushCache();  // Or GDAL would keep a second copy of the cube.
        }
        const std::scoped_lock lock{m_mutex};
        m_idle.push_back(std::move(dataset));
        return {bytes, layout};
    }

private:
    [[nodiscard]] GDALDatasetUniquePtr borrow() {
        std::unique_lock lock{m_mutex};
        if (m_idle.empty()) {
            lock.unlock();
            return openDataset(m_path);
        }
        GDALDatasetUniquePtr dataset = std::move(m_idle.back());
        m_idle.pop_back();
        return dataset;
    }

    std::filesystem::path m_path;
    Extent m_extent;
    SampleType m_type;
    Extent m_tile;
    int m_tileBands;
    std::mutex m_mutex;
    std::vector<GDALDatasetUniquePtr> m_idle;
};

void describeBands(GDALDataset& dataset, CubeInfo& info) {
    std::vector<double> positions;
    std::optional<Unit> unit = unitInTitle(itemOf(dataset, "wavelength_units"));
    std::array<int, 3> colours{-1, -1, -1};
    for (int i = 0; i < std::ssize(info.bands); ++i) {
        GDALRasterBand& source = *dataset.GetRasterBand(i + 1);
        BandInfo& band = info.bands[i];
        band.gain = std::isnormal(source.GetScale()) ? source.GetScale() : 1;
        band.offset = std::isfinite(source.GetOffset()) ? source.GetOffset() : 0;
        band.name = source.GetDescription();
        band.good = io::parseNumber(itemOf(source, "bbl")) != 0;
        band.fwhm = io::parseNumber(itemOf(source, "fwhm"));
        std::string_view wavelength = itemOf(source, "wavelength");
        if (const auto position = io::takeNumber(wavelength)) {
            positions.push_back(*position);
            unit = unit ? unit : unitInTitle(wavelength.empty() ? itemOf(source, "wavelength_units") : wavelength);
        } else if (const auto microns = io::parseNumber(itemOf(source, "CENTRAL_WAVELENGTH_UM", "IMAGERY"))) {
            positions.push_back(*microns);
            unit = Unit::Micrometre;
        }
        if (const int colour = source.GetColorInterpretation() - GCI_RedBand; colour >= 0 && colour < 3) {
            colours.at(colour) = i;
        }
    }
    if (!io::setAxis(info, positions, unit)) {
        io::setAxisFromNames(info, unit);
    }
    if (std::ranges::min(colours) >= 0) {
        info.defaultBands.assign(colours.begin(), colours.end());
    }
    int hasNoData = 0;
    const double noData = dataset.GetRasterBand(1)->GetNoDataValue(&hasNoData);
    info.noData = hasNoData != 0 ? std::optional{noData} : std::nullopt;
    info.quantity = dataset.GetRasterBand(1)->GetUnitType();
}

void describeGround(GDALDataset& dataset, CubeInfo& info) {
    Georeference place{.coordinateSystem = dataset.GetProjectionRef()};
    std::array<double, 6>& t = place.transform;
    if (dataset.GetGeoTransform(t.data()) == CE_None && t != std::array<double, 6>{0, 1, 0, 0, 0, 1}) {
        info.ground.georeference = place;
        const OGRSpatialReference* system = dataset.GetSpatialRef();
        const double metres = system != nullptr && system->IsGeographic() == 0 ? system->GetLinearUnits() : 0;
        io::setPixelSize(info, std::hypot(t[1], t[4]) * metres, std::hypot(t[2], t[5]) * metres);
    } else if (itemOf(dataset, "TIFFTAG_RESOLUTIONUNIT").starts_with('3')) {
        // Pixels to the centimetre are a microscope's; those to the inch are a printer's.
        const auto metresOf = [&](const char* key) { return 0.01 / io::parseNumber(itemOf(dataset, key)).value_or(0); };
        io::setPixelSize(info, metresOf("TIFFTAG_XRESOLUTION"), metresOf("TIFFTAG_YRESOLUTION"));
    }
}

CubeInfo describe(GDALDataset& dataset, int bands) {
    GDALDataType type = dataset.GetRasterBand(1)->GetRasterDataType();
    for (GDALRasterBand* band : dataset.GetBands()) {
        type = GDALDataTypeUnion(type, band->GetRasterDataType());
    }
    if (!sampleTypeOf(type)) {
        throw FormatError{"Its values are of type {}, and Bandscope reads real numbers.", GDALGetDataTypeName(type)};
    }
    const bool isSigned = itemOf(*dataset.GetRasterBand(1), "PIXELTYPE", "IMAGE_STRUCTURE") == "SIGNEDBYTE";
    return io::describeCube(std::string{itemOf(*dataset.GetDriver(), GDAL_DMD_LONGNAME)}, dataset.GetRasterXSize(),
                            dataset.GetRasterYSize(), bands, isSigned ? SampleType::Int8 : *sampleTypeOf(type));
}

/// Whole blocks, so that none is unpacked twice, and enough of them to be worth a call.
Extent tileOf(GDALDataset& dataset, int tileBands) {
    constexpr std::int64_t kLeastSamples = 1 << 17;
    Extent block;
    dataset.GetRasterBand(1)->GetBlockSize(&block.width, &block.height);
    const bool onlyFromTheTop = io::isOneOf(dataset.GetDriverName(), "PNG JPEG");
    const std::int64_t blocks = std::max<std::int64_t>(kLeastSamples / (block.pixels() * tileBands), 1);
    return {block.width, onlyFromTheTop ? dataset.GetRasterYSize() : static_cast<int>(block.height * blocks)};
}

/// Microscopes and NumPy's tifffile write a band to a page. Zero unless the file is like that.
int pageCountOf(GDALDataset& dataset) {
    const CPLStringList pages{dataset.GetMetadata("SUBDATASETS"), FALSE};
    const auto sizeOf = [&](int page) {
        const std::string_view text = pages.FetchNameValueDef(fmt::format("SUBDATASET_{}_DESC", page).c_str(), "");
        return text.substr(std::min(text.find('('), text.size()));
    };
    const int count = pages.size() / 2;
    const bool stacked =
        dataset.GetRasterCount() == 1 && std::string_view{dataset.GetDriverName()} == "GTiff" && count > 1;
    return stacked && sizeOf(2) == sizeOf(1) && sizeOf(count) == sizeOf(1) ? count : 0;
}

io::OpenedCube openPages(GDALDataset& first, const io::Opening& opening, int pages) {
    CubeInfo info = describe(first, pages);
    describeGround(first, info);
    info.storesWholeSpectra = false;
    auto load = [info, path = opening.path()](int /*x*/, int /*y*/, int page) {
        return DatasetPool{toPath(fmt::format("GTIFF_DIR:{}:{}", page + 1, toText(path))), info, info.extent, 1}.read(
            0, 0, 0);
    };
    return {.info = info,
            .samples = std::make_shared<io::TiledSamples>(io::Box{info.extent, pages}, io::Box{info.extent, 1},
                                                          std::move(load), opening.room)};
}

}  // namespace

std::optional<io::OpenedCube> readRaster(const io::Opening& opening) {
    const QuietErrors quiet;
    const GDALDatasetUniquePtr dataset = openDataset(opening.path());
    if (!dataset && GDALIdentifyDriver(toText(opening.path()).c_str(), nullptr) == nullptr &&
        CPLGetLastErrorType() != CE_Failure) {
        return std::nullopt;
    }
    if (!dataset || dataset->GetRasterCount() == 0) {
        throw dataset ? FormatError{"It is not a cube: it has no bands."}
                      : FormatError{"The file is damaged or cut short: {}.", QuietErrors::last()};
    }
    if (const int pages = pageCountOf(*dataset); pages > 0) {
        return openPages(*dataset, opening, pages);
    }
    CubeInfo info = describe(*dataset, dataset->GetRasterCount());
    describeBands(*dataset, info);
    describeGround(*dataset, info);
    for (CSLConstList item = dataset->GetMetadata(); item != nullptr && *item != nullptr; ++item) {
        const std::string_view entry = *item;
        info.metadata.emplace_back(entry.substr(0, entry.find('=')), entry.substr(entry.find('=') + 1));
    }
    const CPLStringList files{dataset->GetFileList()};
    for (int i = 0; i < files.size(); ++i) {
        info.files.push_back(toPath(files[i]));
    }

    using Layout = GDALDataset::RawBinaryLayout;
    if (Layout raw; dataset->GetRawBinaryLayout(raw) && toPath(raw.osRawFilename) == opening.path() &&
                    raw.nPixelOffset > 0 && raw.nLineOffset > 0 && raw.nBandOffset >= 0 &&
                    raw.eDataType == dataTypeOf(info.storedType) &&
                    itemOf(*dataset->GetRasterBand(1), "NBITS", "IMAGE_STRUCTURE").empty()) {
        const auto offset = static_cast<std::int64_t>(raw.nImageOffset);
        io::requireSamples(*opening.file, offset, info);
        const io::RawLayout layout{info.storedType, !raw.bLittleEndianOrder,
                                   offset,          raw.nPixelOffset,
                                   raw.nLineOffset, std::max<std::int64_t>(raw.nBandOffset, 1)};
        return io::rawCube(std::move(info), opening.file, layout);
    }
    info.storesWholeSpectra = itemOf(*dataset, "INTERLEAVE", "IMAGE_STRUCTURE") == "PIXEL";
    const int tileBands = info.storesWholeSpectra ? dataset->GetRasterCount() : 1;
    const Extent tile = tileOf(*dataset, tileBands);
    const auto pool = std::make_shared<DatasetPool>(opening.path(), info, tile, tileBands);
    auto samples =
        std::make_shared<io::TiledSamples>(io::Box{info.extent, dataset->GetRasterCount()}, io::Box{tile, tileBands},
                                           std::bind_front(&DatasetPool::read, pool), opening.room);
    return io::OpenedCube{.info = std::move(info), .samples = std::move(samples)};
}

}  // namespace bandscope::gdal
