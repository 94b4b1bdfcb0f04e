#include "app/plot/mark_painter.h"

#include <QFontMetricsF>
#include <QLinearGradient>
#include <QPaintEngine>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <utility>

namespace bandscope {
namespace {

/// The stretches of consecutive points that both lines define.
std::vector<IndexRange> definedPieces(const QPolygonF& line, const QPolygonF& other) {
    std::vector<IndexRange> pieces;
    for (int i = 0; i < line.size(); ++i) {
        if (!std::isfinite(line[i].y()) || !std::isfinite(other[i].y())) {
            continue;
        }
        if (pieces.empty() || pieces.back().end != i) {
            pieces.push_back({.first = i});
        }
        pieces.back().end = i + 1;
    }
    return pieces;
}

/// Between the two shades around x.
QColor shadeAt(const mark::Area& area, double x) {
    const auto above = std::ranges::upper_bound(area.shades, x, {}, &std::pair<double, QColor>::first);
    if (above == area.shades.begin() || above == area.shades.end()) {
        return above == area.shades.begin() ? above->second : area.shades.back().second;
    }
    const auto& [from, colour] = *std::prev(above);
    return mixed(colour, above->second, (x - from) / (above->first - from));
}

}  // namespace

MarkPainter::MarkPainter(QPainter& painter, const PlotFrame& frame, const PlotColours& colours)
    : m_painter(painter), m_frame(frame), m_colours(colours) {}

bool MarkPainter::paintsPixels() const {
    return m_painter.paintEngine()->type() == QPaintEngine::Raster;
}

QPolygonF MarkPainter::inPixels(const QPolygonF& points, IndexRange piece) const {
    const double columnsPerUnit = paintsPixels() ? m_painter.deviceTransform().m11() : 16;
    const auto columnOf = [&](int i) {
        const double x = std::clamp(m_frame.pixelOfX(points[i].x()), m_frame.area.left() - 2, m_frame.area.right() + 2);
        return std::floor(x * columnsPerUnit);
    };
    QPolygonF pixels;
    for (int first = piece.first, end = 0; first < piece.end; first = end) {
        const double column = columnOf(first);
        int lowest = first;
        int highest = first;
        for (end = first + 1; end < piece.end && columnOf(end) == column; ++end) {
            lowest = points[end].y() < points[lowest].y() ? end : lowest;
            highest = points[end].y() > points[highest].y() ? end : highest;
        }
        int before = -1;
        for (const int i : {first, std::min(lowest, highest), std::max(lowest, highest), end - 1}) {
            if (std::exchange(before, i) != i) {
                pixels.append(m_frame.pixelOf(points[i]));
            }
        }
    }
    return pixels;
}

QImage* MarkPainter::fillableImage() const {
    auto* image = dynamic_cast<QImage*>(m_painter.device());
    return image != nullptr && ColumnFill::canPaintOn(*image) ? image : nullptr;
}

ColumnFill MarkPainter::fillOf(std::initializer_list<const QPolygonF*> lines,
                               std::span<const IndexRange> pieces) const {
    const QTransform toImage = m_painter.deviceTransform();
    ColumnFill fill{toImage.mapRect(m_painter.clipBoundingRect()).toRect() & fillableImage()->rect()};
    for (const QPolygonF* line : lines) {
        for (const IndexRange piece : pieces) {
            fill.takeIn(m_frame.pixelsOf(std::span{*line}.subspan(piece.first, piece.count()), toImage));
        }
    }
    return fill;
}

void MarkPainter::operator()(const mark::Curve& curve) {
    const std::vector<IndexRange> pieces = definedPieces(curve.points, curve.points);
    QImage* image = curve.style == Qt::SolidLine ? fillableImage() : nullptr;
    if (image != nullptr) {
        ColumnFill fill = fillOf({&curve.points}, pieces);
        fill.thicken(curve.width / 2 * m_painter.deviceTransform().m11());
        fill.paint(*image, [colour = qPremultiply(curve.colour.rgba())](int /*x*/) { return colour; });
    }
    m_painter.setPen({curve.colour, curve.width, curve.style, Qt::FlatCap, Qt::RoundJoin});
    m_painter.setBrush(curve.colour);
    for (const IndexRange piece : pieces) {
        if (piece.count() == 1) {
            m_painter.drawEllipse(m_frame.pixelOf(curve.points[piece.first]), curve.width, curve.width);
        } else if (image == nullptr) {
            m_painter.drawPolyline(inPixels(curve.points, piece));
        }
    }
}

void MarkPainter::fillArea(const mark::Area& area, QImage& image) const {
    const QTransform fromImage = m_painter.deviceTransform().inverted();
    fillOf({&area.upper, &area.lower}, definedPieces(area.upper, area.lower)).paint(image, [&](int column) {
        if (area.shades.empty()) {
            return qPremultiply(area.colour.rgba());
        }
        const double fraction = m_frame.fractionAt(fromImage.map(QPointF{column + 0.5, 0})).x();
        return qPremultiply(shadeAt(area, m_frame.x.valueAt(fraction)).rgba());
    });
}

void MarkPainter::operator()(const mark::Area& area) {
    if (QImage* image = fillableImage()) {
        fillArea(area, *image);
        return;
    }
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(area.colour);
    if (!area.shades.empty()) {
        const double from = m_frame.pixelOfX(area.shades.front().first);
        const double length = std::max(m_frame.pixelOfX(area.shades.back().first) - from, 1e-3);
        QLinearGradient gradient{from, 0, from + length, 0};
        double place = -1;
        for (const auto& [x, colour] : area.shades) {
            // Of two stops in one place, Qt would keep only the last.
            constexpr double kApart = 1e-5;
            place = std::max(place + kApart, 0.999 * std::clamp((m_frame.pixelOfX(x) - from) / length, 0.0, 1.0));
            gradient.setColorAt(place, colour);
        }
        m_painter.setBrush(gradient);
    }
    for (const IndexRange piece : definedPieces(area.upper, area.lower)) {
        QPolygonF back = inPixels(area.lower, piece);
        std::ranges::reverse(back);
        m_painter.drawPolygon(inPixels(area.upper, piece) + back);
    }
}

void MarkPainter::operator()(const mark::Polygon& polygon) {
    QPolygonF pixels = polygon.corners;
    for (QPointF& corner : pixels) {
        corner = m_frame.pixelOf(corner);
    }
    m_painter.setPen(QPen{polygon.colour, 1.5, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin});
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawPolygon(pixels);
}

void MarkPainter::operator()(const mark::Span& span) {
    const auto [left, right] = std::minmax({m_frame.pixelOfHandle(span.x.low), m_frame.pixelOfHandle(span.x.high)});
    if (span.x.high < m_frame.x.range.low || span.x.low > m_frame.x.range.high) {
        return;
    }
    const bool bar = span.look == mark::Span::Look::Bar;
    const QRectF box{left, m_frame.area.top(), std::max(right - left, 1.5),
                     bar ? PlotFrame::kReach - 2 : m_frame.area.height()};
    m_painter.fillRect(box, span.colour);
    if (span.look == mark::Span::Look::Hatched) {
        // Qt's own hatching is a bitmap, which would be coarse in a figure.
        constexpr int kSpacing = 7;
        QList<QLineF> lines;
        for (int reach = kSpacing; reach < box.width() + box.height(); reach += kSpacing) {
            const double down = std::min<double>(reach, box.height());
            const double across = std::min<double>(reach, box.width());
            lines.emplace_back(box.topLeft() + QPointF{reach - down, down},
                               box.topLeft() + QPointF{across, reach - across});
        }
        m_painter.setPen(QPen{span.colour, 1});
        m_painter.drawLines(lines);
    }
}

void MarkPainter::operator()(const mark::Rule& rule) {
    const bool handle = rule.look == mark::Rule::Look::Handle;
    if (!handle && !m_frame.x.range.contains(rule.x)) {
        return;
    }
    const double x = m_frame.pixelOfHandle(rule.x);
    const QRectF& area = m_frame.area;
    m_painter.setPen(QPen{rule.colour, handle ? 1.5 : 1, handle ? Qt::SolidLine : Qt::DotLine, Qt::FlatCap});
    m_painter.drawLine(QLineF{x, area.top(), x, area.bottom()});
    if (!rule.label.isEmpty()) {
        label(x, rule);
    }
}

void MarkPainter::label(double x, const mark::Rule& rule) {
    const QFontMetricsF font{m_painter.font(), m_painter.device()};
    const QRectF& area = m_frame.area;
    const QSizeF size{font.horizontalAdvance(rule.label) + 2, font.height()};
    const bool handle = rule.look == mark::Rule::Look::Handle;
    // The highest free place, on the side that is asked for if possible.
    for (int place = 0; place < 6; ++place) {
        const int row = place / 2;
        const bool left = (place % 2 == 0) == rule.labelLeft;
        const QRectF box{
            QPointF{left ? x - 2 - size.width() : x + 2, area.top() + PlotFrame::kReach - 2 + (row * size.height())},
            size};
        if (area.contains(box) && std::ranges::none_of(m_labels, [&](const QRectF& other) {
                return other.intersects(box.adjusted(-3, 0, 3, 0));
            })) {
            m_labels.push_back(box);
            m_painter.fillRect(box, withOpacity(m_colours.background, 0.85));
            m_painter.setPen(handle ? m_colours.text : rule.colour);
            m_painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, rule.label);
            return;
        }
    }
}

void MarkPainter::operator()(const mark::Dots& dots) {
    m_painter.setPen(QPen{m_colours.background, 1.2});
    m_painter.setBrush(dots.colour);
    for (const QPointF point : dots.points) {
        m_painter.drawEllipse(m_frame.pixelOf(point), 4.5, 4.5);
    }
}

void MarkPainter::operator()(const mark::Strokes& strokes) {
    QList<QLineF> lines = strokes.lines;
    for (QLineF& line : lines) {
        line = {m_frame.pixelOf(line.p1()), m_frame.pixelOf(line.p2())};
    }
    // Lines of at most one pixel take a much faster path.
    const double width = paintsPixels() && m_painter.deviceTransform().m11() <= 2 ? 0 : 0.5;
    m_painter.setPen(QPen{strokes.colour, width, Qt::SolidLine, Qt::FlatCap});
    m_painter.drawLines(lines);
}

void MarkPainter::operator()(const mark::Raster& raster) {
    const QRectF target =
        QRectF{m_frame.pixelOf({raster.x.low, raster.y.low}), m_frame.pixelOf({raster.x.high, raster.y.high})}
            .normalized();
    m_painter.setRenderHint(QPainter::SmoothPixmapTransform, raster.smooth);
    m_painter.drawImage(target, raster.image.mirrored(m_frame.x.reversed, !m_frame.y.reversed));
}

}  // namespace bandscope
