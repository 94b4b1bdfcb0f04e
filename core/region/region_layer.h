#pragma once

#include <string>
#include <vector>

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// A brush region has no shape but its strokes.
enum class RegionShape { Rectangle, Ellipse, Polygon, Brush };

inline constexpr double kWidestBrush = 10'000;

/// The pixels whose centres lie within half the width of a line through the points.
struct Stroke {
    std::vector<Point> points;
    double width = 5;
    bool erases = false;

    [[nodiscard]] std::string title() const { return erases ? "Eraser" : "Brush"; }
    Fields fields();
    bool operator==(const Stroke&) const = default;
};

/// A mask that is drawn by hand: the pixels whose centres lie in a shape, and then strokes that add or erase.
struct RegionLayer {
    static constexpr Option kType{"region", "Region",
                                  "Select pixels by a shape. The tools beside the map draw one too."};
    static constexpr Content kContent = Content::Mask;

    RegionShape shape = RegionShape::Rectangle;
    /// A polygon's vertices. A rectangle is the box around them, and an ellipse fills that box.
    std::vector<Point> points;
    std::vector<Stroke> strokes;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const RegionLayer&) const = default;
};

}  // namespace bandscope
