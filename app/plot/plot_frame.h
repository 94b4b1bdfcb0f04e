#pragma once

#include <QPointF>
#include <QRectF>
#include <QTransform>
#include <span>
#include <vector>

#include "app/plot/plot.h"
#include "app/plot/ticks.h"

class QFontMetricsF;

namespace bandscope {

/// Where the parts of a plot lie at one size.
struct PlotFrame {
    /// The height of a Span's bar, and how near the mouse must be to take hold of something.
    static constexpr double kReach = 7;
    static constexpr double kTickLength = 4;

    QRectF bounds;
    QRectF area;  ///< Inside the axes.
    PlotAxis x;
    PlotAxis y;
    std::vector<Tick> xTicks;
    std::vector<Tick> yTicks;
    std::vector<Tick> rightTicks;  ///< Their values are on the y axis.
    std::vector<QRectF> keys;      ///< Of the legend's entries, as far as there is room.

    [[nodiscard]] double pixelOfX(double value) const;
    [[nodiscard]] double pixelOfY(double value) const;
    [[nodiscard]] QPointF pixelOf(QPointF value) const { return {pixelOfX(value.x()), pixelOfY(value.y())}; }
    /// The same for many, and then scaled and shifted by `toDevice`.
    [[nodiscard]] QPolygonF pixelsOf(std::span<const QPointF> values, const QTransform& toDevice) const;
    /// Where a handle at this value is drawn.
    [[nodiscard]] double pixelOfHandle(double value) const;

    /// From 0 at the left and bottom of the area to 1 at its right and top.
    [[nodiscard]] QPointF fractionAt(QPointF pixel) const;
    /// With no more digits than it takes to tell one pixel from the next.
    [[nodiscard]] QPointF valueAt(QPointF pixel) const;
    /// The nearest pixel in the area.
    [[nodiscard]] QPointF clamped(QPointF pixel) const;
};

[[nodiscard]] PlotFrame layOutPlot(const Plot& plot, const QRectF& bounds, const QFontMetricsF& font);

/// The room that a legend entry's sample of a line takes before its label.
[[nodiscard]] double sampleWidthOf(const PlotKey& key, const QFontMetricsF& font);

}  // namespace bandscope
