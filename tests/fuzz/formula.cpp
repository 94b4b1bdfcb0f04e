// Formulas: read, rewritten and computed.

#include <stdexcept>

#include "core/formula/formula_layer.h"
#include "core/formula/formula_program.h"
#include "tests/fuzz/small_engine.h"
#include "tests/fuzz/target.h"

namespace bandscope::fuzz {
namespace {

void runFormula(std::string_view input) {
    static Engine engine = smallEngine();
    static const Recipe recipe = test::recipeOf(R"(
        {"name": "a", "type": "band", "position": 650},
        {"name": "a b", "type": "mask", "source": "a", "range": [1.8, null]},
        {"name": "o", "type": "objects", "source": "a b"},
        {"name": "p", "type": "pca", "components": 2},
        {"name": "f", "type": "formula", "formula": "1"})");
    if (engine.recipe().layers.empty()) {
        engine.setRecipe(recipe);
    }
    FormulaLayer layer{.formula = std::string{input}};
    const std::size_t mentions = layer.mentions().size();
    layer.renameMentions("a", "not \"a\"");
    if (mentions > 0 && layer.formula.size() <= kLongestFormulaBytes && layer.mentions().size() != mentions) {
        throw std::logic_error{"Renaming a layer spoils this formula: " + layer.formula};
    }
    std::ignore = withMovedBands(std::string{input}, [](double position) { return position / 1000; });
    checkFormula(input, recipe, "f", engine.cube().axis());
    std::ignore = evaluateFormula(engine, input);
}

std::vector<std::string> formulaSeeds() {
    std::vector<std::string> seeds{"(R800 − R650.5) / (band(400, 600) + band(900))",
                                   R"(if(not "a b" and a >= 2 || o != 1, -p[2] ** 2, nan))",
                                   "clamp(a % 1e-3 × pi, row(), column()) ^ 0.5",
                                   "max(a, 1, 2) <= min(atan2(a, 1), hypot(a, 2), pow(a, 3), fill(a, 0))"};
    for (const std::string_view name : {"abs", "acos", "asin", "atan", "ceil", "cos", "defined", "exp", "floor", "ln",
                                        "log10", "log2", "round", "sign", "sin", "sqrt", "tan"}) {
        seeds.push_back(fmt::format("{}(a * 1e9)", name));
    }
    return seeds;
}

}  // namespace

Target formulaTarget() {
    return {"formula", formulaSeeds, runFormula};
}

}  // namespace bandscope::fuzz
