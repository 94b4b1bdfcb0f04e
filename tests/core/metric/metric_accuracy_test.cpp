#include <random>

#include "core/metric/running_sums.h"
#include "tests/core/metric/plain_metric.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Whole maps against the definition in double precision, with and without running sums.
class MetricAccuracyTest : public QObject {
    Q_OBJECT

    static constexpr Extent kExtent{.width = 67, .height = 33};
    static constexpr int kBands = 150;

    struct Specimen {
        CubeInfo info;
        ValueAt stored;
    };

    std::shared_ptr<Executor> m_executor;

    static std::vector<double> positions() {
        std::vector<double> x = bandNumbers(kBands);
        std::ranges::transform(x, x.begin(), [](double band) { return 1000 + (2 * band) + (0.004 * band * band); });
        return x;
    }

    /// One peak near band 70, with a little noise.
    static double peakAt(int x, int y, int band) {
        static const std::vector<double> table = [] {
            std::vector<double> values;
            for (int pixel = 0; pixel < kExtent.pixels(); ++pixel) {
                for (int at = 0; at < kBands; ++at) {
                    const double distance = (at - 66 - (8 * noiseAt(pixel, 1, 0))) / 9;
                    values.push_back(((0.5 + noiseAt(pixel, 2, 0)) * std::exp(-distance * distance)) +
                                     (0.002 * noiseAt(pixel, 3, at)));
                }
            }
            return values;
        }();
        return table[(((y * kExtent.width) + x) * kBands) + band];
    }

    static Specimen floats(const ValueAt& valueAt) {
        return {infoOf(kExtent, positions()),
                [=](int x, int y, int band) { return static_cast<float>(valueAt(x, y, band)); }};
    }

    static Metric between(int first, int last, Metric metric, const std::vector<int>& points = {}) {
        const std::vector<double> x = positions();
        metric.window = {x[first], x[last]};
        std::ranges::transform(points, std::back_inserter(metric.baseline), [&](int band) { return x[band]; });
        return metric;
    }

    [[nodiscard]] std::unique_ptr<Engine> engineOn(const Specimen& cube, Residency residency = Residency::Load) const {
        auto engine = std::make_unique<Engine>(m_executor, computedCube(cube.info, cube.stored), residency);
        engine->setRecipe({});
        return engine;
    }

    static void buildAllSums(Engine& engine) {
        for (const Weighting weighting : {Weighting::Trapezoid, Weighting::Position}) {
            std::ignore = engine.runningSums().cover(std::array{weighting}, {.end = kBands});
        }
        while (engine.prepareAhead()) {
        }
    }

    static std::vector<float> mapFrom(Engine& engine, const Metric& metric) {
        engine.setRecipe({});
        engine.setRecipe({.layers = {{"m", metric}}});
        return engine.executor().download(engine.map("m").values);
    }

    /// On every 37th pixel and the last, which between them fall in whole runs and in the remainder.
    static void verifyMap(Engine& engine, const Specimen& cube, const Metric& metric) {
        const std::vector<float> map = mapFrom(engine, metric);
        const std::vector<double> axis = positions();
        std::vector<float> actual;
        std::vector<float> expected;
        double largest = 0;
        for (auto pixel = static_cast<int>(kExtent.pixels()) - 1; pixel >= 0; pixel -= 37) {
            std::vector<double> spectrum;
            for (int band = 0; band < kBands; ++band) {
                const double stored = cube.stored(pixel % kExtent.width, pixel / kExtent.width, band);
                const bool defined = std::isfinite(stored) && stored != cube.info.noData;
                spectrum.push_back(defined ? stored * cube.info.bands[band].gain : NAN);
            }
            actual.push_back(map[pixel]);
            expected.push_back(static_cast<float>(plainMetric(metric, axis, spectrum)));
            largest = std::fmax(largest, std::abs(expected.back()));
        }
        VERIFY_NEAR(greatestDifference(actual, expected), 0, isAmount(metric.measure) ? 1e-5 * largest : 0.02);
    }

    void verifyLinearMeasures(const Specimen& cube, int first, int last, const std::vector<int>& points) const {
        const auto engine = engineOn(cube);
        for (const bool withSums : {false, true}) {
            if (withSums) {
                buildAllSums(*engine);
            }
            for (const Measure measure : {Measure::Mean, Measure::Area, Measure::Centroid}) {
                verifyMap(*engine, cube, between(first, last, {.measure = measure}, points));
            }
        }
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void randomMetricsMatchTheDefinition() {
        const Specimen cube = floats([](int x, int y, int band) {
            return noiseAt(x, y, band, 1) < 0.002 ? NAN : 1 + (0.001 * band) + peakAt(x, y, band);
        });
        const auto engine = engineOn(cube);
        buildAllSums(*engine);
        std::mt19937 random{7};
        const auto pick = [&](int least, int most) { return least + static_cast<int>(random() % (most - least + 1)); };
        for (int trial = 0; trial < 48 && !QTest::currentTestFailed(); ++trial) {
            std::vector<int> points(pick(0, 4));
            std::ranges::generate(points, [&] { return pick(0, 1) == 0 ? pick(0, 45) : pick(95, kBands - 1); });
            const Metric metric{.measure = static_cast<Measure>(trial % 6),
                                .radius = pick(0, 1) * pick(1, 3),
                                .correction = !points.empty() && trial % 6 < 2 && pick(0, 2) == 0
                                                  ? BaselineUse::Divide
                                                  : BaselineUse::Subtract};
            verifyMap(*engine, cube, between(pick(0, 55), pick(85, kBands - 1), metric, points));
        }
    }

    void hullsMatchTheDefinition() {
        for (const BaselineUse use : {BaselineUse::Subtract, BaselineUse::Divide}) {
            const Specimen cube = floats([use](int x, int y, int band) {
                const double bend = (band - 50.0) * (band - 80.0) * 2e-5;
                const double wanted = x == 29 && band == 60 ? NAN : bend + peakAt(x, y, band);
                return use == BaselineUse::Divide ? 3 - wanted : 3 + wanted;
            });
            const auto engine = engineOn(cube);
            for (int measure = 0; measure < 6; ++measure) {
                verifyMap(
                    *engine, cube,
                    between(48, 92,
                            {.measure = static_cast<Measure>(measure), .baselineName = "hull", .correction = use}));
            }
        }
    }

    void weakPeakSurvivesALargeOffset() {
        const auto counts = [](int x, int y, int band) { return std::round(60'000 + (12 * peakAt(x, y, band))); };
        Specimen cube{infoOf(kExtent, positions(), SampleType::UInt16), counts};
        verifyLinearMeasures(cube, 21, 130, {18, 141});
        for (BandInfo& band : cube.info.bands) {
            band.gain = 1e-4;
        }
        verifyLinearMeasures(cube, 21, 130, {18, 141});
        verifyLinearMeasures(floats([](int x, int y, int band) { return 60'000 + peakAt(x, y, band); }), 29, 115,
                             {29, 115});
    }

    void everyStoredTypeKeepsItsNoData() {
        for (const SampleType type : {SampleType::UInt8, SampleType::Int16, SampleType::UInt16}) {
            Specimen cube{infoOf(kExtent, positions(), type), [](int x, int y, int band) {
                              return noiseAt(x, y, band, 2) < 0.003 ? 255 : std::round(20 + (100 * peakAt(x, y, band)));
                          }};
            cube.info.noData = 255;
            verifyLinearMeasures(cube, 9, 140, {9, 140});
        }
    }

    void whatLiesOutsideTheWindowChangesNothing() {
        // Bands 28 and 115 lie between the window and its checkpoints.
        for (const double junk : std::initializer_list<double>{NAN, INFINITY, 1e30, -1e9, 3e6}) {
            for (const int junkBand : {3, 28, 115}) {
                const auto valueAt = [=](int x, int y, int band) {
                    return band == junkBand && (x % 2 == 0 || std::isnan(junk)) ? junk : 1 + peakAt(x, y, band);
                };
                verifyLinearMeasures(floats(valueAt), 29, 114, {29, 114});
            }
        }
    }

    void aFillValueInsideTheWindowCounts() {
        const Specimen cube =
            floats([](int x, int y, int band) { return band == 70 && x % 2 == 0 ? 1e30 : peakAt(x, y, band); });
        verifyLinearMeasures(cube, 27, 116, {});
    }

    void sumsServeWideWindowsBesideAnUndefinedBand() {
        const Specimen cube = floats([](int x, int y, int band) { return band == 27 ? NAN : peakAt(x, y, band); });
        const auto engine = engineOn(cube);
        const std::array unit{Weighting::Unit};
        QVERIFY(!engine->runningSums().cover(unit, {.first = 28, .end = 117}));
        buildAllSums(*engine);
        QCOMPARE(engine->runningSums().cover(unit, {.first = 28, .end = 117})->bands, (IndexRange{27, 117}));
        QVERIFY(!engine->runningSums().cover(unit, {.first = 28, .end = 33}));
        verifyMap(*engine, cube, between(28, 116, {}));
    }

    void sumsTakeHalfOfACubeWithGapsInEveryBand() {
        // Every plane is a power of two in size, so that the pool rounds nothing up.
        constexpr Extent kSquare{64, 64};
        constexpr std::size_t kCubeBytes = kSquare.pixels() * kBands * sizeof(float);
        const auto gappy = [](int x, int y, int band) { return x + y == band % 64 ? NAN : 1.0; };
        Engine engine{m_executor, computedCube(infoOf(kSquare, positions()), gappy), Residency::Load};
        engine.setRecipe({});
        const std::size_t before = m_executor->memory().usedBytes();
        while (engine.prepareAhead()) {
        }
        const std::size_t sums = m_executor->memory().usedBytes() - before;
        QVERIFY(sums > kCubeBytes * 9 / 20);
        QVERIFY(sums <= kCubeBytes / 2);
    }

    void repeatedWideWindowsBuildSumsByThemselves() {
        const auto engine = engineOn(floats(peakAt));
        for (int first = 20; first < 26; ++first) {
            std::ignore = mapFrom(*engine, between(first, 120, {}));
        }
        QVERIFY(engine->runningSums().cover(std::array{Weighting::Unit}, {.first = 30, .end = 110}));
    }

    void aCubeOfManyBudgetsGivesTheSameMaps() {
        const Specimen cube = floats([](int x, int y, int band) { return x == 5 ? NAN : 2 + peakAt(x, y, band); });
        for (const Residency residency : {Residency::Stream, Residency::Lazy}) {
            m_executor = executorOfRow(600'000);
            const auto engine = engineOn(cube, residency);
            for (int move = 0; move < 18; ++move) {
                const int first = 20 + (move * 7 % 31);
                verifyMap(*engine, cube,
                          between(first, 130 - move, {.measure = static_cast<Measure>(move % 6)}, {first, 135}));
            }
            QVERIFY(!engine->cube().store().isLoaded());
        }
    }

    void lawsOfBaselineScaleAndOrderHold() {
        for (int measure = 0; measure < 6; ++measure) {
            const Metric metric = between(40, 100, {.measure = static_cast<Measure>(measure)}, {30, 110});
            const std::vector<float> plain = mapFrom(*engineOn(floats(peakAt)), metric);
            const std::vector<double> axis = positions();

            const auto sloped = [&](int x, int y, int band) { return peakAt(x, y, band) + 3 - (0.002 * axis[band]); };
            VERIFY_NEAR(greatestDifference(mapFrom(*engineOn(floats(sloped)), metric), plain), 0, 2e-3);

            std::vector<float> scaled =
                mapFrom(*engineOn(floats([](int x, int y, int band) { return 4 * peakAt(x, y, band); })), metric);
            std::ranges::transform(scaled, scaled.begin(),
                                   [&](float value) { return isAmount(metric.measure) ? value / 4 : value; });
            QCOMPARE(greatestDifference(scaled, plain), 0.0);

            Specimen descending = floats([](int x, int y, int band) { return peakAt(x, y, kBands - 1 - band); });
            std::ranges::reverse(descending.info.bands);
            const Metric shuffled = between(100, 40, {.measure = metric.measure}, {110, 30, 110});
            QCOMPARE(greatestDifference(mapFrom(*engineOn(descending), shuffled), plain), 0.0);
        }
    }
};

BANDSCOPE_SUITE(MetricAccuracyTest)

}  // namespace bandscope::test

#include "metric_accuracy_test.moc"
