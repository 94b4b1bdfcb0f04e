#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/recipe/recipe.h"
#include "core/recipe/viewpoint.h"

namespace bandscope {

inline constexpr std::string_view kProjectExtension = ".bandscope";

/// By its extension, in any letter case.
[[nodiscard]] bool isProjectFile(const std::filesystem::path& file);

/// All that a project file holds. Only the window has a use for more than the recipe.
struct Project {
    Recipe recipe;
    Viewpoint viewpoint;
    std::string autosaveOf;  ///< In a file of unsaved work, the project that it belongs to, if there is one.

    /// All but the layers.
    Fields fields();
};

/// Paths in the text are taken from `folder`, which is absolute. Throws an Error that names what is wrong.
[[nodiscard]] Recipe parseProject(std::string_view text, const std::filesystem::path& folder);
/// One line for each layer, without the keys that have their default.
[[nodiscard]] std::string formatProject(Recipe recipe, const std::filesystem::path& folder);

/// Errors name the file.
[[nodiscard]] Recipe loadProject(const std::filesystem::path& file);
[[nodiscard]] Project loadWholeProject(const std::filesystem::path& file);
/// Whole or not at all.
void saveProject(const Recipe& recipe, const std::filesystem::path& file);
void saveWholeProject(Project project, const std::filesystem::path& file);

}  // namespace bandscope
