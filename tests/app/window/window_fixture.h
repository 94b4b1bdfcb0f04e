#pragma once

#include <QMessageBox>
#include <QTemporaryDir>

#include "app/window/main_window.h"

namespace bandscope::test {

/// The real window on the screen, with fresh settings, and the ramp cube in a folder of its own.
class WindowFixture {
public:
    explicit WindowFixture(WindowOptions options = {.device = {.device = Device::Cpu}});

    /// Through File > Open and its dialog. Settles.
    [[nodiscard]] bool open(const QString& file);
    /// Writes a project on the ramp cube with these layers, and gives its path.
    [[nodiscard]] QString writeProject(const QString& layers, const QString& cubeFile = "ramp.hdr") const;
    /// Clicks a button of the question that is open.
    void answer(QMessageBox::StandardButton button) const;
    /// The text of the question that is open; empty if none is.
    [[nodiscard]] QString question() const;
    /// What floats over the map; empty if nothing does.
    [[nodiscard]] QString message() const;
    [[nodiscard]] QStringList layerNames() const;
    /// The page of the current layer's fields.
    [[nodiscard]] QWidget& settings() const;

    QTemporaryDir folder;
    QString cube;
    MainWindow window;
    Document& document;
};

}  // namespace bandscope::test
