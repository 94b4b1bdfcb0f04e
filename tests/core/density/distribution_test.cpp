#include "core/density/distribution.h"

#include <numeric>
#include <random>

#include "core/cpu/cpu_executor.h"
#include "core/density/binning.h"
#include "core/density/map_statistics.h"
#include "core/density/smoothing.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class DistributionTest : public QObject {
    Q_OBJECT

    using Floats = std::vector<float>;
    using Doubles = std::vector<double>;

    const Floats m_example{0, 1.5, 2.5, 2.5, 3, 3.5, 6.5, 8};
    std::shared_ptr<Executor> m_executor;

    static Distribution on(Executor& executor, const Floats& values, const DensitySettings& settings = {}) {
        return distributionOf(executor, mapOf(executor, {static_cast<int>(values.size()), 1}, values), settings);
    }

    static Floats drawn(const std::function<double(double normal, int index)>& valueOf, int count = 100'003) {
        std::mt19937 random{3};
        std::normal_distribution normal;
        Floats values(count);
        for (int i = 0; i < count; ++i) {
            values[i] = static_cast<float>(valueOf(normal(random), i));
        }
        return values;
    }

    static std::vector<Floats> awkwardMaps() {
        return {drawn([](double z, int) { return z; }),
                drawn([](double z, int i) { return i % 5000 == 0 ? 1e30 * z : z; }),
                drawn([](double z, int) { return 60'000 + z; }),
                drawn([](double z, int i) { return i % 3 == 0 ? 5 + z : 1e-4 * z; }),
                drawn([](double z, int i) { return i % 10 == 0 ? -std::exp(5 * z) : NAN; }),
                drawn([](double z, int i) { return i % 200 == 0 ? z : 0; }),
                drawn([](double z, int) { return std::round(3 * z); })};
    }

    static void verifyCells(const Doubles& actual, const Doubles& expected) {
        QCOMPARE(actual.size(), expected.size());
        for (std::size_t cell = 0; cell < expected.size(); ++cell) {
            VERIFY_NEAR(actual[cell], expected[cell], 1e-12);
        }
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void kernelsHaveTheirTabulatedValues() {
        const std::map<SmoothingKernel, Doubles> table{
            {SmoothingKernel::TopHat, {1, 1, 1, 1, 0}},
            {SmoothingKernel::Triangle, {1, 0.75, 0.5, 0.25, 0}},
            {SmoothingKernel::Epanechnikov, {1, 0.9375, 0.75, 0.4375, 0}},
            {SmoothingKernel::Cosine, {1, 0.923880, 0.707107, 0.382683, 0}},
            {SmoothingKernel::Gaussian, {1, 0.822578, 0.457833, 0.172422, 0}}};
        for (const auto& [kernel, weights] : table) {
            for (int quarter = 0; quarter <= 4; ++quarter) {
                VERIFY_NEAR(kernelWeight(kernel, quarter / 4.0), weights[quarter], 1e-6);
            }
        }
    }

    void workedExampleOfEightValues() {
        const Binning binning{{0, 8}, 8};
        Doubles histogram(9);
        for (const float value : m_example) {
            ++histogram[binning.binOf(value)];
        }
        QCOMPARE(histogram, (Doubles{1, 1, 2, 2, 0, 0, 1, 1, 0}));
        histogram.pop_back();
        verifyCells(Smoother{SmoothingKernel::Triangle, 2, {0, 8}, 8, 4}.density(histogram),
                    {1.0 / 7, 13.0 / 64, 3.0 / 64, 3.0 / 28});
        verifyCells(Smoother{SmoothingKernel::Epanechnikov, 2, {0, 8}, 8, 4}.density(histogram),
                    {11.0 / 74, 67.0 / 352, 21.0 / 352, 15.0 / 148});

        const Distribution found = on(*m_executor, m_example);
        QCOMPARE(found.percentiles.p25, 2.25);
        QCOMPARE(found.percentiles.p75, 4.25);
        VERIFY_NEAR(found.halfWidth, 2.609475, 1e-6);
        VERIFY_NEAR(found.range.low, -2.609475, 1e-6);
        VERIFY_NEAR(found.range.high, 10.609475, 1e-6);
    }

    void impulseGivesTheKernel() {
        Doubles impulse(11);
        impulse[5] = 1;
        verifyCells(Smoother{SmoothingKernel::Triangle, 2.5, {0, 11}, 11, 11}.density(impulse),
                    {0, 0, 0, 1.0 / 13, 3.0 / 13, 5.0 / 13, 3.0 / 13, 1.0 / 13, 0, 0, 0});
    }

    void smoothingKeepsItsLaws() {
        Doubles histogram(kFineBins);
        for (int bin = 0; bin < kFineBins; ++bin) {
            histogram[bin] = std::floor(9 * noiseAt(bin, 0, 0));
        }
        for (std::size_t kernel = 0; kernel < kSmoothingKernels.size(); ++kernel) {
            for (const double halfWidth : {0.0, 0.37, 1e9}) {
                const Smoother smoother{
                    static_cast<SmoothingKernel>(kernel), halfWidth, {-1, 3}, kFineBins, kDensityCells};
                const Doubles density = smoother.density(histogram);
                QVERIFY(std::ranges::min(density) >= 0);
                VERIFY_NEAR(std::reduce(density.begin(), density.end()) * smoother.cellWidth, 1, 1e-12);
                verifyCells(smoother.density(Doubles{histogram.rbegin(), histogram.rend()}),
                            {density.rbegin(), density.rend()});
                verifyCells(smoother.density(Doubles(kFineBins, 7)), Doubles(kDensityCells, 0.25));
            }
        }
    }

    void percentilesKeepTheirRankWhateverTheOutliers() {
        for (Floats values : awkwardMaps()) {
            const Percentiles found = on(*m_executor, values).percentiles;
            std::erase_if(values, [](float value) { return std::isnan(value); });
            std::ranges::sort(values);
            QCOMPARE(found.count, std::ssize(values));
            QCOMPARE(found.least, double{values.front()});
            QCOMPARE(found.greatest, double{values.back()});
            for (const auto& [value, wanted] : {std::pair{found.p01, 0.1},
                                                {found.p2, 2.0},
                                                {found.p25, 25.0},
                                                {found.p75, 75.0},
                                                {found.p98, 98.0},
                                                {found.p999, 99.9}}) {
                const auto rankOf = [&](auto place) {
                    return 100.0 * static_cast<double>(place - values.begin()) / static_cast<double>(values.size());
                };
                VERIFY_NEAR(std::clamp(wanted, rankOf(std::ranges::lower_bound(values, value)),
                                       rankOf(std::ranges::upper_bound(values, value))),
                            wanted, 0.05);
            }
        }
    }

    void bothProcessorsCountAlike() {
        if (!m_executor->isGpu()) {
            QSKIP("This compares the GPU with the CPU.");
        }
        for (const Floats& values : awkwardMaps()) {
            const Distribution expected = on(*makeCpuExecutor(), values);
            const Distribution actual = on(*m_executor, values);
            QCOMPARE(actual.range, expected.range);
            QCOMPARE(actual.histogram, expected.histogram);
        }
    }

    void normalValuesGiveTheNormalDensity() {
        const Distribution found =
            on(*m_executor, drawn([](double z, int i) { return i == 7 ? 1e30 : 60'000 + (2 * z); }));
        VERIFY_NEAR(found.halfWidth, 2.5 * 1.06 * 2 * std::pow(1e5, -0.2), 0.01);
        QVERIFY(found.kept < found.percentiles.count && found.kept > found.percentiles.count - 200);
        for (int cell = 0; cell < kDensityCells; ++cell) {
            const double z = (found.cellCentre(cell) - 60'000) / 2;
            VERIFY_NEAR(found.density[cell], std::exp(-z * z / 2) / (2 * std::sqrt(2 * std::numbers::pi)), 0.006);
        }
    }

    void aGivenRangeDiscardsWhatLiesOutside() {
        const Distribution found = on(*m_executor, m_example, {.halfWidth = 0.5, .range = {1.5, 3.5}});
        QCOMPARE(found.kept, 5);
        QCOMPARE(found.percentiles.count, 8);
        QCOMPARE(found.histogram.front(), 1.0);
        QCOMPARE(found.histogram[kFineBins / 2], 2.0);
        QCOMPARE(found.histogram.back(), 1.0);
        QVERIFY(on(*m_executor, m_example, {.range = {20, 30}}).density.empty());
        VERIFY_ERROR(std::ignore = on(*m_executor, m_example, {.range = {2, 2}}), "must rise");
    }

    void logarithmicAxisTakesThePositiveValues() {
        const Distribution found =
            on(*m_executor, drawn([](double z, int i) { return i % 2 == 0 ? -1 : std::exp(3 + z); }),
               {.logarithmic = true});
        const auto mode = std::ranges::max_element(found.density);
        VERIFY_NEAR(found.cellCentre(static_cast<double>(mode - found.density.begin())), 3, 0.2);
        VERIFY_NEAR(*mode, 0.3989, 0.015);
        QCOMPARE(found.percentiles.least, -1.0);
    }

    void integersShowNoComb() {
        const Distribution found =
            on(*m_executor, drawn([](double, int i) { return i % 10; }, 100'000), {.halfWidth = 0.01});
        for (int cell = 0; cell < kDensityCells; ++cell) {
            if (found.cellCentre(cell) > -0.4 && found.cellCentre(cell) < 9.4) {
                VERIFY_NEAR(found.density[cell], 0.1, 1e-3);
            }
        }
    }

    void degenerateMapsStillHaveLimits() {
        const Distribution four = on(*m_executor, {NAN, INFINITY, -INFINITY, 1, 2, 3, 4.5});
        QCOMPARE(four.kept, 4);
        QVERIFY(four.density == on(*m_executor, {1, 2, 3, 4.5}).density);
        VERIFY_NEAR(four.automaticLimits().low, 1.06, 1e-9);
        VERIFY_NEAR(four.automaticLimits().high, 4.41, 1e-9);

        QVERIFY(on(*m_executor, Floats(9000, NAN)).density.empty());
        QCOMPARE(on(*m_executor, {NAN, 0.25}).range, (Interval{-0.25, 0.75}));
        const Distribution constant = on(*m_executor, Floats(9000, 4000));
        QCOMPARE(constant.automaticLimits(), (Interval{3996, 4004}));
        QCOMPARE(constant.kept, 9000);

        const Interval sparse =
            on(*m_executor, drawn([](double, int i) { return i % 200 == 0 ? 7.5 : 0; })).automaticLimits();
        QCOMPARE(sparse, (Interval{0, 7.5}));
    }

    void statisticsLeaveOutUndefinedValues() {
        const MapStatistics found =
            statisticsOf(*m_executor, mapOf(*m_executor, {5, 1}, {1e7F + 1, NAN, 1e7F + 3, 1e7F + 1, 1e7F + 3}));
        QCOMPARE(found.count, 4);
        QCOMPARE(found.mean, 1e7 + 2);
        QCOMPARE(found.deviation, 1.0);
        QCOMPARE(found.greatest - found.least, 2.0);
    }
};

BANDSCOPE_SUITE(DistributionTest)

}  // namespace bandscope::test

#include "distribution_test.moc"
