#include "app/cli/command.h"
#include "app/cli/session.h"
#include "core/base/text.h"
#include "core/classes/classifier.h"
#include "core/recipe/project_file.h"

namespace bandscope::cli {
namespace {

class FreezeCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("PROJECT", m_project, "The project file.", Need::Required);
        arguments.text("LAYER", m_layer, "A layer of trained classes.", Need::Required);
        arguments.text("-o,--output", m_output, "The project file to write.", Need::Required);
    }

    void run(Session& session) override {
        if (!isProjectFile(toPath(m_output))) {
            throw UsageError{fmt::format("The output is a project, so its name ends in {}.", kProjectExtension)};
        }
        Recipe recipe = session.loadProject(m_project);
        Classifier frozen = frozenClassifier(*session.open(recipe), m_layer);
        recipe.find(parseReference(m_layer).layer)->operation = std::move(frozen);
        saveProject(recipe, toPath(m_output));
    }

private:
    std::string m_project;
    std::string m_layer;
    std::string m_output;
};

}  // namespace

CommandEntry freezeCommand() {
    return {"freeze", "Keep a trained model in the project, to apply it to other cubes.",
            std::make_unique<FreezeCommand>()};
}

}  // namespace bandscope::cli
