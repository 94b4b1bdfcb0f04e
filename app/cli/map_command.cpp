#include "app/cli/command.h"
#include "app/cli/session.h"
#include "app/figure/layer_file.h"
#include "core/base/text.h"
#include "core/metric/metric.h"

namespace bandscope::cli {
namespace {

class MapCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        const auto parseWindow = [this](const std::string& text) {
            const std::vector<double> ends = parseNumbers(text, ":", 1, 2);
            m_metric.window = {.low = ends.front(), .high = ends.back()};
        };
        const auto parseBaseline = [this](const std::string& text) {
            if (text == kHull) {
                m_metric.baselineName = text;
            } else {
                m_metric.baseline = parseNumbers(text, ",", 1, kMostBands);
            }
        };
        arguments.text("CUBE", m_cube, "The cube's file.", Need::Required);
        arguments.parsed("--window", "A[:B]", parseWindow, "The window's ends, or one band.", Need::Required);
        arguments.parsed("--baseline", "P,Q,...|hull", parseBaseline, "Baseline points, or the window's convex hull.");
        arguments.integer("--radius", m_metric.radius, 0, kLargestBaselineRadius,
                          "Average each baseline point over this many bands on each side.");
        arguments.choice("--correction", slot::choice(m_metric.correction, kBaselineUses), "What the baseline does.");
        arguments.choice("--measure", slot::choice(m_metric.measure, kMeasures), "What is taken from the window.");
        arguments.text("-o,--output", m_output, "The file to write; its extension gives the format.", Need::Required);
    }

    void run(Session& session) override {
        Recipe recipe = session.recipeForCube(m_cube);
        const std::string name{kMeasures.at(static_cast<std::size_t>(m_metric.measure)).key};
        recipe.layers.push_back({.name = name, .operation = m_metric});
        if (layerFileHasText(toPath(m_output))) {
            session.startPainting();
        }
        writeLayerFile(*session.open(recipe), name, toPath(m_output));
    }

private:
    std::string m_cube;
    std::string m_output;
    Metric m_metric;
};

}  // namespace

CommandEntry mapCommand() {
    return {"map", "Compute one metric and write its map.", std::make_unique<MapCommand>()};
}

}  // namespace bandscope::cli
