#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/error.h"
#include "core/io/stage_grid.h"
#include "core/io/text_spectra.h"
#include "core/io/units.h"
#include "core/io/value_lines.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

/// A list of spectra with their stage positions.
struct TextMap {
    std::vector<Point> positions;
    std::optional<double> metres;  ///< In the positions' unit.
    std::vector<double> axis;
    std::optional<Unit> unit;
    std::string quantity;
    std::shared_ptr<const ByteSource> values;
    RawLayout list{.type = SampleType::Float64};
};

/// Whether a title such as "X (µm)", "#X", "map_x" or "Column" names a direction, which is 'x' or 'y'.
bool namesDirection(std::string_view title, char direction) {
    const std::string lower = lowerCase(title);
    const std::string letter{direction};
    return std::ranges::any_of(splitAt(lower, " #_-.,/([])"), [&](std::string_view word) {
        return word == letter || word == letter + "pos" || word == "pos" + letter || word == "stage" + letter ||
               (direction == 'x' ? word == "col" || word == "column" : word == "row");
    });
}

std::optional<std::int64_t> columnOfDirection(std::span<const std::string> titles, char direction) {
    const auto found = std::ranges::find_if(titles, [&](auto& title) { return namesDirection(title, direction); });
    return found == titles.end() ? std::nullopt : std::optional{found - titles.begin()};
}

std::vector<Point> positionsIn(const TextTable& table, std::int64_t x, std::int64_t y) {
    std::vector<Point> positions(table.rows);
    std::ranges::transform(table.column(x), table.column(y), positions.begin(),
                           [](double across, double down) { return Point{across, down}; });
    return positions;
}

/// A title such as "1650.5", "450 nm" or R's "X450".
std::optional<double> positionInTitle(std::string_view title, const Dialect& dialect, std::optional<Unit>& unit) {
    title = title.substr(std::min(title.find_first_not_of("XxWwLlNn_ "), title.size()));
    const std::size_t digits =
        dialect.valueOf(title) ? std::string_view::npos : title.find_first_of(" (/cnuCNU\xC2\xCE");
    if (digits != std::string_view::npos) {
        const std::optional<Unit> named = unitInTitle(title.substr(digits));
        if (!named) {
            return std::nullopt;
        }
        unit = named;
    }
    // A spreadsheet that saves decimal commas leaves titles as they were typed.
    const std::string_view number = title.substr(0, digits);
    const double position = dialect.valueOf(number).value_or(parseNumber(number).value_or(NAN));
    return std::isfinite(position) ? std::optional{position} : std::nullopt;
}

/// Its columns are x, y and the bands, whose positions are their titles.
std::optional<TextMap> spectrumPerRow(const TextTable& table, std::vector<std::string> titles) {
    if (!titles.empty() && !titles.front().empty() && std::ssize(titles) < table.stride) {
        while (titles.back().empty()) {
            titles.pop_back();
        }
    }
    // Blank titles vanish between blanks.
    if (std::ssize(titles) < table.columns && std::ssize(titles) + 2 >= table.columns) {
        titles.insert(titles.begin(), table.columns - titles.size(), "");
    }
    if (std::ssize(titles) < table.columns) {
        return std::nullopt;
    }
    titles.resize(table.columns);
    TextMap map{.values = table.values};
    std::vector<std::int64_t> bands;
    for (std::int64_t column = 0; column < table.columns; ++column) {
        if (const auto position = positionInTitle(titles[column], table.dialect, map.unit)) {
            bands.push_back(column);
            map.axis.push_back(*position);
            titles[column].clear();
        }
    }
    const auto x = columnOfDirection(titles, 'x');
    const auto y = columnOfDirection(titles, 'y');
    const bool named = x && y && x != y;
    if (bands.empty() || (!named && (bands.front() != 2 || bands.size() < 2))) {
        return std::nullopt;
    }
    // A band whose title is damaged must not be dropped in silence, as a column such as "time" is.
    const std::int64_t first = bands.front();
    for (std::int64_t column = std::min<std::int64_t>(first, 2); column < table.columns; ++column) {
        const std::string& title = titles[column];
        const bool isWord = !table.dialect.valueOf(title) && title.find_first_of("0123456789\xEF") == std::string::npos;
        const bool isAmongBands = column > first && column < bands.back();
        if (!std::ranges::binary_search(bands, column) &&
            (isAmongBands || (column != x && column != y && column >= 2 && !isWord))) {
            throw FormatError{"The title of column {}, \"{:.40}\", is not a position on the axis.", column + 1, title};
        }
    }
    map.positions = positionsIn(table, named ? *x : 0, named ? *y : 1);
    map.metres = metresInTitle(titles[named ? *x : 0]);
    map.list.offset = first * 8;
    map.list.xBytes = table.stride * 8;
    map.list.bandBytes = 8;
    return map;
}

/// The "(x/y)" that ends a title of WITec's.
std::optional<Point> pixelInTitle(std::string_view title) {
    const std::size_t open = title.rfind('(', title.rfind('/'));
    const auto parts =
        splitAt(open == std::string_view::npos ? "" : title.substr(open, title.find(')', open) - open), "(/");
    const auto x = parts.size() == 2 ? parseNumber(parts[0]) : std::nullopt;
    const auto y = parts.size() == 2 ? parseNumber(parts[1]) : std::nullopt;
    return x && y ? std::optional{Point{*x, *y}} : std::nullopt;
}

/// The first column is the axis. Each other has its pixel in its title, or under it in lines named x and y.
std::optional<TextMap> spectrumPerColumn(const TextTable& table) {
    const std::vector<std::string> names = table.titlesOf(0);
    const auto x = columnOfDirection(names, 'x');
    const auto y = columnOfDirection(names, 'y');
    TextMap map{.unit = unitInTitle(table.titleOf(0)), .values = table.values};
    for (std::int64_t column = 1; column < table.columns; ++column) {
        const std::vector<std::string> titles = table.titlesOf(column);
        std::optional<Point> position;
        if (x && y && titles.size() == names.size()) {
            position = {table.dialect.valueOf(titles[*x]).value_or(NAN),
                        table.dialect.valueOf(titles[*y]).value_or(NAN)};
            map.metres = metresInTitle(names[*x]);
        }
        for (auto title = titles.begin(); !position && title != titles.end(); ++title) {
            position = pixelInTitle(*title);
            map.quantity = title + 1 == titles.end() ? "" : titles.back();
        }
        if (!position) {
            return std::nullopt;
        }
        map.positions.push_back(*position);
    }
    map.axis = table.column(0);
    map.list.offset = 8;
    map.list.xBytes = 8;
    map.list.bandBytes = table.stride * 8;
    return map.positions.empty() ? std::nullopt : std::optional{std::move(map)};
}

/// Four columns: two of the stage, the position on the axis and the value. Unnamed, they are Renishaw's, with y first.
std::optional<TextMap> valuePerLine(const TextTable& table) {
    if (table.columns != 4) {
        return std::nullopt;
    }
    std::vector<std::string> titles;
    for (int column = 0; column < 4; ++column) {
        const std::vector<std::string> lines = table.titlesOf(column);
        titles.push_back(lines.empty() ? "" : lines.back());
    }
    if (!table.titles.empty() && std::ssize(table.titles.back()) > table.stride) {
        titles = table.titles.back();  // WiRE puts two tabs between titles.
        std::erase(titles, "");
        titles.resize(4);
    }
    const bool named = columnOfDirection(titles, 'x') && columnOfDirection(titles, 'y');
    const std::int64_t x = named ? *columnOfDirection(titles, 'x') : 1;
    const std::int64_t y = named ? *columnOfDirection(titles, 'y') : 0;
    std::vector<std::int64_t> others{0, 1, 2, 3};
    std::erase_if(others, [&](std::int64_t column) { return column == x || column == y; });
    const auto namesAxis = [&](std::int64_t column) {
        const std::string title = lowerCase(titles[column]);
        return unitInTitle(titles[column]) || contains(title, "wave") || contains(title, "shift");
    };
    if (namesAxis(others[1]) && !namesAxis(others[0])) {
        std::swap(others[0], others[1]);
    }

    std::optional<GatheredSpectra> gathered = gatherSpectra(table, {x, y, others[0], others[1]});
    if (!gathered) {
        return std::nullopt;
    }
    const bool isRenishaws = !named || contains(lowerCase(titles[others[0]] + " "), "#wave ");
    TextMap map{.positions = std::move(gathered->positions),
                .metres = isRenishaws ? 1e-6 : metresInTitle(titles[x]),
                .axis = std::move(gathered->axis),
                .unit = unitInTitle(titles[others[0]]),
                .quantity = std::string{trimmed(titles[others[1]], "# ")},
                .values = gathered->values};
    map.list.xBytes = std::ssize(map.axis) * 8;
    map.list.bandBytes = 8;
    return map;
}

std::optional<TextMap> textMapIn(const TextTable& table) {
    if (auto map = spectrumPerColumn(table)) {
        if (!columnOfDirection(table.titlesOf(0), 'y')) {
            table.requireSoundFirstRow();
        }
        return map;
    }
    // The line of positions may have one of units, or of band numbers, next to it.
    for (std::size_t back = 1; back <= std::min<std::size_t>(table.titles.size(), 2); ++back) {
        if (auto map = spectrumPerRow(table, table.titles[table.titles.size() - back])) {
            return map;
        }
    }
    table.requireSoundFirstRow();
    return valuePerLine(table);
}

}  // namespace

std::optional<OpenedCube> readText(const Opening& opening) {
    const std::optional<TextTable> table = readTextTable(*opening.file);
    if (!table) {
        return std::nullopt;
    }
    const std::optional<TextMap> map = textMapIn(*table);
    if (!map) {
        return OpenedCube{.listKind = "a table without stage positions", .spectra = spectraInTable(*table)};
    }
    StageGrid grid = fitStageGrid(map->positions);
    CubeInfo info =
        describeCube("Text map", grid.extent.width, grid.extent.height, std::ssize(map->axis), SampleType::Float64);
    if (!setAxis(info, map->axis, map->unit)) {
        throw FormatError{"The first column, which is the axis, has a gap."};
    }
    info.quantity = map->quantity;
    setPixelSize(info, grid.step.x * map->metres.value_or(0), grid.step.y * map->metres.value_or(0));
    info.metadata.emplace_back("Stage step", fmt::format("{:.6g} x {:.6g}", grid.step.x, grid.step.y));
    return placeSpectra(std::move(info), map->values, map->list, std::move(grid.spectrumOfPixel));
}

}  // namespace bandscope::io
