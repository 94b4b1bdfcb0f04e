#pragma once

#include <string>

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// A mask's objects, each with its own label.
struct ObjectsLayer {
    static constexpr Option kType{"objects", "Numbered objects",
                                  "Give each object of a mask its number, to export as an image."};
    static constexpr Content kContent = Content::Labels;

    std::string source;
    bool diagonalsConnect = true;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const ObjectsLayer&) const = default;
};

}  // namespace bandscope
