#include <QDockWidget>
#include <QPixmapCache>
#include <QTabWidget>
#include <algorithm>
#include <array>
#include <set>

#include "app/theme/plain_text.h"
#include "app/window/file_keeper.h"
#include "core/io/open_cube.h"
#include "core/recipe/project_file.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/kept_projects.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/support/scrambler.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/cubes.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bandscope::test {

int numberInEnvironment(const char* name, int otherwise) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
}

/// 0 where the allocator does not tell, as under the sanitizers, which look for leaks themselves.
std::int64_t heapBytesInUse() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

struct LayerOutcome {
    std::string error;
    std::vector<float> whole;
    std::vector<float> shown;
};

/// For the layers that are on the screen, `onScreen` has the last word.
std::vector<LayerOutcome> outcomesOf(Engine& engine, const Snapshot& onScreen) {
    std::vector<LayerOutcome> outcomes;
    for (const Layer& layer : engine.recipe().layers) {
        const ShownLayer* drawn = onScreen.find(layer.name);
        const auto shown = drawn != nullptr ? drawn->result : engine.shown(layer.name);
        outcomes.push_back({.error = shown->error,
                            .whole = numbersOf(engine.executor(), *engine.result(layer.name)),
                            .shown = numbersOf(engine.executor(), *shown)});
    }
    return outcomes;
}

/// The window's engine has had the time to build running sums, which round otherwise than bands that are added up.
/// Where a metric divides by almost nothing, that shows in a few pixels.
bool differOnlyByRounding(const std::vector<float>& a, const std::vector<float>& b) {
    if (a.size() != b.size()) {
        return false;
    }
    std::size_t apart = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const bool close = std::abs(a[i] - b[i]) <= 1e-3 * std::abs(b[i]) || (std::isnan(a[i]) && std::isnan(b[i]));
        apart += close ? 0 : 1;
    }
    return apart <= a.size() / 10;
}

/// A user who does anything, in any order, and seldom waits for the result. BANDSCOPE_RANDOM_STEPS and
/// BANDSCOPE_RANDOM_SEED choose another run.
class RandomRunTest : public QObject {
    Q_OBJECT

    struct Move {
        int weight;
        void (RandomRunTest::*make)();
    };

    static constexpr int kParts = 10;
    static constexpr int kWarmUpParts = 3;  ///< They fill the caches of fonts and shaders.

    Scratch m_scratch;
    std::filesystem::path m_everything = copyKeptProjects(m_scratch.folder());
    std::filesystem::path m_saved = m_scratch / "saved.bandscope";
    Scrambler m_dice{static_cast<unsigned>(numberInEnvironment("BANDSCOPE_RANDOM_SEED", 1)), m_scratch.folder()};
    std::unique_ptr<WindowFixture> m_ui;
    bool m_keepsWindow = false;  ///< For most of the run, since closing it would hide what it hoards.
    std::vector<std::int64_t> m_heapKib;
    int m_step = 0;
    std::set<std::string_view> m_comparedKinds;
    int m_compared = 0;
    int m_passedOver = 0;

    [[nodiscard]] Document& document() const { return m_ui->document; }

    void waitForResults() const {
        QVERIFY(settle(document()));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// Only now and then, since a frame in software costs as much as dozens of edits. And never in the window
    /// whose heap is watched, since software OpenGL has its textures on that heap, and keeps old ones for a while.
    void paint() const {
        if (m_keepsWindow) {
            return;
        }
        m_ui->window.setUpdatesEnabled(true);
        m_ui->window.repaint();
        m_ui->window.setUpdatesEnabled(false);
    }

    void openFile(const std::filesystem::path& file) {
        childOf<FileKeeper>(m_ui->window).open(file);
        if (document().isModified()) {
            m_ui->answer(QMessageBox::Discard);
        }
        waitForResults();
        while (m_ui->window.findChild<QMessageBox*>() != nullptr) {
            m_ui->answer(QMessageBox::Cancel);  // A file that it names is missing.
        }
    }

    void startWindow() {
        m_ui.reset();
        m_ui = std::make_unique<WindowFixture>(
            WindowOptions{.device = {.device = Device::Cpu}, .autosaveFolder = m_scratch / "autosave"});
        m_ui->window.setUpdatesEnabled(false);
        openFile(m_everything);
    }

    void scrambleOneOf(const Fields& fields) {
        if (!fields.empty()) {
            m_dice.scramble(m_dice.oneOf(fields), document().recipe(), document().shape());
        }
    }

    void editLayer() {
        document().editLayer("Edit", document().currentName(), [this](Layer& layer) {
            scrambleOneOf(m_dice.oneIn(4) ? layer.appearance.fields(layer.content()) : layer.operation.fields());
        });
    }
    void editCubeOrView() {
        constexpr std::array<std::string_view, 10> kKeys{"corrections", "corrections", "corrections", "corrections",
                                                         "view",        "view",        "view",        "bad-bands",
                                                         "unit",        "pixel-width"};
        document().edit("Edit", [&](Recipe& recipe) {
            const Fields fields = recipe.fields();
            scrambleOneOf({*std::ranges::find(fields, m_dice.oneOf(kKeys), &Field::key)});
        });
    }
    void dragSomething() {
        document().beginGesture();
        for (int move = 0; move < 3; ++move) {
            editLayer();
        }
        document().endGesture();
    }
    void addLayer() { trigger(m_ui->window, "add-" + toQt(m_dice.oneOf(layerKinds()).type().key)); }
    void useLayerMenu() {
        constexpr std::array kCommands{"duplicate-layer", "hide-layer",   "move-layer-up",
                                       "move-layer-down", "delete-layer", "delete-layer"};
        trigger(m_ui->window, m_dice.oneOf(kCommands));
    }
    void rename() {
        document().edit("Rename", [this](Recipe& recipe) {
            renameLayer(recipe, document().currentName(), unusedName(recipe, "\"é\" <b>"));
        });
    }
    void undo() { trigger(m_ui->window, "undo"); }
    void redo() { trigger(m_ui->window, "redo"); }
    void select() {
        if (!document().recipe().layers.empty()) {
            document().setCurrentLayer(m_dice.oneOf(document().recipe().layers).name);
        }
        document().setHoveredPixel(QPoint{m_dice.below(16), m_dice.below(8)});
    }
    void raisePanel() {
        QDockWidget* dock = m_dice.oneOf(m_ui->window.findChildren<QDockWidget*>());
        dock->show();
        dock->raise();
        if (auto* pages = dock->findChild<QTabWidget*>()) {
            pages->setCurrentIndex(m_dice.below(pages->count()));
        }
    }
    void open() {
        const std::array files{m_everything,
                               m_everything,
                               m_saved,
                               m_saved,
                               m_scratch / "derivative.bandscope",
                               m_scratch / "stripes.wdf",
                               pathFromQt(m_ui->cube),
                               m_scratch / "axis.txt"};
        openFile(m_dice.oneOf(files));
    }
    void save() {
        QVERIFY(document().save(m_saved));
        QVERIFY2(loadProject(m_saved) == document().recipe(), contentsOf(m_saved).c_str());
    }
    void close() {
        if (!m_keepsWindow) {
            if (!m_ui->window.close()) {
                m_ui->answer(QMessageBox::Discard);
            }
            QVERIFY(!m_ui->window.isVisible());
            startWindow();
        }
    }

    void compareWithFreshEvaluation() {
        waitForResults();
        const Recipe recipe = document().recipe();
        QVERIFY(document().snapshot()->recipe == recipe);
        std::vector<LayerOutcome> found;
        document().query(
            this, {}, [snapshot = document().snapshot()](Engine& engine) { return outcomesOf(engine, *snapshot); },
            [&](std::vector<LayerOutcome> outcomes) { found = std::move(outcomes); });
        waitForResults();
        Engine fresh{makeExecutor({.device = Device::Cpu}), openCube(toPath(recipe.cube), recipe.open),
                     Residency::Load};
        fresh.setRecipe(recipe);
        const std::vector<LayerOutcome> expected = outcomesOf(fresh, {});
        QCOMPARE(found.size(), expected.size());

        // A threshold can make anything of a rounding, so a layer is judged only if it had the very same inputs.
        const auto isSame = [&](std::ptrdiff_t i) {
            return greatestDifference(found[i].whole, expected[i].whole) == 0;
        };
        const LayerGraph graph = checkReferences(recipe);
        for (int i = 0; i < std::ssize(found); ++i) {
            const Layer& layer = recipe.layers[i];
            const Layer* within = recipe.find(parseReference(layer.appearance.within).layer);
            if (!std::ranges::all_of(graph.inputs[i], isSame) ||
                (within != nullptr && !isSame(within - recipe.layers.data()))) {
                ++m_passedOver;
                continue;
            }
            const bool agrees = layer.content() == Content::Map
                                    ? differOnlyByRounding(found[i].shown, expected[i].shown)
                                    : found[i].shown == expected[i].shown;
            if (!agrees || found[i].error != expected[i].error) {
                QFAIL(fmt::format("Step {}: \"{}\" differs. {} / {}\n{}", m_step, layer.name, found[i].error,
                                  expected[i].error, formatProject(recipe, m_scratch.folder()))
                          .c_str());
            }
            if (found[i].error.empty()) {
                m_comparedKinds.insert(layer.operation.type().key);
                ++m_compared;
            }
        }
    }

    void makeMoves(int count) {
        constexpr std::array<Move, 13> kMoves{{{380, &RandomRunTest::editLayer},
                                               {100, &RandomRunTest::editCubeOrView},
                                               {40, &RandomRunTest::dragSomething},
                                               {60, &RandomRunTest::addLayer},
                                               {60, &RandomRunTest::useLayerMenu},
                                               {20, &RandomRunTest::rename},
                                               {150, &RandomRunTest::undo},
                                               {80, &RandomRunTest::redo},
                                               {85, &RandomRunTest::select},
                                               {10, &RandomRunTest::raisePanel},
                                               {8, &RandomRunTest::open},
                                               {6, &RandomRunTest::save},
                                               {1, &RandomRunTest::close}}};
        for (const int end = m_step + count; m_step < end && !QTest::currentTestFailed(); ++m_step) {
            const Move* move = kMoves.data();
            for (int lot = m_dice.below(1000); lot >= move->weight; ++move) {
                lot -= move->weight;
            }
            (this->*move->make)();
            QVERIFY(document().currentLayer() != nullptr || document().recipe().layers.empty());
            if (m_dice.oneIn(50)) {
                compareWithFreshEvaluation();
                if (m_dice.oneIn(2)) {
                    paint();
                }
            } else if (m_dice.oneIn(12)) {
                QCoreApplication::processEvents();
            }
        }
    }

    /// With the same project open in the same layout, and no history; or else with no window.
    std::int64_t heapBytesAtRest() {
        compareWithFreshEvaluation();
        trigger(m_ui->window, "reset-layout");
        openFile(m_everything);
        compareWithFreshEvaluation();
        paint();
        if (!m_keepsWindow) {
            m_ui.reset();
        }
        QPixmapCache::clear();
        return heapBytesInUse();
    }

private slots:
    void cleanupTestCase() { m_ui.reset(); }

    /// One run, in parts that each stay within Qt Test's time limit on a slow machine.
    static void resultsAreThoseOfAFreshEvaluation_data() {
        QTest::addColumn<bool>("keepsWindow");
        for (int part = 0; part < kParts; ++part) {
            QTest::addRow("part %d", part + 1) << (part >= kWarmUpParts && part < kParts - 2);
        }
    }
    void resultsAreThoseOfAFreshEvaluation() {
        QFETCH(const bool, keepsWindow);
        m_keepsWindow = keepsWindow;
        if (!m_ui) {
            startWindow();
        }
        makeMoves(numberInEnvironment("BANDSCOPE_RANDOM_STEPS", 10000) / kParts);
        m_heapKib.push_back(heapBytesAtRest() / 1024);
        qInfo().noquote() << toQt(fmt::format("{} steps; {} layers compared, {} passed over; heap {} KiB", m_step,
                                              m_compared, m_passedOver, m_heapKib.back()));
    }

    void theRunHasJudgedEveryKindAndLeftNoMemoryBehind() const {
        QCOMPARE(m_comparedKinds.size(), layerKinds().size());
        QCOMPARE_LT(m_passedOver, m_compared / 2);
        QCOMPARE(std::ssize(m_heapKib), kParts);
        // In one window, whose heap levels off in its second thousand steps; and after windows have closed.
        QCOMPARE_LT(m_heapKib[kParts - 3] - m_heapKib[kWarmUpParts + 1], 4096);
        QCOMPARE_LT(m_heapKib.back() - m_heapKib[kWarmUpParts - 1], 4096);
    }
};

BANDSCOPE_SUITE(RandomRunTest)

}  // namespace bandscope::test

#include "random_run_test.moc"
