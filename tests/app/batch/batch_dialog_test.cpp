#include <QDockWidget>
#include <QFileInfo>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableView>

#include "app/batch/batch_dialog.h"
#include "app/batch/cube_list.h"
#include "app/batch/summary.h"
#include "app/theme/callout.h"
#include "core/export/csv.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

const QString kPeakAndMask =
    "{\"name\": \"peak\", \"type\": \"metric\", \"measure\": \"height\", \"window\": [1100, 1300], \"baseline\": "
    "[1100, 1300]},"
    "{\"name\": \"high\", \"type\": \"mask\", \"source\": \"peak\", \"range\": [26.5, null]}";

/// Gives what the dialog says at the end.
QString runInto(BatchDialog& dialog, const QString& folder, bool stopsAtOnce) {
    childOf<QLineEdit>(dialog, "folder").setText(folder);
    QSignalSpy ended{&dialog, &BatchDialog::batchEnded};
    childOf<QPushButton>(dialog, "run").click();
    if (stopsAtOnce) {
        dialog.close();
    }
    return ended.wait(60000) ? childOf<Callout>(dialog).text() : "It does not end";
}

}  // namespace

/// What the jobs of tests/app/workflows do not reach.
class BatchDialogTest : public QObject {
    Q_OBJECT

private slots:
    static void rowsAreJoinedByTheirColumnsNames() {
        Table table{.columns = {{"a", std::vector{1.0}}, {"b", std::vector<std::string>{"x"}}}};
        appendRows(table, {.columns = {{"c", std::vector{5.0, 6.0}}, {"a", std::vector{2.0, 3.0}}}});
        QCOMPARE(QString::fromStdString(formatCsv(table)), "a,b,c\n1,x,nan\n2,,5\n3,,6\n");
    }

    static void closingStopsTheBatchAndItCanRunAgain() {
        WindowFixture ui;
        QVERIFY(ui.open(ui.writeProject(kPeakAndMask)));
        trigger(ui.window, "export-batch");
        auto& dialog = childOf<BatchDialog>(ui.window);
        std::vector<std::string> cubes;
        for (int cube = 1; cube < 200; ++cube) {
            cubes.push_back(writeRampCube(ui.folder, QString::number(cube)).toStdString());
        }
        childOf<CubeList>(dialog).add(cubes);
        QVERIFY(runInto(dialog, "out", true).contains(" of 200 cubes"));
        QVERIFY(dialog.isVisible());
        QVERIFY(!QFileInfo::exists(ui.folder.filePath("out/199")));
        QVERIFY(runInto(dialog, ui.cube + "/out", false).contains("cannot be made"));
    }

    static void anotherCubeTakesTheLayersAndIsUnsaved() {
        WindowFixture ui;
        QVERIFY(ui.open(ui.writeProject(kPeakAndMask)));
        const QString other = writeRampCube(ui.folder, "other");
        trigger(ui.window, "open-other-cube");
        answerFileDialog(ui.window, other);
        QVERIFY(settle(ui.document));
        QCOMPARE(ui.document.workFile(), other.toStdString());
        QCOMPARE(ui.layerNames(), (QStringList{"peak", "high"}));
        QVERIFY(ui.document.isModified());
    }

    static void summaryFollowsTheLayers() {
        WindowFixture ui;
        QVERIFY(ui.open(ui.writeProject(kPeakAndMask)));
        trigger(ui.window, "show-summary");
        QVERIFY(settle(ui.document));
        const QAbstractItemModel& rows = *childOf<QTableView>(childOf<QDockWidget>(ui.window, "summary")).model();
        QCOMPARE(rows.index(0, 3).data(), "18");   // The mean of the columns 0 to 36.
        QCOMPARE(rows.index(1, 1).data(), "210");  // Columns 27 to 36 of 21 rows.
        ui.document.setCurrentLayer("high");
        typeInto(ui.settings(), "range", "35.5");
        QVERIFY(settle(ui.document));
        QCOMPARE(rows.index(1, 1).data(), "21");
    }
};

BANDSCOPE_SUITE(BatchDialogTest)

}  // namespace bandscope::test

#include "batch_dialog_test.moc"
