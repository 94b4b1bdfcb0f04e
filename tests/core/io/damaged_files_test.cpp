#include <cmath>

#include "core/io/envi_map_info.h"
#include "core/io/open_cube.h"
#include "tests/support/array_files.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Those that are merely too large are in tests/peers/test_limits.py.
class DamagedFilesTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    std::shared_ptr<const CubeSource> open(const std::string& bytes) const {
        return openCube(m_scratch.write("damaged", bytes), {});
    }

private slots:
    void titlesBeyondTheColumnsNameNothing() {
        const auto cube = open(",,500,600,x,y\n0,0,1,2\n1,0,3,4\n0,1,5,6\n1,1,7,8\n");
        QCOMPARE(cube->storedSpectrum(1, 1), (std::vector<double>{7, 8}));
    }

    void positionsAmongTheBandsAreNotReadAsValues() {
        VERIFY_ERROR(std::ignore = open(",500,x,y,600\n0,1,0,0,2\n1,3,1,0,4\n"), "title of column 3");
    }

    void positionsThatHardlyDifferAreOnePlace() {
        VERIFY_ERROR(std::ignore = open("x,y,500,600\n0,0,1,2\n5e-324,0,3,4\n"), "regular grid");
    }

    void positionsInThreeDimensionsAreRefused() {
        const std::string file = matFile({matArray("a", {8, 5}), matArray("x", {2, 2, 2}), matArray("y", {2, 2, 2})});
        VERIFY_ERROR(std::ignore = open(file), "neither a list nor a table");
    }

    void charactersThatAreNoneAreReplaced() {
        const std::string unit = matMatrix(4, "unit", {1, 3}, matElement(9, packed<double>({NAN, -1, 1e18})));
        QCOMPARE(open(matFile({matArray("a", {2, 3, 5}), matArray("wavelength", {1, 5}), unit}))->info().bands.size(),
                 5U);
    }

    void aPlaceThatIsNotFiniteIsNone() {
        QVERIFY(!io::readEnviGround(io::EnviHeader{"map info = {UTM, 1, 1, 0, 0, 1, 1, rotation=inf}"}).georeference);
        const Ground odd{.georeference =
                             Georeference{.transform = {0, 1, 0, 0, 0, -1}, .coordinateSystem = "EPSG:1e99"}};
        QVERIFY(io::formatEnviGround(odd).starts_with("map info = {Projected"));
    }
};

BANDSCOPE_SUITE(DamagedFilesTest)

}  // namespace bandscope::test

#include "damaged_files_test.moc"
