#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/recipe/recipe.h"

namespace bandscope {

[[nodiscard]] std::vector<std::string> namedFiles(Recipe recipe);

struct MissingFile {
    std::string path;
    std::string role;  ///< Such as "White scan".
};

/// The files that a recipe needs but that are not there, each once: the cube's and its axis's first.
[[nodiscard]] std::vector<MissingFile> missingFiles(Recipe recipe);

/// The file `missing` is now `found`. Other missing files that have moved with it, or lie beside it, follow.
void relocate(Recipe& recipe, const std::string& missing, const std::filesystem::path& found);

/// The switch that every kind of correction has.
[[nodiscard]] bool& enabledFlagOf(Correction& correction);

}  // namespace bandscope
