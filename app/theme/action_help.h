#pragma once

class QAction;
class QString;

namespace bandscope {

/// For the status bar; and for the tooltip, under the action's name and shortcut.
void setHelp(QAction& action, const QString& help);
/// The same, for an entry that has just been added to a menu.
QAction* withHelp(QAction* action, const QString& help);

}  // namespace bandscope
