#include <algorithm>
#include <ranges>

#include "app/cli/command.h"
#include "app/cli/session.h"
#include "core/base/text.h"
#include "core/export/csv.h"
#include "core/preset/preset_use.h"
#include "core/recipe/project_file.h"

namespace bandscope::cli {
namespace {

Table tableOfPresets(const std::vector<PresetSet>& sets) {
    std::vector<std::string> keys;
    std::vector<std::string> names;
    std::vector<std::string> abouts;
    for (const PresetSet& set : sets) {
        for (const Preset& preset : set.presets) {
            keys.push_back(set.key);
            names.push_back(preset.name);
            abouts.push_back(preset.about);
        }
    }
    return {.columns = {{"set", keys}, {"name", names}, {"about", abouts}}};
}

/// The preset of that name, or all those of the set of that key. A user's set comes later, and so wins.
std::vector<Preset> presetsCalled(const std::string& name, const std::vector<PresetSet>& sets) {
    for (const PresetSet& set : std::views::reverse(sets)) {
        if (set.key == name) {
            return set.presets;
        }
        if (const auto preset = std::ranges::find(set.presets, name, &Preset::name); preset != set.presets.end()) {
            return {*preset};
        }
    }
    return {};
}

class PresetsCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("FILE", m_file, "A cube or a project. Only the presets that fit its axis count.");
        arguments.texts("--add", m_wanted, "A preset, or a whole set, to add to FILE's layers. May be repeated.");
        arguments.text("-o,--output", m_output, "The project to write with the added layers.");
    }

    void run(Session& session) override {
        if (m_wanted.empty() != m_output.empty() || (!m_wanted.empty() && m_file.empty())) {
            throw UsageError{"Adding presets takes FILE, --add and -o."};
        }
        const PresetLibrary library = loadPresets();
        std::ranges::for_each(library.problems, [&](const std::string& problem) { session.say(problem); });
        if (m_file.empty()) {
            Session::print(formatCsv(tableOfPresets(library.sets)));
            return;
        }
        Recipe recipe = isProjectFile(toPath(m_file)) ? session.loadProject(m_file) : session.recipeForCube(m_file);
        const std::unique_ptr<Engine> engine = session.open(recipe);
        const Axis& axis = engine->cube().axis();
        const std::vector<PresetSet> fitting = presetsFitting(library.sets, axis);
        if (m_wanted.empty()) {
            Session::print(formatCsv(tableOfPresets(fitting)));
            return;
        }
        for (const std::string& name : m_wanted) {
            if (presetsCalled(name, library.sets).empty()) {
                throw UsageError{
                    fmt::format("There is no preset or set called \"{}\". `bandscope presets` lists them.", name)};
            }
            const std::vector<Preset> presets = presetsCalled(name, fitting);
            if (presets.empty()) {
                throw Error{"\"{}\" does not fit the axis, whose bands run from {} to {}{}.", name,
                            axis.format(axis.span().low), axis.format(axis.span().high),
                            axis.unit() == Unit::None ? " and have no unit (see --unit)" : ""};
            }
            std::ranges::for_each(presets, [&](const Preset& preset) { addPreset(recipe, preset); });
        }
        saveProject(recipe, toPath(m_output));
    }

private:
    std::string m_file;
    std::vector<std::string> m_wanted;
    std::string m_output;
};

}  // namespace

CommandEntry presetsCommand() {
    return {"presets", "List the presets, or add some to a project.", std::make_unique<PresetsCommand>()};
}

}  // namespace bandscope::cli
