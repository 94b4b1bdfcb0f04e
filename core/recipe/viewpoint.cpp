#include "core/recipe/viewpoint.h"

namespace bandscope {

Fields Viewpoint::fields() {
    return {
        {"layer", "Layer", "The current layer.", slot::Text{&layer}},
        {"base", "Base", "The map under the masks.", slot::Text{&base}},
        {"zoom", "Zoom", "Pixels of the screen for one of the image.", slot::OptionalNumber{&zoom, 0}},
        {"x", "Column", "The column in the middle of the view.", slot::Number{&centre.x}},
        {"y", "Row", "The row in the middle of the view.", slot::Number{&centre.y}},
        {"range", "Spectral range", "The part of the axis that is plotted.", slot::Range{&spectralRange}},
    };
}

}  // namespace bandscope
