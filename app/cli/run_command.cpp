#include "app/batch/batch.h"
#include "app/cli/command.h"
#include "app/cli/session.h"
#include "app/figure/layer_file.h"
#include "core/base/text.h"

namespace bandscope::cli {
namespace {

class RunCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("PROJECT", m_project, "The project file.", Need::Required);
        arguments.texts("CUBE", m_request.cubes, "Cubes to use in place of the project's own.");
        arguments.text("-o,--output", m_folder, "The folder for the results.", Need::Required);
        arguments.texts("--layer", m_request.layers, "A layer to write; may be repeated. By default, all.");
        arguments.choice("--format", slot::choice(m_request.format, kBatchFormats), "The format of the layers' files.");
        arguments.texts("--objects", m_request.objectsOf, "A mask whose objects are listed; may be repeated.");
        arguments.flag("--same-limits", m_sameLimits, "Use the colour limits of the project's own cube for all.");
    }

    void run(Session& session) override {
        completeRequest(session);
        const std::vector<std::string>& cubes = m_request.cubes;
        Batch batch{m_request};
        std::vector<std::string> failures;
        for (std::size_t i = 0; i < cubes.size(); ++i) {
            if (cubes.size() > 1) {
                session.say(fmt::format("[{}/{}] {}", i + 1, cubes.size(), cubes[i]));
            }
            const std::string failure = batch.run(
                cubes[i], [&](const Recipe& recipe) { return session.open(recipe); },
                std::bind_front(&Session::withFallback, &session));
            if (!failure.empty()) {
                failures.push_back(aboutFile(cubes[i], failure));
            }
            if (!failure.empty() && cubes.size() > 1) {
                session.say(failures.back());
            }
        }
        batch.finish();
        if (cubes.size() > 1 && !failures.empty()) {
            throw Error{"{}: {} of {} cubes failed; {} says why.", m_project, failures.size(), cubes.size(),
                        toText(Batch::summaryFileIn(m_request.folder))};
        }
        if (!failures.empty()) {
            throw Error{failures.front()};
        }
    }

private:
    void completeRequest(Session& session) {
        Recipe& recipe = m_request.recipe = session.loadProject(m_project);
        m_request.folder = toPath(m_folder);
        if (m_request.cubes.empty()) {
            m_request.cubes.push_back(recipe.cube);
        }
        if (m_request.layers.empty()) {
            for (const Layer& layer : recipe.layers) {
                if (layer.content() != Content::Baseline) {
                    m_request.layers.push_back(layer.name);
                }
            }
        }
        if (layerFileHasText("layer" + extensionOf(m_request.format))) {
            session.startPainting();
        }
        if (m_sameLimits) {
            recipe = withFixedLimits(*session.open(recipe));
        }
    }

    std::string m_project;
    std::string m_folder;
    bool m_sameLimits = false;
    BatchRequest m_request;
};

}  // namespace

CommandEntry runCommand() {
    return {"run", "Evaluate a project on its cube, or on others, and write its layers.",
            std::make_unique<RunCommand>()};
}

}  // namespace bandscope::cli
