#include "core/io/modules.h"

#include <QCoreApplication>
#include <QDir>
#include <QLibrary>
#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/array_file.h"

namespace bandscope::io {
namespace {

/// A command has no application object to ask.
QString programFolder() {
    std::error_code elsewhere;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", elsewhere);
    return elsewhere ? QCoreApplication::applicationDirPath() : QString::fromStdString(toText(program.parent_path()));
}

/// Beside the program in a build folder, and otherwise where cmake/Install.cmake has put it.
QString placeOfModule(const QString& name) {
    const QDir folder{programFolder()};
    return folder.filePath(folder.entryList({name + ".*"}, QDir::Files).isEmpty() ? "../lib/bandscope/" + name : name);
}

/// Once loaded, it stays: what it has made points into its code.
template <class Module>
struct LoadedModule {
    LoadedModule(const char* file, const char* entry) {
        QLibrary library{placeOfModule(file)};
        const auto function = reinterpret_cast<const Module* (*)()>(library.resolve(entry));
        module = function != nullptr ? function() : nullptr;
        failure = library.errorString().toStdString();
    }

    [[nodiscard]] const Module& require(std::string_view name) const {
        if (module == nullptr) {
            throw Error{"This format needs Bandscope's {} module, which is missing. {}", name, failure};
        }
        return *module;
    }

    const Module* module = nullptr;
    std::string failure;
};

const LoadedModule<Hdf5Module>& loadedHdf5() {
    static const LoadedModule<Hdf5Module> loaded{"bandscope_hdf5", "bandscopeHdf5Module"};
    return loaded;
}

const LoadedModule<GdalModule>& loadedGdal() {
    static const LoadedModule<GdalModule> loaded{"bandscope_gdal", "bandscopeGdalModule"};
    return loaded;
}

}  // namespace

const Hdf5Module& hdf5Module() {
    return loadedHdf5().require("HDF5");
}

const GdalModule& gdalModule() {
    return loadedGdal().require("GDAL");
}

bool hasHdf5Module() {
    return loadedHdf5().module != nullptr;
}

bool hasGdalModule() {
    return loadedGdal().module != nullptr;
}

std::optional<OpenedCube> readHdf5(const Opening& opening) {
    // The signature follows a block of the user's, which has no bytes or a power of two from 512.
    for (std::size_t offset = 0; offset < opening.head.size(); offset = std::max<std::size_t>(2 * offset, 512)) {
        if (opening.head.substr(offset).starts_with("\x89HDF\r\n\x1A\n")) {
            std::vector<StoredArray> arrays = hdf5Module().listArrays(opening.file);
            const bool isNetcdf = arrays.front().attributes.contains("_ncproperties");
            return openArrayCube(std::move(arrays),
                                 opening.head.starts_with("MATLAB") ? "MATLAB v7.3"
                                 : isNetcdf                         ? "netCDF-4"
                                                                    : "HDF5",
                                 opening.options);
        }
    }
    return std::nullopt;
}

/// TIFF, and the formats whose label of text would pass for the title of a table.
std::optional<OpenedCube> readSignedRaster(const Opening& opening) {
    constexpr std::array<std::string_view, 14> kSignatures{
        "II*",       "II+",      {"MM\0*", 4},     {"MM\0+", 4}, "EHFA_HEADER",       "PCIDSK  ",      "NITF0",
        "SIMPLE  =", "LBLSIZE=", "PDS_VERSION_ID", "CCSD3Z",     "Object = IsisCube", "DatasetHeader", "<?xml"};
    const bool isSigned =
        std::ranges::any_of(kSignatures, [&](std::string_view start) { return opening.head.starts_with(start); });
    return isSigned ? gdalModule().read(opening) : std::nullopt;
}

std::optional<OpenedCube> readOtherRaster(const Opening& opening) {
    return !opening.head.empty() && hasGdalModule() ? gdalModule().read(opening) : std::nullopt;
}

}  // namespace bandscope::io
