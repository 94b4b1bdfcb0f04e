#include "core/region/region_layer.h"

#include <algorithm>
#include <array>

#include "core/engine/engine.h"
#include "core/region/rasterise.h"

namespace bandscope {
namespace {

constexpr std::array<Option, 4> kRegionShapes{
    {{"rectangle", "Rectangle"}, {"ellipse", "Ellipse"}, {"polygon", "Polygon"}, {"brush", "Brush"}}};

RegionLayer shrunk(RegionLayer region, double factor) {
    const auto shrink = [factor](std::vector<Point>& points) {
        std::ranges::transform(points, points.begin(),
                               [factor](Point at) { return Point{at.x / factor, at.y / factor}; });
    };
    shrink(region.points);
    for (Stroke& stroke : region.strokes) {
        shrink(stroke.points);
        stroke.width /= factor;
    }
    return region;
}

}  // namespace

Fields Stroke::fields() {
    return {
        {"points", "Points", "The stroke's path, as x and y in pixels.", slot::Points{&points}, true, true},
        {"width", "Width", "The brush's diameter in pixels.", slot::Number{&width, 1, kWidestBrush}},
        {"erase", "Erase", "The stroke takes pixels out of the region.", slot::Flag{&erases}},
    };
}

Fields RegionLayer::fields() {
    slot::Choice shapes = slot::choice(shape, kRegionShapes);
    shapes.set = [this](int index) {
        shape = static_cast<RegionShape>(index);
        if (shape == RegionShape::Polygon && points.size() == 2) {  // A box keeps its place by getting all its corners.
            points = {points[0], {points[1].x, points[0].y}, points[1], {points[0].x, points[1].y}};
        }
    };
    return {
        {"shape", "Shape", "What the points make. Draw and edit it on the map.", shapes},
        {"points", "Points", "Two opposite corners, or a polygon's vertices, as x and y in pixels.",
         slot::Points{&points}, shape != RegionShape::Brush},
        // Strokes are made with the brush on the map; as a list they would bury the other settings.
        {"strokes", "Strokes", "Brush strokes that add to the shape or erase from it.", slot::list(strokes), false},
    };
}

LayerResult RegionLayer::evaluate(Engine& engine) const {
    const CubeShape& cube = engine.cube().shape();
    return {.mask = rasterise(engine.executor(), cube.extent, shrunk(*this, cube.thinning))};
}

}  // namespace bandscope
