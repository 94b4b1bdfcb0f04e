// Takes a tour of the real window for jobs/window.py, and prints what it measured as JSON. It needs a display.
// Its argument is a JSON object: the "device", the "budget" in bytes or null, a small "idle" cube, the "steps", and a
// file for the "map" of the metric "m" at the end.

#include <QFile>
#include <QOpenGLWidget>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>
#include <iostream>

#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/export/values.h"
#include "core/metric/metric.h"
#include "tests/bench/window/tour.h"

namespace bandscope::bench {
namespace {

double statusBytes(const QString& key) {
    QFile status{"/proc/self/status"};
    status.open(QIODevice::ReadOnly);
    return 1024 * QRegularExpression{key + R"(:\s*(\d+))"}.match(status.readAll()).captured(1).toDouble();
}

nlohmann::json bareFrames() {
    QMainWindow window;
    auto* canvas = new QOpenGLWidget;
    window.setCentralWidget(canvas);
    window.resize(kWindowSize);
    window.show();
    int frames = 0;
    QObject::connect(canvas, &QOpenGLWidget::frameSwapped, [&] { ++frames; });
    std::vector<double> seconds(60);
    std::ranges::generate(seconds, [&] {
        canvas->update();
        return secondsFor([&, before = frames] { waitUntil([&] { return frames > before; }); });
    });
    return spreadOf(seconds);
}

nlohmann::json measure(TimedApplication& application, const nlohmann::json& plan) {
    nlohmann::json found{{"bare", bareFrames()}};
    const nlohmann::json& budget = plan.at("budget");
    Tour tour{application,
              {.device = plan.at("device") == "cuda" ? Device::Cuda : Device::Cpu,
               .memoryBytes = budget.is_null() ? std::nullopt : std::optional{budget.get<std::size_t>()}}};
    found["first cube"] = tour.take({{"do", "open"}, {"file", plan.at("idle")}});
    tour.take({{"do", "load"}});
    const double idleBytes = statusBytes("VmRSS");
    for (const nlohmann::json& step : plan.at("steps")) {
        found["steps"].push_back(tour.take(step));
    }
    const Executor& executor = *tour.document().snapshot()->executor;
    found["host bytes"] = statusBytes("VmHWM") - idleBytes;
    found["gpu bytes"] = executor.isGpu() ? executor.memory().peakBytes() : 0;
    const Interval window = tour.document().recipe().find("m")->operation.as<Metric>()->window;
    found["window"] = {window.low, window.high};
    tour.perform([&](Engine& engine) {
        exportValues(engine.executor(), *engine.result("m"), engine.cube().shape(),
                     toPath(plan.at("map").get<std::string>()));
    });
    return found;
}

}  // namespace
}  // namespace bandscope::bench

int main(int argc, char** argv) try {
    QStandardPaths::setTestModeEnabled(true);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    bandscope::bench::TimedApplication application{argc, argv};
    QSettings{}.clear();  // Or the panels would lie as the last tour left them.
    const auto plan = nlohmann::json::parse(QCoreApplication::arguments().value(1).toStdString());
    std::cout << bandscope::bench::measure(application, plan) << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
