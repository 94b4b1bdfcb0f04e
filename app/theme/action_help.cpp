#include "app/theme/action_help.h"

#include <QAction>

namespace bandscope {

void setHelp(QAction& action, const QString& help) {
    action.setStatusTip(help);
    action.setToolTip(QString{"<b>%1</b>&nbsp; %2<br>%3"}.arg(
        action.iconText().remove(u'…').toHtmlEscaped(),
        action.shortcut().toString(QKeySequence::NativeText).toHtmlEscaped(), help.toHtmlEscaped()));
}

QAction* withHelp(QAction* action, const QString& help) {
    setHelp(*action, help);
    return action;
}

}  // namespace bandscope
