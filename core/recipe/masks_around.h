#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/recipe/recipe.h"

namespace bandscope {

/// The mask that a layer is shown within, the one that this is shown within, and so on. They may form a ring.
[[nodiscard]] inline std::vector<std::string> masksAround(const Recipe& recipe, const Layer& layer) {
    std::vector<std::string> names;
    for (const Layer* inner = &layer; inner != nullptr && !inner->appearance.within.empty() &&
                                      std::ranges::count(names, inner->appearance.within) == 0;
         inner = recipe.find(names.back())) {
        names.push_back(inner->appearance.within);
    }
    return names;
}

}  // namespace bandscope
