#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>

#include "app/window/main_window.h"
#include "tests/bench/window/timed_application.h"

namespace bandscope {
class MapCanvas;
}

namespace bandscope::bench {

inline constexpr QSize kWindowSize{1280, 800};

void waitUntil(const std::function<bool()>& holds);
[[nodiscard]] double secondsFor(const std::function<void()>& action);
/// The "median" and the "p95".
[[nodiscard]] nlohmann::json spreadOf(std::vector<double> seconds);

/// The real window, used as a user would. Each step is made of moves, and each move is timed until the worker has
/// nothing left to do and the map and all panels are on the screen.
class Tour {
public:
    Tour(TimedApplication& application, const DeviceOptions& device);

    [[nodiscard]] Document& document() { return m_window.document(); }

    /// Takes the step that "do" names. Gives the spread of its moves, the "longest" event and "what" it was, and the
    /// executors' "allocations" from its first move to its last.
    nlohmann::json take(const nlohmann::json& step);

    /// On the worker. Waits for it.
    void perform(const std::function<void(Engine&)>& job);

private:
    using Step = void (Tour::*)(const nlohmann::json&);

    void open(const nlohmann::json& step);
    void letItLoad(const nlohmann::json& step);
    void dragMetric(const nlohmann::json& step);
    void dragThreshold(const nlohmann::json& step);
    void dragGate(const nlohmann::json& step);
    void pan(const nlohmann::json& step);
    void zoom(const nlohmann::json& step);
    void hover(const nlohmann::json& step);
    void selectLayers(const nlohmann::json& step);
    void showPanel(const nlohmann::json& step);
    void scrollObjects(const nlohmann::json& step);
    void sortObjects(const nlohmann::json& step);
    void command(const nlohmann::json& step);
    void chooseFile(const nlohmann::json& step);

    void settle();
    /// Makes the layer current, and leaves the worker the idle moment that a hand would.
    void turnTo(const nlohmann::json& step);
    void move(const std::function<void()>& action);
    /// There and back, several times. The first such sweep reads the bands, and is not timed.
    void sweep(QWidget& widget, QPointF from, QPointF to);
    [[nodiscard]] std::size_t acquisitions();

    TimedApplication& m_application;
    MainWindow m_window;
    MapCanvas& m_canvas;
    std::vector<double> m_seconds;
    std::size_t m_allocations = 0;
};

}  // namespace bandscope::bench
