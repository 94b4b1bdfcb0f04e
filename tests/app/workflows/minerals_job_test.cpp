#include <cmath>

#include "app/theme/plain_text.h"
#include "core/io/open_cube.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/workflows/job_files.h"
#include "tests/app/workflows/user.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

bool isBadInScene(double nm) {
    return (nm >= 1350 && nm <= 1450) || nm == 2250;
}

/// Reflectance times 10,000. Row 0 is in shadow, row 1 is green, and 3, 2 has no data. The rock's absorption is 0.02
/// deeper in each column; it lies at 2210 nm, and from row 6 on at 2340 nm.
double sceneCountAt(int x, int y, double nm) {
    if (x == 3 && y == 2) {
        return -9999;
    }
    if (isBadInScene(nm)) {
        return 1;
    }
    if (y < 2) {
        return y == 0 ? 200 : (nm < 700 ? 400 : 4000);
    }
    return 5000 * (1 - (0.02 * (x + 1) * triangleAt(nm, y < 6 ? 2210 : 2340, 25)));
}

EnviScene mineralScene() {
    const std::vector<double> positions = evenPositions(400, 2500, 5);
    QStringList good;
    std::ranges::transform(positions, std::back_inserter(good), [](double nm) { return isBadInScene(nm) ? "0" : "1"; });
    return {.extent = {.width = 12, .height = 10},
            .positions = positions,
            .header =
                "wavelength units = nm\nreflectance scale factor = 10000\ndata ignore value = -9999\n"
                "map info = {UTM, 1, 1, 480000, 4160000, 30, 30, 11, North, WGS-84}\nbbl = {" +
                good.join(", ") + "}",
            .ofCounts = true,
            .valueAt = sceneCountAt};
}

}  // namespace

/// Band depths in a reflectance scene, as maps for a GIS.
class MineralsJobTest : public QObject {
    Q_OBJECT

private slots:
    static void fromScaledCountsToGeoreferencedDepths() {
        User user;
        mineralScene().write(user.path("scene.hdr"));
        writeFile(user.path("kaolinite.csv"), "wavelength (um),reflectance\n2.1,0.6\n2.16,0.55\n2.21,0.4\n2.3,0.6\n");
        user.openFile(user.path("scene.hdr"));
        user.makeFormula("bare", "R1600 > 0.1 and (R800 - R670) / (R800 + R670) < 0.3");
        user.makeMask("rock", "1");
        QCOMPARE(user.objectCount(), "1 object, 79.2 % of the image");  // 8 rows of 12, less one pixel.
        user.menu("Layer > Confine the others to this mask");

        user.makeMetric("depth", 2165, 2290, "Mean");
        user.typeEnds("window", "2205", "2215");
        user.type("baseline", "2165, 2290");
        user.type("radius", "2");
        user.choose("correction", "Divide");
        const QString depths = user.menuWithFile("Export > Values of the layer", "depth.tif");
        VERIFY_NEAR(valueIn(depths, 9, 3), 0.2 * (0.8 + 1 + 0.8) / 3, 1e-5);
        VERIFY_NEAR(valueIn(depths, 9, 8), 0, 1e-5);
        QVERIFY(std::isnan(valueIn(depths, 9, 0)) && std::isnan(valueIn(depths, 9, 1)) &&
                std::isnan(valueIn(depths, 3, 2)));
        const Georeference place = openCube(pathFromQt(depths), {})->info().ground.georeference.value();
        QCOMPARE(place.transform, (std::array<double, 6>{480000, 30, 0, 4160000, 0, -30}));
        QVERIFY2(place.coordinateSystem.find("32611") != std::string::npos, place.coordinateSystem.c_str());

        user.makeMetric("deepest", 2100, 2400, "Position");
        user.choose("baseline", "Convex hull");
        user.choose("correction", "Divide");
        const QString positions = user.menuWithFile("Export > Values of the layer", "deepest.tif");
        VERIFY_NEAR(valueIn(positions, 9, 3), 2210, 1e-2);
        VERIFY_NEAR(valueIn(positions, 9, 8), 2340, 1e-2);

        user.drawRegion("Rectangle", {4, 3}, {7, 5});
        user.menuWithFile("File > Import spectra", "kaolinite.csv");
        const CsvFile spectra{user.menuWithFile("Export > Spectrum as CSV", "spectra.csv")};
        VERIFY_NEAR(spectra.numberAt("Region", "2210"), 0.5 * (1 - 0.12), 1e-6);
        QVERIFY(std::isnan(spectra.numberAt("Region", "1400")));
        VERIFY_NEAR(spectra.number("kaolinite", 2), 0.4, 1e-9);
        QCOMPARE(user.legendOf("spectrum").filter("kaolinite"), QStringList{"kaolinite"});
        QCOMPARE(user.complaints, QStringList{});
    }
};

BANDSCOPE_SUITE(MineralsJobTest)

}  // namespace bandscope::test

#include "minerals_job_test.moc"
