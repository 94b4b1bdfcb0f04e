#include <QString>
#include <array>
#include <list>
#include <map>

#include "app/cli/command.h"
#include "app/cli/layer_file.h"
#include "app/cli/run_summary.h"
#include "app/cli/summary_file.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/export/file_name.h"

namespace bandscope::cli {
namespace {

enum class RunFormat { Npy, Tif, Envi, Csv, Png };
constexpr std::array<Option, 5> kRunFormats{
    {{"npy", ".npy"}, {"tif", ".tif"}, {"envi", ".hdr"}, {"csv", ".csv"}, {"png", ".png"}}};

/// Refuses names that would be one file, also where the file system ignores letter case.
class NameClaims {
public:
    void claim(const std::string& name, const std::string& claimant) {
        const auto [holder, isNew] = m_holders.emplace(QString::fromStdString(name).toCaseFolded(), claimant);
        if (!isNew) {
            throw Error{"The results of \"{}\" and \"{}\" would both be called \"{}\". Rename one, or run them apart.",
                        holder->second, claimant, name};
        }
    }

private:
    std::map<QString, std::string> m_holders;
};

class RunCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("PROJECT", m_project, "The project file.", Need::Required);
        arguments.texts("CUBE", m_cubes, "Cubes to use in place of the project's own.");
        arguments.text("-o,--output", m_folder, "The folder for the results.", Need::Required);
        arguments.texts("--layer", m_layers, "A layer to write; may be repeated. By default, all.");
        arguments.choice("--format", slot::choice(m_format, kRunFormats), "The format of the layers' files.");
    }

    void run(Session& session) override {
        Recipe recipe = session.loadProject(m_project);
        chooseLayers(recipe);
        if (m_cubes.empty()) {
            m_cubes.push_back(recipe.cube);
        }
        m_inputs.emplace_back(std::vector<std::filesystem::path>{m_cubes.begin(), m_cubes.end()});
        std::vector<std::string> failures;
        NameClaims folders;
        for (std::size_t i = 0; i < m_cubes.size(); ++i) {
            const std::string& cube = m_cubes[i];
            if (m_cubes.size() > 1) {
                session.say(fmt::format("[{}/{}] {}", i + 1, m_cubes.size(), cube));
            }
            recipe.cube = cube.empty() ? cube : session.recipeForCube(cube).cube;
            const std::string failure = runCube(session, recipe, cube, folders);
            if (!failure.empty()) {
                failures.push_back(aboutFile(cube, failure));
            }
            if (!failure.empty() && m_cubes.size() > 1) {
                session.say(failures.back());
            }
        }
        const std::filesystem::path summary = toPath(m_folder) / "summary.csv";
        if (m_cubes.size() > 1 || std::filesystem::exists(toPath(m_folder))) {
            makeFolder(summary.parent_path());
            mergeIntoSummary(m_summary.table(), summary);
        }
        if (m_cubes.size() > 1 && !failures.empty()) {
            throw Error{"{}: {} of {} cubes failed; {} says why.", m_project, failures.size(), m_cubes.size(),
                        toText(summary)};
        }
        if (!failures.empty()) {
            throw Error{failures.front()};
        }
    }

private:
    void chooseLayers(const Recipe& recipe) {
        for (const std::string& name : m_layers) {
            if (const Layer* layer = recipe.find(name); layer == nullptr || layer->content() == Content::Baseline) {
                throw Error{"There is no layer called \"{}\" that has pixels.", name};
            }
        }
        std::vector<std::string> chosen;
        NameClaims files;
        for (const Layer& layer : recipe.layers) {
            if (m_layers.empty() ? layer.content() != Content::Baseline
                                 : std::ranges::count(m_layers, layer.name) > 0) {
                files.claim(safeFileName(layer.name), layer.name);
                chosen.push_back(layer.name);
            }
        }
        if (chosen.empty()) {
            throw Error{"The project has no layer to write."};
        }
        m_layers = std::move(chosen);
    }

    /// Carries on past a layer that fails. Returns the first failure, if there is one.
    std::string runCube(Session& session, const Recipe& recipe, const std::string& cube, NameClaims& folders) {
        std::string firstFailure;
        const auto attempt = [&](const std::string& layer, const std::function<void()>& work) {
            try {
                work();
            } catch (const std::exception& error) {
                m_summary.addFailure(cube, layer, error.what());
                firstFailure = firstFailure.empty() ? error.what() : firstFailure;
            }
        };
        attempt("", [&] {
            const std::unique_ptr<Engine> engine = session.open(recipe);
            m_inputs.emplace_back(engine->fileInfo().files);
            const std::string stem = resultFolderOf(cube);
            folders.claim(stem, cube);
            const std::filesystem::path folder = toPath(m_folder) / toPath(stem);
            makeFolder(folder);
            engine->forEachOnce(m_layers, [&](const Layer& layer) {
                attempt(layer.name, [&] {
                    const std::string_view extension = kRunFormats.at(static_cast<std::size_t>(m_format)).label;
                    writeLayerFile(session, *engine, layer.name,
                                   folder / toPath(safeFileName(layer.name) += extension));
                    m_summary.add(cube, *engine, layer.name);
                });
            });
        });
        return firstFailure;
    }

    static void makeFolder(const std::filesystem::path& folder) {
        if (std::error_code error; !std::filesystem::create_directories(folder, error) && error) {
            throw Error{"The folder {} cannot be made: {}.", toText(folder), error.message()};
        }
    }

    std::string m_project;
    std::vector<std::string> m_cubes;
    std::string m_folder;
    std::vector<std::string> m_layers;
    RunFormat m_format = RunFormat::Npy;
    RunSummary m_summary;
    std::list<ProtectedFiles> m_inputs;  ///< Also those of cubes that are done, or still to come.
};

}  // namespace

CommandEntry runCommand() {
    return {"run", "Evaluate a project on its cube, or on others, and write its layers.",
            std::make_unique<RunCommand>()};
}

}  // namespace bandscope::cli
