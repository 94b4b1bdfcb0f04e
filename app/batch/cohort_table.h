#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/table.h"

namespace bandscope {

struct CubesRun {
    std::vector<std::string> tried;
    std::vector<std::string> withResults;  ///< Those that have claimed their folders.
};

/// Writes a table whose first column names cubes. Rows that the file has already stay, but for those of the cubes that
/// were tried and those whose results have been replaced. Any number of programs may do so at once.
void mergeIntoCohortTable(const Table& table, const CubesRun& cubes, const std::filesystem::path& file);

}  // namespace bandscope
