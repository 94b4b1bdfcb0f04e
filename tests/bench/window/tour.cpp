#include "tests/bench/window/tour.h"

#include <QAction>
#include <QDockWidget>
#include <QFileDialog>
#include <QHeaderView>
#include <QMouseEvent>
#include <QScrollBar>
#include <QTableView>
#include <QTimer>
#include <QWheelEvent>
#include <QWindow>
#include <map>

#include "app/objects/objects_panel.h"
#include "app/plot/histogram_panel.h"
#include "app/plot/plot_view.h"
#include "app/plot/scatter_panel.h"
#include "app/plot/spectrum_panel.h"
#include "app/view/map_canvas.h"
#include "app/view/map_stage.h"
#include "app/view/map_view.h"
#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/mask/mask_layer.h"
#include "core/metric/metric.h"

namespace bandscope::bench {
namespace {

constexpr int kMoves = 30;

QString textIn(const nlohmann::json& step, const char* key) {
    return QString::fromStdString(step.at(key));
}

void sendMouse(QWidget& widget, QEvent::Type type, QPointF at, Qt::MouseButtons held) {
    QMouseEvent event{type, at, widget.mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      held, {}};
    QCoreApplication::sendEvent(&widget, &event);
}

}  // namespace

void waitUntil(const std::function<bool()>& holds) {
    while (!holds()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

double secondsFor(const std::function<void()>& action) {
    QElapsedTimer timer;
    timer.start();
    action();
    return static_cast<double>(timer.nsecsElapsed()) * 1e-9;
}

nlohmann::json spreadOf(std::vector<double> seconds) {
    std::ranges::sort(seconds);
    return {{"median", seconds.at(seconds.size() / 2)}, {"p95", seconds.at(seconds.size() * 95 / 100)}};
}

Tour::Tour(TimedApplication& application, const DeviceOptions& device)
    : m_application(application), m_window({.device = device}), m_canvas(*m_window.findChild<MapCanvas*>()) {
    m_window.showNormal();
    m_window.resize(kWindowSize);
    QObject::connect(&document(), &Document::failed, [](const QString& why) { qFatal("%s", qPrintable(why)); });
    waitUntil([&] { return m_window.windowHandle()->isExposed(); });
    settle();
}

nlohmann::json Tour::take(const nlohmann::json& step) {
    static const std::map<std::string, Step> kSteps{
        {"open", &Tour::open},
        {"load", &Tour::letItLoad},
        {"drag metric", &Tour::dragMetric},
        {"drag threshold", &Tour::dragThreshold},
        {"drag gate", &Tour::dragGate},
        {"pan", &Tour::pan},
        {"zoom", &Tour::zoom},
        {"hover", &Tour::hover},
        {"select layers", &Tour::selectLayers},
        {"show panel", &Tour::showPanel},
        {"scroll objects", &Tour::scrollObjects},
        {"sort objects", &Tour::sortObjects},
        {"command", &Tour::command},
        {"choose file", &Tour::chooseFile},
    };
    turnTo(step);
    m_seconds.clear();
    m_allocations = 0;
    m_application.takeLongest();
    (this->*kSteps.at(step.at("do")))(step);
    if (step.at("do") != "open") {  // The next step times the rest.
        settle();
    }
    const TimedApplication::Longest longest = m_application.takeLongest();
    nlohmann::json found = spreadOf(m_seconds);
    found.update({{"longest", longest.seconds}, {"what", longest.what}, {"allocations", m_allocations}});
    return found;
}

void Tour::settle() {
    const auto isIdle = [&] { return !document().isBusy() && !m_canvas.isBusy(); };
    do {
        QCoreApplication::processEvents();
        waitUntil(isIdle);
        QCoreApplication::sendPostedEvents();                                 // Widgets paint what has come last.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);  // As a real event loop would.
    } while (!isIdle());
}

void Tour::perform(const std::function<void(Engine&)>& job) {
    const auto run = [job](Engine& engine) { return job(engine), true; };
    document().query(
        &m_window, "", run, [](bool /*ran*/) {}, [](const QString& why) { qFatal("%s", qPrintable(why)); });
    settle();
}

void Tour::turnTo(const nlohmann::json& step) {
    if (step.contains("layer")) {
        document().setCurrentLayer(step.at("layer"));
        settle();
        QTimer moment;
        moment.setSingleShot(true);
        moment.start(std::chrono::milliseconds{700});
        waitUntil([&] { return !moment.isActive(); });
    }
}

std::size_t Tour::acquisitions() {
    const MapStage& stage = m_window.findChild<MapView*>()->stage();
    return !document().isOpen()
               ? 0
               : document().snapshot()->executor->memory().acquisitions() + stage.executor()->memory().acquisitions() +
                     stage.drawingExecutor()->memory().acquisitions();
}

void Tour::move(const std::function<void()>& action) {
    const std::size_t before = acquisitions();
    m_seconds.push_back(secondsFor([&] {
        m_application.asEvent(action);
        settle();
    }));
    m_allocations += acquisitions() - before;
}

void Tour::sweep(QWidget& widget, QPointF from, QPointF to) {
    constexpr int kMovesEachWay = 12;
    const std::size_t allocatedBefore = acquisitions();
    int edits = 0;
    sendMouse(widget, QEvent::MouseButtonPress, from, Qt::LeftButton);
    for (int count = 1; count <= 8 * kMovesEachWay; ++count) {
        const Recipe before = document().recipe();
        const double part = 1 - std::abs(1 - std::fmod(1.0 * count / kMovesEachWay, 2));
        move([&] { sendMouse(widget, QEvent::MouseMove, from + (part * (to - from)), Qt::LeftButton); });
        edits += document().recipe() != before ? 1 : 0;
        if (count <= 2 * kMovesEachWay || document().recipe() == before) {
            m_seconds.pop_back();
        }
    }
    m_allocations = acquisitions() - allocatedBefore;
    sendMouse(widget, QEvent::MouseButtonRelease, from, {});
    if (edits < kMovesEachWay) {
        qFatal("The drag has missed its handle.");
    }
}

/// Up to the first frame, which may be a preview, and the spectra beside it.
void Tour::open(const nlohmann::json& step) {
    const QObject listener;
    bool opened = false;
    bool drawn = false;
    bool settled = false;
    QObject::connect(&document(), &Document::opened, &listener, [&] { opened = true; });
    QObject::connect(&m_canvas, &MapCanvas::frameEnded, &listener, [&] { drawn = opened; });
    QObject::connect(&document(), &Document::settled, &listener, [&] { settled = opened; });
    const std::size_t before = acquisitions();
    m_seconds.push_back(secondsFor([&] {
        m_application.asEvent([&] { document().open(toPath(step.at("file").get<std::string>())); });
        waitUntil([&] { return drawn && settled; });
    }));
    m_allocations = acquisitions() - before;
}

void Tour::letItLoad(const nlohmann::json& /*step*/) {
    m_seconds.push_back(secondsFor([&] {
        perform([](Engine& engine) {
            while (engine.prepareAhead()) {
            }
        });
        waitUntil([&] { return !document().snapshot()->isPreview; });
        settle();
    }));
}

void Tour::dragMetric(const nlohmann::json& step) {
    PlotView& plot = m_window.findChild<SpectrumPanel*>()->view();
    const PlotFrame frame = plot.frame();
    const double start = document().currentLayer()->operation.as<Metric>()->window.middle();
    const double y = frame.area.top() + (PlotFrame::kReach / 2);
    sweep(plot, {frame.pixelOfX(start), y}, {frame.pixelOfX(start + step.at("distance").get<double>()), y});
}

void Tour::dragThreshold(const nlohmann::json& /*step*/) {
    PlotView& plot = m_window.findChild<HistogramPanel*>()->view();
    const PlotFrame frame = plot.frame();
    const QPointF handle{frame.pixelOfHandle(*document().currentLayer()->operation.as<MaskLayer>()->range.low),
                         frame.area.center().y()};
    sweep(plot, handle, handle + QPointF{48, 0});
}

void Tour::dragGate(const nlohmann::json& /*step*/) {
    PlotView& plot = m_window.findChild<ScatterPanel*>()->view();
    const PlotFrame frame = plot.frame();
    const QPolygonF corners = cornersOf(*document().currentLayer()->operation.as<GateLayer>(), frame.x, frame.y);
    const QPointF middle = frame.pixelOf(corners.boundingRect().center());
    sweep(plot, middle, middle + QPointF{48, 0});
}

void Tour::pan(const nlohmann::json& step) {
    MapView& view = *m_window.findChild<MapView*>();
    view.fit();
    view.zoomBy(step.at("zoom"));
    settle();
    const QPointF middle = m_canvas.rect().center();
    sendMouse(m_canvas, QEvent::MouseButtonPress, middle, Qt::LeftButton);
    for (int count = 1; count <= kMoves; ++count) {
        move([&] {
            sendMouse(m_canvas, QEvent::MouseMove, middle + QPointF{15.0 + count, 15.0 + count}, Qt::LeftButton);
        });
    }
    sendMouse(m_canvas, QEvent::MouseButtonRelease, middle, {});
    view.fit();
}

void Tour::zoom(const nlohmann::json& /*step*/) {
    const QPointF middle = m_canvas.rect().center();
    for (int count = 0; count < 2 * kMoves; ++count) {
        const QPoint turn{0, (count < kMoves ? 1 : -1) * QWheelEvent::DefaultDeltasPerStep / 2};
        QWheelEvent event{middle, m_canvas.mapToGlobal(middle), {}, turn, {}, {}, Qt::NoScrollPhase, false};
        move([&] { QCoreApplication::sendEvent(&m_canvas, &event); });
    }
}

void Tour::hover(const nlohmann::json& /*step*/) {
    const MapProjection projection = m_window.findChild<MapView*>()->projection();
    const QRectF image = projection.covered(document().shape().extent);
    for (int count = 0; count < kMoves; ++count) {
        const QPointF at = QLineF{image.topLeft(), image.bottomRight()}.pointAt((count + 0.5) / kMoves);
        move([&] { sendMouse(m_canvas, QEvent::MouseMove, at, {}); });
    }
    document().setHoveredPixel({});
}

void Tour::selectLayers(const nlohmann::json& /*step*/) {
    const std::vector<Layer> layers = document().recipe().layers;
    for (std::size_t count = 0; count < std::max<std::size_t>(kMoves, layers.size()); ++count) {
        move([&] { document().setCurrentLayer(layers[count % layers.size()].name); });
    }
}

void Tour::showPanel(const nlohmann::json& step) {
    auto* dock = m_window.findChild<QDockWidget*>(textIn(step, "id"));
    move([&] {
        dock->show();
        dock->raise();
    });
}

void Tour::scrollObjects(const nlohmann::json& /*step*/) {
    QScrollBar& bar = *m_window.findChild<ObjectsPanel*>()->findChild<QTableView*>()->verticalScrollBar();
    for (int count = 1; count <= kMoves; ++count) {
        move([&] { bar.setValue(bar.maximum() / kMoves * count); });
    }
}

void Tour::sortObjects(const nlohmann::json& /*step*/) {
    QHeaderView& heading = *m_window.findChild<ObjectsPanel*>()->findChild<QTableView*>()->horizontalHeader();
    for (int column = heading.count() - 1; column >= 0; --column) {
        move([&] { heading.setSortIndicator(column, column % 2 == 0 ? Qt::AscendingOrder : Qt::DescendingOrder); });
    }
}

void Tour::command(const nlohmann::json& step) {
    auto* action = m_window.findChild<QAction*>(textIn(step, "id"));
    move([&] { action->trigger(); });
}

void Tour::chooseFile(const nlohmann::json& step) {
    auto* dialog = m_window.findChild<QFileDialog*>();
    move([&] {
        emit dialog->fileSelected(textIn(step, "file"));
        dialog->reject();
    });
}

}  // namespace bandscope::bench
