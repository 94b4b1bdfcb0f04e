#include "app/batch/cohort_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "app/batch/result_folder.h"
#include "app/batch/shared_file.h"
#include "core/export/csv.h"

namespace bandscope {
namespace {

/// As they stand in the file, with their quotes.
using CsvCells = std::vector<std::string_view>;

CsvCells takeRow(std::string_view& csv) {
    CsvCells cells;
    for (bool more = !csv.empty(); more;) {
        std::size_t length = 0;
        for (bool quoted = false; length < csv.size() && (quoted || (csv[length] != ',' && csv[length] != '\n'));) {
            quoted = quoted != (csv[length++] == '"');
        }
        cells.push_back(csv.substr(0, length));
        more = length < csv.size() && csv[length] == ',';
        csv.remove_prefix(std::min(length + 1, csv.size()));
    }
    return cells;
}

std::string unquoted(std::string_view cell) {
    std::string text{cell};
    std::erase(text, '"');
    return text;
}

/// As the first cells of their rows have them, without quotes.
std::set<std::string> spellingsOf(const std::vector<std::string>& cubes) {
    std::set<std::string> spellings;
    const std::string csv = formatCsv({.columns = {{.name = "cube", .cells = cubes}}});
    for (std::string_view rest = std::string_view{csv}.substr(csv.find('\n') + 1); !rest.empty();) {
        spellings.insert(unquoted(takeRow(rest).front()));
    }
    return spellings;
}

/// Columns are matched by name, since those of objects come and go with the cube. `earlier` counts only if it begins
/// with the same one.
std::string mergedCsv(std::string_view earlier, std::string_view later, const CubesRun& cubes) {
    const std::set<std::string> tried = spellingsOf(cubes.tried);
    std::set<std::string> rewritten;
    std::ranges::transform(spellingsOf(cubes.withResults), std::inserter(rewritten, rewritten.end()), resultFolderOf);
    const auto isReplaced = [&](const CsvCells& row) {
        const std::string cube = unquoted(row.front());
        const bool hasResults = row.size() > 1 && !row[1].empty();  // A cube that has failed as a whole has no layer.
        return tried.contains(cube) || (hasResults && rewritten.contains(resultFolderOf(cube)));
    };
    const CsvCells laterNames = takeRow(later);
    CsvCells names = takeRow(earlier);
    std::vector<CsvCells> rows;
    while (!earlier.empty() && names.front() == laterNames.front()) {
        CsvCells row = takeRow(earlier);
        if (!isReplaced(row)) {
            rows.push_back(std::move(row));
        }
    }
    names = rows.empty() ? laterNames : names;
    std::vector<std::size_t> places;
    for (const std::string_view name : laterNames) {
        places.push_back(std::ranges::find(names, name) - names.begin());
        if (places.back() == names.size()) {
            names.push_back(name);
        }
    }
    while (!later.empty()) {
        CsvCells& row = rows.emplace_back(names.size());
        for (std::size_t column = 0; const std::string_view cell : takeRow(later)) {
            row[places.at(column++)] = cell;
        }
    }
    std::string csv = fmt::format("{}\n", fmt::join(names, ","));
    for (CsvCells& row : rows) {
        row.resize(names.size());
        csv += fmt::format("{}\n", fmt::join(row, ","));
    }
    return csv;
}

}  // namespace

void mergeIntoCohortTable(const Table& table, const CubesRun& cubes, const std::filesystem::path& file) {
    updateSharedFile(file, [&](const std::string& earlier) { return mergedCsv(earlier, formatCsv(table), cubes); });
}

}  // namespace bandscope
