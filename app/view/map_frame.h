#pragma once

#include <QColor>
#include <QImage>
#include <memory>
#include <vector>

#include "app/view/map_projection.h"
#include "core/scene/pyramid.h"

namespace bandscope {

struct PlacedScene {
    Scene scene;
    MapProjection projection;
    PyramidRoom pyramidRoom;

    bool operator==(const PlacedScene& other) const {
        return scene == other.scene && projection.area == other.projection.area &&
               projection.transform == other.projection.transform && pyramidRoom == other.pyramidRoom;
    }
};

/// All that the map view shows at one moment, as a value that another thread can draw.
struct MapFrame {
    std::shared_ptr<Executor> executor;  ///< Only the thread that draws uses it.
    std::vector<PlacedScene> maps;
    QColor background;
    /// Text and lines, over the maps. Its size and pixel ratio are the frame's.
    QImage sheet;
};

}  // namespace bandscope
