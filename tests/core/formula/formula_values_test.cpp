#include <cmath>

#include "core/formula/formula_layer.h"
#include "core/formula/kernels.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class FormulaValuesTest : public QObject {
    Q_OBJECT

    using Expected = std::function<double(int x, int y)>;

    static constexpr Extent kExtent{67, 33};
    std::shared_ptr<Executor> m_executor;

    /// From -2 to 2, with a few gaps.
    static double valueAt(int x, int y, int band) {
        return noiseAt(x, y, band, 1) < 0.02 ? NAN : static_cast<float>((4 * noiseAt(x, y, band)) - 2);
    }

    static std::shared_ptr<const CubeSource> makeCube(Extent extent = kExtent) {
        std::vector<double> axis = bandNumbers(40);
        std::ranges::transform(axis, axis.begin(), [](double band) { return 500 + (10 * band); });
        return computedCube(infoOf(extent, axis), valueAt);
    }

    static std::vector<float> computed(Engine& engine, const std::string& formula) {
        Recipe recipe = recipeOf(R"({"name": "a", "type": "band", "position": 500},
                                    {"name": "b c", "type": "band", "position": 510},
                                    {"name": "high", "type": "mask", "source": "a", "range": [0, null]},
                                    {"name": "things", "type": "objects", "source": "high"})");
        recipe.layers.push_back({"f", FormulaLayer{formula}});
        engine.setRecipe(recipe);
        return engine.executor().download(engine.map("f").values);
    }

    static void verify(Engine& engine, const std::string& formula, const Expected& expected, double tolerance = 1e-6) {
        const std::vector<float> values = computed(engine, formula);
        const int width = engine.cube().extent().width;
        for (int pixel = 0; pixel < std::ssize(values); ++pixel) {
            const double wanted = definedOrNan(static_cast<float>(expected(pixel % width, pixel / width)));
            if (std::isnan(wanted) != std::isnan(values[pixel]) ||
                std::abs(values[pixel] - wanted) > tolerance * (1 + std::abs(wanted))) {
                QFAIL(fmt::format("{:.60} is {} at {}, not {}", formula, values[pixel], pixel, wanted).c_str());
            }
        }
    }

    void verifyConstants(std::initializer_list<std::pair<const char*, double>> cases) const {
        Engine engine{m_executor, makeCube({1, 1}), Residency::Load};
        for (const auto& [formula, value] : cases) {
            verify(engine, formula, [wanted = value](int, int) { return wanted; });
        }
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void rowsAreExactInTheLargestImages() {
        constexpr int kLast = std::numeric_limits<int>::max();
        for (const int width : {1, 2, 3, 7, 600, 2048, 2049, 46'341, 1'000'003, kLast}) {
            for (const int pixel : {0, width - 1, width, (kLast / width * width) - 1, kLast / width * width, kLast}) {
                QCOMPARE(formula::Divisor{width}.into(pixel), pixel / width);
            }
        }
    }

    void operatorsBindAsUsual() {
        verifyConstants({{"1 + 2 * 3", 7},
                         {"8 - 3 - 2", 3},
                         {"8 / 4 / 2", 1},
                         {"-2^2", -4},
                         {"2^3^2", 512},
                         {"2 ** -1 * 4", 2},
                         {"(-2)^3", -8},
                         {"-7 % 3", 2},
                         {"1 - (2 - (3 - 7))", -5},
                         {"1 + 1 == 2", 1},
                         {"not 1 > 2", 1},
                         {"1 or 1 and 0", 1},
                         {"not 0 and 0", 0},
                         {"(1 < 2) & (2 <= 2) && !(1 >= 2) AND 1 != 2", 1},
                         {"6 − 2 × 1.5e0 ÷ .5", 0},
                         {"MAX(1, 5, 3) + min(4, 2) + clamp(9, 0, 1)", 8},
                         {"round(2.5) + round(3.5)", 6},
                         {"cos(pi)", -1}});
    }

    void noDataSpreadsUnlessTheResultIsKnownWithoutIt() {
        verifyConstants({{"nan * 0", NAN},       {"nan > 1", NAN},       {"nan != 1", NAN},        {"not nan", NAN},
                         {"max(nan, 1)", NAN},   {"min(1, nan)", NAN},   {"nan ^ 0", NAN},         {"1 ^ nan", NAN},
                         {"sign(nan)", NAN},     {"nan and 1", NAN},     {"nan and 0", 0},         {"nan or 0", NAN},
                         {"-2 or nan", 1},       {"if(nan, 1, 2)", NAN}, {"if(1, 1, nan)", 1},     {"if(0, nan, 2)", 2},
                         {"if(1, nan, 2)", NAN}, {"defined(nan)", 0},    {"fill(nan, 3)", 3},      {"fill(2, 3)", 2},
                         {"1 / 0", NAN},         {"1 / (1 / 0)", NAN},   {"if(1, 1 / 0, 2)", NAN}, {"log(0)", NAN},
                         {"sqrt(-1)", NAN},      {"exp(100) > 1", NAN},  {"1e30 * 1e30", NAN},     {"5 % 0", NAN},
                         {"exp(nan)", NAN},      {"exp(-200)", 0}});
    }

    void functionsMatchTheStandardLibrary() {
        using Function = double (*)(double);
        Engine engine{m_executor, makeCube(), Residency::Load};
        for (const auto& [name, function] :
             std::initializer_list<std::pair<std::string, Function>>{{"abs", std::fabs},
                                                                     {"sqrt", std::sqrt},
                                                                     {"exp", std::exp},
                                                                     {"log", std::log},
                                                                     {"log10", std::log10},
                                                                     {"log2", std::log2},
                                                                     {"sin", std::sin},
                                                                     {"cos", std::cos},
                                                                     {"tan", std::tan},
                                                                     {"asin", std::asin},
                                                                     {"acos", std::acos},
                                                                     {"atan", std::atan},
                                                                     {"floor", std::floor},
                                                                     {"ceil", std::ceil}}) {
            verify(engine, name + "(a)", [apply = function](int x, int y) { return apply(valueAt(x, y, 0)); });
        }
        verify(engine, "atan2(a, R510)", [](int x, int y) { return std::atan2(valueAt(x, y, 0), valueAt(x, y, 1)); });
        verify(engine, "hypot(a, R510)", [](int x, int y) { return std::hypot(valueAt(x, y, 0), valueAt(x, y, 1)); });
        verify(engine, "a^R510", [](int x, int y) { return std::pow(valueAt(x, y, 0), valueAt(x, y, 1)); });
        verify(engine, "a^2 + R510^0.5",
               [](int x, int y) { return std::pow(valueAt(x, y, 0), 2) + std::sqrt(valueAt(x, y, 1)); });
    }

    void logAndExpHoldOverTheWholeRange() {
        Engine engine{m_executor, makeCube(), Residency::Load};
        verify(engine, "exp(32 * a)", [](int x, int y) { return std::exp(32 * valueAt(x, y, 0)); }, 3e-7);
        verify(engine, "log(exp(32 * a))", [](int x, int y) { return 32 * valueAt(x, y, 0); }, 3e-7);
    }

    void readsMapsMasksLabelsBandsAndPlaces_data() {
        QTest::addColumn<bool>("streams");
        QTest::newRow("loaded") << false;
        QTest::newRow("streamed") << true;
    }

    void readsMapsMasksLabelsBandsAndPlaces() {
        QFETCH(bool, streams);
        const auto executor = streams ? executorOfRow(std::size_t{2} << 20U) : m_executor;
        Engine engine{executor, makeCube({203, 91}), streams ? Residency::Stream : Residency::Load};
        std::ignore = computed(engine, "things");
        const std::vector<std::int32_t> labels = executor->download(engine.labels("things").values);
        verify(
            engine, R"(if(high, "b c"[1], 10 * band(890, 600)) + things + column() - 2 * row() - R523)",
            [&](int x, int y) {
                double sum = 0;
                for (int band = 10; band < 40; ++band) {
                    sum += valueAt(x, y, band);
                }
                return (valueAt(x, y, 0) >= 0 ? valueAt(x, y, 1) : sum / 3) + labels[(y * 203) + x] + x - (2 * y) -
                       valueAt(x, y, 2);
            },
            1e-4);
    }

    void theWidestAndTheLongestFormulasRun() {
        Engine engine{m_executor, makeCube(), Residency::Load};
        std::string balanced = "a";
        for (int level = 0; level < 10; ++level) {
            balanced = fmt::format("({0}+{0})", balanced);
        }
        verify(engine, balanced, [](int x, int y) { return 1024 * valueAt(x, y, 0); });
        std::string chain = "a";
        for (int term = 0; term < 2047; ++term) {
            chain += term % 2 == 0 ? "-a" : "+a";
        }
        verify(engine, chain, [](int x, int y) { return 0 * valueAt(x, y, 0); });
    }

    void randomFormulasMatchARecursiveEvaluation() {
        Engine engine{m_executor, makeCube({13, 5}), Residency::Load};
        int draws = 0;
        const auto draw = [&](int count) { return static_cast<int>(noiseAt(++draws, 0, 0) * count); };
        using Value = std::function<float(int, int)>;
        const std::function<std::pair<std::string, Value>(int)> grow = [&](int depth) -> std::pair<std::string, Value> {
            if (depth == 0 || draw(4) == 0) {
                const int band = draw(40);
                return {fmt::format("R{}", 500 + (10 * band)), [band](int x, int y) { return valueAt(x, y, band); }};
            }
            const auto left = grow(depth - 1);
            const auto right = grow(depth - 1);
            const bool divides = draw(2) == 0;
            return {fmt::format("({} {} {})", left.first, divides ? '/' : '-', right.first), [=](int x, int y) {
                        const float a = left.second(x, y);
                        const float b = right.second(x, y);
                        return definedOrNan(divides ? a / b : a - b);
                    }};
        };
        for (int trial = 0; trial < 40; ++trial) {
            const auto [formula, value] = grow(5);
            verify(engine, formula, value, 0);
        }
    }

    void aMapThatIsNotThereIsPointedAt() {
        Engine engine{m_executor, makeCube(), Residency::Load};
        VERIFY_ERROR(std::ignore = computed(engine, "1 + a[2]"), "At character 5: \"a\" has no map 2");
    }
};

BANDSCOPE_SUITE(FormulaValuesTest)

}  // namespace bandscope::test

#include "formula_values_test.moc"
