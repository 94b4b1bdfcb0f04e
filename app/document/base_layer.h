#pragma once

#include <string>

#include "core/recipe/recipe.h"

namespace bandscope {

/// The layer to draw under the masks: the first of these that is visible and fills the image. The current layer; its
/// source, or that one's, and so on; `before`; the last in the list. Empty if there is none.
[[nodiscard]] std::string baseLayerOf(const Recipe& recipe, const std::string& current, const std::string& before);

[[nodiscard]] bool isVisibleMask(const Layer& layer);

/// What is added to a confined map is confined too. `base` may be null.
void confineLike(const Layer* base, Layer& added);

}  // namespace bandscope
