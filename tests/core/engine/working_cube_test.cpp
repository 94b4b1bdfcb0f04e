#include <atomic>
#include <cmath>

#include "core/correction/absorbance.h"
#include "core/correction/normalisation.h"
#include "core/metric/metric.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Corrected cubes in the window.
class WorkingCubeTest : public QObject {
    Q_OBJECT

    static constexpr int kBands = 400;

    std::atomic<std::int64_t> m_valuesRead = 0;
    Extent m_extent;

    [[nodiscard]] std::unique_ptr<Engine> engineOn(Extent extent, std::size_t budget) {
        CubeInfo info = infoOf(extent, bandNumbers(kBands));
        info.storesWholeSpectra = false;
        m_extent = extent;
        m_valuesRead = 0;
        const auto valueAt = [this](int x, int y, int band) {
            m_valuesRead += x == 0 ? m_extent.width : 0;
            return 1 + (((x + (3 * y)) * band) % 97);
        };
        return std::make_unique<Engine>(executorOfRow(budget), computedCube(info, valueAt), Residency::Lazy);
    }

    /// Since it was last asked.
    double planesRead() {
        return static_cast<double>(m_valuesRead.exchange(0)) / static_cast<double>(m_extent.pixels());
    }

    static std::vector<float> bandOf(Engine& engine, const Correction& correction, double band) {
        engine.setRecipe({.corrections = {correction}, .layers = {{"m", Metric{.window = {band, band}}}}});
        return engine.executor().download(engine.map("m").values);
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    static void init() { std::ignore = executorOfRow(); }

    void wholeSpectraThatDoNotFitAreCorrectedOnce() {
        const auto resident = engineOn({67, 33}, 100000000);
        std::ignore = bandOf(*resident, Normalisation{}, 0);
        const auto spilled = engineOn({67, 33}, 1200000);
        for (int band = 0; band < kBands; band += 3) {
            QCOMPARE(bandOf(*spilled, Normalisation{}, band), bandOf(*resident, Normalisation{}, band));
        }
        QCOMPARE(planesRead(), double{kBands});
    }

    void aCorrectionOfEachBandAloneReadsOnlyThatBand() {
        const auto engine = engineOn({67, 33}, 1200000);
        VERIFY_NEAR(bandOf(*engine, Absorbance{}, 9)[1], -1, 1e-6);
        QCOMPARE(planesRead(), 1.0);
    }

    void anEditedReferenceDoesNotMeasureAgain() {
        const auto engine = engineOn({67, 33}, 1200000);
        const auto ratioOver = [&](double band, double last) {
            engine->setRecipe(
                {.layers = {
                     {"r", Metric{.window = {band, band}}},
                     {"m", Metric{.measure = Measure::Height, .window = {0, last}, .reference = "r", .epsilon = 0}}}});
            return engine->executor().download(engine->map("m").values)[1];
        };
        // The second pixel's spectrum is 1 + band % 97.
        QCOMPARE(ratioOver(1, 399), 97.0F / 2);
        QCOMPARE(ratioOver(3, 399), 97.0F / 4);
        planesRead();
        QCOMPARE(ratioOver(7, 399), 97.0F / 8);
        QCOMPARE_LE(planesRead(), 1.0);
        QCOMPARE(ratioOver(7, 15), 2.0F);
    }

    void theFirstPictureDoesNotWaitForTheWholeCube() {
        const auto engine = engineOn({420, 420}, 30000000);
        std::ignore = bandOf(*engine, Normalisation{}, 9);
        QVERIFY(engine->isPreview());
        QVERIFY(planesRead() < kBands / 20.0);
        while (engine->isPreview()) {
            QVERIFY(engine->prepareAhead());
        }
        planesRead();
        // The spectrum of the first pixel is all ones, and that of the 98th too.
        const std::vector<float> far = bandOf(*engine, Normalisation{}, 390);
        VERIFY_NEAR(far[97], 1 / std::sqrt(kBands), 1e-6);
        VERIFY_NEAR(far[std::size_t{97} * 420], 1 / std::sqrt(kBands), 1e-6);
        QCOMPARE(planesRead(), 0.0);
    }
};

BANDSCOPE_SUITE(WorkingCubeTest)

}  // namespace bandscope::test

#include "working_cube_test.moc"
