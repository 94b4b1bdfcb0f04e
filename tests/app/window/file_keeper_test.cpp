#include "app/window/file_keeper.h"

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QSignalSpy>
#include <QThread>
#include <QTimer>

#include "app/form/field_editor.h"
#include "app/theme/plain_text.h"
#include "app/view/map_stage.h"
#include "app/window/settings_file.h"
#include "core/engine/engine.h"
#include "core/metric/band_layer.h"
#include "core/recipe/project_file.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/full_disk.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Each test starts with a project that has one layer in its file, and a second that is not saved.
class FileKeeperTest : public QObject {
    Q_OBJECT

    std::optional<WindowFixture> m_ui;
    QString m_project;

    [[nodiscard]] std::size_t savedLayers() const { return loadProject(pathFromQt(m_project)).layers.size(); }

    void dropCube() {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(m_ui->cube)});
        QDragEnterEvent enter{{600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {}};
        QDropEvent release{{600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {}};
        QCoreApplication::sendEvent(&m_ui->window, &enter);
        QCoreApplication::sendEvent(&m_ui->window, &release);
    }
    void openMostRecent() const {
        auto& menu = childOf<QMenu>(m_ui->window, "recent");
        emit menu.aboutToShow();
        menu.actions().front()->trigger();
    }

private slots:
    void init() {
        m_project = m_ui.emplace().writeProject(R"({"name": "a", "type": "band", "position": 1000})");
        QVERIFY(m_ui->open(m_project));
        trigger(m_ui->window, "duplicate-layer");
        QVERIFY(settle(m_ui->document));
    }
    void cleanup() { m_ui.reset(); }

    void quittingAsksBeforeItStopsAnExport() {
        QVERIFY(m_ui->document.save(pathFromQt(m_project)));
        m_ui->document.perform([](Engine& engine) -> std::string {
            while (true) {
                engine.executor().progress().report("Writing", 0);
                QThread::msleep(1);
            }
        });
        m_ui->window.close();
        QCOMPARE(m_ui->question(), "An export is still being written.");
        m_ui->answer(QMessageBox::Cancel);
        QVERIFY(m_ui->window.isVisible() && m_ui->document.isPerforming());

        m_ui->window.close();
        m_ui->answer(QMessageBox::Discard);
        QTRY_VERIFY(!m_ui->window.isVisible());
    }

    void noRouteDiscardsWorkUnasked() {
        const std::map<QByteArray, std::function<void()>> routes{{"close", [&] { m_ui->window.close(); }},
                                                                 {"quit", [&] { trigger(m_ui->window, "quit"); }},
                                                                 {"open", [&] { QVERIFY(m_ui->open(m_ui->cube)); }},
                                                                 {"drop", [&] { dropCube(); }},
                                                                 {"recent", [&] { openMostRecent(); }},
                                                                 {"demo", [&] { trigger(m_ui->window, "open-demo"); }}};
        for (const auto& [name, take] : routes) {
            take();
            QVERIFY2(m_ui->question() == "Save your work on \"work\" as a project?", name);
            m_ui->answer(QMessageBox::Cancel);
            QVERIFY(settle(m_ui->document));
            QVERIFY2(m_ui->window.isVisible() && m_ui->layerNames().size() == 2 && m_ui->document.isModified(), name);
        }
    }

    void closingCanSaveFirst() {
        QVERIFY(!m_ui->window.close());
        m_ui->answer(QMessageBox::Save);
        QVERIFY(!m_ui->window.isVisible());
        QCOMPARE(savedLayers(), 2);
    }

    void discardedWorkGivesWayOnlyToAFileThatOpens() {
        for (const QString& file : {m_ui->folder.filePath("gone.hdr"), m_ui->cube}) {
            QCOMPARE(m_ui->layerNames().size(), 2);
            childOf<FileKeeper>(m_ui->window).open(pathFromQt(file));
            m_ui->answer(QMessageBox::Discard);
            QVERIFY(settle(m_ui->document));
        }
        QCOMPARE(m_ui->layerNames(), QStringList{"Band"});
        QCOMPARE(savedLayers(), 1);
    }

    void whatAnotherHasSavedIsNotReplacedUnasked() {
        QFile file{m_project};
        QVERIFY(file.open(QIODevice::ReadOnly) &&
                file.setFileTime(QDateTime::currentDateTime().addSecs(5), QFile::FileModificationTime));
        trigger(m_ui->window, "save");
        QVERIFY(m_ui->question().contains("changed by another") && savedLayers() == 1);
        m_ui->answer(QMessageBox::Discard);
        QCOMPARE(savedLayers(), 2);
        trigger(m_ui->window, "save");
        QCOMPARE(m_ui->question(), "");

        writeFile(m_ui->folder.filePath("run 1.2.bandscope"), "old");
        trigger(m_ui->window, "save-as");
        childOf<QListView>(m_ui->window, "listView").clearSelection();  // Of the name that is suggested.
        answerFileDialog(m_ui->window, m_ui->folder.filePath("run 1.2"));
        QCOMPARE(m_ui->question(), "\"run 1.2.bandscope\" exists already.");
        m_ui->answer(QMessageBox::Cancel);
        QCOMPARE(readFile(m_ui->folder.filePath("run 1.2.bandscope")), "old");
    }

    void aLogoutWaitsForTheAnswer() {
        const auto mayEndAfter = [this](QMessageBox::StandardButton button) {
            QTimer::singleShot(0, this, [this, button] { m_ui->answer(button); });
            return childOf<FileKeeper>(m_ui->window).mayEndSession();
        };
        QVERIFY(!mayEndAfter(QMessageBox::Cancel));
        QVERIFY(mayEndAfter(QMessageBox::Discard));
        trigger(m_ui->window, "duplicate-layer");  // Another program has stopped the logout.
        QVERIFY(!m_ui->window.close());
        m_ui->answer(QMessageBox::Cancel);
        QVERIFY(mayEndAfter(QMessageBox::Save));
        QCOMPARE(savedLayers(), 3);
    }

    void workThatIsAboutToBeReplacedTakesNoEdits() {
        m_ui->document.makeAndOpen(pathFromQt(m_ui->cube), [](const Progress& progress) {
            while (true) {
                progress.report("Loading", 0.5);
                QThread::yieldCurrentThread();
            }
        });
        QCOMPARE(m_ui->document.addLayer("late", BandLayer{1000}), "");
        QVERIFY(m_ui->message().contains("being opened"));
        m_ui->document.cancel();
        QVERIFY(settle(m_ui->document));
        QCOMPARE(m_ui->document.addLayer("late", BandLayer{1000}), "late");
    }

    void whatIsStillBeingTypedIsSaved() {
        QApplication::setActiveWindow(&m_ui->window);
        auto& box = childOf<QLineEdit>(childOf<FieldEditor>(m_ui->settings(), "position"));
        box.setFocus();
        box.selectAll();
        QTest::keyClicks(&box, "1200");
        trigger(m_ui->window, "save");
        QCOMPARE(loadProject(pathFromQt(m_project)).layers.at(1).operation.as<BandLayer>()->position, 1200.0);
        QVERIFY(!m_ui->document.isModified());
    }

    void aFullDiskLeavesTheOldProjectAndTheWindowOpen() {
        const QByteArray before = readFile(m_project);
        QVERIFY(!m_ui->window.close());
        {
            const FullDisk disk;
            m_ui->answer(QMessageBox::Save);
        }
        QCOMPARE(readFile(m_project), before);
        QVERIFY(m_ui->window.isVisible() && m_ui->window.isWindowModified());
        QVERIFY2(m_ui->message().contains("not saved") && m_ui->message().contains(m_project + " cannot be written: "),
                 qPrintable(m_ui->message()));
        trigger(m_ui->window, "save");
        QCOMPARE(savedLayers(), 2);
        QCOMPARE(m_ui->message(), "");
    }

    void aFullDiskLeavesWhatAnExportWouldReplace() {
        const QDir folder{m_ui->folder.path()};
        for (const auto& [command, name] : {std::pair{"export-values", "out.npy"},
                                            {"export-values", "out.tif"},
                                            {"export-values", "out.hdr"},
                                            {"export-values", "out.csv"},
                                            {"export-cube", "out.hdr"},
                                            {"export-png", "out.png"},
                                            {"export-spectrum-csv", "out.csv"}}) {
            writeFile(folder.filePath(name), "old");
            const QStringList files = QDir{folder.path()}.entryList();
            const QSignalSpy failures{&m_ui->document, &Document::failed};
            trigger(m_ui->window, command);
            childOf<QFileDialog>(m_ui->window).setOption(QFileDialog::DontConfirmOverwrite);
            {
                const FullDisk disk;
                answerFileDialog(m_ui->window, folder.filePath(name));
                std::ignore = settle(m_ui->document);
            }
            QVERIFY2(failures.size() == 1 && m_ui->message().contains("cannot be written: "), name);
            QCOMPARE(readFile(folder.filePath(name)), "old");
            QCOMPARE(QDir{folder.path()}.entryList().join(' '), files.join(' '));
        }
    }

    void aProjectOpensAtTheLayerAndZoomAtWhichItWasSaved() {
        auto& stage = childOf<MapStage>(m_ui->window);
        trigger(m_ui->window, "save");
        m_ui->document.setCurrentLayer("a");
        stage.moveCamera([](Camera& camera) { camera.zoomBy(3, {2, 5}); });
        const Camera saved = stage.camera();
        QVERIFY(!m_ui->document.isModified());
        trigger(m_ui->window, "save");

        QVERIFY(m_ui->open(m_ui->cube) && stage.camera().isFitted());
        QVERIFY(m_ui->open(m_project));
        QCOMPARE(m_ui->document.snapshot()->base, "a");
        QCOMPARE(stage.camera().zoom(), saved.zoom());
        VERIFY_NEAR(stage.camera().centre().x, saved.centre().x, 1e-9);
        VERIFY_NEAR(stage.camera().centre().y, saved.centre().y, 1e-9);
    }

    void aSenselessViewpointIsPassedOver() {
        writeFile(m_project, R"({"bandscope": 1, "cube": "ramp.hdr", "window": )"
                             R"({"layer": "gone", "zoom": 0, "x": 1e300, "y": -1e300, "range": [7, 7]}})");
        m_ui->document.open(pathFromQt(m_project));
        QVERIFY(settle(m_ui->document));
        const Viewpoint viewpoint = m_ui->document.viewpoint();
        QCOMPARE(viewpoint.layer, "Band");
        QCOMPARE(viewpoint.centre, (Point{37, 0}));
        QVERIFY(viewpoint.zoom >= 1 && viewpoint.spectralRange == Bounds{});
    }

    void settingsThatAreCutShortOrGarbledGiveTheDefaults() {
        childOf<QDockWidget>(m_ui->window, "layers").close();
        trigger(m_ui->window, "save");
        QVERIFY(m_ui->window.close());
        QSettings{}.sync();
        const QString file = QSettings{}.fileName();
        const QByteArray whole = readFile(file);
        const qsizetype inLayout = whole.indexOf("layout=") + 200;
        for (const QByteArray& text : {whole, whole.first(inLayout), QByteArray{"\xFF\x01 [[\nno sign\n"} + whole,
                                       whole.first(inLayout) + "\\xff\\xff)\"\n"}) {
            writeFile(file, text);
            setDamagedSettingsAside();
            MainWindow next{{.file = pathFromQt(m_ui->cube), .device = {.device = Device::Cpu}}};
            QVERIFY(showAndWait(next) && settle(next.document()));
            QCOMPARE(childOf<QDockWidget>(next, "layers").isVisible(), text != whole);
        }
        writeFile(file, "[window]\ndark=fal");
        setDamagedSettingsAside();
        QCOMPARE(QSettings{}.allKeys(), QStringList{});
        QCOMPARE(readFile(file + ".damaged"), "[window]\ndark=fal");
    }
};

BANDSCOPE_SUITE(FileKeeperTest)

}  // namespace bandscope::test

#include "file_keeper_test.moc"
