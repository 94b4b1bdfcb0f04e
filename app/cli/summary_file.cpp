#include "app/cli/summary_file.h"

#include <QFile>
#include <QLockFile>
#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/export/csv.h"
#include "core/export/file_name.h"

namespace bandscope::cli {
namespace {

/// Up to the first `end` that is outside quotes, and with it.
std::string_view takeThrough(char end, std::string_view& csv) {
    std::size_t length = 0;
    for (bool quoted = false; length < csv.size();) {
        const char letter = csv[length++];
        quoted = quoted != (letter == '"');
        if (letter == end && !quoted) {
            break;
        }
    }
    const std::string_view taken = csv.substr(0, length);
    csv.remove_prefix(length);
    return taken;
}

std::string resultFolderOfRow(std::string_view row) {
    std::string cube{takeThrough(',', row)};
    cube.pop_back();
    std::erase(cube, '"');
    return resultFolderOf(cube);
}

/// `earlier` counts only if it has the same columns.
std::string mergedCsv(std::string_view earlier, std::string_view later) {
    std::string csv{takeThrough('\n', later)};
    std::set<std::string> replaced;
    for (std::string_view rest = later; !rest.empty();) {
        replaced.insert(resultFolderOfRow(takeThrough('\n', rest)));
    }
    for (const bool alike = takeThrough('\n', earlier) == csv; alike && !earlier.empty();) {
        if (const std::string_view row = takeThrough('\n', earlier); !replaced.contains(resultFolderOfRow(row))) {
            csv.append(row).append(row.ends_with('\n') ? "" : "\n");
        }
    }
    return csv.append(later);
}

}  // namespace

void mergeIntoSummary(const Table& table, const std::filesystem::path& file) {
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
    const std::string csv = mergedCsv(earlier.isOpen() ? earlier.readAll().toStdString() : "", formatCsv(table));
    earlier.close();
    OutputFile output{file};
    output.write(csv);
    output.commit();
}

std::string resultFolderOf(const std::string& cube) {
    return safeFileName(toText(toPath(cube).stem()));
}

}  // namespace bandscope::cli
