#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/cpu/parallel.h"
#include "core/io/array_file.h"
#include "core/io/envi_map_info.h"
#include "core/io/stage_grid.h"
#include "core/io/units.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

/// Each band is an image of its own.
class StackedSamples final : public Samples {
public:
    explicit StackedSamples(std::vector<std::shared_ptr<const Samples>> images) : m_images(std::move(images)) {}

    void read(std::span<const int> bands, Area area, const Destination& out) const override {
        cpu::parallelFor(std::ssize(bands), 1, [&](std::int64_t first, std::int64_t end) {
            for (std::int64_t place = first; place < end; ++place) {
                m_images[bands[place]]->read(std::array{0}, area, out.from(place, 0, 0));
            }
        });
    }

private:
    std::vector<std::shared_ptr<const Samples>> m_images;
};

class UpsideDownSamples final : public Samples {
public:
    UpsideDownSamples(std::shared_ptr<const Samples> stored, int height)
        : m_stored(std::move(stored)), m_height(height) {}

    void read(std::span<const int> bands, Area area, const Destination& out) const override {
        Destination upwards = out.from(0, 0, area.rows.count() - 1);
        upwards.rowBytes = -out.rowBytes;
        m_stored->read(bands, {area.columns, {m_height - area.rows.end, m_height - area.rows.first}}, upwards);
    }

private:
    std::shared_ptr<const Samples> m_stored;
    int m_height;
};

std::optional<double> numberIn(const Attribute& attribute) {
    return attribute.numbers.empty() ? parseNumber(attribute.text) : attribute.numbers.front();
}

void describeArrayValues(const ArrayFile& file, const ArrayCube& cube, CubeInfo& info) {
    const StoredArray& array = *cube.array;
    const std::vector<double> good = file.numbersNear(array, "good_wavelengths bbl", std::ssize(info.bands));
    const std::vector<double> widths = file.numbersNear(array, "fwhm", std::ssize(info.bands));
    for (std::size_t i = 0; i < info.bands.size(); ++i) {
        const StoredArray& owner = cube.bands.empty() ? array : *cube.bands[i];
        const double scale = numberIn(owner.attribute({"scale_factor"})).value_or(1);
        const double offset = numberIn(owner.attribute({"add_offset"})).value_or(0);
        BandInfo& band = info.bands[i];
        // By the CF conventions the factor multiplies. NEON, which names its no-data value as ENVI does, divides by it.
        band.gain = !std::isnormal(scale)                                         ? 1
                    : owner.attributes.contains("data_ignore_value") && scale > 1 ? 1 / scale
                                                                                  : scale;
        band.offset = std::isfinite(offset) ? offset : 0;
        band.good = good.empty() || good[i] != 0;
        band.fwhm = widths.empty() ? std::nullopt : std::optional{widths[i]};
    }
    info.noData = numberIn(
        array.attribute({"_fillvalue", "missing_value", "data_ignore_value", "nodata", "no_data", "fill_value"}));
    info.quantity = cube.bands.empty() ? array.attribute({"long_name", "units"}).text : "";
    info.metadata.emplace_back("Variable", cube.variable);
    for (const StoredArray* owner : {&array, file.find("/")}) {
        for (const auto& [name, attribute] : owner != nullptr ? owner->attributes : StoredArray{}.attributes) {
            if (!attribute.text.empty() || attribute.numbers.size() == 1) {
                info.metadata.emplace_back(
                    name, attribute.text.empty() ? fmt::format("{}", attribute.numbers[0]) : attribute.text);
            }
        }
    }
}

void describeArrayAxis(const ArrayFile& file, const ArrayCube& cube, CubeInfo& info) {
    if (const std::size_t dimension = cube.roles.find('b'); dimension != std::string::npos) {
        if (const std::optional<FoundAxis> axis = file.axisOf(*cube.array, dimension)) {
            setAxis(info, axis->positions, axis->unit);
        }
    } else if (!cube.bands.empty()) {
        for (std::size_t i = 0; i < cube.bands.size(); ++i) {
            const auto position = numberIn(cube.bands[i]->attribute({"wavelength", "radiation_wavelength"}));
            info.bands[i].name =
                position ? fmt::format("{}", *position) : cube.bands[i]->name.substr(cube.variable.size() - 1);
        }
        setAxisFromNames(info, unitInTitle(cube.array->attribute({"wavelength_units"}).text));
    }
}

/// Pixel centres along x or y, if they are evenly spaced.
struct Coordinates {
    double first = 0;
    double step = 0;
    std::string unit;
    bool onEarth = false;
};

std::optional<Coordinates> evenCoordinates(const ArrayFile& file, const ArrayCube& cube, char role, int size) {
    const StoredArray* list = cube.isUnfolded ? nullptr : file.coordinatesOf(*cube.array, cube.roles.find(role));
    // A MATLAB dataset object has the rows' coordinates in its first cell and the columns' in its second.
    const std::string names = role == 'x' ? "x x_axis xaxis imageaxisscale{2}" : "y y_axis yaxis imageaxisscale{1}";
    list = list != nullptr ? list : file.nearest(*cube.array, [&](auto& other) {
        return other.count() == size && isOneOf(other.leafName(), names);
    });
    const std::vector<double> values = list != nullptr ? list->values() : std::vector<double>{};
    if (values.size() < 2) {
        return std::nullopt;
    }
    Coordinates even{
        .first = values.front(), .step = (values.back() - values.front()) / (size - 1), .unit = file.unitTextOf(*list)};
    even.onEarth = even.unit.starts_with("degree") || list->attribute({"standard_name"}).text.starts_with("projection");
    const auto uneven = [&](double a, double b) { return !(std::abs(b - a - even.step) < 0.1 * std::abs(even.step)); };
    return std::ranges::adjacent_find(values, uneven) == values.end() ? std::optional{even} : std::nullopt;
}

std::string coordinateSystemOf(const ArrayFile& file, const StoredArray& array) {
    const std::string mapping = lowerCase(array.attribute({"grid_mapping"}).text);
    const StoredArray* system = file.nearest(array, [&](const StoredArray& other) {
        return isOneOf(other.leafName(), mapping.empty() ? "crs spatial_ref coordinate_system_string" : mapping);
    });
    return system == nullptr      ? ""
           : system->text.empty() ? system->attribute({"crs_wkt", "spatial_ref"}).text
                                  : system->text;
}

/// A map of the Earth whose rows run northwards is turned over, so that north is up.
void placeOnGround(const ArrayFile& file, const ArrayCube& cube, OpenedCube& opened) {
    CubeInfo& info = opened.info;
    const std::string system = coordinateSystemOf(file, *cube.array);
    if (const StoredArray* place = file.nearest(
            *cube.array, [](auto& other) { return !other.text.empty() && other.leafName() == "map_info"; })) {
        info.ground = readEnviGround(
            EnviHeader{fmt::format("map info = {}\ncoordinate system string = {}", place->text, system)});
        return;
    }
    const std::optional<Coordinates> x = evenCoordinates(file, cube, 'x', info.extent.width);
    std::optional<Coordinates> y = evenCoordinates(file, cube, 'y', info.extent.height);
    if (!x || !y) {
        return;
    }
    setPixelSize(info, x->step * metresInTitle(x->unit).value_or(0), y->step * metresInTitle(y->unit).value_or(0));
    if (y->onEarth || !system.empty()) {
        if (y->step > 0) {
            opened.samples = std::make_shared<UpsideDownSamples>(opened.samples, info.extent.height);
            y = {.first = y->first + (y->step * (info.extent.height - 1)), .step = -y->step};
        }
        info.ground.georeference = {
            .transform = {x->first - (x->step / 2), x->step, 0, y->first - (y->step / 2), 0, y->step},
            .coordinateSystem = system.empty() && x->unit.starts_with("degree") ? "EPSG:4326" : system};
    }
}

std::vector<Point> positionsOf(const ArrayCube& cube) {
    const std::int64_t spectra = cube.sizeAlong('x');
    std::vector<double> values = cube.positions[0]->values();
    if (cube.positions[1] != nullptr) {
        std::ranges::copy(cube.positions[1]->values(), std::back_inserter(values));
    }
    if (std::ssize(values) < 2 * spectra) {
        throw FormatError{"The positions in \"{}\" are neither a list nor a table.", cube.positions[0]->name};
    }
    const bool byRow = cube.positions[1] == nullptr && cube.positions[0]->shape[0] == spectra;
    const bool yFirst = lowerCase(cube.positions[0]->attribute({"labels"}).text).starts_with('y');
    const std::int64_t step = byRow ? std::ssize(values) / spectra : 1;
    std::vector<Point> positions(spectra);
    for (std::int64_t i = 0; i < spectra; ++i) {
        const double second = values[(i * step) + (byRow ? 1 : spectra)];
        positions[i] = yFirst ? Point{second, values[i * step]} : Point{values[i * step], second};
    }
    return positions;
}

/// A pixel's neighbours may lie in any chunk, so all are unpacked, a few whole chunks at a time, into `list`.
std::shared_ptr<const ByteSource> unpackSpectra(const ArrayCube& cube, const Storage& stored, const RawLayout& list) {
    const std::int64_t spectra = cube.sizeAlong('x');
    const std::int64_t bands = cube.sizeAlong('b');
    const std::int64_t chunkSpectra = std::min(stored.chunk[cube.roles.find('x')], spectra);
    const std::int64_t chunkBands = std::min(stored.chunk[cube.roles.find('b')], bands);
    const std::int64_t chunks =
        std::min<std::int64_t>(roomBytes(), 16 << 20) / (chunkSpectra * chunkBands * list.xBytes);
    const std::int64_t step = std::min(std::max<std::int64_t>(chunks, 1) * chunkSpectra, spectra);
    const std::shared_ptr<const Samples> samples = cube.array->samples(stored, cube.roles);
    auto unpacked = std::make_shared<UnpackedBytes>(list.bandBytes * bands);
    MemoryBytes buffer{step * chunkBands * list.xBytes};
    for (std::int64_t band = 0; band < bands; band += chunkBands) {
        std::vector<int> group(std::min(chunkBands, bands - band));
        std::iota(group.begin(), group.end(), band);
        for (std::int64_t first = 0; first < spectra; first += step) {
            const IndexRange part{static_cast<int>(first), static_cast<int>(std::min(first + step, spectra))};
            const Destination out{.data = buffer.data(), .bandBytes = part.count() * list.xBytes, .type = stored.type};
            samples->read(group, {.columns = part, .rows = {0, 1}}, out);
            for (std::int64_t i = 0; i < std::ssize(group); ++i) {
                unpacked->write(list.offsetOf(part.first, 0, group[i]), {out.at(i, 0, 0), out.at(i + 1, 0, 0)});
            }
        }
    }
    return unpacked;
}

OpenedCube foldSpectra(const ArrayFile& file, const ArrayCube& cube, CubeInfo info) {
    const Storage stored = cube.array->storage();
    RawLayout list = cube.array->layout(stored, cube.roles);
    if (!stored.chunk.empty()) {
        list = denseLayout(stored.type, info.extent, static_cast<int>(info.bands.size()), "byx");
    }
    auto bytes = stored.chunk.empty() ? stored.bytesAt({}) : unpackSpectra(cube, stored, list);
    StageGrid grid{.extent = cube.folded};
    if (cube.positions[0] != nullptr) {
        grid = fitStageGrid(positionsOf(cube));
        const double metres = metresInTitle(file.unitTextOf(*cube.positions[0])).value_or(0);
        setPixelSize(info, grid.step.x * metres, grid.step.y * metres);
    }
    for (int pixel = 0; pixel < cube.folded.pixels(); ++pixel) {
        const int byColumn = (pixel / grid.extent.width) + (pixel % grid.extent.width * grid.extent.height);
        grid.spectrumOfPixel.push_back(cube.array->columnMajor ? byColumn : pixel);
    }
    info.extent = grid.extent;
    return placeSpectra(std::move(info), std::move(bytes), list, std::move(grid.spectrumOfPixel));
}

OpenedCube openFolded(const ArrayCube& cube, CubeInfo info) {
    if (!cube.bands.empty()) {
        std::vector<std::shared_ptr<const Samples>> images;
        for (const StoredArray* band : cube.bands) {
            images.push_back(band->samples(band->storage(), cube.roles));
            info.storedType = band->type == cube.array->type ? info.storedType : SampleType::Float64;
        }
        info.storesWholeSpectra = false;
        return {.info = std::move(info), .samples = std::make_shared<StackedSamples>(std::move(images))};
    }
    const Storage stored = cube.array->storage();
    if (stored.chunk.empty()) {
        return rawCube(std::move(info), stored.bytesAt({}), cube.array->layout(stored, cube.roles, cube.fixedIndex));
    }
    info.storesWholeSpectra = contains(cube.roles, "b") && stored.chunk[cube.roles.find('b')] > 1;
    return {.info = std::move(info), .samples = cube.array->samples(stored, cube.roles, cube.fixedIndex)};
}

}  // namespace

OpenedCube openArrayCube(std::vector<StoredArray> arrays, std::string format, const OpenOptions& options) {
    const ArrayFile file{std::move(arrays)};
    const ArrayCube cube = chooseArrayCube(file, options);
    CubeInfo info = describeCube(std::move(format), cube.sizeAlong('x'), cube.sizeAlong('y'), cube.sizeAlong('b'),
                                 cube.array->type);
    describeArrayAxis(file, cube, info);
    describeArrayValues(file, cube, info);
    OpenedCube opened = cube.isUnfolded ? foldSpectra(file, cube, std::move(info)) : openFolded(cube, std::move(info));
    placeOnGround(file, cube, opened);
    return opened;
}

}  // namespace bandscope::io
