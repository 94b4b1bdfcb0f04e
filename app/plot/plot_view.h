#pragma once

#include <QWidget>
#include <functional>
#include <optional>

#include "app/plot/grip.h"
#include "app/plot/plot_picture.h"

namespace bandscope {

class Document;

/// Shows a plot, zooms and pans it, and hands the mouse to its grips. The axes stand still during a drag.
class PlotView : public QWidget {
    Q_OBJECT

public:
    using GripFinder = std::function<Grip(const PlotFrame&, const Pointer&)>;

    /// Inside the plot, the wheel zooms along `wheelAxes`.
    PlotView(Document& document, Qt::Orientations wheelAxes, GripFinder gripAt, QWidget* parent);

    /// The plot has been made for zoom().
    void setPlot(Plot plot);
    [[nodiscard]] const Plot& plot() const { return m_plot; }
    [[nodiscard]] PlotFrame frame() const;

    /// During a drag, the ranges at its start.
    [[nodiscard]] PlotZoom zoom() const;
    void setZoom(const PlotZoom& zoom);

    [[nodiscard]] QSize minimumSizeHint() const override { return {160, 110}; }

signals:
    /// The zoom or the colours have changed.
    void outdated();
    void menuWanted(QPoint globalPixel);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Press {
        Qt::MouseButton button = Qt::NoButton;
        QPointF pixel;
        Grip grip;
        bool moved = false;
    };

    [[nodiscard]] Grip gripAt(const Pointer& pointer);
    [[nodiscard]] Grip panGrip(QPointF start, Qt::Orientations axes);
    /// Which axis's labels lie at this pixel, if any.
    [[nodiscard]] Qt::Orientations axisAt(QPointF pixel) const;
    [[nodiscard]] PlotZoom zoomedTo(const PlotFrame& frame, Qt::Orientations axes, QPointF from, QPointF to) const;
    void offer(const Grip& grip);
    void endDrag();

    Document& m_document;
    Qt::Orientations m_wheelAxes;
    GripFinder m_gripAt;
    Plot m_plot;
    PlotPicture m_picture;
    PlotZoom m_zoom;
    std::optional<Press> m_press;
    std::optional<PlotZoom> m_held;  ///< Set while a drag edits.
    int m_stepsBeforeDrag = 0;
};

}  // namespace bandscope
