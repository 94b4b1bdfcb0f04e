#include "app/document/work.h"

#include <QString>
#include <utility>

#include "core/recipe/project_file.h"

namespace bandscope {

Work workIn(const std::filesystem::path& file, const OpenOptions& options, std::optional<Unit> unit) {
    const std::filesystem::path whole = std::filesystem::absolute(file).lexically_normal();
    if (!QString::fromStdString(toText(whole)).endsWith(QString::fromUtf8(kProjectExtension), Qt::CaseInsensitive)) {
        return {.recipe = {.cube = toText(whole), .open = options, .overrides = {.unit = unit}}};
    }
    Project project = loadWholeProject(whole);
    return {.recipe = std::move(project.recipe), .viewpoint = std::move(project.viewpoint), .projectFile = whole};
}

}  // namespace bandscope
