#pragma once

#include <string>
#include <vector>

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

inline constexpr int kMostGateCorners = 10'000;

/// The pixels whose values in two maps lie in a rectangle, or in an outline, of the scatter plot.
struct GateLayer {
    static constexpr Option kType{"gate", "Scatter gate",
                                  "Select pixels by two maps. Dragging in the scatter plot does the same."};
    static constexpr Content kContent = Content::Mask;

    std::string x;
    std::string y;
    Bounds xRange;
    Bounds yRange;
    std::vector<Point> outline;  ///< If there is one, a pixel must lie in it as well as in the ranges.
    bool xLogarithmic = false;   ///< The outline's sides are straight on these axes.
    bool yLogarithmic = false;
    std::string among;  ///< A mask outside which no pixel is taken.

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const GateLayer&) const = default;
};

}  // namespace bandscope
