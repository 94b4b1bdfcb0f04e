#include <algorithm>
#include <random>

#include "core/io/open_cube.h"
#include "core/io/spectra_file.h"
#include "core/io/stage_grid.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class TextMapTest : public QObject {
    Q_OBJECT

    using Values = std::vector<double>;

    Scratch m_scratch;

    std::shared_ptr<const CubeSource> open(const std::string& text) const {
        return openCube(m_scratch.write("map.txt", text), {});
    }
    std::vector<Spectrum> spectra(const std::string& text) const {
        return readSpectra(m_scratch.write("list.txt", text));
    }

private slots:
    /// Three pixels of a map of 2 x 2, with bands at 500.5 and 600.
    void everyLayoutGivesTheSameMap_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("blank titles") << "\t\t500.5\t600\n0\t0\t1.5\t2\n10\t0\t3\t4\n0\t10\t5\tNA\n";
        QTest::newRow("blanks") << "  500.5 600\n 0  0 1.5 2\n10  0 3 4\n 0 10 5 nan";
        QTest::newRow("named, y first")
            << "My map\n\n\"Y (um)\",\"X (um)\",500.5 nm,600 nm\r\n10,0,5,\r\n0,10,3,4\r\n0,0,1.5,2\r\n,,,\r\n";
        QTest::newRow("positions last") << ",500.5,600,map_x,map_y\n0,1.5,2,0,0\n1,3,4,10,0\n2,5,,0,10\n";
        QTest::newRow("decimal commas") << "x;y;500,5;600\r0;0;1,5;2\r10;0;3;4\r0;10;5;\rEnd of data\r";
        QTest::newRow("labels") << "name,x,y,500.5,600,note\na,0,0,1.5,2,\nb,\"1,000.0\",0,3,4,\nc,0,10,5,,odd\n";
        QTest::newRow("WITec")
            << "X-Axis\ta(0/0)\ta(1/0)\ta(0/1)\nnm\tcts\tcts\tcts\n500.5\t1.5\t3\t5\n600\t2\t4\tNaN\n";
        QTest::newRow("transposed") << "x,0,10,0\ny,0,0,10\n500.5,1.5,3,5\n600,2,4,\n";
        QTest::newRow("Renishaw")
            << "0\t0\t500.5\t1.5\n0\t0\t600\t2\n0\t10\t500.5\t3\n0\t10\t600\t4\n10\t0\t500.5\t5\n10\t0\t600\tNA\n";
        QTest::newRow("value first")
            << "counts,shift,x,y\n1.5,500.5,0,0\n2,600,0,0\n3,500.5,10,0\n4,600,10,0\n5,500.5,0,10\n";
        QTest::newRow("WiRE") << "#X\t\t#Y\t\t#Wave\t\t#Intensity\n0\t0\t500.5\t1.5\n10\t0\t500.5\t3\n0\t10\t500."
                                 "5\t5\n0\t0\t600\t2\n10\t0\t600\t4\n";
    }

    void everyLayoutGivesTheSameMap() {
        QFETCH(const QString, text);
        const auto cube = open(text.toStdString());
        QCOMPARE(cube->info().extent, (Extent{2, 2}));
        QCOMPARE(cube->info().bands[0].position, 500.5);
        QCOMPARE(cube->storedSpectrum(0, 0), (Values{1.5, 2}));
        QCOMPARE(cube->storedSpectrum(1, 0), (Values{3, 4}));
        QCOMPARE(cube->storedSpectrum(0, 1)[0], 5);
        QVERIFY(std::isnan(cube->storedSpectrum(0, 1)[1]) && std::isnan(cube->storedSpectrum(1, 1)[0]));
    }

    void jitteredPositionsGiveAFullMap() {
        std::mt19937 random{3};
        std::normal_distribution<double> noise{0, 0.2};
        std::string text = "X (µm),Y (µm),500,600\n";
        for (int i = 0; i < 25; ++i) {
            text += fmt::format("{},{},{},0\n", (i % 5 * 10) + noise(random),
                                (std::floor(i / 5.0) * 10) + noise(random), i);
        }
        const auto cube = open(text);
        QCOMPARE(cube->info().extent, (Extent{5, 5}));
        VERIFY_NEAR(cube->info().ground.pixelSize->xMetres, 10e-6, 0.1e-6);
        for (int i = 0; i < 25; ++i) {
            QCOMPARE(cube->storedSpectrum(i % 5, i / 5)[0], i);
        }
    }

    void anyShuffledGridWithGapsIsFound() {
        std::mt19937 random{5};
        for (int trial = 0; trial < 200; ++trial) {
            const Extent extent{static_cast<int>(3 + (random() % 40)), static_cast<int>(1 + (random() % 30))};
            std::uniform_real_distribution<double> noise{-0.02 * (trial % 6), 0.02 * (trial % 6)};
            std::vector<std::pair<int, Point>> pixels;
            for (int pixel = 0; pixel < extent.pixels(); ++pixel) {
                const auto [y, x] = std::div(pixel, extent.width);
                if (x == 0 || y == 0 || random() % 5 > 0) {
                    pixels.push_back({pixel, {((x + noise(random)) * 2.5) - 4000, ((y + noise(random)) * 3) + 77}});
                }
            }
            std::ranges::shuffle(pixels, random);
            std::vector<Point> positions(pixels.size());
            std::ranges::transform(pixels, positions.begin(), [](const auto& pixel) { return pixel.second; });
            const io::StageGrid grid = io::fitStageGrid(positions);
            QCOMPARE(grid.extent, extent);
            for (int i = 0; i < std::ssize(pixels); ++i) {
                QCOMPARE(grid.spectrumOfPixel[pixels[i].first], i);
            }
        }
    }

    void whatDoesNotFitIsNamed() {
        VERIFY_ERROR(open("x,y,500,600\r\n0,0,1,2\r\n\r\n1,0,3,oops\r\n2,0,5,6\r\n"),
                     "Line 4: \"oops\" is not a number");
        VERIFY_ERROR(open("x,y,500,600\n0,0,1,2\n1,0,3,4\n2,0,5"), "Line 4 has 3 values");
        VERIFY_ERROR(open("x;y;500;600\n0;0;1,5;2,5\n1;0;3,5;4,5\n2;0;1.234;6\n"), "\"1.234\" is not a number");
        VERIFY_ERROR(open("x,y,c. 400,500,600\n0,0,1,2,3\n1,0,3,4,5\n"), "column 3");
        VERIFY_ERROR(spectra("nm,a\nc. 400,1\n500,2\n600,3\n"), "begins with \"c. 400\"");
        VERIFY_ERROR(open("x,y,500,600\n0,0,1,2\n0,0,3,4\n"), "more than one spectrum at x = 0, y = 0");
        std::string scattered = "x,y,500,600\n";
        for (int i = 0; i < 40; ++i) {
            scattered += fmt::format("{},{},1,2\n", std::sin(i * 12.9), std::sin(i * i * 7.8));
        }
        VERIFY_ERROR(open(scattered), "regular grid");
        VERIFY_ERROR(open("400,1,2,3\n500,4,5,6\n600,7,8,9\n"),
                     "not a cube but a table without stage positions, with 3 spectra");
        VERIFY_ERROR(open("Dear reader,\nthis is a letter.\n"), "not a cube in any format");
    }

    void spectraComeNamedAndAscending() {
        const std::vector<Spectrum> two =
            spectra("Library\nWavenumber (cm-1);PE;\"a; b\"\n1200;0,5;1\n1100;0,25;-1,23e34\n");
        QCOMPARE(two.size(), 2U);
        QCOMPARE(two[1].name, "a; b");
        QCOMPARE(two[0].unit, Unit::Wavenumber);
        QCOMPARE(two[0].positions, (Values{1100, 1200}));
        QCOMPARE(two[0].values, (Values{0.25, 0.5}));
        QVERIFY(std::isnan(two[1].values[0]));
        const Spectrum bare = spectra("0.4 1\n0.5 2\n").at(0);
        QVERIFY(bare.name == "list" && bare.unit == Unit::Micrometre);
        const Spectrum axisLast = spectra("PE,Wavelength (nm)\n0.5,400\n0.7,500\n").at(0);
        QVERIFY(axisLast.name == "PE" && axisLast.positions == (Values{400, 500}));
        VERIFY_ERROR(spectra("400,1\ninf,2\n600,3\n"), "Row 2 of its numbers has the value 2, but no position");
        VERIFY_ERROR(spectra("1\n2\n3\n"), "not a cube or a spectrum");
    }
};

BANDSCOPE_SUITE(TextMapTest)

}  // namespace bandscope::test

#include "text_map_test.moc"
