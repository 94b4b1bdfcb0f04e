#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/engine/engine.h"
#include "gpu/devices.h"

class QCoreApplication;

namespace bandscope::cli {

/// The options that every command takes.
struct CommonOptions {
    DeviceOptions device;
    OpenOptions open;
    std::optional<Unit> unit;
};

/// What commands share: the common options, one executor, and the progress line.
class Session {
public:
    Session(CommonOptions options, char** argv);
    ~Session();

    /// A recipe without layers for a cube, or a project's. The common options replace the project's own.
    [[nodiscard]] Recipe recipeForCube(const std::string& cube) const;
    [[nodiscard]] Recipe loadProject(const std::string& project);

    [[nodiscard]] std::shared_ptr<const CubeSource> openSource(const Recipe& recipe);
    /// An engine on the recipe's cube, with the recipe set.
    [[nodiscard]] std::unique_ptr<Engine> open(const Recipe& recipe);

    /// If the GPU fails or runs out of memory during `work`, says so and does it again on the CPU, which stays in use.
    void withFallback(const std::function<void()>& work);

    /// Makes fonts available, with no need for a display. Call it before anything is drawn.
    void startPainting();

    /// The file that was opened last, which an error is about unless it names another.
    [[nodiscard]] const std::string& subject() const { return m_subject; }

    [[nodiscard]] Progress& progress() { return m_progress; }
    /// A line on standard error.
    void say(std::string_view message);
    /// Results, on standard output.
    static void print(std::string_view text);

private:
    [[nodiscard]] Recipe withOptions(Recipe recipe) const;
    void showProgress(std::string_view task, double fraction);
    void clearProgress();

    CommonOptions m_options;
    int m_argc = 1;
    char** m_argv;
    std::unique_ptr<QCoreApplication> m_application;
    std::shared_ptr<Executor> m_executor;
    bool m_usesGpu = false;
    Progress m_progress;
    std::string m_subject;
    std::chrono::steady_clock::time_point m_lastShown = std::chrono::steady_clock::now();
    std::size_t m_shownLength = 0;
};

/// "file: message", unless the message names the file already.
[[nodiscard]] std::string aboutFile(const std::string& file, const std::string& message);

}  // namespace bandscope::cli
