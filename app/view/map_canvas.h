#pragma once

#include <QWidget>
#include <optional>

#include "app/view/map_frame.h"
#include "app/view/texture_uploader.h"

namespace bandscope {

class MapAnnotations;
class MapStage;
class MapSurface;

/// The map view's place among the widgets. It takes the mouse, and makes frames of the stage for a MapSurface.
class MapCanvas : public QWidget {
    Q_OBJECT

public:
    MapCanvas(MapStage& stage, DisplayChoice choice, QWidget* parent);

    /// Before the canvas is shown.
    void setAnnotations(const MapAnnotations& annotations);

    /// Empty until a map has been drawn.
    [[nodiscard]] std::optional<DisplayPath> displayPath() const { return m_path; }
    /// Whether a change has yet to reach the screen.
    [[nodiscard]] bool isBusy() const;
    /// What it shows, or is about to. Waits for the drawing.
    [[nodiscard]] QImage grabFramebuffer() const;

    [[nodiscard]] QSize minimumSizeHint() const override { return {240, 140}; }

signals:
    /// isBusy() may have become false.
    void frameEnded();
    void displayPathChanged(bandscope::DisplayPath path);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// The sheet is painted on `spare` if that has the size.
    [[nodiscard]] MapFrame frame(QImage spare = {}) const;
    /// Once for all the changes of this turn of the event loop.
    void presentSoon();
    void present();

    MapStage& m_stage;
    MapSurface* m_surface;
    QWidget* m_container;
    const MapAnnotations* m_annotations = nullptr;
    MapFrame m_presented;
    QImage m_spareSheet;
    bool m_isDue = false;
    std::optional<DisplayPath> m_path;
};

}  // namespace bandscope
