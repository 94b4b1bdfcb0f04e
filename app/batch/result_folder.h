#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace bandscope {

/// The name of the folder that holds a cube's results.
[[nodiscard]] std::string resultFolderOf(const std::string& cube);

/// Notes in `results` that this name belongs to the cube, which consists of `files`. Throws Error if any run has given
/// it to another cube that still exists.
void claimResultFolder(const std::filesystem::path& results, const std::string& cube,
                       std::span<const std::filesystem::path> files);

/// With its parents. Throws Error.
void makeFolder(const std::filesystem::path& folder);

}  // namespace bandscope
