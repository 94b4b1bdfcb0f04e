#pragma once

#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace bandscope {

class Engine;
struct Snapshot;

inline constexpr int kMostMapsBeside = 3;

/// The base layer, whose name is empty if none is visible, and then those beside it.
[[nodiscard]] std::vector<std::string> layersSideBySide(const Recipe& recipe, const std::string& base);

/// What the window shows: each of those under the visible masks.
[[nodiscard]] std::vector<Scene> scenesOf(const Snapshot& snapshot);

/// The same for these layers. A mask is drawn over its source, as in the window, whether it is visible or not.
/// Throws Error if one of them, or a visible mask, fails.
[[nodiscard]] std::vector<Scene> scenesOf(Engine& engine, const std::vector<std::string>& layers);

/// The layer and nothing else. Throws Error if it fails.
[[nodiscard]] Scene sceneOfLayerAlone(Engine& engine, const std::string& name);

}  // namespace bandscope
