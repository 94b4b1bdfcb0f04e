#pragma once

#include <optional>
#include <string>

#include "core/recipe/field.h"

namespace bandscope {

/// Where the user is looking. It is saved beside the recipe and not in it, since looking around is no edit: it is not
/// undone, and leaves nothing unsaved. A layer or a place that is not there is passed over.
struct Viewpoint {
    std::string layer;
    std::string base;            ///< The map under the masks.
    std::optional<double> zoom;  ///< Pixels of the screen for one of the image. Without it the image is fitted.
    Point centre;
    Bounds spectralRange;

    Fields fields();
    bool operator==(const Viewpoint&) const = default;
};

}  // namespace bandscope
