#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// A cube of 10 x 7 whose values are 100 y + x + 1000 band, thinned to the columns 2, 6, 9 and the rows 2, 6.
class ThinnedPreviewTest : public QObject {
    Q_OBJECT

    static constexpr int kStep = 4;

    static std::unique_ptr<Engine> previewOf(std::string_view layers, bool wholeSpectra = false) {
        CubeInfo info = infoOf({10, 7}, bandNumbers(3), SampleType::UInt16);
        info.storesWholeSpectra = wholeSpectra;
        const auto valueAt = [](int x, int y, int band) { return (100 * y) + x + (1000 * band); };
        auto engine = std::make_unique<Engine>(executorOfRow(), computedCube(info, valueAt), Residency::Lazy);
        engine->setRecipe(recipeOf(layers));
        engine->cube().store().setPreview(true);
        return engine;
    }

    static std::vector<float> thinnedMapOf(std::string_view layers, bool wholeSpectra = false) {
        const auto whole = previewOf(layers, wholeSpectra);
        Engine coarse{*whole, kStep};
        return coarse.executor().download(coarse.map("m").values);
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    static void init() { std::ignore = executorOfRow(); }

    static void itTakesTheMiddleOfEachSquare() {
        QCOMPARE(thinnedMapOf(R"({"name": "m", "type": "band", "position": 1})"),
                 (std::vector<float>{1202, 1206, 1209, 1602, 1606, 1609}));
    }

    static void wholeSpectraComeFromTheSampledRows() {
        // Four rows are sampled: 1, 3, 5 and 6.
        QCOMPARE(thinnedMapOf(R"({"name": "m", "type": "band", "position": 1})", true),
                 (std::vector<float>{1302, 1306, 1309, 1602, 1606, 1609}));
    }

    static void placesStayWhereTheyAre() {
        QCOMPARE(thinnedMapOf(R"({"name": "m", "type": "formula", "formula": "column() + row() * 10"})"),
                 (std::vector<float>{0, 4, 8, 40, 44, 48}));
        QCOMPARE(thinnedMapOf(R"({"name": "r", "type": "region", "points": [[4, 0], [8, 4]]},
                                 {"name": "m", "type": "formula", "formula": "r"})"),
                 (std::vector<float>{0, 1, 0, 0, 0, 0}));
        const std::vector<float> angles = thinnedMapOf(R"({"name": "m", "type": "similarity", "pixels": [[5, 5]]})");
        VERIFY_NEAR(angles.at(4), 0, 1e-6);
        QCOMPARE_GT(angles.at(0), 0.1F);
    }

    static void stepsThatCountPixelsAreLeftOut() {
        QCOMPARE(thinnedMapOf(R"({"name": "b", "type": "band", "position": 0},
                                 {"name": "k", "type": "mask", "source": "b", "range": [207, null],
                                  "steps": [{"op": "erode"}, {"op": "not"}]},
                                 {"name": "m", "type": "formula", "formula": "k"})"),
                 (std::vector<float>{1, 1, 0, 0, 0, 0}));
    }
};

BANDSCOPE_SUITE(ThinnedPreviewTest)

}  // namespace bandscope::test

#include "thinned_preview_test.moc"
