#include "app/view/map_annotations.h"

#include <QPainter>
#include <QPalette>
#include <chrono>
#include <utility>

#include "app/document/document.h"
#include "app/document/pixel_value.h"
#include "app/plot/ticks.h"
#include "app/theme/plain_text.h"
#include "app/view/map_input.h"
#include "app/view/map_keys.h"
#include "app/view/map_stage.h"

namespace bandscope {
namespace {

constexpr double kPadding = 6;

void paintBackdrop(QPainter& painter, const QRectF& under, const QPalette& palette) {
    QColor veil = palette.color(QPalette::Base);
    veil.setAlphaF(0.85F);
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(veil);
    painter.drawRoundedRect(under.adjusted(-kPadding, -kPadding / 3, kPadding, kPadding / 3), 3, 3);
    painter.restore();
}

}  // namespace

MapAnnotations::MapAnnotations(const MapStage& stage, const MapInput& input, QObject* parent)
    : QObject(parent), m_stage(stage), m_input(input) {
    connect(&stage, &MapStage::changed, this, &MapAnnotations::followHover);
    connect(&stage.document(), &Document::hoverChanged, this, &MapAnnotations::followHover);
    // Pins and tools follow the recipe, but results that come at once bring a frame anyway.
    m_lag.setSingleShot(true);
    m_lag.setInterval(std::chrono::milliseconds{10});
    connect(&m_lag, &QTimer::timeout, this, &MapAnnotations::changed);
    connect(&stage, &MapStage::changed, &m_lag, &QTimer::stop);
    for (const auto signal : {&Document::recipeChanged, &Document::currentChanged}) {
        connect(&stage.document(), signal, this, [this] {
            if (!m_lag.isActive()) {
                m_lag.start();
            }
        });
    }
}

void MapAnnotations::followHover() {
    const std::optional<QPoint> pixel = m_stage.document().hoveredPixel();
    const std::vector<MapPane>& panes = m_stage.panes();
    m_readOuts.clear();
    try {
        for (const MapPane& pane : panes) {
            // A preview's values belong to other pixels.
            if (const Scene& scene = pane.scene; panes.size() > 1 && pixel &&
                                                 scene.extent.contains(pixel->x(), pixel->y()) &&
                                                 !m_stage.document().snapshot()->isPreview) {
                m_readOuts.push_back(describePixel(*m_stage.executor(), scene.map, scene.unit, scene.overlay.labels,
                                                   scene.legend, *pixel));
            }
        }
    } catch (const DeviceError& error) {
        m_stage.document().abandonGpu(error.what());
    }
    const bool showsCursor = !panes.empty() && !cursorIn(panes.front()).isEmpty();
    if (std::exchange(m_showsCursor, showsCursor) || showsCursor) {
        emit changed();
    }
}

QRectF MapAnnotations::cursorIn(const MapPane& pane) const {
    constexpr double kSmallest = 9;
    const std::optional<QPoint> pixel = m_stage.document().hoveredPixel();
    if (!pixel) {
        return {};
    }
    const QRectF exact = pane.projection.transform.mapRect(QRectF{*pixel, QSizeF{1, 1}});
    if (m_stage.panes().size() == 1 && exact.width() < kSmallest) {
        return {};  // The mouse pointer says as much.
    }
    QRectF mark{{}, exact.size().expandedTo({kSmallest, kSmallest})};
    mark.moveCenter(exact.center());
    return mark;
}

void MapAnnotations::paint(QPainter& painter, QFont font, const QPalette& palette) const {
    font.setStyleStrategy(QFont::NoSubpixelAntialias);  // There is no background here for coloured fringes to mix with.
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(font);
    painter.setPen(palette.color(QPalette::Text));
    for (int index = 0; index < std::ssize(m_stage.panes()); ++index) {
        const MapPane& pane = m_stage.panes()[index];
        paintHeader(painter, pane, m_readOuts.value(index));
        if (pane.scene.hasColourBar()) {
            ColourBar{pane.scene, toQt(pane.scene.unit)}.paint(painter, pane.colourBar);
        }
        Legend{pane.scene.legend}.paint(painter, pane.legend);
        painter.save();
        painter.setClipRect(pane.projection.area);
        paintOverMap(painter, pane, palette);
        painter.restore();
    }
}

void MapAnnotations::paintHeader(QPainter& painter, const MapPane& pane, const QString& readOut) const {
    const bool isFirst = &pane == &m_stage.panes().front();
    QString title = toQt(pane.scene.title);
    if (isFirst && m_stage.document().snapshot()->isPreview) {
        title += tr(" (preview)");
    }
    QRectF room = pane.header;
    if (!readOut.isEmpty()) {
        painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, readOut);
        room.setRight(room.right() - painter.fontMetrics().horizontalAdvance(readOut) - kPadding);
    }
    painter.save();
    QFont bold = painter.font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    title = painter.fontMetrics().elidedText(title, Qt::ElideRight, static_cast<int>(room.width()));
    painter.drawText(room, Qt::AlignLeft | Qt::AlignVCenter, title);
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(title) + (3 * kPadding));
    painter.restore();
    if (isFirst) {
        Legend{pane.scene.maskLegend}.paintAsLines(painter, room);
    }
}

void MapAnnotations::paintOverMap(QPainter& painter, const MapPane& pane, const QPalette& palette) const {
    const MapProjection& projection = pane.projection;
    for (const MapTool* tool : m_input.tools()) {
        painter.save();
        tool->paint(painter, projection);
        painter.restore();
    }
    paintPins(painter, m_stage.document().recipe().view.pins, projection);

    if (&pane == &m_stage.panes().front()) {
        constexpr double kLongestBar = 130;
        const double longest = std::min(kLongestBar, projection.area.width() / 4) / projection.transform.m11();
        const ScaleBar bar = ScaleBar::within(std::min<double>(longest, pane.scene.extent.width), pane.scene.pixelSize);
        QRectF place{{}, bar.size(painter.fontMetrics(), projection)};
        place.moveBottomLeft(projection.area.bottomLeft() + QPointF{2 * kPadding, -kPadding});
        // Beside the map or on it, but not across its edge.
        if (const QRectF map = projection.covered(pane.scene.extent);
            map.intersects(place.adjusted(0, 0, kPadding, 0))) {
            place.moveLeft(map.left() + (2 * kPadding));
        }
        paintBackdrop(painter, place, palette);
        bar.paint(painter, place.topLeft(), projection);
    }
    if (!pane.scene.message.empty()) {
        constexpr int kFlags = int{Qt::AlignCenter} | Qt::TextWordWrap;
        const QRectF room = projection.area.adjusted(4 * kPadding, 0, -4 * kPadding, 0);
        paintBackdrop(painter, painter.boundingRect(room, kFlags, toQt(pane.scene.message)), palette);
        painter.drawText(room, kFlags, toQt(pane.scene.message));
    }
    if (const QRectF cursor = cursorIn(pane); !cursor.isEmpty()) {
        for (const QPen& pen : {QPen{QColor{0, 0, 0, 150}, 3}, QPen{Qt::white, 1.2}}) {
            painter.setPen(pen);
            painter.drawRect(cursor);
        }
    }
}

}  // namespace bandscope
