#pragma once

#include "core/compute/executor.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

/// Undefined outside the mask.
[[nodiscard]] Map confine(Executor& executor, const Map& map, const Mask& mask);

/// Outside the mask, maps are undefined, masks off, labels 0 and pictures clear.
[[nodiscard]] LayerResult confine(Executor& executor, LayerResult result, const Mask& mask);

class Engine;

/// A mask as it is shown, and so as it confines other layers. Throws Error if it has failed.
[[nodiscard]] Mask shownMask(Engine& engine, const std::string& name);

}  // namespace bandscope
