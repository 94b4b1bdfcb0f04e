#pragma once

#include <filesystem>
#include <string>

#include "core/base/table.h"

namespace bandscope::cli {

/// Writes a table whose first column names cubes. Rows that the file has already stay, but for those of cubes whose
/// results these replace. Any number of programs may do so at once.
void mergeIntoSummary(const Table& table, const std::filesystem::path& file);

/// The name of the folder that holds a cube's results.
[[nodiscard]] std::string resultFolderOf(const std::string& cube);

}  // namespace bandscope::cli
