#include <QDockWidget>
#include <QLineEdit>
#include <QRect>
#include <QTableView>
#include <cmath>

#include "app/plot/plot_view.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/workflows/job_files.h"
#include "tests/app/workflows/user.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

/// The height of the C-H peak. Inside a ring lie a flake of 6 x 4 with a hole, a faint grain, a speck, and a fibre of
/// 15 with a gap.
double plasticAt(int x, int y) {
    const bool ring = std::hypot(x - 19.5, y - 19.5) > 18;
    const bool flake = QRect{12, 12, 6, 4}.contains(x, y) && (x != 14 || y != 13);
    const bool fibre = QRect{12, 25, 15, 1}.contains(x, y) && x != 19;
    if (ring || flake || fibre || (x == 29 && y == 15)) {
        return 1;
    }
    return QRect{22, 12, 3, 3}.contains(x, y) ? 0.4 : 0;
}

}  // namespace

/// Microplastics on a filter: count, measure and identify what lies inside the support ring.
class ParticlesJobTest : public QObject {
    Q_OBJECT

private slots:
    static void fromAFilterToATableOfParticles() {
        User user;
        EnviScene{.extent = {.width = 40, .height = 40},
                  .positions = evenPositions(2700, 3100, 10),
                  .header = "wavelength units = cm-1",
                  .valueAt = [](int x, int y, double at) { return 0.1 + (plasticAt(x, y) * triangleAt(at, 2880, 60)); }}
            .write(user.path("filter.hdr"));
        writeFile(user.path("polyethylene.csv"),
                  "wavenumber (cm-1),absorbance\n2700,0\n2820,0\n2880,0.9\n2940,0\n3100,0\n");
        user.openFile(user.path("filter.hdr"));
        user.showTab("Cube");
        auto& pixelWidth = childOf<QLineEdit>(user.window, "pixel-width");
        QTest::keyClicks(&pixelWidth, "10\r");

        user.drawRegion("Ellipse", {4, 4}, {36, 36});
        user.menu("Layer > Confine the others to this mask");
        user.makeMetric("CH", 2780, 2980, "Area");  // 60 times the height.
        user.makeMask("particles", "10");
        QVERIFY(user.objectCount().startsWith("5 objects"));
        user.addTo("steps", "Close");
        user.addTo("steps", "Fill holes");
        user.addTo("steps", "Drop objects by size");
        user.type("keep", "4");
        QVERIFY(user.objectCount().startsWith("3 objects"));

        PlotView& histogram = user.plot("histogram");
        const QPoint aboveTheGrain = pixelOn(histogram, 40);
        QTest::mousePress(&histogram, Qt::LeftButton, {}, pixelOn(histogram, 10));
        moveHeld(histogram, aboveTheGrain);
        QVERIFY(user.objectCount().startsWith("2 objects"));
        QTest::mouseRelease(&histogram, Qt::LeftButton, {}, aboveTheGrain);

        user.menuWithFile("File > Import spectra", "polyethylene.csv");
        user.menu("Tools > List the objects");
        auto& table = childOf<QTableView>(childOf<QDockWidget>(user.window, "objects"));
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(0, 0)).center());
        user.wait();
        QCOMPARE(user.legendOf("spectrum").filter("Object 1").size(), 1);
        QTest::keyClick(&table, Qt::Key_Down);
        user.wait();
        QCOMPARE(user.legendOf("spectrum").filter("polyethylene").size(), 1);
        const CsvFile spectra{user.menuWithFile("Export > Spectrum as CSV", "spectra.csv")};
        VERIFY_NEAR(spectra.numberAt("particles", "2880"), 0.1 + (37.0 / 39), 1e-6);
        VERIFY_NEAR(std::ranges::max(spectra.texts("Object 2"), {},
                                     [](const QString& cell) { return cell == "nan" ? 0 : cell.toDouble(); })
                        .toDouble(),
                    0.1 + (14.0 / 15), 1e-6);

        const CsvFile objects{user.menuWithFile("Export > Objects as CSV", "objects.csv")};
        QCOMPARE(objects.texts("pixels"), (QStringList{"24", "15"}));
        VERIFY_NEAR(objects.number("area (µm²)", 0), 2400, 1e-3);
        VERIFY_NEAR(objects.number("longest (µm)", 0), std::hypot(60, 40), 1e-3);
        VERIFY_NEAR(objects.number("shortest (µm)", 0), 40, 1e-3);
        VERIFY_NEAR(objects.number("shortest (µm)", 1), 10, 1e-3);
        VERIFY_NEAR(objects.number("skeleton (µm)", 1), 140, 1e-3);
        VERIFY_NEAR(objects.number("mean CH", 0), 60.0 * 23 / 24, 1e-3);
        QCOMPARE(user.complaints, QStringList{});
    }
};

BANDSCOPE_SUITE(ParticlesJobTest)

}  // namespace bandscope::test

#include "particles_job_test.moc"
