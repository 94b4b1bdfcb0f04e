#pragma once

namespace bandscope {

class Workbench;

/// The list of keys, and the version.
void installHelpCommands(Workbench& bench);

}  // namespace bandscope
