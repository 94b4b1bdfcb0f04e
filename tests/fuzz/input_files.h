#pragma once

#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/open_options.h"

/// An input stands for several files: its first byte says how they are used, and their contents follow with a mark
/// between them. Their names never come from the input, so it reaches no other file.

namespace bandscope::fuzz {

[[nodiscard]] std::string inputOf(int use, std::initializer_list<std::string_view> files);
/// From 0 to `uses` - 1.
[[nodiscard]] int useOf(std::string_view input, int uses);
/// Exactly `count`; those that the input lacks are empty.
[[nodiscard]] std::vector<std::string_view> filesOf(std::string_view input, std::size_t count);

/// Leaves the input's files alone in a folder, under these names, and gives the path of the first.
std::filesystem::path writeFiles(std::string_view input, std::span<const std::string_view> names);

/// Opens a cube, and reads its values as far as that is quick.
void readCube(const std::filesystem::path& file, const OpenOptions& options = {});

/// Puts a value at its place in a file that is being made, which grows to hold it.
template <class T>
void put(std::string& file, std::size_t offset, const T& value) {
    std::string_view bytes;
    if constexpr (std::is_convertible_v<T, std::string_view>) {
        bytes = value;
    } else {
        bytes = {reinterpret_cast<const char*>(&value), sizeof value};
    }
    file.resize(std::max(file.size(), offset + bytes.size()));
    file.replace(offset, bytes.size(), bytes);
}

}  // namespace bandscope::fuzz
