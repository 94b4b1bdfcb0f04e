#include "core/modules/gdal/library.h"

#include <cpl_http.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <array>

#include "core/io/words.h"

namespace bandscope::gdal {
namespace {

constexpr std::array<std::pair<GDALDataType, SampleType>, 9> kTypes{{{GDT_Byte, SampleType::UInt8},
                                                                     {GDT_UInt16, SampleType::UInt16},
                                                                     {GDT_Int16, SampleType::Int16},
                                                                     {GDT_UInt32, SampleType::UInt32},
                                                                     {GDT_Int32, SampleType::Int32},
                                                                     {GDT_UInt64, SampleType::UInt64},
                                                                     {GDT_Int64, SampleType::Int64},
                                                                     {GDT_Float32, SampleType::Float32},
                                                                     {GDT_Float64, SampleType::Float64}}};

/// Formats that hold their own pixels. VRT, WMS and their like name other sources, and are never among them.
void keepLocalDrivers() {
    constexpr std::string_view kDrivers =
        "GTiff HFA ERS PCIDSK NITF JP2OpenJPEG ISIS2 ISIS3 PDS PDS4 VICAR FITS RRASTER RST SAGA LAN PNG JPEG BMP PNM";
    GDALAllRegister();
    for (int i = GDALGetDriverCount() - 1; i >= 0; --i) {
        if (GDALDriverH driver = GDALGetDriver(i); !io::isOneOf(GDALGetDescription(driver), kDrivers)) {
            GDALDeregisterDriver(driver);
            GDALDestroyDriver(driver);
        }
    }
}

/// A label or a side file can still name a path such as /vsicurl/..., so those file systems are put out of use.
void cutOffNetwork() {
    static const CPLStringList kPrefixes{VSIGetFileSystemsPrefixes()};  // GDAL keeps pointers to them.
    VSIFilesystemPluginCallbacksStruct* nothing = VSIAllocFilesystemPluginCallbacksStruct();
    nothing->open = [](void* /*data*/, const char* /*name*/, const char* /*access*/) -> void* { return nullptr; };
    nothing->stat = [](void* /*data*/, const char* /*name*/, VSIStatBufL* /*status*/, int /*flags*/) { return -1; };
    for (int i = 0; i < kPrefixes.size(); ++i) {
        if (!io::isOneOf(kPrefixes[i], "/vsimem/ /vsisubfile/")) {
            VSIInstallPluginHandler(kPrefixes[i], nothing);
        }
    }
    VSIInstallPluginHandler("/vsicurl?", nothing);
    VSIFreeFilesystemPluginCallbacksStruct(nothing);
    const auto refuse = [](const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                           void* /*progressData*/, CPLHTTPFetchWriteFunc /*write*/, void* /*writeData*/,
                           void* /*data*/) {
        auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
        result->nStatus = 1;
        return result;
    };
    CPLHTTPSetFetchCallback(refuse, nullptr);
    OSRSetPROJEnableNetwork(FALSE);
}

}  // namespace

std::string QuietErrors::last() {
    std::string message{io::trimmed(CPLGetLastErrorMsg(), ". \n")};
    std::ranges::replace(message, '\n', ' ');
    return message;
}

std::optional<SampleType> sampleTypeOf(GDALDataType type) {
    const auto* found = std::ranges::find_if(kTypes, [&](auto pair) { return pair.first == type; });
    return found == kTypes.end() ? std::nullopt : std::optional{found->second};
}

GDALDataType dataTypeOf(SampleType type) {
    const auto* found = std::ranges::find_if(kTypes, [&](auto pair) { return pair.second == type; });
    return found == kTypes.end() ? GDT_Byte : found->first;
}

}  // namespace bandscope::gdal

BANDSCOPE_MODULE_ENTRY const bandscope::io::GdalModule* bandscopeGdalModule() {
    namespace gdal = bandscope::gdal;
    static constexpr bandscope::io::GdalModule kModule{&gdal::readRaster, &gdal::emptyTiff};
    const gdal::QuietErrors quiet;
    gdal::keepLocalDrivers();
    gdal::cutOffNetwork();
    return &kModule;
}
