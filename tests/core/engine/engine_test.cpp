#include "core/density/distribution.h"
#include "core/mask/mask_layer.h"
#include "core/metric/metric.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class EngineTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Executor> m_executor;

    /// The value is x + 100 * band.
    [[nodiscard]] std::unique_ptr<Engine> engineWith(Recipe recipe, Extent extent = {67, 33}) const {
        const auto source =
            computedCube(infoOf(extent, bandNumbers(40)), [](int x, int, int band) { return x + (100 * band); });
        auto engine = std::make_unique<Engine>(m_executor, source, Residency::Load);
        engine->setRecipe(std::move(recipe));
        return engine;
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void anEditRecomputesOnlyWhatItReaches() {
        Recipe recipe{.layers = {{"ratio", Metric{.reference = "base"}},
                                 {"base", Metric{.window = {1, 1}}},
                                 {"other", Metric{}}}};
        const auto engine = engineWith(recipe);
        const auto ratio = engine->result("ratio");
        const auto other = engine->result("other");

        recipe.layers[1].appearance.limits.low = 3;
        engine->setRecipe(recipe);
        QCOMPARE(engine->result("ratio"), ratio);

        recipe.layers[1].operation.as<Metric>()->window = {2, 2};
        engine->setRecipe(recipe);
        QCOMPARE(engine->result("other"), other);
        QCOMPARE(m_executor->download(engine->map("ratio").values)[50], 0.2F);
        QCOMPARE(m_executor->download(ratio->maps[0].values)[50], 50.0F / 150);  // What was handed out never changes.

        recipe.overrides.badBands = {{0, 0}};
        engine->setRecipe(recipe);
        QCOMPARE(m_executor->download(engine->map("other").values)[50], 150.0F);
    }

    void aFailingLayerTakesOnlyItsDependantsWithIt() {
        const auto engine = engineWith(
            {.layers = {
                 {"far", Metric{.window = {90, 99}}}, {"ratio", Metric{.reference = "far"}}, {"fine", Metric{}}}});
        VERIFY_ERROR(std::ignore = engine->map("ratio"), R"(Layer "far": The window at 94.5 lies beyond the axis)");
        QCOMPARE(engine->result("fine")->error, "");
        VERIFY_ERROR(std::ignore = engine->map("fine[2]"), "numbered from 1 to 1");
    }

    void aRefusedRecipeLeavesTheOneBefore() {
        const auto engine = engineWith({.layers = {{"a", Metric{.window = {3, 3}}}}});
        VERIFY_ERROR(engine->setRecipe({.layers = {{"a", Metric{.reference = "a"}}}}), "cycle");
        VERIFY_ERROR(engine->setRecipe({.overrides = {.badBands = {{0, 40}}}}), "All 40 bands are marked bad");
        QCOMPARE(m_executor->download(engine->map("a").values)[1], 301.0F);
    }

    void aMaskConfinesWhatIsShownButNotWhatOthersSee() {
        const auto engine = engineWith({.layers = {{"map", Metric{}, {.within = "mask"}},
                                                   {"mask", MaskLayer{.source = "map", .range = {10, 19}}}}});
        const Percentiles shown = engine->shownDistribution("map")->percentiles;
        QCOMPARE(shown.count, 330);
        QCOMPARE(shown.least, 10.0);
        QCOMPARE(shown.greatest, 19.0);
        QCOMPARE(engine->distribution("map")->percentiles.count, 67 * 33);
    }

    void aMaskConfinesAsItIsShown() {
        Recipe recipe{.layers = {{"map", Metric{}, {.within = "inner"}},
                                 {"inner", MaskLayer{.source = "map", .range = {10, 19}}, {.within = "outer"}},
                                 {"outer", MaskLayer{.source = "map", .range = {17, 40}}}}};
        const auto engine = engineWith(recipe);
        QCOMPARE(engine->shownDistribution("map")->percentiles.count, 3 * 33);
        recipe.layers[2] = {"outer", MaskLayer{.source = "map", .range = {15, 40}}, {.within = "inner"}};
        engine->setRecipe(recipe);
        QCOMPARE(engine->shownDistribution("map")->percentiles.count, 5 * 33);
    }

    void aDragAllocatesNothing() {
        Recipe recipe{.layers = {{"base", Metric{.window = {1, 1}}},
                                 {"map", Metric{.baseline = {0}, .reference = "base"}},
                                 {"mask", MaskLayer{.source = "map", .range = {1, 5}}}}};
        const auto engine = engineWith(recipe, {131, 67});
        while (engine->prepareAhead()) {
        }
        std::size_t afterWarmUp = 0;
        for (int move = 0; move < 30; ++move) {
            recipe.layers[1].operation.as<Metric>()->window = {2, 3.0 + move};
            engine->setRecipe(recipe);
            QCOMPARE(engine->result("mask")->error, "");
            QCOMPARE(engine->shownDistribution("map")->percentiles.count, 131 * 67);
            afterWarmUp = move == 1 ? m_executor->memory().acquisitions() : afterWarmUp;
        }
        QCOMPARE(m_executor->memory().acquisitions(), afterWarmUp);
    }

    void cachesGiveWayBeforeALayerFailsForMemory() {
        m_executor = executorOfRow(1'500'000);
        Recipe recipe;
        for (int layer = 0; layer < 200; ++layer) {
            recipe.layers.push_back({std::to_string(layer), Metric{.window = {0, layer % 40 * 1.0}}});
        }
        const auto engine = engineWith(recipe);
        QVERIFY(engine->cube().store().isLoaded());
        int made = 0;
        while (errorOf([&] { std::ignore = engine->map(std::to_string(made)); }).isEmpty()) {
            ++made;
        }
        QVERIFY2(made > 140, std::to_string(made).c_str());  // Beside the cube there is room for 120.
        VERIFY_ERROR(std::ignore = engine->map(std::to_string(made)), "Not enough");
        QCOMPARE(m_executor->download(engine->map("2").values)[1], 101.0F);

        recipe.layers.erase(recipe.layers.begin(), recipe.layers.begin() + 50);
        engine->setRecipe(recipe);
        QCOMPARE(engine->result(std::to_string(made))->error, "");
    }

    void aThousandChainedLayersNeedTheMemoryOfAFew() {
        m_executor = executorOfRow(1'000'000);
        Recipe recipe{.layers = {{"0", Metric{.window = {1, 1}}}}};
        std::vector<std::string> names;
        for (int layer = 1; layer <= 1000; ++layer) {
            names.push_back(std::to_string(layer));
            recipe.layers.push_back(
                {names.back(), Metric{.window = {1, 1}, .reference = std::to_string(layer - 1), .epsilon = 0}});
        }
        const auto engine = engineWith(recipe);
        std::vector<float> firstPixels;
        engine->forEachOnce(names, [&](const Layer& layer) {
            firstPixels.push_back(m_executor->download(engine->map(layer.name).values)[0]);
        });
        QCOMPARE(firstPixels.size(), 1000);
        QCOMPARE(firstPixels[998], 1.0F);
        QCOMPARE(firstPixels[999], 100.0F);
    }
};

BANDSCOPE_SUITE(EngineTest)

}  // namespace bandscope::test

#include "engine_test.moc"
