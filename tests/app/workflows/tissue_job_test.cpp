#include <QImage>
#include <cmath>

#include "app/plot/plot_view.h"
#include "tests/app/support/driving.h"
#include "tests/app/workflows/job_files.h"
#include "tests/app/workflows/user.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

/// Transmittance. Tissue covers columns 3 to 20 of rows 3 to 12, with a hole at 8, 7 and a speck at 22, 1. From column
/// 12 on it is a tumour, whose phosphate is 0.5 of amide I and whose amide I lies at 1660.
EnviScene tissueSection(double healthyPhosphate) {
    return {
        .extent = {.width = 24, .height = 16},
        .positions = evenPositions(2450, 1000, -5),
        .header = "wavelength units = cm-1",
        .valueAt = [healthyPhosphate](int x, int y, double at) {
            const bool tissue = (x >= 3 && x <= 20 && y >= 3 && y <= 12 && (x != 8 || y != 7)) || (x == 22 && y == 1);
            const bool tumour = x >= 12;
            const double peaks = triangleAt(at, tumour ? 1660 : 1650, 30) +
                                 ((tumour ? 0.5 : healthyPhosphate) * triangleAt(at, 1240, 20)) +
                                 ((tumour ? 0.1 : 0.4) * triangleAt(at, 1030, 20)) + (0.05 * triangleAt(at, 1740, 20));
            const double absorbance = 0.1 + (0.01 * y) + (tissue ? 0.8 * peaks : 0) + triangleAt(at, 2350, 40);
            return std::pow(10, -absorbance);
        }};
}

void drawRoundCluster(PlotView& scatter, QPointF cluster) {
    const QPoint centre = scatter.frame().pixelOf(cluster).toPoint();
    QTest::mousePress(&scatter, Qt::LeftButton, {}, centre + QPoint{-15, -15});
    for (const QPoint corner : {QPoint{15, -15}, {15, 15}, {-15, 15}}) {
        moveHeld(scatter, centre + corner);
    }
    QTest::mouseRelease(&scatter, Qt::LeftButton, {}, centre + QPoint{-15, 15});
}

}  // namespace

/// FTIR tissue: ratios within a mask, a cluster and its spectra, and the same recipe on other sections.
class TissueJobTest : public QObject {
    Q_OBJECT

private slots:
    static void fromTransmittanceToManySections() {
        User user;
        tissueSection(0.2).write(user.path("section 1.hdr"));
        tissueSection(0.35).write(user.path("section 2.hdr"));
        user.openFile(user.path("section 1.hdr"));
        user.menu("Tools > Corrections");
        user.addTo("corrections", "To absorbance");
        user.showTab("Cube");
        user.type("bad-bands", "2300 to 2400");

        user.makeMetric("amide", 1600, 1700, "Height");
        user.type("baseline", "1140, 1185, 1300, 1480, 1780");
        childOf<QAbstractButton>(user.settings(), "link").click();
        user.makeMask("tissue", "0.3");
        QVERIFY(user.objectCount().startsWith("2 objects"));
        for (const char* step : {"Open", "Fill holes", "Erode"}) {
            user.addTo("steps", step);
        }
        QCOMPARE(user.objectCount(), "1 object, 33.3 % of the image");  // 16 x 8 of 24 x 16.
        user.menu("Layer > Confine the others to this mask");

        user.makeMetric("centroid", 1600, 1700, "Centroid");
        user.choose("baseline", "Baseline");
        for (const auto& [name, peak] : {std::pair{"ester", 1740}, {"glycogen", 1030}, {"phosphate", 1240}}) {
            user.makeMetric(name, peak - 20, peak + 20, "Height");
            user.choose("baseline", "Baseline");
            user.choose("reference", "amide");
        }
        user.choose("colour-map", "Grey");
        QCOMPARE(user.legendOf("histogram").at(0), "127 pixels");  // The hole has no amide to divide by.

        chooseIn(user.window, "scatter-x", "phosphate");
        chooseIn(user.window, "scatter-y", "glycogen");
        user.menu("View > Scatter > Draw with a lasso");
        drawRoundCluster(user.plot("scatter"), {0.5, 0.1});
        QCOMPARE(user.objectCount(), "1 object, 50 % of tissue");

        const CsvFile means{user.menuWithFile("Export > Spectrum as CSV", "means.csv")};
        VERIFY_NEAR(means.numberAt("Gate", "1240"), 0.175 + 0.4, 1e-5);  // Rows 4 to 11 lie 0.175 high.
        QVERIFY(std::isnan(means.numberAt("Gate", "2350")));
        user.menu("View > Spectrum > Second derivative");
        const CsvFile derivatives{user.menuWithFile("Export > Spectrum as CSV", "derivatives.csv")};
        // The weights are (28, 7, -8, -17, -20, ...) / 462, and amide I falls by 0.8 / 6 in each step of 5 cm⁻¹.
        VERIFY_NEAR(derivatives.numberAt("Gate", "1660"), -0.8 / 6 * 200 / 462 / 25, 1e-6);

        QVERIFY(user.runBatch("Pictures as PNG").startsWith("2 of 2 cubes"));
        const QImage first{user.path("results/section 1/phosphate.png")};
        const QImage second{user.path("results/section 2/phosphate.png")};
        QCOMPARE(first.pixelColor(5, 5), QColor{Qt::black});
        QCOMPARE(first.pixelColor(15, 5), QColor{Qt::white});
        QCOMPARE(first.pixelColor(3, 5).alpha(), 0);
        VERIFY_NEAR(second.pixelColor(5, 5).red(), 127.5, 1);  // Half-way between the first section's limits.

        QVERIFY(user.runBatch("Values as ENVI").startsWith("2 of 2 cubes"));
        VERIFY_NEAR(valueIn(user.path("results/section 2/phosphate.hdr"), 5, 5), 0.35, 1e-5);
        VERIFY_NEAR(valueIn(user.path("results/section 2/glycogen.hdr"), 5, 5), 0.4, 1e-5);
        VERIFY_NEAR(valueIn(user.path("results/section 2/ester.hdr"), 15, 5), 0.05, 1e-5);
        VERIFY_NEAR(valueIn(user.path("results/section 2/centroid.hdr"), 15, 5), 1660, 1e-2);
        QCOMPARE(user.complaints, QStringList{});
    }
};

BANDSCOPE_SUITE(TissueJobTest)

}  // namespace bandscope::test

#include "tissue_job_test.moc"
