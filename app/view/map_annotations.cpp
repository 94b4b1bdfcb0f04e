#include "app/view/map_annotations.h"

#include <QPaintEvent>
#include <QPainter>
#include <QVBoxLayout>

#include "app/document/document.h"
#include "app/plot/ticks.h"
#include "app/theme/plain_text.h"
#include "app/view/map_input.h"
#include "app/view/map_keys.h"
#include "app/view/map_stage.h"

namespace bandscope {
namespace {

constexpr double kPadding = 6;

template <class T>
T pixelOf(Executor& executor, const Image<T>& image, QPoint pixel) {
    return executor.download(image.values.slice((std::int64_t{pixel.y()} * image.extent.width) + pixel.x(), 1)).front();
}

QString valueAt(Executor& executor, const Scene& scene, QPoint pixel) {
    constexpr int kDigits = 5;
    if (!scene.map.values.empty()) {
        const float value = pixelOf(executor, scene.map, pixel);
        return isDefined(value) ? (formatNumber(value, kDigits) + ' ' + toQt(scene.unit)).trimmed()
                                : QObject::tr("no data");
    }
    if (!scene.overlay.labels.values.empty()) {
        const int label = pixelOf(executor, scene.overlay.labels, pixel);
        if (label < 1) {
            return QObject::tr("no class");
        }
        return label <= std::ssize(scene.legend) ? toQt(scene.legend[label - 1].label) : QString::number(label);
    }
    return {};
}

}  // namespace

MapAnnotations::MapAnnotations(const MapStage& stage, const MapInput& input, QWidget* canvas)
    : QWidget(canvas), m_stage(stage), m_input(input) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    auto* filling = new QVBoxLayout{canvas};
    filling->setContentsMargins({});
    filling->addWidget(this);
    connect(&stage, &MapStage::changed, this, [this] {
        followHover();
        update();
    });
    connect(&stage.document(), &Document::recipeChanged, this, qOverload<>(&QWidget::update));
    connect(&stage.document(), &Document::currentChanged, this, qOverload<>(&QWidget::update));
    connect(&stage.document(), &Document::hoverChanged, this, &MapAnnotations::followHover);
}

void MapAnnotations::followHover() {
    const std::optional<QPoint> pixel = m_stage.document().hoveredPixel();
    m_readOuts.clear();
    QRegion region;
    try {
        for (const MapPane& pane : m_stage.panes()) {
            if (pixel && pane.scene.extent.contains(pixel->x(), pixel->y())) {
                if (m_stage.panes().size() > 1) {
                    m_readOuts.push_back(valueAt(*m_stage.executor(), pane.scene, *pixel));
                    region += pane.header.toAlignedRect();
                }
                region += (cursorIn(pane) & pane.projection.area).toAlignedRect().adjusted(-3, -3, 3, 3);
            }
        }
    } catch (const DeviceError& error) {
        m_stage.document().abandonGpu(error.what());
    }
    update(std::exchange(m_hoverRegion, region) + region);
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

void MapAnnotations::paintEvent(QPaintEvent* event) {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    QFont grey = font();
    grey.setStyleStrategy(QFont::NoSubpixelAntialias);  // There is no background here for coloured fringes to mix with.
    painter.setFont(grey);
    painter.setPen(palette().color(QPalette::Text));
    for (int index = 0; index < std::ssize(m_stage.panes()); ++index) {
        const MapPane& pane = m_stage.panes()[index];
        const auto isDue = [&](const QRectF& part) { return event->region().intersects(part.toAlignedRect()); };
        paintHeader(painter, pane, m_readOuts.value(index));
        if (pane.scene.hasColourBar() && isDue(pane.colourBar.adjusted(-1, -kPadding, 1, kPadding))) {
            ColourBar{pane.scene, toQt(pane.scene.unit)}.paint(painter, pane.colourBar);
        }
        if (isDue(pane.legend)) {
            Legend{pane.scene.legend}.paint(painter, pane.legend);
        }
        if (isDue(pane.projection.area)) {
            painter.save();
            painter.setClipRect(pane.projection.area);
            paintOverMap(painter, pane);
            painter.restore();
        }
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

void MapAnnotations::paintBackdrop(QPainter& painter, const QRectF& under) const {
    QColor veil = palette().color(QPalette::Base);
    veil.setAlphaF(0.85F);
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(veil);
    painter.drawRoundedRect(under.adjusted(-kPadding, -kPadding / 3, kPadding, kPadding / 3), 3, 3);
    painter.restore();
}

void MapAnnotations::paintOverMap(QPainter& painter, const MapPane& pane) const {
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
        paintBackdrop(painter, place);
        bar.paint(painter, place.topLeft(), projection);
    }
    if (!pane.scene.message.empty()) {
        constexpr int kFlags = int{Qt::AlignCenter} | Qt::TextWordWrap;
        const QRectF room = projection.area.adjusted(4 * kPadding, 0, -4 * kPadding, 0);
        paintBackdrop(painter, painter.boundingRect(room, kFlags, toQt(pane.scene.message)));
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
