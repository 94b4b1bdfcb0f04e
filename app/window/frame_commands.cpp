#include "app/window/frame_commands.h"

#include <QApplication>
#include <QFileInfo>
#include <QMenu>
#include <QSettings>
#include <QUndoStack>

#include "app/document/document.h"
#include "app/theme/action_help.h"
#include "app/theme/plain_text.h"
#include "app/theme/theme.h"
#include "app/window/file_keeper.h"
#include "app/window/workbench.h"

namespace bandscope {
namespace {

constexpr auto kDarkKey = "window/dark";

void fillRecentMenu(QMenu& menu, FileKeeper& files) {
    menu.clear();
    const QStringList recent = FileKeeper::recentFiles();
    for (const QString& file : recent) {
        const QFileInfo parts{file};
        withHelp(menu.addAction(plainMenuText(parts.fileName() + "  —  " + parts.path()), &files,
                                [&files, file] { files.open(pathFromQt(file)); }),
                 QObject::tr("Open this file again."));
    }
    menu.addSeparator();
    withHelp(menu.addAction(QObject::tr("&Clear the list"), &FileKeeper::forgetRecentFiles),
             QObject::tr("Forget these files. They stay where they are."))
        ->setEnabled(!recent.isEmpty());
}

}  // namespace

void installFileCommands(Workbench& bench, FileKeeper& files) {
    bench.addCommand({.id = "open",
                      .text = QObject::tr("&Open…"),
                      .help = QObject::tr("Open a cube or a project."),
                      .menu = Menu::File,
                      .icon = "open",
                      .shortcut = QKeySequence::Open,
                      .onToolbar = true,
                      .needsCube = false,
                      .run = [&files] { files.askAndOpen(); }});
    QMenu* recent = bench.menu(Menu::File).addMenu(QObject::tr("Open &recent"));
    recent->setObjectName("recent");
    setHelp(*recent->menuAction(), QObject::tr("Open one of the last cubes and projects."));
    QObject::connect(recent, &QMenu::aboutToShow, &files, [recent, &files] { fillRecentMenu(*recent, files); });
    bench.addCommand({.id = "open-demo",
                      .text = QObject::tr("Open the &demo"),
                      .help = QObject::tr("Open a synthetic infrared image of a tissue section."),
                      .menu = Menu::File,
                      .needsCube = false,
                      .run = [&files] { files.openDemo(); }});
    bench.menu(Menu::File).addSeparator();
    bench.addCommand({.id = "save",
                      .text = QObject::tr("&Save project"),
                      .help = QObject::tr("Save the layers and settings. The cube's file is never changed."),
                      .menu = Menu::File,
                      .icon = "save",
                      .shortcut = QKeySequence::Save,
                      .onToolbar = true,
                      .run = [&files] { files.save(); }});
    bench.addCommand({.id = "save-as",
                      .text = QObject::tr("Save project &as…"),
                      .help = QObject::tr("Save the layers and settings under another name."),
                      .menu = Menu::File,
                      .shortcut = QKeySequence{"Ctrl+Shift+S"},
                      .run = [&files] { files.saveAs(); }});
}

void installUndoCommands(Workbench& bench) {
    Document& document = bench.document();
    QUndoStack& stack = document.undoStack();
    // In the middle of a drag, the next movement would make nonsense of the step.
    const auto outsideGesture = [&document, &stack](void (QUndoStack::*step)()) {
        return [&document, &stack, step] {
            if (!document.inGesture()) {
                (stack.*step)();
            }
        };
    };
    QAction* undo = bench.addCommand({.id = "undo",
                                      .text = QObject::tr("&Undo"),
                                      .help = QObject::tr("Take back the last change."),
                                      .menu = Menu::Edit,
                                      .icon = "undo",
                                      .shortcut = QKeySequence::Undo,
                                      .onToolbar = true,
                                      .needsCube = false,
                                      .run = outsideGesture(&QUndoStack::undo)});
    QAction* redo = bench.addCommand({.id = "redo",
                                      .text = QObject::tr("&Redo"),
                                      .help = QObject::tr("Make again the change that was taken back."),
                                      .menu = Menu::Edit,
                                      .icon = "redo",
                                      .onToolbar = true,
                                      .needsCube = false,
                                      .run = outsideGesture(&QUndoStack::redo)});
    redo->setShortcuts({QKeySequence{"Ctrl+Shift+Z"}, QKeySequence{"Ctrl+Y"}});
    const auto refresh = [&stack, undo, redo] {
        const auto show = [](QAction* action, const QString& verb, bool possible, const QString& step) {
            action->setEnabled(possible);
            action->setText(possible ? verb + ": " + plainMenuText(step) : verb);
        };
        show(undo, QObject::tr("&Undo"), stack.canUndo(), stack.undoText());
        show(redo, QObject::tr("&Redo"), stack.canRedo(), stack.redoText());
    };
    QObject::connect(&stack, &QUndoStack::indexChanged, undo, refresh);
    refresh();
}

void applySavedTheme() {
    const bool dark = QSettings{}.value(kDarkKey, themeOf(QApplication::palette()) == Theme::Dark).toBool();
    applyTheme(dark ? Theme::Dark : Theme::Light);
}

void installThemeCommand(Workbench& bench) {
    QAction* dark = bench.addCommand({.id = "dark-theme",
                                      .text = QObject::tr("Dar&k theme"),
                                      .help = QObject::tr("Switch between the light and the dark theme."),
                                      .menu = Menu::View,
                                      .shortcut = QKeySequence{"Ctrl+Shift+D"},
                                      .checkable = true,
                                      .needsCube = false});
    dark->setChecked(themeOf(QApplication::palette()) == Theme::Dark);
    QObject::connect(dark, &QAction::toggled, [](bool on) {
        QSettings{}.setValue(kDarkKey, on);
        applySavedTheme();
    });
}

}  // namespace bandscope
