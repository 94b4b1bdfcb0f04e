#include "core/io/envi.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/esri_header.h"
#include "core/io/inflate.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

constexpr std::array<std::string_view, 16> kEnviDataExtensions{"",      ".img",    ".dat", ".raw",   ".bsq",  ".bil",
                                                               ".bip",  ".bin",    ".sli", ".lib",   ".cube", ".spec",
                                                               ".envi", ".hyspex", ".gz",  ".img.gz"};

/// Empty if the file is neither an ENVI header nor an ESRI one.
std::optional<EnviHeader> loadEnviHeader(const InputFile& file) {
    constexpr std::int64_t kLargestHeaderBytes = 16 << 20;
    const bool isEnvi = EnviHeader::begins(file.text(0, std::min<std::int64_t>(file.size(), 1024)));
    if (!isEnvi && extensionOf(file.path()) != ".hdr") {
        return std::nullopt;
    }
    if (file.size() > kLargestHeaderBytes) {
        throw FormatError{"The header has {}, past the limit of {}.", formatBytes(file.size()),
                          formatBytes(kLargestHeaderBytes)};
    }
    const std::string text = decodeText(file);
    return isEnvi ? EnviHeader{text} : translateEsriHeader(text);
}

std::string_view enviOrder(const EnviHeader& header, const CubeInfo& info) {
    const std::string_view written = header.text("interleave");
    const std::string interleave = lowerCase(trimmed(written.substr(0, written.find(';'))));
    if (isEnviLibrary(header)) {
        return "yxb";
    }
    if (interleave.empty() || interleave == "bsq" || info.bands.size() == 1) {
        return "byx";
    }
    if (interleave != "bil" && interleave != "bip") {
        throw FormatError{"The header's \"interleave\" is \"{:.40}\", but must be bsq, bil or bip.", written};
    }
    return interleave == "bil" ? "ybx" : "yxb";
}

RawLayout enviLayout(const EnviHeader& header, const CubeInfo& info) {
    RawLayout layout =
        denseLayout(info.storedType, info.extent, static_cast<int>(info.bands.size()), enviOrder(header, info));
    layout.offset = header.count("header offset", 0);
    const std::int64_t byteOrder = header.count("byte order", 0);
    if (byteOrder > 1) {
        throw FormatError{"The header's \"byte order\" is {}, but must be 0 or 1.", byteOrder};
    }
    layout.bigEndian = byteOrder == 1;
    return layout;
}

bool hasSize(const std::filesystem::path& file, std::int64_t bytes) {
    std::error_code ignored;
    return std::filesystem::file_size(file, ignored) == static_cast<std::uintmax_t>(bytes);
}

/// A file of the right size is preferred, with a known extension or else with any.
std::filesystem::path findEnviData(const std::filesystem::path& header, std::int64_t bytes) {
    Folder folder{header.parent_path()};
    const std::string stem = toText(header.stem());
    std::optional<std::filesystem::path> ofOtherSize;
    for (const std::string_view extension : kEnviDataExtensions) {
        if (const auto file = folder.find(stem + std::string{extension}); file && *file != header) {
            if (hasSize(*file, bytes)) {
                return *file;
            }
            ofOtherSize = ofOtherSize ? ofOtherSize : file;
        }
    }
    for (const auto& [name, file] : folder.files()) {
        if (!ofOtherSize && toText(toPath(name).stem()) == lowerCase(stem) && file != header && hasSize(file, bytes)) {
            return file;
        }
    }
    if (!ofOtherSize) {
        throw FormatError{"Its data file is missing: there is no {0}, {0}.img, {0}.dat or {0}.raw beside the header.",
                          stem};
    }
    return *ofOtherSize;
}

/// With no data file given, it looks for one.
OpenedCube openEnvi(const EnviHeader& header, const std::filesystem::path& headerPath,
                    std::shared_ptr<const InputFile> data) {
    CubeInfo info = describeEnvi(header);
    const RawLayout layout = enviLayout(header, info);
    const std::int64_t bytes = layout.offset + storedBytesOf(info);
    data = data ? data : std::make_shared<const InputFile>(findEnviData(headerPath, bytes));
    info.files = {headerPath, data->path()};
    const bool packed = header.count("file compression", 0) != 0;
    if (!packed) {
        requireSamples(*data, layout.offset, info);
    }
    if (!packed && data->size() > bytes) {
        info.metadata.emplace(
            info.metadata.begin(), "Note",
            fmt::format("The data file has {} bytes more than the header describes.", data->size() - bytes));
    }
    OpenedCube cube =
        rawCube(std::move(info), packed ? inflateAll(*data, 0, data->size(), Packing::Gzip, bytes) : data, layout);
    if (isEnviLibrary(header)) {
        cube.listKind = "a spectral library";
        const std::vector<std::string_view> names = header.items("spectra names");
        for (std::size_t i = 0; std::ssize(names) == cube.info.extent.width && i < names.size(); ++i) {
            cube.spectra.push_back({.name = std::string{names[i]}});
        }
    }
    return cube;
}

}  // namespace

std::optional<OpenedCube> readEnvi(const Opening& opening) {
    if (const std::optional<EnviHeader> header = loadEnviHeader(*opening.file)) {
        return openEnvi(*header, opening.path(), nullptr);
    }
    if (extensionOf(opening.path()) == ".hdr") {
        throw FormatError{"It is not a cube's header: an ENVI header begins with the word ENVI."};
    }
    Folder folder{opening.path().parent_path()};
    const std::string name = fileNameOf(opening.path());
    for (const std::string& stem : {name, toText(opening.path().stem())}) {
        const auto path = folder.find(stem + ".hdr");
        const std::optional<EnviHeader> header = path ? loadEnviHeader(InputFile{*path}) : std::nullopt;
        // A picture or a table may share the cube's name.
        if (header &&
            (stem == name || std::ranges::count(kEnviDataExtensions, extensionOf(opening.path())) > 0 ||
             opening.file->size() == header->count("header offset", 0) + storedBytesOf(describeEnvi(*header)))) {
            return openEnvi(*header, *path, opening.file);
        }
    }
    return std::nullopt;
}

}  // namespace bandscope::io
