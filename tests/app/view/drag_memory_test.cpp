#include <QDockWidget>
#include <QLabel>
#include <numeric>

#include "app/plot/histogram_panel.h"
#include "app/plot/plot_view.h"
#include "app/plot/spectrum_panel.h"
#include "app/view/map_canvas.h"
#include "app/view/map_stage.h"
#include "app/window/main_window.h"
#include "core/engine/engine.h"
#include "tests/app/support/driving.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// From its first move, a drag in the real window asks the system for no memory of an executor's.
class DragMemoryTest : public QObject {
    Q_OBJECT

    std::unique_ptr<MainWindow> m_window;

    [[nodiscard]] Document& document() const { return m_window->document(); }

    [[nodiscard]] std::size_t acquisitions() const {
        const auto& stage = childOf<MapStage>(*m_window);
        return document().snapshot()->executor->memory().acquisitions() + stage.executor()->memory().acquisitions() +
               stage.drawingExecutor()->memory().acquisitions();
    }

    [[nodiscard]] bool draw() const {
        return settle(document()) && QTest::qWaitFor([&] { return !childOf<MapCanvas>(*m_window).isBusy(); }, 60000);
    }

    void selectAndRest(const std::string& layer) const {
        document().setCurrentLayer(layer);
        QVERIFY(draw());
        // The last of the worker's spare time goes to stocking the pool, with more than all its other idle blocks.
        const MemoryPool& pool = document().snapshot()->executor->memory();
        QTRY_VERIFY_WITH_TIMEOUT(pool.peakBytes() >= pool.usedBytes() + (2 << 20), 60000);
    }

    void verifyDragAllocatesNothing(PlotView& plot, QPoint from, QPoint stride) const {
        const std::size_t before = acquisitions();
        QTest::mousePress(&plot, Qt::LeftButton, {}, from);
        for (int move = 1; move <= 8; ++move) {
            const Recipe recipe = document().recipe();
            moveHeld(plot, from + (move * stride));
            QVERIFY(document().recipe() != recipe);
            QVERIFY(draw());
        }
        QCOMPARE(acquisitions(), before);
        QTest::mouseRelease(&plot, Qt::LeftButton, {}, from + (8 * stride));
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() {
        const std::optional<DeviceOptions> device = deviceOfRow();
        if (!device) {
            return;
        }
        std::vector<double> axis(60);
        std::iota(axis.begin(), axis.end(), 0);
        const auto valueAt = [](int x, int y, int band) { return noiseAt(x, y, band); };
        m_window = std::make_unique<MainWindow>(WindowOptions{.device = *device});
        QVERIFY(showAndWait(*m_window));
        QVERIFY(openIn(document(), computedCube(infoOf({211, 157}, axis), valueAt), R"(
            {"name": "m", "type": "metric", "window": [5, 25], "baseline": [5, 25]},
            {"name": "k", "type": "mask", "source": "m", "range": [-0.1, null]})"));
    }
    void cleanup() { m_window.reset(); }

    void ofAMetric() {
        selectAndRest("m");
        PlotView& plot = childOf<SpectrumPanel>(*m_window).view();
        const PlotFrame frame = plot.frame();
        verifyDragAllocatesNothing(plot, QPointF{frame.pixelOfX(15), frame.area.top() + 2}.toPoint(),
                                   {qRound(frame.pixelOfX(3) - frame.pixelOfX(0)), 0});
    }

    void ofAThresholdWhileObjectsAreListed() {
        childOf<QDockWidget>(*m_window, "objects").show();
        childOf<QDockWidget>(*m_window, "objects").raise();
        selectAndRest("k");
        const QString count = childOf<QLabel>(*m_window, "object-count").text();
        PlotView& plot = childOf<HistogramPanel>(*m_window).view();
        const PlotFrame frame = plot.frame();
        verifyDragAllocatesNothing(plot, QPointF{frame.pixelOfX(-0.1), frame.area.center().y()}.toPoint(), {12, 0});
        QVERIFY(childOf<QLabel>(*m_window, "object-count").text() != count);
    }
};

BANDSCOPE_SUITE(DragMemoryTest)

}  // namespace bandscope::test

#include "drag_memory_test.moc"
