#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/agilent_settings.h"
#include "core/io/compound_file.h"
#include "core/io/stage_grid.h"
#include "core/io/tiled_samples.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

constexpr std::int64_t kAgilentPreambleBytes = 1020;
constexpr std::string_view kAgilentSignature{"\0rG", 3};

/// The column and row in a name that ends like "_0003_0012".
std::optional<std::pair<int, int>> agilentTileNumbers(std::string_view stem) {
    const std::string_view end = stem.substr(stem.size() - std::min<std::size_t>(stem.size(), 10));
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    if (end.size() < 10 || end[0] != '_' || end[5] != '_' || std::ranges::count_if(end, isDigit) != 8) {
        return std::nullopt;
    }
    return std::pair{static_cast<int>(*parseNumber(end.substr(1, 4))), static_cast<int>(*parseNumber(end.substr(6)))};
}

/// Other programs write tiles with a blank preamble. Tiles are square.
Extent agilentExtentOf(const InputFile& file, std::int64_t bands) {
    if (file.size() >= kAgilentPreambleBytes && file.text(0, 3) == kAgilentSignature) {
        if (const auto points = file.at<std::uint16_t>(9); points != bands) {
            throw FormatError{"{} has {} points in a spectrum, but the settings file beside it says {}.",
                              fileNameOf(file.path()), points, bands};
        }
        return {file.at<std::uint16_t>(24), file.at<std::uint16_t>(26)};
    }
    const std::int64_t bytes = std::max<std::int64_t>(file.size() - kAgilentPreambleBytes, 0);
    const std::int64_t side = std::llround(std::sqrt(static_cast<double>(bytes) / 4 / static_cast<double>(bands)));
    if (side == 0 || side * side * 4 * bands != bytes) {
        throw FormatError{"{} is damaged or cut short: its {} bytes are no square tile of {} bands.",
                          fileNameOf(file.path()), file.size(), bands};
    }
    return {static_cast<int>(side), static_cast<int>(side)};
}

RawLayout agilentLayout(Extent extent, const CubeInfo& info) {
    RawLayout layout = denseLayout(SampleType::Float32, extent, static_cast<int>(info.bands.size()), "byx");
    layout.offset = kAgilentPreambleBytes;
    return layout.upsideDown(extent.height);
}

/// The files of one measurement.
class AgilentSet {
public:
    AgilentSet(Folder folder, std::filesystem::path settingsFile, AgilentSettings settings, bool interferograms)
        : m_folder(std::move(folder)),
          m_settingsFile(std::move(settingsFile)),
          m_settings(std::move(settings)),
          m_stem(toText(m_settingsFile.stem())),
          m_interferograms(interferograms) {}

    [[nodiscard]] OpenedCube openImage(std::shared_ptr<const InputFile> file) {
        CubeInfo info = describe(agilentExtentOf(*file, std::ssize(axis())), 1, 1);
        requireSamples(*file, kAgilentPreambleBytes, info);
        info.files.push_back(file->path());
        const RawLayout layout = agilentLayout(info.extent, info);
        return rawCube(std::move(info), std::move(file), layout);
    }

    /// From tiles, or else from the image that the software has put together.
    [[nodiscard]] OpenedCube open() {
        if (TileFiles tiles = findTiles(); !tiles.empty()) {
            return openMosaic(std::move(tiles));
        }
        for (const char* extension : {".dat", ".dms"}) {
            if (const auto file = m_folder.find(m_stem + extension)) {
                return openImage(std::make_shared<const InputFile>(*file));
            }
        }
        throw FormatError{
            "It holds Agilent settings but no image, and there is no {0}.dat or {0}_0000_0000.dmd beside it.", m_stem};
    }

private:
    using TileFiles = std::map<std::pair<int, int>, std::filesystem::path>;

    [[nodiscard]] const std::vector<double>& axis() const {
        if (m_interferograms && m_settings.interferogramPoints.empty()) {
            throw FormatError{"It holds interferograms, whose length {} does not give.", fileNameOf(m_settingsFile)};
        }
        return m_interferograms ? m_settings.interferogramPoints : m_settings.wavenumbers;
    }

    [[nodiscard]] TileFiles findTiles() {
        TileFiles tiles;
        const std::string stem = lowerCase(m_stem);
        for (const auto& [name, path] : m_folder.files()) {
            if (name.size() == stem.size() + 14 && name.starts_with(stem) &&
                name.ends_with(m_interferograms ? ".drd" : ".dmd")) {
                if (const auto numbers = agilentTileNumbers(name.substr(0, name.size() - 4))) {
                    tiles.emplace(*numbers, path);
                }
            }
        }
        return tiles;
    }

    [[nodiscard]] CubeInfo describe(Extent tile, std::int64_t across, std::int64_t down) {
        CubeInfo info = describeCube("Agilent FPA", tile.width * across, tile.height * down, std::ssize(axis()),
                                     SampleType::Float32);
        setAxis(info, axis(), m_interferograms ? Unit::None : Unit::Wavenumber);
        setPixelSize(info, m_settings.pixelMetres.value_or(0), m_settings.pixelMetres.value_or(0));
        info.quantity = m_interferograms ? "Interferogram" : m_settings.quantity;
        info.files = {m_settingsFile};
        if (const auto header = m_folder.find(m_stem + ".hdr")) {
            info.files.push_back(*header);
        }
        // The software cuts this picture to the mosaic in its folder.
        if (const auto cutout = m_folder.find("IrCutout.bmp"); cutout && extensionOf(m_settingsFile) == ".dmt") {
            const InputFile picture{*cutout};
            info.photo = {
                .encoded = picture.list<std::byte>(0, picture.size()),
                .bottomRight = {static_cast<double>(info.extent.width), static_cast<double>(info.extent.height)}};
        }
        return info;
    }

    [[nodiscard]] OpenedCube openMosaic(TileFiles tiles) {
        const Extent tile = agilentExtentOf(InputFile{tiles.begin()->second}, std::ssize(axis()));
        const int across = tiles.rbegin()->first.first + 1;
        const int down = std::ranges::max(tiles | std::views::keys | std::views::values) + 1;
        requireFilled(across, down, std::ssize(tiles));
        CubeInfo info = describe(tile, across, down);
        info.storesWholeSpectra = false;
        const auto bands = static_cast<int>(info.bands.size());
        const std::int64_t tileBytes = kAgilentPreambleBytes + (tile.pixels() * bands * 4);
        for (const auto& [numbers, path] : tiles) {
            std::error_code ignored;
            if (const auto bytes = std::filesystem::file_size(path, ignored); std::cmp_not_equal(bytes, tileBytes)) {
                throw FormatError{"The tile {} is damaged or cut short: {} bytes expected, {} found.", fileNameOf(path),
                                  tileBytes, bytes};
            }
            info.files.push_back(path);
        }
        info.metadata.emplace_back("Tiles", fmt::format("{} of {} x {}", tiles.size(), across, down));
        // A mosaic may have more tiles than a program may have files open.
        auto load = [tiles = std::move(tiles), tile, layout = agilentLayout(tile, info)](int x, int y, int /*band*/) {
            const auto found = tiles.find({x / tile.width, y / tile.height});
            try {
                return found == tiles.end() ? Tile{} : Tile{std::make_shared<const InputFile>(found->second), layout};
            } catch (const Error& error) {
                throw Error{"{}: {}", toText(found->second), error.what()};
            }
        };
        auto samples = std::make_shared<TiledSamples>(Box{info.extent, bands}, Box{tile, bands}, std::move(load));
        return {.info = std::move(info), .samples = std::move(samples)};
    }

    Folder m_folder;
    std::filesystem::path m_settingsFile;
    AgilentSettings m_settings;
    std::string m_stem;
    bool m_interferograms;
};

/// Data files have no signature to rely on, so they are known by the settings file of their name.
std::optional<OpenedCube> readAgilentData(const Opening& opening) {
    const std::string extension = extensionOf(opening.path());
    const std::string stem = toText(opening.path().stem());
    const bool isTile = (extension == ".dmd" || extension == ".drd") && agilentTileNumbers(stem);
    const bool isSigned = opening.head.starts_with(kAgilentSignature);
    if (!isTile && !isSigned && extension != ".dat" && extension != ".seq" && extension != ".dms") {
        return std::nullopt;
    }
    Folder folder{opening.path().parent_path()};
    for (const char* settingsExtension : {".bsp", ".dmt"}) {
        const auto path = folder.find(stem.substr(0, stem.size() - (isTile ? 10 : 0)) + settingsExtension);
        if (const auto settings = path ? readAgilentSettings(InputFile{*path}) : std::nullopt) {
            AgilentSet set{std::move(folder), *path, *settings, extension == ".seq" || extension == ".drd"};
            return isTile ? set.open() : set.openImage(opening.file);
        }
    }
    if ((isSigned || isTile) && !folder.find(stem + ".hdr")) {
        throw FormatError{
            "It is Agilent image data, but the .bsp or .dmt file of its name, which holds its axis, is missing."};
    }
    return std::nullopt;
}

}  // namespace

std::optional<OpenedCube> readAgilent(const Opening& opening) {
    if (!opening.head.starts_with(CompoundFile::kSignature)) {
        return readAgilentData(opening);
    }
    const std::optional<AgilentSettings> settings = readAgilentSettings(*opening.file);
    if (!settings) {
        return std::nullopt;
    }
    return AgilentSet{Folder{opening.path().parent_path()}, opening.path(), *settings, false}.open();
}

}  // namespace bandscope::io
