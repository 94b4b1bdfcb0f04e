#include "app/document/work.h"

#include <utility>

#include "core/recipe/project_file.h"

namespace bandscope {

Work workIn(const std::filesystem::path& file, const OpenOptions& options, std::optional<Unit> unit) {
    const std::filesystem::path whole = std::filesystem::absolute(file).lexically_normal();
    if (!isProjectFile(whole)) {
        return {.recipe = {.cube = toText(whole), .open = options, .overrides = {.unit = unit}}};
    }
    Project project = loadWholeProject(whole);
    return {.recipe = std::move(project.recipe), .viewpoint = std::move(project.viewpoint), .projectFile = whole};
}

}  // namespace bandscope
