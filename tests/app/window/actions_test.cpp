#include <QAbstractButton>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>

#include "core/mask/mask_layer.h"
#include "tests/app/support/driving.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

void walkMenu(const QWidget& menu, const std::function<void(const QWidget& holder, QAction&)>& visit) {
    for (QAction* action : menu.actions()) {
        if (!action->isSeparator()) {
            visit(menu, *action);
        }
        if (action->menu() != nullptr) {
            walkMenu(*action->menu(), visit);
        }
    }
}

/// Without a tooltip of its own, an action gives its text.
bool explainsItself(const QAction& action) {
    return action.toolTip().size() > action.text().size();
}

/// Qt shows a parent's tooltip for a child that has none.
bool hasToolTip(const QWidget* widget) {
    return widget != nullptr && (!widget->toolTip().isEmpty() || hasToolTip(widget->parentWidget()));
}

/// Such as OK, or the arrows of a tab bar.
bool isQtsOwn(const QAbstractButton& button) {
    const QObject* parent = button.parent();
    return button.objectName().startsWith("qt_") || parent->inherits("QDialogButtonBox") ||
           parent->inherits("QTabBar") || parent->inherits("QAbstractItemView") || parent->inherits("QLineEdit");
}

QStringList unexplainedIn(MainWindow& window) {
    const bool isOpen = window.document().isOpen();
    QStringList faults;
    for (const QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
        if (!isQtsOwn(*button) && !hasToolTip(button)) {
            faults.append("Button " + button->objectName() + ": " + button->text());
        }
    }
    for (const QWidget* input : window.findChildren<QWidget*>()) {
        if ((input->inherits("QAbstractSpinBox") || input->inherits("QComboBox") || input->inherits("QLineEdit")) &&
            !hasToolTip(input)) {
            faults.append("Input " + input->objectName());
        }
    }
    const QList<QMenu*> menus = window.findChildren<QMenu*>();
    for (const QPointer<QMenu>& menu : QList<QPointer<QMenu>>{menus.begin(), menus.end()}) {
        if (menu && isOpen) {
            emit menu->aboutToShow();  // Some are filled only now.
        }
    }
    for (const QMenu* menu : window.findChildren<QMenu*>()) {
        menu->ensurePolished();
        if (!menu->toolTipsVisible()) {
            faults.append("Menu " + menu->title());
        }
        for (const QAction* action : menu->actions()) {
            const bool isInBar = action->associatedObjects().contains(window.findChild<QMenuBar*>());
            if (!action->text().isEmpty() && !isInBar && !explainsItself(*action)) {
                faults.append("Entry " + action->text());
            }
        }
    }
    return faults;
}

}  // namespace

/// Every action and button of the window can be found, and explains itself.
class ActionsTest : public QObject {
    Q_OBJECT

private slots:
    static void everyActionHasAMenuEntry() {
        WindowFixture ui;
        QVERIFY(ui.open(ui.cube));
        QSet<const QAction*> inMenus;
        walkMenu(*ui.window.menuBar(), [&](const QWidget&, QAction& action) { inMenus.insert(&action); });
        QVERIFY(inMenus.size() > 80);
        QStringList missing;
        for (const QWidget* widget : ui.window.findChildren<QWidget*>()) {
            for (const QAction* action : widget->actions()) {
                // A panel's cross does what View > Panels does, and a list's Add button is a menu itself.
                const bool isExcused = action->parent()->inherits("QDockWidget") || widget->inherits("QMenu");
                if (!action->text().isEmpty() && !inMenus.contains(action) &&
                    !(isExcused && action->shortcut().isEmpty())) {
                    missing.append(action->text());
                }
            }
        }
        QCOMPARE(missing.join(", "), "");
    }

    static void everyEntryAndButtonHasAToolTip() {
        WindowFixture ui;
        QStringList faults = unexplainedIn(ui.window);
        QVERIFY(ui.open(ui.cube));
        for (const Operation& kind : layerKinds()) {
            trigger(ui.window, QString{"add-"} + QString::fromUtf8(kind.type().key));
            faults += unexplainedIn(ui.window);
            trigger(ui.window, "undo");
        }
        trigger(ui.window, "add-mask");
        for (const Option& step : maskOps()) {
            trigger(ui.settings(), QString::fromUtf8(step.key));
        }
        QCOMPARE(ui.document.currentLayer()->operation.as<MaskLayer>()->steps.size(), maskOps().size());
        trigger(ui.window, "export-figure");
        trigger(ui.window, "export-batch");
        faults += unexplainedIn(ui.window);
        faults.removeDuplicates();
        QCOMPARE(faults.join(", "), "");
    }

    static void noTwoActionsShareAKey() {
        WindowFixture ui;
        QVERIFY(ui.open(ui.cube));
        QMap<std::pair<const QWidget*, QKeySequence>, const QAction*> owners;
        QStringList clashes;
        const auto claim = [&](const QWidget* scope, const QKeySequence& keys, const QAction& action) {
            const QAction*& owner = owners[{scope, keys}];
            if (!keys.isEmpty() && owner != nullptr && owner != &action) {
                clashes.append(owner->text() + " and " + action.text());
            }
            owner = &action;
        };
        walkMenu(*ui.window.menuBar(), [&](const QWidget& menu, QAction& action) {
            claim(&menu, QKeySequence::mnemonic(action.text()), action);
            for (const QKeySequence& keys : action.shortcuts()) {
                claim(ui.window.menuBar(), keys, action);  // Where Alt and the menus' letters are too.
            }
        });
        QCOMPARE(clashes.join(", "), "");
    }

    static void commonActionsHaveShortcuts() {
        WindowFixture ui;
        for (const char* id :
             {"open", "save", "undo", "redo", "add-metric", "add-mask", "add-formula", "duplicate-layer",
              "delete-layer", "zoom-fit", "pan-and-pin", "rectangle-tool", "show-corrections", "show-objects",
              "import-spectra", "export-figure", "export-values", "export-batch"}) {
            QVERIFY2(!childOf<QAction>(ui.window, id).shortcut().isEmpty(), id);
        }
    }
};

BANDSCOPE_SUITE(ActionsTest)

}  // namespace bandscope::test

#include "actions_test.moc"
