#include "tests/app/window/window_fixture.h"

#include <QAbstractButton>
#include <QSettings>

#include "app/panels/layer_list.h"
#include "app/panels/settings_panel.h"
#include "app/window/message_bar.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"

namespace bandscope::test {
namespace {

WindowOptions withFreshSettings(WindowOptions options) {
    QSettings{}.clear();
    return options;
}

}  // namespace

WindowFixture::WindowFixture(WindowOptions options)
    : cube(writeRampCube(folder)), window(withFreshSettings(std::move(options))), document(window.document()) {
    window.resize(1280, 720);
    if (!showAndWait(window)) {
        qFatal("The window does not come up");
    }
}

bool WindowFixture::open(const QString& file) {
    trigger(window, "open");
    answerFileDialog(window, file);
    return settle(document);
}

QString WindowFixture::writeProject(const QString& layers, const QString& cubeFile) const {
    const QString file = folder.filePath("work.bandscope");
    writeFile(file, QString{R"({"bandscope": 1, "cube": "%1", "layers": [%2]})"}.arg(cubeFile, layers).toUtf8());
    return file;
}

void WindowFixture::answer(QMessageBox::StandardButton button) const {
    childOf<QMessageBox>(window).button(button)->click();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

QString WindowFixture::question() const {
    const auto* box = window.findChild<QMessageBox*>();
    return box != nullptr ? box->text() : QString{};
}

QString WindowFixture::message() const {
    const auto& bar = childOf<MessageBar>(window);
    return bar.isVisible() ? bar.text() : QString{};
}

QWidget& WindowFixture::settings() const {
    return *childOf<SettingsPanel>(window).widget(0);
}

QStringList WindowFixture::layerNames() const {
    const QAbstractItemModel& model = *childOf<LayerList>(window).model();
    QStringList names;
    for (int row = 0; row < model.rowCount(); ++row) {
        names.append(model.index(row, 0).data().toString());
    }
    return names;
}

}  // namespace bandscope::test
