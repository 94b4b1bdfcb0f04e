#pragma once

#include <QString>
#include <functional>
#include <map>
#include <string>

#include "core/recipe/recipe.h"

namespace bandscope {

class Document;

/// By the key of the layer's type.
using LayerStarters = std::map<std::string, std::function<void(Layer&)>, std::less<>>;

/// A layer of this kind that shows something at once: it lies where the current layer does on the axis, and takes
/// that layer as its source. The starter of its type has the last word.
[[nodiscard]] Layer newLayer(const Document& document, const Operation& kind, const LayerStarters& starters);

/// Whether it is of a kind that a cube opens with, and so no result of the user's.
[[nodiscard]] bool comesWithCube(const Layer& layer);

/// Where a layer lies on the axis: its first window, or its position.
[[nodiscard]] std::optional<Interval> placeOnAxis(const Layer& layer);

/// The name of the icon of a kind of layer.
[[nodiscard]] QString iconOf(const Operation& kind);

}  // namespace bandscope
