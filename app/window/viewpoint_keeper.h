#pragma once

namespace bandscope {

class Workbench;

/// Tells the document how map and spectrum are zoomed, and zooms them as they were when opened work was saved.
void installViewpointKeeper(Workbench& bench);

}  // namespace bandscope
