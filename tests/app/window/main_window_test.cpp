#include <QDockWidget>
#include <QDropEvent>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QToolButton>

#include "app/theme/plain_text.h"
#include "app/theme/theme.h"
#include "app/window/file_keeper.h"
#include "app/window/welcome_page.h"
#include "tests/app/support/child_process.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class MainWindowTest : public QObject {
    Q_OBJECT

private slots:
    static void anEmptyWindowOffersTheRecentFiles() {
        WindowFixture ui;
        QVERIFY(!childOf<QAction>(ui.window, "save").isEnabled());
        QVERIFY(!childOf<QDockWidget>(ui.window, "layers").isVisible());
        QVERIFY(ui.open(ui.cube));
        QCOMPARE(FileKeeper::recentFiles(), QStringList{ui.cube});

        MainWindow next{{.device = {.device = Device::Cpu}}};
        childOf<QToolButton>(childOf<WelcomePage>(next), "cube").click();
        QVERIFY(settle(next.document()));
        QCOMPARE(next.windowTitle(), "ramp.hdr[*] — Bandscope");
    }

    static void aDroppedFileOpensButALinkDoesNot() {
        WindowFixture ui;
        const auto drop = [&ui](const QUrl& url) {
            QMimeData data;
            data.setUrls({url});
            QDragEnterEvent enter{{600, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {}};
            QDropEvent release{{600, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {}};
            QCoreApplication::sendEvent(&ui.window, &enter);
            return enter.isAccepted() && QCoreApplication::sendEvent(&ui.window, &release) &&
                   release.dropAction() == Qt::CopyAction;
        };
        QVERIFY(!drop(QUrl{"about:blank"}));
        QVERIFY(drop(QUrl::fromLocalFile(ui.folder.filePath("ramp.img"))));
        QVERIFY(settle(ui.document));
        QCOMPARE(ui.layerNames(), QStringList{"Band"});
    }

    static void aProjectIsSavedAndOpened() {
        WindowFixture ui;
        QVERIFY(ui.open(ui.cube));
        trigger(ui.window, "add-metric");
        QVERIFY(ui.window.isWindowModified());
        const Recipe saved = ui.document.recipe();
        trigger(ui.window, "save");
        answerFileDialog(ui.window, ui.folder.filePath("run 1.2"));
        QVERIFY(!ui.window.isWindowModified());

        QVERIFY(ui.open(ui.cube));
        QCOMPARE(ui.layerNames(), QStringList{"Band"});
        QVERIFY(ui.open(ui.folder.filePath("run 1.2.bandscope")));
        QVERIFY(ui.document.recipe() == saved);
    }

    static void theThemeAndTheLayoutAreKept() {
        {
            WindowFixture ui;
            QVERIFY(ui.open(ui.cube));
            trigger(ui.window, "dark-theme");
            childOf<QDockWidget>(ui.window, "settings").close();
            QVERIFY(ui.window.close());
        }
        applyTheme(Theme::Light);

        const QTemporaryDir folder;
        MainWindow next{{.file = pathFromQt(writeRampCube(folder)), .device = {.device = Device::Cpu}}};
        QVERIFY(showAndWait(next) && settle(next.document()));
        QCOMPARE(themeOf(next.palette()), Theme::Dark);
        QVERIFY(!childOf<QDockWidget>(next, "settings").isVisible());
        trigger(next, "reset-layout");
        QVERIFY(childOf<QDockWidget>(next, "settings").isVisible());
        trigger(next, "dark-theme");
    }

    static void theLayoutOutlivesAKill() {
        WindowFixture ui;
        QVERIFY(ui.open(ui.cube));
        childOf<QDockWidget>(ui.window, "settings").close();
        QTRY_VERIFY(QSettings{}.contains("window/layout"));

        MainWindow next{{.file = pathFromQt(ui.cube), .device = {.device = Device::Cpu}}};
        QVERIFY(showAndWait(next) && settle(next.document()));
        QVERIFY(childOf<QDockWidget>(next, "layers").isVisible());
        QVERIFY(!childOf<QDockWidget>(next, "settings").isVisible());
    }

    static void everyCommandIsExplainedAndNoShortcutIsShared() {
        WindowFixture ui;
        QVERIFY(ui.open(ui.cube));
        for (const QAction* title : ui.window.menuBar()->actions()) {
            for (const QAction* action : title->menu()->actions()) {
                QVERIFY2(action->isSeparator() || action->menu() != nullptr || !action->statusTip().isEmpty(),
                         qPrintable(action->text()));
            }
        }
        QSet<QKeySequence> taken;
        for (const QAction* action : ui.window.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                taken.insert(keys);
            }
        }
    }

    static void allPanelsFitOnASmallScreen() {
        WindowFixture ui;
        QVERIFY(ui.open(ui.cube));
        for (QDockWidget* dock : ui.window.findChildren<QDockWidget*>()) {
            dock->show();
        }
        QCoreApplication::processEvents();
        QCOMPARE(ui.window.size(), QSize(1280, 720));
        QCOMPARE_LE(ui.window.minimumSizeHint().width(), 1366);
        QCOMPARE_LE(ui.window.minimumSizeHint().height(), 700);
    }

    static void withoutADisplayItSaysSoInOneLine() {
        ChildProcess program;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            environment.remove(name);
        }
        program.setProcessEnvironment(environment);
        program.start(QCoreApplication::applicationDirPath() + "/bandscope", {});
        QVERIFY(program.waitForFinished(60'000));
        const QByteArray message = program.readAllStandardError();
        QCOMPARE(program.exitCode(), 1);
        QVERIFY2(message.contains("needs a display") && message.count('\n') == 1, message);
    }
};

BANDSCOPE_SUITE(MainWindowTest)

}  // namespace bandscope::test

#include "main_window_test.moc"
