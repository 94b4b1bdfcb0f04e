#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace bandscope {

/// Replaces a file's text, which is empty if there is no file yet, by what `change` makes of it. Any number of programs
/// may do so at once, also on several machines.
void updateSharedFile(const std::filesystem::path& file, const std::function<std::string(const std::string&)>& change);

}  // namespace bandscope
