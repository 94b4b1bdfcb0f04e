#include "app/theme/callout.h"
#include "app/theme/plain_text.h"
#include "core/correction/dark_and_white.h"
#include "core/recipe/named_files.h"
#include "core/recipe/project_file.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/kept_projects.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/cubes.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// On the kept project, which names a cube, an axis file, two reference scans, a library and a class map.
class FileFinderTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    std::optional<WindowFixture> m_ui;
    std::vector<float> m_scores;

    [[nodiscard]] QString at(std::string_view name) const { return pathToQt(*m_scratch / name); }
    void move(std::string_view from, std::string_view to) const {
        std::filesystem::create_directories((*m_scratch / to).parent_path());
        std::filesystem::rename(*m_scratch / from, *m_scratch / to);
    }
    [[nodiscard]] std::vector<float> scores() const {
        const Snapshot& snapshot = *m_ui->document.snapshot();
        return numbersOf(*snapshot.executor->sibling(), *snapshot.find("scores[2]")->result);
    }
    [[nodiscard]] bool findAt(std::string_view name) {
        m_ui->answer(QMessageBox::Open);
        answerFileDialog(m_ui->window, at(name));
        return settle(m_ui->document);
    }
    void verifyAllIsWell() const {
        QCOMPARE(m_ui->question(), "");
        QCOMPARE(m_ui->document.correctionFaults(), "");
        QVERIFY(missingFiles(m_ui->document.recipe()).empty());
        QVERIFY(greatestDifference(scores(), m_scores) == 0);
    }

private slots:
    void init() {
        QVERIFY(m_ui.emplace().open(pathToQt(copyKeptProjects(m_scratch.emplace() / "lab"))));
        m_scores = scores();
    }
    void cleanup() { m_ui.reset(); }

    void everyFileMovesWithTheFolder() {
        trigger(m_ui->window, "save");
        move("lab", "archive/2024/läb");
        QVERIFY(m_ui->open(at("archive/2024/läb/everything.bandscope")));
        verifyAllIsWell();
        QVERIFY(!m_ui->document.isModified());
    }

    void findingTheCubeFindsWhatMovedWithIt() {
        move("lab/everything.bandscope", "alone.bandscope");
        move("lab/stripes.wdf", "lab/renamed.wdf");
        QVERIFY(m_ui->open(at("alone.bandscope")));
        QVERIFY2(m_ui->question().contains("Cube: stripes.wdf") && m_ui->question().contains("missing files: 5"),
                 qPrintable(m_ui->question()));
        QVERIFY(findAt("lab/renamed.wdf"));
        verifyAllIsWell();
        QVERIFY(m_ui->document.isModified());
        QCOMPARE(pathToQt(m_ui->document.projectFile()), at("alone.bandscope"));
    }

    void filesThatHaveGoneTheirOwnWaysAreAskedForInTurn() {
        const std::vector<std::pair<std::string, QString>> files{{"axis.txt", "Axis file"},
                                                                 {"scans/white.npy", "White scan"},
                                                                 {"library.csv", "Imported spectrum"},
                                                                 {"arrays.mat", "Layer \"truth\""}};
        for (const auto& [file, role] : files) {
            move("lab/" + file, "new " + file);
        }
        QVERIFY(m_ui->open(at("lab/everything.bandscope")));
        for (const auto& [file, role] : files) {
            QVERIFY2(m_ui->question().contains(role), qPrintable(m_ui->question()));
            QVERIFY(findAt("new " + file));
        }
        verifyAllIsWell();
    }

    void aProjectWithoutACubeAsksForOne() {
        QVERIFY(m_ui->open(m_ui->writeProject(R"({"name": "a", "type": "band", "position": 9})", "")));
        QVERIFY(m_ui->question().contains("names no cube"));
        QVERIFY(findAt("lab/stripes.wdf"));
        QCOMPARE(m_ui->layerNames(), QStringList{"a"});
    }

    static void aCorrectionThatFailsIsSwitchedOffExplainedAndMended_data() {
        QTest::addColumn<bool>("isMissing");
        QTest::newRow("missing") << true;
        QTest::newRow("damaged") << false;
    }
    void aCorrectionThatFailsIsSwitchedOffExplainedAndMended() {
        QFETCH(const bool, isMissing);
        move("lab/scans/white.npy", "lab/good.npy");
        if (!isMissing) {
            m_scratch->write("lab/scans/white.npy", "\x93NUMPY");
        }
        const QStringList layers = m_ui->layerNames();
        QVERIFY(m_ui->open(m_ui->cube) && m_ui->open(at("lab/everything.bandscope")));
        if (isMissing) {
            m_ui->answer(QMessageBox::Cancel);
        }
        QCOMPARE(m_ui->layerNames(), layers);
        QVERIFY(!m_ui->document.recipe().corrections.at(0).as<DarkAndWhite>()->enabled);
        QVERIFY2(m_ui->message().contains("\"Dark and white reference\" is switched off"), qPrintable(m_ui->message()));
        const auto& fault = childOf<Callout>(m_ui->window, "correction-faults");
        QVERIFY(fault.isVisible() && fault.text().contains("white.npy"));

        typeInto(childOf<QWidget>(m_ui->window, "corrections-page"), "white", "good.npy");
        QVERIFY(settle(m_ui->document) && fault.isVisible());
        m_ui->document.edit("Switch on", [](Recipe& recipe) { enabledFlagOf(recipe.corrections[0]) = true; });
        QVERIFY(settle(m_ui->document) && !fault.isVisible());
        verifyAllIsWell();
    }
};

BANDSCOPE_SUITE(FileFinderTest)

}  // namespace bandscope::test

#include "file_finder_test.moc"
