#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;
struct Recipe;

/// A map computed from other layers and from bands, pixel by pixel.
struct FormulaLayer {
    static constexpr Option kType{"formula", "Formula", "Compute a map from bands and other layers, such as an index."};
    static constexpr Content kContent = Content::Map;

    std::string formula;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    /// None if the formula cannot be read: it then fails as a layer, and keeps no project from opening.
    [[nodiscard]] std::vector<std::string> mentions() const;
    void renameMentions(const std::string& from, const std::string& to);
    bool operator==(const FormulaLayer&) const = default;
};

/// What a formula can read.
inline constexpr Content kFormulaInputs = Content::Map | Content::Mask | Content::Labels;

/// Throws the FormulaError that the layer `owner` would get from this formula, as far as that can be told without
/// computing anything.
void checkFormula(std::string_view formula, const Recipe& recipe, std::string_view owner, const Axis& axis);

/// The formula with each band's position p replaced by move(p). Throws FormulaError.
[[nodiscard]] std::string withMovedBands(std::string formula, const std::function<double(double)>& move);

}  // namespace bandscope
