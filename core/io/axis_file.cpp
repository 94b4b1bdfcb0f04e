#include "core/io/axis_file.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/reader.h"
#include "core/io/text_table.h"
#include "core/io/units.h"

namespace bandscope::io {
namespace {

bool countsBands(const std::vector<double>& numbers) {
    return numbers[0] <= 1 &&
           std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
}

/// The first that a unit is named for, or else the first that does not count the bands.
std::int64_t axisColumnOf(const TextTable& table) {
    for (std::int64_t column = 0; column < table.columns; ++column) {
        if (unitInTitle(table.titleOf(column)).value_or(Unit::None) != Unit::None) {
            return column;
        }
    }
    return table.columns > 1 && countsBands(table.column(0)) ? 1 : 0;
}

std::vector<double> axisIn(const TextTable& table, std::int64_t column, std::size_t bands) {
    std::vector<double> all;
    for (std::int64_t row = 0; row < table.rows && all.size() <= kMostBands; ++row) {
        std::ranges::copy(table.values->list<double>(row * table.stride * 8, table.columns), std::back_inserter(all));
    }
    if (table.rows == 1 || all.size() == bands) {
        return all;
    }
    const bool whole = std::ranges::all_of(all, [](double value) { return value == std::floor(value); });
    if (whole && column == 0 && table.columns == 2 && table.dialect.separator == ',' && table.titleOf(1).empty()) {
        throw FormatError{
            "A line such as \"{},{}\" may be one position with a decimal comma, or two columns. Write decimal points, "
            "or give the columns titles.",
            all[0], all[1]};
    }
    return table.column(column);
}

}  // namespace

void applyAxisFile(CubeInfo& info, const std::filesystem::path& file) {
    try {
        const std::optional<TextTable> table = readTextTable(InputFile{file});
        if (!table) {
            throw FormatError{"It is not a text file of numbers."};
        }
        const std::int64_t column = axisColumnOf(*table);
        const std::vector<double> positions = axisIn(*table, column, info.bands.size());
        if (positions.size() != info.bands.size()) {
            throw FormatError{"It has {} positions, but the cube has {} bands.", positions.size(), info.bands.size()};
        }
        if (!setAxis(info, positions, unitInTitle(table->titleOf(column)))) {
            throw FormatError{"One of its positions is missing."};
        }
        info.files.push_back(std::filesystem::absolute(file));
    } catch (const Error& error) {
        throw FormatError{"The axis file {}: {}", toText(file), error.what()};
    }
}

}  // namespace bandscope::io
