#pragma once

namespace bandscope {

class FileKeeper;
class Workbench;

/// Open, recent files, the demo and Save.
void installFileCommands(Workbench& bench, FileKeeper& files);
void installUndoCommands(Workbench& bench);
/// Applies the theme that was last chosen, or else the one nearest to the desktop's.
void applySavedTheme();
void installThemeCommand(Workbench& bench);

}  // namespace bandscope
