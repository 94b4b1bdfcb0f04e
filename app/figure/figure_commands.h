#pragma once

namespace bandscope {

class Workbench;

/// Figures of the map view and of the plots, and the map as a picture.
void installFigures(Workbench& workbench);

}  // namespace bandscope
