#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/base/error.h"
#include "core/io/stage_grid.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

constexpr double kWdfMetres = 1e-6;

/// A Renishaw file is a chain of named blocks.
class WdfBlocks {
public:
    explicit WdfBlocks(const InputFile& file) : m_file(file) {
        constexpr std::int64_t kHeaderBytes = 16;
        constexpr int kMostBlocks = 100'000;
        for (std::int64_t offset = 0, count = 0; offset + kHeaderBytes <= file.size() && count < kMostBlocks; ++count) {
            const auto size = file.at<std::int64_t>(offset + 8);
            if (size < kHeaderBytes) {
                break;
            }
            file.require(offset, size);
            m_places.emplace(file.text(offset, 4), Place{offset, size});
            offset += size;
        }
    }

    struct Place {
        std::int64_t offset;
        std::int64_t size;
    };

    [[nodiscard]] bool has(const std::string& name) const { return m_places.contains(name); }
    [[nodiscard]] Place operator[](const std::string& name) const {
        if (!has(name)) {
            throw FormatError{"The Renishaw file is damaged or cut short: it has no {} block.", name};
        }
        return m_places.at(name);
    }

    /// Each spectrum's stage position along X (0), Y (1) or Z (2). None if they were not recorded.
    [[nodiscard]] std::vector<double> positions(int direction, std::int64_t capacity, std::int64_t count) const {
        constexpr std::uint32_t kKindOfX = 3;
        const auto [offset, size] = has("ORGN") ? (*this)["ORGN"] : Place{};
        const std::int64_t listBytes = 24 + (8 * capacity);
        for (std::int64_t list = offset + 20; list + listBytes <= offset + size; list += listBytes) {
            if ((m_file.at<std::uint32_t>(list) & 0x7FFF'FFFFU) == kKindOfX + direction) {
                return m_file.list<double>(list + 24, count);
            }
        }
        return {};
    }

private:
    const InputFile& m_file;
    std::map<std::string, Place> m_places;
};

struct WdfMap {
    std::uint32_t flags;
    std::uint32_t unused;
    std::array<float, 3> origin;
    std::array<float, 3> step;
    std::array<std::uint32_t, 3> counts;
};

StageGrid wdfScatteredGrid(const WdfBlocks& blocks, std::int64_t capacity, std::int64_t count) {
    const std::vector<double> xs = blocks.positions(0, capacity, count);
    const std::vector<double> ys = blocks.positions(1, capacity, count);
    std::vector<Point> positions(std::min(xs.size(), ys.size()));
    std::ranges::transform(xs, ys, positions.begin(), [](double x, double y) { return Point{x, y}; });
    return fitStageGrid(positions);
}

/// Spectra are placed by their stage positions, which holds for any order of scanning, and else by that order.
StageGrid wdfGrid(const WdfMap& map, const WdfBlocks& blocks, std::int64_t capacity, std::int64_t count) {
    constexpr std::uint32_t kScattered = 1;
    constexpr std::uint32_t kColumnsFirst = 2;
    constexpr std::uint32_t kSerpentine = 4;
    constexpr std::uint32_t kLine = 128;
    if ((map.flags & kScattered) != 0) {
        return wdfScatteredGrid(blocks, capacity, count);
    }
    if (std::ranges::min(map.counts) > 1) {
        throw FormatError{"It is a volume of {} x {} x {} spectra, and Bandscope shows one plane. Export a slice.",
                          map.counts[0], map.counts[1], map.counts[2]};
    }
    // A slice into the depth has Z for its rows.
    const std::array<int, 2> directions{map.counts[2] > 1 && map.counts[1] > 1 ? 1 : 0, map.counts[2] > 1 ? 2 : 1};
    const std::array<std::int64_t, 2> sizes{map.counts.at(directions[0]), map.counts.at(directions[1])};
    requireFilled(sizes[0], sizes[1], count);
    StageGrid grid{.extent = describeCube("", sizes[0], sizes[1], 1, SampleType::Float32).extent};
    grid.spectrumOfPixel.assign(grid.extent.pixels(), StageGrid::kNoSpectrum);

    std::vector<std::int64_t> pixelOfSpectrum(count);
    for (const int side : {0, 1}) {
        const double origin = map.origin.at(directions.at(side));
        const double step = map.step.at(directions.at(side));
        const std::int64_t size = sizes.at(side);
        const bool fast = (side == 1) == ((map.flags & kColumnsFirst) != 0);
        const std::vector<double> positions = blocks.positions(directions.at(side), capacity, count);
        for (std::int64_t i = 0; i < count && size > 1; ++i) {
            const bool returning = (map.flags & kSerpentine) != 0 && i / size % 2 == 1;
            const std::int64_t inOrder = !fast ? i / sizes.at(1 - side) : returning ? size - 1 - (i % size) : i % size;
            const bool byPosition = !positions.empty() && (map.flags & kLine) == 0 && step != 0;
            const double place = byPosition ? std::round((positions[i] - origin) / step) : static_cast<double>(inOrder);
            if (!Interval{0, static_cast<double>(size - 1)}.contains(place)) {
                return wdfScatteredGrid(blocks, capacity, count);
            }
            pixelOfSpectrum[i] += static_cast<std::int64_t>(step < 0 ? static_cast<double>(size - 1) - place : place) *
                                  (side == 0 ? 1 : sizes[0]);
        }
        (side == 0 ? grid.origin.x : grid.origin.y) = origin + std::min(step * static_cast<double>(size - 1), 0.0);
        (side == 0 ? grid.step.x : grid.step.y) =
            (map.flags & kLine) != 0 ? std::hypot(map.step[0], map.step[1]) : std::abs(step);
    }
    for (int i = 0; i < count; ++i) {
        grid.spectrumOfPixel[pixelOfSpectrum[i]] = i;
    }
    return grid;
}

/// The fractions under a tag of a JPEG's first EXIF directory.
std::vector<double> exifFractions(std::string_view jpeg, std::uint16_t tag) {
    const std::size_t marker = jpeg.substr(0, 256).find(std::string_view{"Exif\0\0", 6});
    const MemoryBytes exif{marker == std::string_view::npos ? "" : jpeg.substr(marker + 6)};
    const bool big = exif.text(0, 2) == "MM";
    const auto word = [&](std::int64_t at) { return exif.at<std::uint16_t>(at, big); };
    const auto number = [&](std::int64_t at) -> std::int64_t { return exif.at<std::int32_t>(at, big); };
    std::vector<double> values;
    for (std::int64_t i = 0, directory = number(4); i < word(directory); ++i) {
        const std::int64_t entry = directory + 2 + (12 * i);
        for (std::int64_t k = 0; word(entry) == tag && k < std::min<std::int64_t>(number(entry + 4), 2); ++k) {
            const std::int64_t at = number(entry + 8) + (8 * k);
            values.push_back(static_cast<double>(number(at)) / static_cast<double>(number(at + 4)));
        }
    }
    return values;
}

/// Renishaw's own tags give the picture's corner on the stage, its field of view and the magnification.
std::optional<Photo> wdfPhoto(const std::string& jpeg, const StageGrid& grid) try {
    const std::vector<double> corner = exifFractions(jpeg, 0xFEA0);
    const std::vector<double> field = exifFractions(jpeg, 0xFEA1);
    const std::vector<double> magnification = exifFractions(jpeg, 0xFEA2);
    if (corner.size() != 2 || field.size() != 2 || magnification.size() != 1) {
        return std::nullopt;
    }
    return grid.photoBetween(jpeg, {corner[0], corner[1]},
                             {corner[0] + (field[0] / magnification[0]), corner[1] + (field[1] / magnification[0])});
} catch (const FormatError&) {
    return std::nullopt;  // The spectra are still good.
}

void describeWdf(const InputFile& file, const WdfBlocks& blocks, CubeInfo& info) {
    const std::int64_t list = blocks["XLST"].offset;
    const std::vector<float> positions = file.list<float>(list + 24, std::ssize(info.bands));
    const auto unit = file.at<std::uint32_t>(list + 20);
    setAxis(info, std::vector<double>{positions.begin(), positions.end()},
            unit == 1   ? Unit::RamanShift
            : unit == 2 ? Unit::Wavenumber
            : unit == 3 ? Unit::Nanometre
            : unit == 5 ? Unit::Micrometre
                        : Unit::None);
    info.quantity = file.at<std::uint32_t>(152) == 6 ? "Counts" : "";
    info.metadata = {{"Title", untilZero(file.text(240, 160))},
                     {"Laser", fmt::format("{:.1f} nm", 1e7 / file.at<float>(156))},
                     {"Accumulations", std::to_string(file.at<std::uint32_t>(80))}};
}

}  // namespace

std::optional<OpenedCube> readWdf(const Opening& opening) {
    if (!opening.head.starts_with("WDF1")) {
        return std::nullopt;
    }
    const InputFile& file = *opening.file;
    const WdfBlocks blocks{file};
    const std::int64_t bands = file.at<std::uint32_t>(60);
    const auto capacity = file.at<std::int64_t>(64);
    const std::int64_t count = std::min(file.at<std::int64_t>(72), capacity);
    CubeInfo info = describeCube("Renishaw WDF", count, 1, bands, SampleType::Float32);
    if (capacity > kMostPixels || storedBytesOf(info) > blocks["DATA"].size - 16) {
        throw FormatError{"The Renishaw file is damaged: it has no room for its {} spectra of {} points.", count,
                          bands};
    }
    describeWdf(file, blocks, info);
    RawLayout list = denseLayout(SampleType::Float32, info.extent, static_cast<int>(bands), "yxb");
    list.offset = blocks["DATA"].offset + 16;
    if (!blocks.has("WMAP")) {
        OpenedCube series = rawCube(std::move(info), opening.file, list);
        series.listKind = count > 1 ? "a series" : "a file";
        return series;
    }
    const auto map = file.at<WdfMap>(blocks["WMAP"].offset + 16);
    StageGrid grid = wdfGrid(map, blocks, capacity, count);
    info.extent = grid.extent;
    setPixelSize(info, grid.step.x * kWdfMetres, grid.step.y * kWdfMetres);
    if (blocks.has("WHTL") && map.counts[1] > 1 && map.counts[2] <= 1) {
        info.photo = wdfPhoto(file.text(blocks["WHTL"].offset + 16, blocks["WHTL"].size - 16), grid);
    }
    return placeSpectra(std::move(info), opening.file, list, std::move(grid.spectrumOfPixel));
}

}  // namespace bandscope::io
