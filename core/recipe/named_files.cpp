#include "core/recipe/named_files.h"

#include <algorithm>
#include <functional>
#include <set>

#include "core/base/text.h"

namespace bandscope {
namespace {

bool isThere(const std::filesystem::path& file) {
    std::error_code unreachable;
    return std::filesystem::exists(file, unreachable);
}

using PathVisitor = std::function<void(std::string& path, std::string_view role)>;

void forEachPath(Recipe& recipe, const PathVisitor& visit) {
    const auto visitAll = [&](const Fields& fields, const std::string& owner) {
        forEachLeaf(fields, [&](const Field& field) {
            const auto* text = std::get_if<slot::Text>(&field.slot);
            if (text != nullptr && text->kind == slot::Text::Kind::Path && !text->value->empty()) {
                visit(*text->value, owner.empty() ? field.label : owner);
            }
        });
    };
    for (const Field& field : recipe.fields()) {
        visitAll({field}, field.key == "view" ? "Imported spectrum" : "");
    }
    for (Layer& layer : recipe.layers) {
        visitAll(layer.operation.fields(), "Layer \"" + layer.name + '"');
    }
}

void forEachMissingPath(Recipe& recipe, const PathVisitor& visit) {
    forEachPath(recipe, [&](std::string& path, std::string_view role) {
        if (!isThere(toPath(path))) {
            visit(path, role);
        }
    });
}

}  // namespace

std::vector<std::string> namedFiles(Recipe recipe) {
    std::vector<std::string> paths;
    forEachPath(recipe, [&](const std::string& path, std::string_view /*role*/) { paths.push_back(path); });
    return paths;
}

std::vector<MissingFile> missingFiles(Recipe recipe) {
    std::erase_if(recipe.corrections, [](Correction correction) { return !enabledFlagOf(correction); });
    std::vector<MissingFile> missing;
    std::set<std::string> listed;
    forEachMissingPath(recipe, [&](const std::string& path, std::string_view role) {
        if (listed.insert(path).second) {
            missing.push_back({.path = path, .role = std::string{role}});
        }
    });
    return missing;
}

void relocate(Recipe& recipe, const std::string& missing, const std::filesystem::path& found) {
    const std::filesystem::path before = toPath(missing);  // `missing` may be the very path that is to change.
    forEachMissingPath(recipe, [&](std::string& path, std::string_view /*role*/) {
        const std::filesystem::path old = toPath(path);
        for (const std::filesystem::path& place :
             {old == before ? found : found.parent_path() / old.lexically_relative(before.parent_path()),
              found.parent_path() / old.filename()}) {
            if (place.has_filename() && isThere(place)) {
                path = toText(place.lexically_normal());
                return;
            }
        }
    });
}

bool& enabledFlagOf(Correction& correction) {
    const Fields fields = correction.fields();
    return *std::get<slot::Flag>(std::ranges::find(fields, "enabled", &Field::key)->slot).value;
}

}  // namespace bandscope
