#include "app/plot/plot_view.h"

#include <QFontInfo>
#include <QFontMetricsF>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QUndoStack>
#include <QWheelEvent>
#include <cmath>
#include <utility>

#include "app/document/document.h"

namespace bandscope {

PlotView::PlotView(Document& document, Qt::Orientations wheelAxes, GripFinder gripAt, QWidget* parent)
    : QWidget(parent), m_document(document), m_wheelAxes(wheelAxes), m_gripAt(std::move(gripAt)) {
    QFont smaller = font();
    smaller.setPointSizeF(0.9 * QFontInfo{smaller}.pointSizeF());
    setFont(smaller);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&document, &Document::opened, this, [this] {
        endDrag();
        setZoom({});
    });
}

void PlotView::setPlot(Plot plot) {
    if (plot != m_plot) {
        m_plot = std::move(plot);
        update();
    }
}

PlotFrame PlotView::frame() const {
    return layOutPlot(m_plot, rect(), QFontMetricsF{font(), this});
}

PlotZoom PlotView::zoom() const {
    return m_held.value_or(m_zoom);
}

void PlotView::setZoom(const PlotZoom& zoom) {
    if (std::exchange(m_zoom, zoom) != zoom) {
        emit outdated();
    }
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
    const PlotPicture::Look look{
        .size = size(), .pixelRatio = devicePixelRatio(), .font = font(), .colours = PlotColours::of(palette())};
    QPainter{this}.drawImage(QPoint{}, m_picture.of(m_plot, look));
}

Qt::Orientations PlotView::axisAt(QPointF pixel) const {
    const QRectF area = frame().area;
    if (pixel.y() > area.bottom() + PlotFrame::kReach) {
        return Qt::Horizontal;
    }
    return pixel.x() < area.left() - PlotFrame::kReach && pixel.y() > area.top() ? Qt::Vertical : Qt::Orientations{};
}

PlotZoom PlotView::zoomedTo(const PlotFrame& frame, Qt::Orientations axes, QPointF from, QPointF to) const {
    return {.x = axes.testFlag(Qt::Horizontal) ? frame.x.between(from.x(), to.x()) : m_zoom.x,
            .y = axes.testFlag(Qt::Vertical) ? frame.y.between(from.y(), to.y()) : m_zoom.y};
}

Grip PlotView::panGrip(QPointF start, Qt::Orientations axes) {
    return {.cursor = Qt::OpenHandCursor,
            .hint = tr("Drag to pan, scroll to zoom, double-click to fit"),
            .drag = [this, start, axes, before = frame()](QPointF pixel) {
                m_held.reset();
                const QPointF shift = before.fractionAt(start) - before.fractionAt(pixel);
                setZoom(zoomedTo(before, axes, shift, shift + QPointF{1, 1}));
            }};
}

Grip PlotView::gripAt(const Pointer& pointer) {
    if (!m_plot.message.isEmpty() || !m_document.isOpen()) {
        return {};
    }
    if (const Qt::Orientations axis = axisAt(pointer.pixel)) {
        return panGrip(pointer.pixel, axis);
    }
    return m_gripAt(frame(), pointer);
}

void PlotView::offer(const Grip& grip) {
    setCursor(grip.cursor);
    m_document.setHint(grip.hint);
}

void PlotView::mousePressEvent(QMouseEvent* event) {
    if (m_press) {
        return;
    }
    const bool pans = event->button() == Qt::MiddleButton && m_plot.message.isEmpty();
    m_press = {.button = event->button(),
               .pixel = event->position(),
               .grip = pans ? panGrip(event->position(), m_zoom.y ? Qt::Horizontal | Qt::Vertical : m_wheelAxes)
                            : gripAt({event->position(), event->modifiers()})};
    offer(m_press->grip);
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_press) {
        offer(gripAt({event->position(), event->modifiers()}));
        return;
    }
    constexpr double kLeastDrag = 3;
    if (!m_press->moved && (event->position() - m_press->pixel).manhattanLength() < kLeastDrag) {
        return;
    }
    const bool starts = !std::exchange(m_press->moved, true);
    if (!m_press->grip.drag || m_press->button == Qt::RightButton) {
        return;
    }
    if (starts) {
        m_held = {.x = m_plot.x.range, .y = m_plot.y.range};
        m_stepsBeforeDrag = m_document.undoStack().index();
        m_document.beginGesture();
    }
    m_press->grip.drag(event->position());
}

void PlotView::endDrag() {
    const std::optional<Press> press = std::exchange(m_press, std::nullopt);
    if (press && press->moved && press->grip.drag && press->button != Qt::RightButton) {
        m_held.reset();
        m_document.endGesture();
        emit outdated();
    }
}

void PlotView::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_press || m_press->button != event->button()) {
        return;
    }
    const Press press = *m_press;
    endDrag();
    if (press.button == Qt::RightButton) {
        press.grip.rightClick ? press.grip.rightClick() : emit menuWanted(event->globalPosition().toPoint());
    } else if (press.button == Qt::LeftButton && !press.moved && press.grip.click) {
        press.grip.click();
    }
    offer(gripAt({event->position(), event->modifiers()}));
}

void PlotView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::MiddleButton || axisAt(event->position())) {
        setZoom({});
    } else {
        mousePressEvent(event);
    }
}

void PlotView::wheelEvent(QWheelEvent* event) {
    if (m_press || !m_plot.message.isEmpty()) {
        return;
    }
    Qt::Orientations axes = axisAt(event->position());
    if (!axes) {
        axes = event->modifiers().testFlag(Qt::ControlModifier) ? Qt::Vertical : m_wheelAxes;
    }
    const PlotFrame before = frame();
    const QPointF fixed = before.fractionAt(before.clamped(event->position()));
    const double share = std::pow(0.8, event->angleDelta().y() / 120.0);
    setZoom(zoomedTo(before, axes, fixed * (1 - share), fixed + ((QPointF{1, 1} - fixed) * share)));
}

void PlotView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_held) {
        endDrag();
        m_document.undoStack().setIndex(m_stepsBeforeDrag);
    } else if (event->key() == Qt::Key_Home) {
        setZoom({});
    } else {
        QWidget::keyPressEvent(event);
    }
}

void PlotView::leaveEvent(QEvent* /*event*/) {
    m_document.setHint({});
}

void PlotView::hideEvent(QHideEvent* /*event*/) {
    endDrag();
}

void PlotView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        emit outdated();
    }
    QWidget::changeEvent(event);
}

}  // namespace bandscope
