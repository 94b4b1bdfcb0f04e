#pragma once

#include <QWindow>
#include <functional>
#include <memory>
#include <string>

#include "app/view/map_frame.h"
#include "app/view/texture_uploader.h"

namespace bandscope {

class Worker;

/// A native window in which a thread of its own samples and draws maps. The GUI thread never waits for it, and other
/// widgets reach the screen without OpenGL: a QOpenGLWidget would have the whole window composed for each of them.
/// The mouse goes to the widget underneath. A widget that floats over it must be native too.
class MapSurface : public QWindow {
    Q_OBJECT

public:
    explicit MapSurface(DisplayChoice choice);
    ~MapSurface() override;

    /// Returns at once. The frame replaces one that waits.
    void present(MapFrame frame);
    /// Whether a frame has yet to reach the screen.
    [[nodiscard]] bool isBusy() const;
    /// Draws the frame off the screen, and waits for it.
    [[nodiscard]] QImage pictureOf(const MapFrame& frame);

signals:
    /// The last frame must be presented again.
    void exposed();
    /// isBusy() may have become false.
    void frameEnded();
    /// The second argument says why it is not interop.
    void displayPathChosen(bandscope::DisplayPath path, const QString& why);
    /// Nothing is drawn from then on, until frames name another executor.
    void failed(const QString& why, bool gpuIsAtFault);

protected:
    bool event(QEvent* event) override;

private:
    class Drawing;

    void post(std::string channel, std::function<void(Drawing&)> job);
    void await(const std::function<void(Drawing&)>& job);
    void stop();

    DisplayChoice m_choice;
    std::unique_ptr<Drawing> m_drawing;  ///< Only the worker touches it.
    std::unique_ptr<Worker> m_worker;
};

}  // namespace bandscope
