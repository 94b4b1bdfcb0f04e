#include "app/document/document.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QUndoStack>
#include <thread>

#include "core/metric/band_layer.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

constexpr auto kPeakAndMask = R"(
    {"name": "band", "type": "band", "position": 1000},
    {"name": "peak", "type": "metric", "measure": "height", "window": [1150, 1250], "baseline": [1100, 1300]},
    {"name": "high", "type": "mask", "source": "peak", "range": [20, null]})";

/// A layer that works until it is cancelled.
struct EndlessLayer {
    static constexpr Option kType{"endless", "Endless"};
    static constexpr Content kContent = Content::Map;

    static Fields fields() { return {}; }
    [[noreturn]] static LayerResult evaluate(Engine& engine) {
        while (true) {
            engine.executor().progress().report("Working", 0.5);
            std::this_thread::yield();
        }
    }
    bool operator==(const EndlessLayer&) const = default;
};

/// Keeps the worker in a job for as long as it lives.
class WorkerHold {
public:
    explicit WorkerHold(Document& document) {
        const auto started = std::make_shared<QSemaphore>();
        const auto wait = [started, gate = m_gate](Engine& /*engine*/) {
            started->release();
            gate->acquire();
            return 0;
        };
        document.query(&document, {}, wait, [](int /*nothing*/) {});
        started->acquire();
    }
    ~WorkerHold() { m_gate->release(); }

private:
    std::shared_ptr<QSemaphore> m_gate = std::make_shared<QSemaphore>();
};

}  // namespace

class DocumentTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Document> m_document;

    [[nodiscard]] std::vector<float> shownValues(const std::string& layer) const {
        const Snapshot& snapshot = *m_document->snapshot();
        return snapshot.executor->sibling()->download(snapshot.layers.at(layer).map.values);
    }
    bool moveBandTo(double position) {
        return m_document->editLayer("Move", "band",
                                     [=](Layer& layer) { layer.operation.as<BandLayer>()->position = position; });
    }
    [[nodiscard]] double bandPosition() const {
        return m_document->recipe().find("band")->operation.as<BandLayer>()->position;
    }

private slots:
    static void initTestCase_data() { addDeviceRows(); }

    void init() {
        if (const auto device = deviceOfRow()) {
            m_document = std::make_unique<Document>(*device);
            QVERIFY(openIn(*m_document, rampCube(), kPeakAndMask));
        }
    }
    void cleanup() { m_document.reset(); }

    void aBareCubeShowsItsBandOfMostContrast() {
        const auto bump = [](int x, int y, int band) {
            return x * std::exp(-std::pow((band - 13) / 4.0, 2)) + (band == 30 ? 90 * noiseAt(x, y, band) : 0);
        };
        QVERIFY(openIn(*m_document, computedCube(infoOf({30, 20}, bandNumbers(40)), bump)));
        QCOMPARE(m_document->currentLayer()->operation.as<BandLayer>()->position, 13.0);
        QCOMPARE(shownValues("Band")[7], 7.0F);
        QVERIFY(!m_document->isModified());
    }

    void aGestureIsOneUndoStep() {
        m_document->beginGesture();
        for (const double position : {1010.0, 1020.0, 1080.0}) {
            QVERIFY(moveBandTo(position));
        }
        m_document->endGesture();
        QVERIFY(moveBandTo(1300));
        QCOMPARE(m_document->undoStack().count(), 2);
        m_document->undoStack().undo();
        QCOMPARE(bandPosition(), 1080.0);
        m_document->undoStack().undo();
        QCOMPARE(bandPosition(), 1000.0);
        QVERIFY(!m_document->isModified());
    }

    void aGestureThatEndsWhereItBeganLeavesNoStep() {
        m_document->beginGesture();
        QVERIFY(moveBandTo(1100) && moveBandTo(1000));
        m_document->endGesture();
        QCOMPARE(m_document->undoStack().count(), 0);
    }

    void onlyTheNewestRecipeAndQueryAreRun() {
        m_document->setCurrentLayer("band");
        QVERIFY(settle(*m_document));
        const QSignalSpy results{m_document.get(), &Document::resultsChanged};
        QList<int> first;
        QList<float> second;
        {
            const WorkerHold hold{*m_document};
            m_document->query(
                this, "second", [](Engine& engine) { return engine.executor().download(engine.map("band").values); },
                [&](const std::vector<float>& values) { second.append(values.front()); });
            for (int band = 1; band <= 8; ++band) {
                QVERIFY(moveBandTo(1000 + (10 * band)));
                m_document->query(this, "first", [band](Engine&) { return band; }, [&](int got) { first.append(got); });
            }
        }
        QVERIFY(settle(*m_document));
        QCOMPARE(results.count(), 1);
        QCOMPARE(first, QList{8});
        QCOMPARE(second, QList{1.0F});  // Band 8 of the first pixel, though it was asked before the edits.
    }

    void anAnswerIsDroppedWhenItsContextHasGone() {
        bool answered = false;
        {
            const QObject context;
            m_document->query(&context, "a", [](Engine&) { return 0; }, [&](int /*nothing*/) { answered = true; });
        }
        QVERIFY(settle(*m_document));
        QVERIFY(!answered);
    }

    void theBaseIsAMasksSourceOrElseTheLastMap() {
        m_document->setCurrentLayer("band");
        QCOMPARE(m_document->baseName(), "band");
        m_document->setCurrentLayer("high");
        QCOMPARE(m_document->baseName(), "peak");
        m_document->editLayer("Hide", "peak", [](Layer& layer) { layer.appearance.visible = false; });
        QCOMPARE(m_document->baseName(), "band");
        m_document->editLayer("Hide", "band", [](Layer& layer) { layer.appearance.visible = false; });
        QCOMPARE(m_document->baseName(), "");
    }

    void theCurrentLayerFollowsRenamingAddingAndUndo() {
        m_document->setCurrentLayer("band");
        m_document->edit("Rename", [](Recipe& recipe) { renameLayer(recipe, "band", "first"); });
        QCOMPARE(m_document->currentName(), "first");
        QCOMPARE(m_document->addLayer("peak", BandLayer{1200}), "peak 2");
        QCOMPARE(m_document->currentName(), "peak 2");
        m_document->undoStack().undo();
        QCOMPARE(m_document->currentName(), "first");
        m_document->undoStack().undo();
        QCOMPARE(m_document->currentName(), "band");
    }

    void anEditThatLeavesNoCubeIsTakenBack() {
        const Recipe before = m_document->recipe();
        const QSignalSpy failures{m_document.get(), &Document::failed};
        m_document->edit("Bad bands", [](Recipe& recipe) { recipe.overrides.badBands = {{0, 5000}}; });
        QVERIFY(settle(*m_document));
        QCOMPARE(failures.count(), 1);
        QVERIFY(failures[0][0].toString().contains("marked bad"));
        QVERIFY(m_document->recipe() == before);
        QVERIFY(!m_document->isModified());
        VERIFY_NEAR(shownValues("peak")[9], 9, 1e-4);
    }

    void cancellingTakesBackTheEditThatAskedForTheWork() {
        const Recipe before = m_document->recipe();
        const QSignalSpy failures{m_document.get(), &Document::failed};
        QSignalSpy progress{m_document.get(), &Document::progressed};
        m_document->addLayer("endless", EndlessLayer{});
        QVERIFY(progress.wait(60'000));
        m_document->cancel();
        QVERIFY(settle(*m_document));
        QVERIFY(m_document->recipe() == before);
        QCOMPARE(m_document->currentName(), "peak");
        QCOMPARE(failures.count(), 0);
    }

    void aCancelledOpeningLeavesTheOpenWork() {
        const QSignalSpy opened{m_document.get(), &Document::opened};
        {
            const WorkerHold hold{*m_document};
            m_document->open({}, {}, computedCube(infoOf({5, 5}, bandNumbers(3)), rampValue));
            m_document->cancel();
        }
        QVERIFY(settle(*m_document));
        QCOMPARE(opened.count(), 0);
        QVERIFY(moveBandTo(1200));
        m_document->setCurrentLayer("band");
        QVERIFY(settle(*m_document));
        QCOMPARE(shownValues("band")[3], 5.5F);
    }

    void aFailedDeviceGivesWayToTheCpu() {
        const QSignalSpy failures{m_document.get(), &Document::failed};
        const Executor* first = m_document->snapshot()->executor.get();
        const auto keep = m_document->snapshot();
        bool answered = false;
        const auto failOnFirst = [first](Engine& engine) {
            return &engine.executor() == first ? throw DeviceError{"An illegal address."} : true;
        };
        m_document->query(this, "a", failOnFirst, [&](bool answer) { answered = answer; });
        QVERIFY(settle(*m_document));
        QVERIFY(answered);
        QCOMPARE(failures.count(), 1);
        QVERIFY(failures[0][0].toString().contains("carries on with the CPU"));
        QVERIFY(!m_document->snapshot()->executor->isGpu());
        QVERIFY(m_document->snapshot()->whyCpu.find("illegal address") != std::string::npos);
        VERIFY_NEAR(shownValues("peak")[9], 9, 1e-4);
    }

    void aLayerThatIsNotShownStillReportsItsFailure() {
        QVERIFY(moveBandTo(9000));
        QTRY_VERIFY(!m_document->errorOf("band").empty());
        QVERIFY(m_document->snapshot()->find("band") == nullptr);
        m_document->undoStack().undo();
        QTRY_VERIFY(m_document->errorOf("band").empty());
    }
};

BANDSCOPE_SUITE(DocumentTest)

}  // namespace bandscope::test

#include "document_test.moc"
