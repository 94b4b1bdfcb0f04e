#include "app/window/run_window.h"

#include <QApplication>
#include <QStandardPaths>
#include <utility>

#include "app/theme/plain_text.h"
#include "app/window/main_window.h"
#include "app/window/memory_budget.h"
#include "app/window/settings_file.h"

namespace bandscope {
namespace {

/// Qt would abort, with a page of advice about plugins.
void requireDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        throw Error{"The window needs a display, but DISPLAY is not set. The commands of --help work without one."};
    }
#endif
}

}  // namespace

int runWindow(int argc, char** argv, WindowOptions options) {
    requireDisplay();
    if (options.device.device == Device::Cuda) {
        std::ignore = makeExecutor(options.device);
    }
    const QApplication application{argc, argv};
    setDamagedSettingsAside();
    options.autosaveFolder =
        pathFromQt(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / "autosave";
    MainWindow window{withSavedBudget(std::move(options))};
    window.show();
    return QApplication::exec();
}

}  // namespace bandscope
