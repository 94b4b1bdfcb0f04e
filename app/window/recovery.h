#pragma once

namespace bandscope {

class Workbench;

/// Autosaves to the folder of the window's options, and offers back what programs that died have left there.
void installRecovery(Workbench& bench);

}  // namespace bandscope
