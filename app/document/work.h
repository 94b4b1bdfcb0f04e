#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/base/text.h"
#include "core/recipe/recipe.h"
#include "core/recipe/viewpoint.h"

namespace bandscope {

class AutosaveFile;

/// What a document is asked to open.
struct Work {
    Recipe recipe;
    Viewpoint viewpoint;
    std::filesystem::path projectFile;       ///< Where Save writes. Empty if that has to be asked.
    bool isUnsaved = false;                  ///< It has been recovered or mended, so no project file holds it yet.
    std::shared_ptr<AutosaveFile> autosave;  ///< What it is recovered from, which nobody else is offered meanwhile.

    /// What the user knows it by: the project's file, or else the cube's.
    [[nodiscard]] std::filesystem::path file() const { return projectFile.empty() ? toPath(recipe.cube) : projectFile; }
};

/// A project, or else a cube, to which the options and the unit then apply. Throws Error if a project cannot be read.
[[nodiscard]] Work workIn(const std::filesystem::path& file, const OpenOptions& options, std::optional<Unit> unit);

}  // namespace bandscope
