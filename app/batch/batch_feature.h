#pragma once

namespace bandscope {

class Workbench;

/// Applying the open layers to other cubes: to one in the window, or to many in a batch.
void installBatch(Workbench& bench);
/// A panel of every layer's statistics: the rows that a batch writes for each cube.
void installSummary(Workbench& bench);

}  // namespace bandscope
