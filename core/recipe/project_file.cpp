#include "core/recipe/project_file.h"

#include <QFile>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/recipe/field_json.h"
#include "core/recipe/references.h"

namespace bandscope {
namespace {

constexpr int kFormatVersion = 1;
constexpr std::size_t kMostCorrections = 100;
constexpr qint64 kLargestProjectBytes = qint64{64} << 20U;

Fields fieldsOf(Layer& layer) {
    Fields fields = layer.operation.fields();
    std::ranges::move(layer.appearance.fields(layer.content()), std::back_inserter(fields));
    return fields;
}

Json takeKey(Json& object, const char* key) {
    Json value = std::move(object[key]);
    object.erase(key);
    return value;
}

Layer readLayer(Json object, std::size_t number, const std::filesystem::path& folder) {
    if (!object.is_object() || !object["name"].is_string()) {
        throw FormatError{"Layer {} needs a \"name\".", number};
    }
    const Json name = takeKey(object, "name");
    const std::string owner = "Layer " + name.dump();
    std::vector<Option> types;
    std::ranges::transform(layerKinds(), std::back_inserter(types), &Operation::type);
    Layer layer{.name = name.get<std::string>(),
                .operation = layerKinds()[readOption(takeKey(object, "type"), types, owner + ": \"type\"")]};
    readFields(object, fieldsOf(layer), owner, folder);
    return layer;
}

Json writeLayer(Layer& layer, const std::filesystem::path& folder) {
    const std::string_view type = layer.operation.type().key;
    Layer standard{.operation = *std::ranges::find(layerKinds(), type, [](auto& kind) { return kind.type().key; })};
    Json object{{"name", layer.name}, {"type", type}};
    object.update(writeFields(fieldsOf(layer), fieldsOf(standard), folder));
    return object;
}

/// On one line, spaced as a person would write it.
std::string oneLine(const Json& value) {
    if (!value.is_structured()) {
        return value.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
    std::string items;
    for (const auto& [key, item] : value.items()) {
        items += (items.empty() ? "" : ", ") + (value.is_object() ? Json(key).dump() + ": " : "") + oneLine(item);
    }
    return value.is_object() ? "{" + items + "}" : "[" + items + "]";
}

std::string itemPerLine(const Json& list) {
    std::string lines;
    for (const Json& item : list) {
        lines += (lines.empty() ? "\n    " : ",\n    ") + oneLine(item);
    }
    return "[" + lines + "\n  ]";
}

Project readProject(std::string_view text, const std::filesystem::path& folder) {
    Json object = parseJson(text, "project file");
    if (!object.is_object() || !object.contains("bandscope")) {
        throw FormatError{"It is not a project file: the key \"bandscope\" is missing."};
    }
    if (const Json version = takeKey(object, "bandscope"); version != kFormatVersion) {
        if (!version.is_number()) {
            throw FormatError{"The key \"bandscope\" must be the format's version as a plain number: {}.",
                              kFormatVersion};
        }
        throw FormatError{"The project has format version {}, but this Bandscope reads version {}. Update Bandscope.",
                          version.dump(), kFormatVersion};
    }
    Json layers = takeKey(object, "layers");
    if (!layers.is_null() && !layers.is_array()) {
        throw FormatError{"The project's \"layers\" must be a list."};
    }
    if (layers.size() > std::size_t{kMostLayers}) {
        throw FormatError{"The project has {} layers; the limit is {}.", layers.size(), kMostLayers};
    }
    if (const std::size_t count = object.value("corrections", Json{}).size(); count > kMostCorrections) {
        throw FormatError{"The project has {} corrections; the limit is {}.", count, kMostCorrections};
    }
    Project project;
    readFields(object, project.fields(), "The project", folder);
    for (Json& layer : layers) {
        project.recipe.layers.push_back(readLayer(std::move(layer), project.recipe.layers.size() + 1, folder));
    }
    std::ignore = checkReferences(project.recipe);
    return project;
}

std::string writeProject(Project project, const std::filesystem::path& folder) {
    Project standard;
    Json object = writeFields(project.fields(), standard.fields(), folder);
    object["layers"] = Json::array();
    for (Layer& layer : project.recipe.layers) {
        object["layers"].push_back(writeLayer(layer, folder));
    }
    std::string text = fmt::format("{{\n  \"bandscope\": {}", kFormatVersion);
    for (const auto& [key, value] : object.items()) {
        const bool listsObjects = value.is_array() && !value.empty() && value.front().is_object();
        text += fmt::format(",\n  \"{}\": {}", key, listsObjects ? itemPerLine(value) : oneLine(value));
    }
    return text + "\n}\n";
}

}  // namespace

bool isProjectFile(const std::filesystem::path& file) {
    return QString::fromStdString(toText(file)).endsWith(QString::fromUtf8(kProjectExtension), Qt::CaseInsensitive);
}

Fields Project::fields() {
    Fields all = recipe.fields();
    all.push_back({"window", "Window", "Where the user was looking.", slot::Group{viewpoint.fields()}});
    all.push_back({"autosave-of", "Autosave of", "The project whose unsaved changes these are.",
                   slot::Text{&autosaveOf, slot::Text::Kind::Path}});
    return all;
}

Recipe parseProject(std::string_view text, const std::filesystem::path& folder) {
    return readProject(text, folder).recipe;
}

std::string formatProject(Recipe recipe, const std::filesystem::path& folder) {
    return writeProject({.recipe = std::move(recipe)}, folder);
}

Recipe loadProject(const std::filesystem::path& file) {
    return loadWholeProject(file).recipe;
}

Project loadWholeProject(const std::filesystem::path& file) {
    try {
        QFile input{file};
        if (!input.open(QIODevice::ReadOnly)) {
            throw Error{"{}.", input.errorString().toStdString()};
        }
        if (input.size() > kLargestProjectBytes) {
            throw FormatError{"It is not a project file: those have at most {}.", formatBytes(kLargestProjectBytes)};
        }
        return readProject(input.read(input.size()).toStdString(), std::filesystem::absolute(file).parent_path());
    } catch (const Error& error) {
        throw FormatError{"{}: {}", toText(file), error.what()};
    }
}

void saveProject(const Recipe& recipe, const std::filesystem::path& file) {
    saveWholeProject({.recipe = recipe}, file);
}

void saveWholeProject(Project project, const std::filesystem::path& file) {
    OutputFile output{file};
    output.write(writeProject(std::move(project), std::filesystem::absolute(file).lexically_normal().parent_path()));
    output.commit();
}

}  // namespace bandscope
