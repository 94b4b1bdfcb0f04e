#include "app/plot/plot_frame.h"

#include <QFontMetricsF>
#include <algorithm>
#include <cmath>

namespace bandscope {
namespace {

/// Far enough out of sight, and still within the fixed-point numbers of Qt's painter.
double withinPainterRange(double pixel) {
    constexpr double kFarthest = 30'000;
    return std::clamp(pixel, -kFarthest, kFarthest);
}

double roundValueAt(const PlotAxis& axis, double fraction, double length) {
    const double value = axis.valueAt(fraction);
    return roundedTo(value, std::abs(axis.valueAt(fraction + (1 / length)) - value));
}

double widestLabel(const std::vector<Tick>& ticks, const QFontMetricsF& font) {
    // A least width keeps the plot still while its range follows the mouse.
    double widest = font.horizontalAdvance(QStringLiteral("0.00"));
    for (const Tick& tick : ticks) {
        widest = std::max(widest, font.horizontalAdvance(tick.label));
    }
    return widest;
}

/// In rows from the top left of `room`.
std::vector<QRectF> flowKeys(const std::vector<PlotKey>& legend, const QRectF& room, const QFontMetricsF& font) {
    std::vector<QRectF> keys;
    QPointF at = room.topLeft();
    for (const PlotKey& key : legend) {
        const double width = std::min(sampleWidthOf(key, font) + font.horizontalAdvance(key.label) + 1, room.width());
        if (at.x() + width > room.right() && at.x() > room.left()) {
            at = {room.left(), at.y() + font.height()};
        }
        if (!keys.empty() && at.y() + font.height() > room.bottom()) {
            break;
        }
        keys.emplace_back(at, QSizeF{width, font.height()});
        at.rx() += width + font.height();
    }
    return keys;
}

std::vector<Tick> ticksOnSecondScale(const PlotAxis& axis, SecondScale scale, double length,
                                     const QFontMetricsF& font) {
    const PlotAxis second{.range = {.low = (scale.gain * axis.range.low) + scale.offset,
                                    .high = (scale.gain * axis.range.high) + scale.offset}};
    std::vector<Tick> ticks = ticksFor(second, length, font, Qt::Vertical);
    for (Tick& tick : ticks) {
        tick.value = (tick.value - scale.offset) / scale.gain;
    }
    return ticks;
}

}  // namespace

double PlotFrame::pixelOfX(double value) const {
    return withinPainterRange(area.left() + (x.fractionOf(value) * area.width()));
}

double PlotFrame::pixelOfY(double value) const {
    return withinPainterRange(area.bottom() - (y.fractionOf(value) * area.height()));
}

QPolygonF PlotFrame::pixelsOf(std::span<const QPointF> values, const QTransform& toDevice) const {
    QPolygonF pixels(std::ssize(values));
    if (x.logarithmic || y.logarithmic) {
        std::ranges::transform(values, pixels.begin(), [&](QPointF value) { return toDevice.map(pixelOf(value)); });
        return pixels;
    }
    const QPointF least{x.range.low, y.range.low};
    const QPointF origin = toDevice.map(pixelOf(least));
    const QPointF across = toDevice.map(pixelOf({x.range.high, y.range.high})) - origin;
    const QPointF gain{across.x() / x.range.length(), across.y() / y.range.length()};
    std::ranges::transform(values, pixels.begin(), [&](QPointF value) {
        return origin + QPointF{withinPainterRange((value.x() - least.x()) * gain.x()),
                                withinPainterRange((value.y() - least.y()) * gain.y())};
    });
    return pixels;
}

double PlotFrame::pixelOfHandle(double value) const {
    return std::clamp(pixelOfX(value), area.left(), area.right());
}

QPointF PlotFrame::fractionAt(QPointF pixel) const {
    return {(pixel.x() - area.left()) / area.width(), (area.bottom() - pixel.y()) / area.height()};
}

QPointF PlotFrame::valueAt(QPointF pixel) const {
    const QPointF fraction = fractionAt(pixel);
    return {roundValueAt(x, fraction.x(), area.width()), roundValueAt(y, fraction.y(), area.height())};
}

QPointF PlotFrame::clamped(QPointF pixel) const {
    return {std::clamp(pixel.x(), area.left(), area.right()), std::clamp(pixel.y(), area.top(), area.bottom())};
}

double sampleWidthOf(const PlotKey& key, const QFontMetricsF& font) {
    return key.colour.isValid() ? 1.2 * font.height() : 0;
}

PlotFrame layOutPlot(const Plot& plot, const QRectF& bounds, const QFontMetricsF& font) {
    const double line = font.height();
    const double gap = line / 4;
    const auto titleRoom = [&](const PlotAxis& axis) { return axis.title.isEmpty() ? 0 : line; };
    PlotFrame frame{.bounds = bounds, .x = plot.x, .y = plot.y};

    const QRectF legendRoom{bounds.topLeft() + QPointF{2 * gap, gap},
                            QSizeF{std::max(bounds.width() - line, 1.0), 0.3 * bounds.height()}};
    frame.keys = flowKeys(plot.legend, legendRoom, font);
    const double top = std::round((frame.keys.empty() ? bounds.top() + gap : frame.keys.back().bottom()) + (2 * gap));
    const double bottom = std::round(bounds.bottom() - gap - titleRoom(plot.x) - line - PlotFrame::kTickLength);
    const double height = std::max(bottom - top, 1.0);

    frame.yTicks = ticksFor(plot.y, height, font, Qt::Vertical);
    if (plot.right) {
        frame.rightTicks = ticksOnSecondScale(plot.y, *plot.right, height, font);
    }
    const auto labelRoom = [&](const std::vector<Tick>& ticks) {
        return widestLabel(ticks, font) + PlotFrame::kTickLength + (3 * gap);
    };
    const double left = std::round(bounds.left() + titleRoom(plot.y) + labelRoom(frame.yTicks));
    const double right = std::round(bounds.right() - (plot.right ? labelRoom(frame.rightTicks) : line));
    frame.area = {left, top, std::max(right - left, 1.0), height};
    frame.xTicks = ticksFor(plot.x, frame.area.width(), font, Qt::Horizontal);
    return frame;
}

}  // namespace bandscope
