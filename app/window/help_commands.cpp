#include "app/window/help_commands.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>

#include "app/window/workbench.h"

namespace bandscope {
namespace {

QString shortcutRowsOf(const QMenu& menu, const QString& prefix = {}) {
    QString rows;
    for (const QAction* action : menu.actions()) {
        // Undo and Redo name their step after a colon.
        const QString name = action->iconText().section(':', 0, 0).remove(u'…');
        if (action->menu() != nullptr) {
            rows += shortcutRowsOf(*action->menu(), name + ": ");
        } else if (!action->shortcut().isEmpty()) {
            rows += QString{"<tr><td>%1&nbsp;&nbsp;&nbsp;</td><td><b>%2</b></td></tr>"}.arg(
                (prefix + name).toHtmlEscaped(), action->shortcut().toString(QKeySequence::NativeText).toHtmlEscaped());
        }
    }
    return rows;
}

void showShortcuts(Workbench& bench) {
    auto* dialog = new QDialog{&bench.mainWindow()};
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Keyboard shortcuts"));
    auto* grid = new QGridLayout{dialog};
    grid->setHorizontalSpacing(32);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    constexpr int kMenusInColumn = 3;
    QList<QAction*> menus = bench.mainWindow().findChild<QMenuBar*>()->actions();
    menus.removeLast();  // Help has only the key of this list.
    for (int first = 0; first < menus.size(); first += kMenusInColumn) {
        QString rows;
        for (const QAction* menu : menus.mid(first, kMenusInColumn)) {
            rows += QString{"<tr><td colspan=2 style='padding: 8px 0 2px 0'><big>%1</big></td></tr>"}.arg(
                        menu->iconText()) +
                    shortcutRowsOf(*menu->menu());
        }
        grid->addWidget(new QLabel{"<table>" + rows + "</table>"}, 0, first / kMenusInColumn, Qt::AlignTop);
    }
    auto* buttons = new QDialogButtonBox{QDialogButtonBox::Close};
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    grid->addWidget(buttons, 1, 0, 1, -1);
    dialog->open();
}

}  // namespace

void installHelpCommands(Workbench& bench) {
    QWidget& window = bench.mainWindow();
    bench.addCommand({.id = "shortcuts",
                      .text = QObject::tr("&Keyboard shortcuts"),
                      .help = QObject::tr("List the keys. The status bar says what the mouse does."),
                      .menu = Menu::Help,
                      .shortcut = Qt::Key_F1,
                      .needsCube = false,
                      .run = [&bench] { showShortcuts(bench); }});
    const QString about =
        QObject::tr("<h3>Bandscope %1</h3><p>A viewer for hyperspectral cubes.</p>").arg(BANDSCOPE_VERSION);
    bench.addCommand({.id = "about",
                      .text = QObject::tr("&About Bandscope"),
                      .help = QObject::tr("Show the version."),
                      .menu = Menu::Help,
                      .needsCube = false,
                      .run = [&window, about] { QMessageBox::about(&window, QObject::tr("About Bandscope"), about); }});
}

}  // namespace bandscope
