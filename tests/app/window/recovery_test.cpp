#include <QDir>
#include <QSignalSpy>
#include <QUndoStack>
#include <cstdio>

#include "app/document/autosave_file.h"
#include "app/document/autosaver.h"
#include "app/plot/plot_view.h"
#include "app/plot/spectrum_panel.h"
#include "app/theme/plain_text.h"
#include "app/view/map_stage.h"
#include "core/correction/savitzky_golay.h"
#include "core/recipe/project_file.h"
#include "tests/app/support/child_process.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/cubes.h"
#include "tests/support/full_disk.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class RecoveryTest : public QObject {
    Q_OBJECT

    /// Set for the copy of this program that is to be killed: the folder to work in.
    static constexpr auto kVictimVariable = "BANDSCOPE_VICTIM_FOLDER";

    std::optional<Scratch> m_scratch;
    std::filesystem::path m_folder;
    std::optional<WindowFixture> m_ui;

    [[nodiscard]] WindowOptions options() const {
        return {.device = {.device = Device::Cpu}, .autosaveFolder = m_folder / "autosave"};
    }
    void restart() {
        m_ui.emplace(options());
        QCoreApplication::processEvents();
    }
    [[nodiscard]] QFileInfoList autosaves() const {
        return QDir{options().autosaveFolder}.entryInfoList({"*.bandscope"}, QDir::Files, QDir::Time);
    }
    [[nodiscard]] Autosaver& autosaver() const { return childOf<Autosaver>(m_ui->window); }
    [[nodiscard]] bool waitForAutosave() const { return QSignalSpy{&autosaver(), &Autosaver::attempted}.wait(60'000); }

    /// As a program that died would have.
    void abandon(const Work& work) const { AutosaveFile::makeIn(options().autosaveFolder)->write(work); }
    [[nodiscard]] Work workOn(const QString& cube, const std::string& layer) const {
        Recipe recipe = recipeOf(fmt::format(R"({{"name": "{}", "type": "band", "position": 1000}})", layer));
        recipe.cube = toText(m_folder / pathFromQt(cube));
        return {.recipe = recipe};
    }

    [[nodiscard]] Recipe victimsRecipe() const {
        Recipe recipe = recipeOf(R"(
            {"name": "peak", "type": "metric", "measure": "height", "window": [1150, 1250], "baseline": [1100, 1300]},
            {"name": "level", "type": "metric", "window": [1000, 1050], "limits": [2, 9]},
            {"name": "high", "type": "mask", "source": "peak", "range": [20, null]})");
        recipe.cube = toText(m_folder / "ramp.hdr");
        recipe.corrections = {SavitzkyGolay{.points = 3, .order = 2}};
        recipe.view.pins = {{3, 4}};
        recipe.view.overlays = {{.file = toText(m_folder / "spectrum.csv")}};
        return recipe;
    }
    void workUntilKilled() {
        m_folder = pathFromQt(qEnvironmentVariable(kVictimVariable));
        restart();
        QVERIFY(m_ui->open(pathToQt(m_folder / "ramp.hdr")));
        m_ui->document.edit("Work", [this](Recipe& recipe) { recipe = victimsRecipe(); });
        m_ui->document.setCurrentLayer("high");
        QVERIFY(settle(m_ui->document));
        childOf<MapStage>(m_ui->window).moveCamera([](Camera& camera) {
            camera.centreOn({9, 6});
            camera.zoomBy(64 / camera.zoom(), camera.centre());
        });
        childOf<SpectrumPanel>(m_ui->window).view().setZoom({.x = Interval{1100, 1300}});
        while (autosaves().empty() || !readFile(autosaves().front().filePath()).contains("\"zoom\"")) {
            QVERIFY(waitForAutosave());
        }
        std::ignore = std::fputs("autosaved\n", stdout) + std::fflush(stdout);
        std::ignore = std::getchar();  // Should the test die first, its end of the pipe closes.
    }

private slots:
    void init() {
        m_folder = m_scratch.emplace().folder();
        const QTemporaryDir cube;
        writeRampCube(cube);
        std::filesystem::copy(pathFromQt(cube.path()), m_folder);
    }
    void cleanup() { m_ui.reset(); }

    void workOfAProgramThatIsKilledIsOfferedBackButNotWhileItRuns() {
        if (qEnvironmentVariableIsSet(kVictimVariable)) {
            workUntilKilled();
            return;
        }
        m_scratch->write("spectrum.csv", "1000,1\n1200,5\n1390,2\n");
        ChildProcess victim;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(kVictimVariable, pathToQt(m_folder));
        environment.insert("TMPDIR", pathToQt(m_folder));
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(), {"recovery_test", QTest::currentTestFunction()});
        for (QByteArray said; !said.contains("autosaved\n"); said += victim.readAll()) {
            QVERIFY2(victim.waitForReadyRead(120'000), said);
        }
        QFile lock{autosaves().at(0).filePath() + ".lock"};
        QVERIFY(lock.open(QIODevice::ReadOnly) &&
                lock.setFileTime(QDateTime::currentDateTime().addDays(-9), QFile::FileModificationTime));
        restart();
        QCOMPARE(m_ui->question(), "");

        victim.kill();
        QVERIFY(victim.waitForFinished() && victim.exitStatus() == QProcess::CrashExit);
        restart();
        QVERIFY2(m_ui->question().contains("\"ramp\"") && m_ui->question().contains("peak, level, high"),
                 qPrintable(m_ui->question()));
        m_ui->answer(QMessageBox::Open);
        const Document& document = m_ui->document;
        QVERIFY(settle(m_ui->document));
        QVERIFY(document.recipe() == victimsRecipe());
        QVERIFY(document.isModified() && document.projectFile().empty());
        QCOMPARE(document.currentName(), "high");
        VERIFY_NEAR(document.snapshot()->find("peak")->map.data()[9], 9, 1e-4);
        const Camera& camera = childOf<MapStage>(m_ui->window).camera();
        QCOMPARE(camera.zoom(), 64.0);
        QCOMPARE(camera.centre(), (Point{9, 6}));
        QCOMPARE(childOf<SpectrumPanel>(m_ui->window).view().plot().x.range, (Interval{1100, 1300}));
    }

    void recoveredWorkStaysOnTheDiskUntilItIsSavedToItsProject() {
        Work work = workOn("ramp.hdr", "mine");
        work.projectFile = m_folder / "work.bandscope";
        abandon(work);
        for (int start = 0; start < 2; ++start) {
            restart();
            m_ui->answer(QMessageBox::Open);
            QVERIFY(settle(m_ui->document));
            autosaver().flush();
            QCOMPARE(autosaves().size(), 1);
        }
        trigger(m_ui->window, "save");
        QVERIFY(loadProject(work.projectFile) == work.recipe);
        QTRY_VERIFY(QDir{options().autosaveFolder}.isEmpty());
    }

    void nothingIsLeftOnceNothingIsUnsaved() {
        restart();
        QVERIFY(m_ui->open(m_ui->cube));
        const std::vector<std::function<void()>> ways{[&] { trigger(m_ui->window, "undo"); },
                                                      [&] {
                                                          QVERIFY(m_ui->open(m_ui->cube));
                                                          m_ui->answer(QMessageBox::Discard);
                                                          QVERIFY(settle(m_ui->document));
                                                      },
                                                      [&] {
                                                          QVERIFY(!m_ui->window.close());
                                                          m_ui->answer(QMessageBox::Discard);
                                                          m_ui.reset();
                                                      }};
        for (const auto& giveUp : ways) {
            trigger(m_ui->window, "duplicate-layer");
            autosaver().flush();
            QCOMPARE(autosaves().size(), 1);
            giveUp();
            QTRY_VERIFY(QDir{options().autosaveFolder}.isEmpty());
        }
    }

    void nothingIsWrittenDuringADrag() {
        restart();
        QVERIFY(m_ui->open(m_ui->cube));
        m_ui->document.beginGesture();
        trigger(m_ui->window, "duplicate-layer");
        QVERIFY(!QSignalSpy(&autosaver(), &Autosaver::attempted).wait(1200));  // Longer than an autosave is put off.
        m_ui->document.endGesture();
        QVERIFY(waitForAutosave());
        QCOMPARE(loadProject(autosaves().at(0).filesystemFilePath()).layers.size(), 2);
    }

    void twoWindowsNeitherShareAFileNorAreOfferedTheSameWork() {
        abandon(workOn("ramp.hdr", "mine"));
        restart();
        WindowFixture other{options()};
        QCoreApplication::processEvents();
        QCOMPARE(other.question(), "");
        QVERIFY(other.open(pathToQt(m_folder / "ramp.hdr")));
        trigger(other.window, "duplicate-layer");
        childOf<Autosaver>(other.window).flush();
        QCOMPARE(autosaves().size(), 2);
        m_ui->answer(QMessageBox::Discard);
        QCOMPARE(autosaves().size(), 1);
        QVERIFY(loadProject(autosaves().at(0).filesystemFilePath()) == other.document.recipe());
    }

    void eachIsOfferedInTurnAndLaterKeepsIt() {
        abandon(workOn("ramp.hdr", "one"));
        abandon(workOn("ramp.hdr", "two"));
        restart();
        const QString first = m_ui->question();
        m_ui->answer(QMessageBox::Cancel);
        QVERIFY(m_ui->question() != first);
        m_ui->answer(QMessageBox::Discard);
        QCOMPARE(m_ui->question(), "");
        trigger(m_ui->window, "recover");
        QCOMPARE(m_ui->question(), first);
        m_ui->answer(QMessageBox::Discard);
        trigger(m_ui->window, "recover");
        QCOMPARE(m_ui->message(), "There is no unsaved work to recover.");
    }

    void theOfferWaitsForTheQuestionsOfTheFileThatIsOpened() {
        abandon(workOn("ramp.hdr", "mine"));
        WindowOptions withFile = options();
        withFile.file = m_scratch->write("bare.bandscope", R"({"bandscope": 1})");
        QVERIFY(settle(m_ui.emplace(withFile).document));
        QCOMPARE(m_ui->window.findChildren<QMessageBox*>().size(), 1);
        QVERIFY(m_ui->question().contains("names no cube"));
        m_ui->answer(QMessageBox::Cancel);
        QTRY_VERIFY(m_ui->question().contains("mine"));
    }

    void aRecoveryWhoseCubeIsGoneAsksForItAndCanBeTriedAgain() {
        abandon(workOn("gone.hdr", "mine"));
        restart();
        for (const auto reply : {QMessageBox::Cancel, QMessageBox::Open}) {
            m_ui->answer(QMessageBox::Open);
            QVERIFY(settle(m_ui->document));
            QVERIFY(m_ui->question().contains("Cube: gone.hdr"));
            m_ui->answer(reply);
            if (reply == QMessageBox::Cancel) {
                trigger(m_ui->window, "recover");
            }
        }
        answerFileDialog(m_ui->window, "ramp.hdr");
        QVERIFY(settle(m_ui->document));
        QCOMPARE(m_ui->layerNames(), QStringList{"mine"});
        autosaver().flush();
        QCOMPARE(autosaves().size(), 1);
        QCOMPARE(toPath(loadProject(autosaves().at(0).filesystemFilePath()).cube), m_folder / "ramp.hdr");
    }

    void aRecoveryThatFailsSaysWhyAndKeepsItsFile() {
        abandon(workOn("ramp.hdr", "mine"));
        m_scratch->write("ramp.img", "cut short");
        restart();
        m_ui->answer(QMessageBox::Open);
        QVERIFY(settle(m_ui->document));
        QVERIFY2(m_ui->message().contains("9 found"), qPrintable(m_ui->message()));

        const QString file = autosaves().at(0).filePath();
        QFile::resize(file, 40);
        restart();
        QVERIFY(m_ui->question().contains("cannot be recovered") && m_ui->question().contains(file));
        m_ui->answer(QMessageBox::Cancel);
        QCOMPARE(autosaves().size(), 1);
    }

    void aFullDiskIsToldOfOnceAndKeepsTheAutosaveBefore() {
        restart();
        QVERIFY(m_ui->open(m_ui->cube));
        const QSignalSpy failures{&m_ui->document, &Document::failed};
        const auto layersAfterAnEdit = [this](bool isFull) {
            trigger(m_ui->window, "duplicate-layer");
            const std::optional<FullDisk> disk = isFull ? std::make_optional<FullDisk>() : std::nullopt;
            autosaver().flush();
            return loadProject(autosaves().at(0).filesystemFilePath()).layers.size();
        };
        const std::vector layers{layersAfterAnEdit(false), layersAfterAnEdit(true), layersAfterAnEdit(true),
                                 layersAfterAnEdit(false)};
        QCOMPARE(layers, (std::vector<std::size_t>{2, 2, 2, 5}));
        QVERIFY(settle(m_ui->document));
        QCOMPARE(failures.count(), 1);
        QVERIFY(m_ui->message().startsWith("Autosave has failed"));
    }
};

BANDSCOPE_SUITE(RecoveryTest)

}  // namespace bandscope::test

#include "recovery_test.moc"
