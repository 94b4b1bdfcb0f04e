#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/table.h"

namespace bandscope {

/// Writes a table whose first column names cubes. Rows that the file has already stay, but for those that the
/// results of `cubes` replace. Any number of programs may do so at once.
void mergeIntoCohortTable(const Table& table, const std::vector<std::string>& cubes, const std::filesystem::path& file);

/// The name of the folder that holds a cube's results.
[[nodiscard]] std::string resultFolderOf(const std::string& cube);

}  // namespace bandscope
