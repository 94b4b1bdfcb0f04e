#include <QFileInfo>
#include <QImage>
#include <QRect>

#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/workflows/job_files.h"
#include "tests/app/workflows/user.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

struct Plant {
    QRect place;
    double infrared = 0;  ///< Its reflectance there. In the red it is 0.04.
};

/// Counts of a camera whose offset and gain differ between columns and bands. `flicker` is added to odd lines and taken
/// from even ones.
EnviScene cameraScan(int lines, const std::function<double(int x, int y, double nm)>& reflectanceAt, int flicker = 0) {
    return {.extent = {.width = 20, .height = lines},
            .positions = evenPositions(400, 900, 10),
            .header = "wavelength units = nm",
            .ofCounts = true,
            .valueAt = [=](int x, int y, double nm) {
                const double gain = 100 * (x + (nm / 10));
                return 100 + x + (nm / 10) + (gain * reflectanceAt(x, y, nm)) + (y % 2 == 0 ? -flicker : flicker);
            }};
}

EnviScene scanOfPlants(const std::vector<Plant>& plants) {
    return cameraScan(14, [plants](int x, int y, double nm) {
        for (const Plant& plant : plants) {
            if (plant.place.contains(x, y)) {
                return nm > 700 ? plant.infrared : (nm >= 520 && nm <= 580 ? 0.12 : 0.04);
            }
        }
        return 0.2;
    });
}

}  // namespace

/// A push-broom camera: from raw counts to a row for each plant in a folder of scans.
class PlantsJobTest : public QObject {
    Q_OBJECT

private slots:
    static void fromRawCountsToARowForEachPlant() {
        User user;
        cameraScan(4, [](int, int, double) { return 0; }, 30).write(user.path("dark.hdr"));
        cameraScan(6, [](int, int, double) { return 1; }, 50).write(user.path("white.hdr"));
        scanOfPlants({{{2, 2, 5, 5}, 0.36}, {{11, 7, 6, 4}, 0.16}}).write(user.path("scan 1.hdr"));
        scanOfPlants({{{5, 3, 7, 6}, 0.12}}).write(user.path("scan 10.hdr"));
        scanOfPlants({}).write(user.path("scan 2.hdr"));
        writeFile(user.path("scan 2.img"), "cut short");

        user.openFile(user.path("scan 1.hdr"));
        user.menu("Tools > Corrections");
        user.addTo("corrections", "Dark and white reference");
        user.type("dark", "dark.hdr");
        user.type("white", "white.hdr");
        user.menu("Layer > Add layer > True colour");
        user.type("white", "0.2");
        const QImage colours{user.menuWithFile("Export > Map as PNG", "colours.png")};
        const QColor leaf = colours.pixelColor(4, 4);
        QVERIFY(leaf.green() > leaf.red() + 30 && leaf.green() > leaf.blue() + 30);
        QCOMPARE(colours.pixelColor(19, 0), QColor{Qt::white});

        user.makeFormula("NDVI", "(R800 - R670) / (R800 + R670)");
        user.makeMask("plants", "0.4");
        user.addTo("steps", "Erode");
        QCOMPARE(user.complaints, QStringList{});
        const QString outcome = user.runBatch("Values as NumPy", {"plants"});
        QVERIFY2(outcome.startsWith("2 of 3 cubes"), qPrintable(outcome));

        const CsvFile plants{user.path("results/plants objects.csv")};
        QCOMPARE(plants.texts("cube"),
                 (QStringList{user.path("scan 1.hdr"), user.path("scan 1.hdr"), user.path("scan 10.hdr")}));
        QCOMPARE(plants.texts("pixels"), (QStringList{"9", "8", "20"}));
        VERIFY_NEAR(plants.number("mean NDVI", 0), 0.8, 1e-5);
        VERIFY_NEAR(plants.number("mean NDVI", 1), 0.6, 1e-5);
        VERIFY_NEAR(plants.number("mean NDVI", 2), 0.5, 1e-5);
        QCOMPARE(CsvFile{user.path("results/summary.csv")}.texts("cube").count(user.path("scan 2.hdr")), 1);
        QVERIFY(QFileInfo::exists(user.path("results/scan 10/NDVI.npy")));
    }
};

BANDSCOPE_SUITE(PlantsJobTest)

}  // namespace bandscope::test

#include "plants_job_test.moc"
