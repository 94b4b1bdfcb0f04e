#pragma once

namespace bandscope {

class Workbench;

/// Asks where a project's missing files are. Without its cube or its axis file it cannot open; for any other the
/// question comes once it has opened.
void installFileFinder(Workbench& bench);

}  // namespace bandscope
