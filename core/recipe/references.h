#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/recipe.h"

namespace bandscope {

/// In a Baseline field, the one name that is no layer's.
inline constexpr std::string_view kHull = "hull";

/// "scores[2]" taken apart. A plain name means the first map.
struct LayerReference {
    std::string layer;
    int component = 1;
};
[[nodiscard]] LayerReference parseReference(std::string_view reference);

/// A recipe's layers and the references between them, by index.
struct LayerGraph {
    std::vector<std::vector<int>> inputs;
    std::vector<int> order;  ///< Every layer after its inputs.
};

/// Throws an Error that names a bad or repeated name, a missing layer, an input of the wrong content, or a cycle.
[[nodiscard]] LayerGraph checkReferences(const Recipe& recipe);

/// If so, what checkReferences says of one holds for the other. It looks into only the layers that differ.
[[nodiscard]] bool haveSameReferences(const Recipe& first, const Recipe& second);

/// Renames the layer and every reference to it. Throws Error if the new name is bad or taken.
void renameLayer(Recipe& recipe, const std::string& from, const std::string& to);

/// The layers that are computed from this one, directly or not.
[[nodiscard]] std::vector<std::string> dependantsOf(const Recipe& recipe, std::string_view name);

/// Removes the layer and its dependants, and takes them out of appearances and the view.
void removeLayer(Recipe& recipe, const std::string& name);

/// `stem`, or else "stem 2", "stem 3" and so on.
[[nodiscard]] std::string unusedName(const Recipe& recipe, std::string_view stem);

}  // namespace bandscope
