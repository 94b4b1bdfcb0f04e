#pragma once

namespace bandscope {

class Workbench;

/// One tick that shows every other layer within the current mask.
void installConfinement(Workbench& bench);

}  // namespace bandscope
