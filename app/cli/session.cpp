#include "app/cli/session.h"

#include <QGuiApplication>
#include <QTemporaryDir>
#include <cstdio>
#include <utility>

#include "core/base/text.h"
#include "core/io/open_cube.h"
#include "core/io/spill.h"
#include "core/recipe/project_file.h"
#include "gpu/failure.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace bandscope::cli {
namespace {

std::string absolutePath(const std::string& path) {
    return toText(std::filesystem::absolute(toPath(path)).lexically_normal());
}

/// Starting CUDA takes about as long as a CPU needs to pass over a few GB, and a GPU must first be sent the cube.
bool repaysGpu(const Recipe& recipe, const CubeInfo& info) {
    constexpr double kCpuValues = 1e10;
    const auto passes = static_cast<double>(recipe.layers.size() + (4 * recipe.corrections.size()));
    return passes > 1 && passes * static_cast<double>(info.extent.pixels() * std::ssize(info.bands)) > kCpuValues;
}

}  // namespace

Session::Session(CommonOptions options, char** argv) : m_options(std::move(options)), m_argv(argv) {
    if (QCoreApplication::instance() == nullptr) {
        m_application = std::make_unique<QCoreApplication>(m_argc, m_argv);
    }
    io::setMemoryBudget(m_options.device.memoryBytes);
    if (isatty(fileno(stderr)) != 0) {
        m_progress.listen([this](std::string_view task, double fraction) { showProgress(task, fraction); });
    }
}

Session::~Session() {
    clearProgress();
}

void Session::startPainting() {
    if (qobject_cast<QGuiApplication*>(QCoreApplication::instance()) == nullptr) {
        m_application.reset();
        qputenv("QT_QPA_PLATFORM", "offscreen");
        const QTemporaryDir runtime;  // Qt looks into this folder as it starts, and warns where a batch job has none.
        qputenv("XDG_RUNTIME_DIR", runtime.path().toLocal8Bit());
        m_application = std::make_unique<QGuiApplication>(m_argc, m_argv);
    }
}

Recipe Session::withOptions(Recipe recipe) const {
    if (!m_options.open.axisFile.empty()) {
        recipe.open.axisFile = absolutePath(m_options.open.axisFile);
    }
    if (!m_options.open.variable.empty()) {
        recipe.open.variable = m_options.open.variable;
    }
    if (m_options.open.order != ArrayOrder::Automatic) {
        recipe.open.order = m_options.open.order;
    }
    if (m_options.unit) {
        recipe.overrides.unit = m_options.unit;
    }
    return recipe;
}

Recipe Session::recipeForCube(const std::string& cube) const {
    return withOptions({.cube = absolutePath(cube)});
}

Recipe Session::loadProject(const std::string& project) {
    m_subject = project;
    return withOptions(bandscope::loadProject(toPath(project)));
}

std::shared_ptr<const CubeSource> Session::openSource(const Recipe& recipe) {
    if (recipe.cube.empty()) {
        throw Error{"The project names no cube."};
    }
    m_subject = recipe.cube;
    return openCube(toPath(recipe.cube), recipe.open);
}

std::unique_ptr<Engine> Session::open(const Recipe& recipe) {
    const std::shared_ptr<const CubeSource> source = openSource(recipe);
    if (!m_executor) {
        DeviceOptions device = m_options.device;
        if (device.device == Device::Auto && !repaysGpu(recipe, source->info())) {
            device.device = Device::Cpu;
        }
        m_usesGpu = device.device != Device::Cpu && !whyNoCuda();  // A full card may fail even to start.
        m_executor = makeExecutor(device);
        m_executor->progress().listen([this](std::string_view task, double part) { m_progress.report(task, part); });
    }
    m_executor->memory().trim();
    auto engine = std::make_unique<Engine>(m_executor, source, Residency::Stream);
    engine->setRecipe(recipe);
    return engine;
}

void Session::withFallback(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (!m_usesGpu || !isGpuFailure(error)) {
            throw;
        }
        say(fmt::format("The GPU has failed, so Bandscope carries on with the CPU. {}", error.what()));
        m_options.device.device = Device::Cpu;
        m_usesGpu = false;
        m_executor.reset();
        work();
    }
}

void Session::showProgress(std::string_view task, double fraction) {
    constexpr std::chrono::milliseconds kInterval{250};
    if (const auto now = std::chrono::steady_clock::now(); now - m_lastShown > kInterval) {
        m_lastShown = now;
        const std::string line = fmt::format("{} {:.0f} %", task, 100 * fraction);
        m_shownLength = std::max(m_shownLength, line.size());
        fmt::print(stderr, "{:{}}\r", line, m_shownLength);
    }
}

void Session::clearProgress() {
    if (m_shownLength > 0) {
        std::fputs((std::string(std::exchange(m_shownLength, 0), ' ') + "\r").c_str(), stderr);
    }
}

void Session::say(std::string_view message) {
    clearProgress();
    std::fputs((std::string{message} + "\n").c_str(), stderr);
}

void Session::print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error{"The results cannot be written to standard output."};
    }
}

std::string aboutFile(const std::string& file, const std::string& message) {
    const bool named = file.empty() || message.find(toText(toPath(file).filename())) != std::string::npos;
    return named ? message : file + ": " + message;
}

}  // namespace bandscope::cli
