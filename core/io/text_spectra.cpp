#include "core/io/text_spectra.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/io/units.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

bool titlesAnAxis(const std::string& title) {
    const std::string lower = lowerCase(title);
    return lower == "position" || lower.starts_with("wavelength") || lower.starts_with("wavenumber") ||
           lower.starts_with("raman shift");
}

/// From the line that names the axis, since a line of units may follow it; or else from the last.
std::string spectrumNameOf(const TextTable& table, std::int64_t column, std::int64_t axis) {
    const std::vector<std::string> titles = table.titlesOf(column);
    const std::vector<std::string> axisTitles = table.titlesOf(axis);
    const auto above = static_cast<std::size_t>(axisTitles.end() - std::ranges::find_if(axisTitles, titlesAnAxis));
    return titles.empty() ? "" : titles[titles.size() - std::clamp<std::size_t>(above, 1, titles.size())];
}

/// A column that only counts the rows, as pandas and R write one.
bool countsRows(const TextTable& table) {
    const std::vector<double> numbers = table.column(0);
    return table.columns > 2 && (numbers[0] == 0 || numbers[0] == 1) &&
           (titlesAnAxis(table.titleOf(1)) || (table.titleOf(0).empty() && !table.titleOf(1).empty())) &&
           std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
}

/// Positions may step back where two detectors join, but a column of anything else does so all the time.
bool runsOneWay(const std::vector<double>& positions) {
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (std::size_t i = 1; i < positions.size(); ++i) {
        rises += positions[i] > positions[i - 1] ? 1 : 0;
        falls += positions[i] < positions[i - 1] ? 1 : 0;
    }
    return positions.size() >= 2 && std::max(rises, falls) * 10 >= (positions.size() - 1) * 8;
}

}  // namespace

std::vector<Spectrum> spectraInTable(const TextTable& table) {
    requireRoomToUnpack(2 * table.values->size());
    std::vector<Spectrum> spectra;
    const std::int64_t first = countsRows(table) ? 1 : 0;
    const bool axisIsLast = titlesAnAxis(table.titleOf(table.columns - 1)) && !titlesAnAxis(table.titleOf(first));
    std::int64_t axis = axisIsLast ? table.columns - 1 : first;
    for (std::int64_t column = axisIsLast ? first : first + 1; column < table.columns; ++column) {
        if (titlesAnAxis(table.titleOf(column))) {
            axis = column;
            continue;
        }
        Spectrum& spectrum = spectra.emplace_back(Spectrum{.name = spectrumNameOf(table, column, axis)});
        const std::vector<double> positions = table.column(axis);
        const std::vector<double> values = table.column(column);
        for (std::int64_t row = 0; row < table.rows; ++row) {
            if (std::isfinite(positions[row])) {
                spectrum.positions.push_back(positions[row]);
                spectrum.values.push_back(values[row]);
            } else if (std::isfinite(values[row])) {
                throw FormatError{"Row {} of its numbers has the value {}, but no position on the axis.", row + 1,
                                  values[row]};
            }
        }
        if (!runsOneWay(spectrum.positions)) {
            spectra.clear();
            break;
        }
        spectrum.unit = unitInTitle(table.titleOf(axis)).value_or(guessUnit(spectrum.positions));
    }
    if (spectra.empty()) {
        throw FormatError{
            "Its table of {} x {} numbers is not a cube or a spectrum. A map needs columns x and y and a line of "
            "band positions; spectra need positions in the first column.",
            table.rows, table.columns};
    }
    return spectra;
}

}  // namespace bandscope::io
