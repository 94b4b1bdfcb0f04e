#include "core/metric/metric.h"
#include "core/metric/reference.h"
#include "core/metric/window_table.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Spectra small enough to work out by hand.
class MetricExamplesTest : public QObject {
    Q_OBJECT

    using Values = std::vector<double>;

    const Values m_evenSpectrum{1, 2, 5, 10, 7, 6, 9, 8, 3};
    const Values m_unevenAxis{1600, 1610, 1625, 1650, 1660, 1690, 1700};
    const Values m_unevenSpectrum{0.10, 0.14, 0.40, 1.00, 0.80, 0.26, 0.20};
    std::shared_ptr<Executor> m_executor;

    [[nodiscard]] double valueOf(const CubeInfo& info, const Values& spectrum, Recipe recipe) const {
        Engine engine{m_executor, computedCube(info, [&](int, int, int band) { return spectrum[band]; }),
                      Residency::Load};
        engine.setRecipe(std::move(recipe));
        return m_executor->download(engine.map("m").values).front();
    }

    [[nodiscard]] double valueOf(const Values& axis, const Values& spectrum, const Metric& metric) const {
        return valueOf(infoOf({1, 1}, axis), spectrum, {.layers = {{"m", metric}}});
    }

    void verifyMeasures(const Values& axis, const Values& spectrum, Metric metric, const Values& expected) const {
        for (std::size_t measure = 0; measure < expected.size(); ++measure) {
            metric.measure = static_cast<Measure>(measure);
            VERIFY_NEAR(valueOf(axis, spectrum, metric), expected[measure], 1e-6 * (1 + std::abs(expected[measure])));
        }
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void evenAxis() {
        const auto verify = [&](Interval window, const Values& baseline, const Values& expected) {
            verifyMeasures(bandNumbers(9), m_evenSpectrum, {.window = window, .baseline = baseline}, expected);
        };
        verify({2, 4}, {}, {22.0 / 3, 16, 34.0 / 11, 10, 25.0 / 8, NAN});
        verify({2, 4}, {1, 5}, {10.0 / 3, 8, 3, 6, 3, 1.5});
        verify({1, 5}, {1, 5}, {2, 10, 3, 6, 3, 1.5});
        verify({0, 8}, {1, 5, 8}, {17.0 / 9, 17.5, 82.0 / 17, 6, 3, 1.5});
        verify({0, 8}, {2, 4}, {-5.0 / 9, -1, 1.8, 4, 3, 1});
        verify({5, 7}, {5}, {5.0 / 3, 4, 6.4, 3, 6.25, NAN});
        verify({-2, 2}, {}, {8.0 / 3, 5, 1.5, 5, 2, NAN});
        verify({1, 1}, {1, 5}, {0, 0, NAN, 0, NAN, NAN});
    }

    void unevenAxis() {
        const auto verify = [&](const Values& baseline, const Values& expected) {
            verifyMeasures(m_unevenAxis, m_unevenSpectrum, {.window = {1695, 1605}, .baseline = baseline}, expected);
        };
        verify({}, {0.52, 46.45, 1651.076923, 1, 1647.045455, 47.5});
        verify({1610, 1690}, {0.3245, 30.45, 1649.946071, 0.8, 1646.448864, 37.264957});
        verify({1700, 1600}, {0.373, 34.45, 1650.603217, 0.85, 1646.647727, 39.794050});
    }

    void aPeakOnTheLaterOfTwoOverlappingBands() {
        // Its neighbours are 1.1 before and 0.9 after it, and 3 and 1 lower: 2.1 + (0.9² 3 - 1.1²) / (2 (2.7 + 1.1)).
        VERIFY_NEAR(
            valueOf({0, 1, 2, 2.1, 3, 4}, {0, 1, 3.9, 4, 3, 0}, {.measure = Measure::Position, .window = {0, 4}}),
            2.260526, 1e-5);
    }

    void dividedBaselineGivesBandDepth() {
        const Values axis{2100, 2150, 2200, 2220, 2300};
        const Values spectrum{0.50, 0.48, 0.33, 0.42, 0.60};
        const Values expected{0.147143, 30.785714, 2200.970874, 0.4, 2190.958549, 67.818182};
        Metric metric{.window = {2100, 2300}, .baseline = {2100, 2300}, .correction = BaselineUse::Divide};
        verifyMeasures(axis, spectrum, metric, expected);
        metric.baselineName = kHull;  // The upper hull of these points is the same line.
        verifyMeasures(axis, spectrum, metric, expected);
    }

    void dividingIsUndefinedWhereTheBaselineIsNotPositive() {
        const Metric metric{.window = {0, 2}, .baseline = {0, 2}, .correction = BaselineUse::Divide};
        verifyMeasures(bandNumbers(3), {1, 0.2, 0}, metric, Values(6, NAN));
    }

    void rubberBandTouchesTheLowPoints() {
        // The hull runs through (0, 4), (2, 0) and (5, 3), which leaves 0, 3, 0, 5, 1, 0.
        verifyMeasures(bandNumbers(6), {4, 5, 0, 6, 3, 3}, {.window = {0, 5}, .baselineName = "hull"},
                       {1.5, 9, 22.0 / 9, 5, 3 + (1.0 / 18), 1.125});
    }

    void radiusAveragesAPointsNeighbours() {
        // The points are (1 + 2) / 2 at 0 and (6 + 9 + 8) / 3 at 6, so the baseline is 55/12 at 3.
        verifyMeasures(bandNumbers(9), m_evenSpectrum, {.window = {3, 3}, .baseline = {0, 6}, .radius = 1},
                       {65.0 / 12, 0, 3, 65.0 / 12});
    }

    void positionPassesOverABandAlmostOnThePeak() {
        VERIFY_NEAR(
            valueOf({0, 1, 1.9, 2, 3, 4}, {0, 7, 2, 10, 5, 0}, {.measure = Measure::Position, .window = {0, 4}}), 1.875,
            1e-6);
        verifyMeasures({0, 1, 2, 2.1, 3, 4}, {0, 5, 10, 2, 7, 0}, {.window = {0, 4}}, {4});
        VERIFY_NEAR(
            valueOf({0, 1, 2, 2.1, 3, 4}, {0, 5, 10, 2, 7, 0}, {.measure = Measure::Position, .window = {0, 4}}), 2.125,
            1e-6);
    }

    void referenceDividesAmountsOnly() {
        const auto value = [&](double reference, Measure measure, std::optional<double> epsilon) {
            Values spectrum = m_evenSpectrum;
            spectrum[8] = reference;
            const Metric metric{
                .measure = measure, .window = {2, 4}, .baseline = {1, 5}, .reference = "r", .epsilon = epsilon};
            return valueOf(infoOf({1, 1}, bandNumbers(9)), spectrum,
                           {.layers = {{"m", metric}, {"r", Metric{.window = {8, 8}}}}});
        };
        VERIFY_NEAR(value(7.0 / 3, Measure::Mean, {}), 10.0 / 7, 1e-6);
        VERIFY_NEAR(value(7.0 / 3, Measure::Height, {}), 18.0 / 7, 1e-6);
        VERIFY_NEAR(value(7.0 / 3, Measure::Centroid, {}), 3, 1e-6);
        for (std::size_t measure = 0; measure < kMeasures.size(); ++measure) {
            QVERIFY(std::isnan(value(0.0005, static_cast<Measure>(measure), 0.001)));
        }
    }

    void automaticEpsilonRejectsSmallReferencesAndTheOtherSign() {
        const auto reference = [](int x) { return x == 0 ? 1.9 : (x == 1 ? 2.1 : (x == 2 ? -50 : 100)); };
        const auto source = computedCube(infoOf({200, 1}, bandNumbers(2)),
                                         [&](int x, int, int band) { return band == 0 ? 21 : reference(x); });
        Engine engine{m_executor, source, Residency::Load};
        const Metric metric{.reference = "r"};
        engine.setRecipe({.layers = {{"m", metric}, {"r", Metric{.window = {1, 1}}}}});

        const std::vector<float> map = m_executor->download(engine.map("m").values);

        QVERIFY(greatestDifference({map.begin(), map.begin() + 4}, {NAN, 10, NAN, 0.21F}) < 1e-5);
        QCOMPARE(referenceOf(engine, metric).rule.epsilon, 2.0F);
        QCOMPARE(countRejected(*m_executor, referenceOf(engine, metric)), 2);
    }

    void sharedBaselineActsAsTheMetricsOwn() {
        const Recipe recipe = recipeOf(R"({"name": "m", "type": "metric", "window": [2, 4], "baseline": "b"},)"
                                       R"({"name": "b", "type": "baseline", "points": [1, 5]})");
        VERIFY_NEAR(valueOf(infoOf({1, 1}, bandNumbers(9)), m_evenSpectrum, recipe), 10.0 / 3, 1e-6);
    }

    void noDataGainAndBadBandsApply() {
        CubeInfo info = infoOf({1, 1}, bandNumbers(5), SampleType::Int16);
        info.noData = -9999;
        info.bands[2].good = false;
        info.bands[1].gain = 0.5;
        info.bands[3].offset = 10;
        const Values stored{-9999, 8, 30000, 2, 5};
        VERIFY_NEAR(valueOf(info, stored, {.layers = {{"m", Metric{.window = {1, 4}}}}}), (4 + 12 + 5) / 3.0, 1e-6);
        VERIFY_NEAR(valueOf(info, stored, {.layers = {{"m", Metric{.measure = Measure::Area, .window = {1, 3}}}}}), 16,
                    0);
        QVERIFY(std::isnan(valueOf(info, stored, {.layers = {{"m", Metric{.window = {0, 4}}}}})));
    }

    void onlyBandsWithWeightCanMakeItUndefined() {
        Values spectrum = m_evenSpectrum;
        spectrum[0] = INFINITY;
        spectrum[8] = NAN;
        verifyMeasures(bandNumbers(9), spectrum, {.window = {1, 5}, .baseline = {0, 1, 5, 8}}, {2, 10, 3, 6, 3, 1.5});
        verifyMeasures(bandNumbers(9), spectrum, {.window = {1, 6}, .baseline = {1, 5, 8}}, Values(6, NAN));
        verifyMeasures(bandNumbers(9), spectrum, {.window = {0, 5}}, Values(6, NAN));
    }

    void positionsOffTheAxisAreRefusedWithTheNearestBands() {
        const Values axis{10, 11, 12, 13, 30, 31, 32};
        const Values spectrum{1, 2, 3, 4, 5, 6, 7};
        VERIFY_ERROR(std::ignore = valueOf(axis, spectrum, {.window = {40, 50}}), "run from 10 to 32");
        VERIFY_ERROR(std::ignore = valueOf(axis, spectrum, {.window = {18, 20}}), "between the bands at 13 and 30");
        VERIFY_ERROR(std::ignore = valueOf(axis, spectrum, {.window = {10, 13}, .baseline = {8}}),
                     "baseline point at 8");
        VERIFY_ERROR(std::ignore = valueOf(axis, spectrum, {.window = {10, 13}, .correction = BaselineUse::Divide}),
                     "needs a baseline");
        QCOMPARE(valueOf(axis, spectrum, {.window = {11.2, 11.4}}), 2.0);
        QCOMPARE(valueOf(axis, spectrum, {.window = {11.5, 11.5}}), 2.0);
        QCOMPARE(valueOf(axis, spectrum, {.window = {13.9, 14}}), 4.0);
    }

    void traceDrawsTheBaselineOverTheWholeSpectrum() {
        const Axis axis{bandNumbers(9), Unit::None};
        const std::vector<float> spectrum{m_evenSpectrum.begin(), m_evenSpectrum.end()};

        const BaselineTrace trace =
            traceBaseline(planMetric({.window = {2, 4}, .baseline = {1, 5}}, axis), axis, spectrum);

        QCOMPARE(trace.baseline, (std::vector<float>{2, 2, 3, 4, 5, 6, 6, 6, 6}));
        QCOMPARE(trace.corrected, (std::vector<float>{-1, 0, 2, 6, 2, 0, 3, 2, -3}));
    }
};

BANDSCOPE_SUITE(MetricExamplesTest)

}  // namespace bandscope::test

#include "metric_examples_test.moc"
