#include "app/batch/cohort_table.h"

#include <fmt/format.h>

#include <QFile>
#include <QLockFile>
#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/export/csv.h"
#include "core/export/file_name.h"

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

std::string resultFolderOfRow(const CsvCells& row) {
    std::string cube{row.front()};
    std::erase(cube, '"');
    return resultFolderOf(cube);
}

/// Columns are matched by name, since those of objects come and go with the cube. `earlier` counts only if it begins
/// with the same one.
std::string mergedCsv(std::string_view earlier, std::string_view later, const std::vector<std::string>& cubes) {
    std::set<std::string> replaced;
    const std::string spelt = formatCsv({.columns = {{.name = "cube", .cells = cubes}}});  // As the rows have them.
    for (std::string_view rest = std::string_view{spelt}.substr(spelt.find('\n') + 1); !rest.empty();) {
        replaced.insert(resultFolderOfRow(takeRow(rest)));
    }
    const CsvCells laterNames = takeRow(later);
    CsvCells names = takeRow(earlier);
    std::vector<CsvCells> rows;
    while (!earlier.empty() && names.front() == laterNames.front()) {
        CsvCells row = takeRow(earlier);
        if (!replaced.contains(resultFolderOfRow(row))) {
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

void mergeIntoCohortTable(const Table& table, const std::vector<std::string>& cubes,
                          const std::filesystem::path& file) {
    // It holds between machines too, and one that a killed run has left goes stale.
    QLockFile lock{QString::fromStdString(toText(file) + ".lock")};
    while (!lock.tryLock(std::chrono::seconds{1})) {  // In one call, it would wait ever longer between tries.
        if (lock.error() != QLockFile::LockFailedError) {
            throw Error{"{} cannot be written: its folder is read-only or full.", toText(file)};
        }
    }
    QFile earlier{file};
    if (earlier.exists() && !earlier.open(QIODevice::ReadOnly)) {
        throw Error{"{} cannot be read: {}.", toText(file), earlier.errorString().toStdString()};
    }
    const std::string csv = mergedCsv(earlier.isOpen() ? earlier.readAll().toStdString() : "", formatCsv(table), cubes);
    earlier.close();
    OutputFile output{file};
    output.write(csv);
    output.commit();
}

std::string resultFolderOf(const std::string& cube) {
    return safeFileName(toText(toPath(cube).stem()));
}

}  // namespace bandscope
