#pragma once

#include <QPolygonF>
#include <initializer_list>
#include <span>
#include <vector>

#include "app/plot/column_fill.h"
#include "app/plot/plot_frame.h"

class QPainter;

namespace bandscope {

/// Draws a plot's marks inside its frame. It leaves the painter's pen, brush and clip changed.
class MarkPainter {
public:
    MarkPainter(QPainter& painter, const PlotFrame& frame, const PlotColours& colours);

    void operator()(const mark::Curve& curve);
    void operator()(const mark::Area& area);
    void operator()(const mark::Polygon& polygon);
    void operator()(const mark::Span& span);
    void operator()(const mark::Rule& rule);
    void operator()(const mark::Dots& dots);
    void operator()(const mark::Strokes& strokes);
    void operator()(const mark::Raster& raster);

private:
    [[nodiscard]] bool paintsPixels() const;
    /// The image that the painter is on, if a ColumnFill can paint there. Null otherwise.
    [[nodiscard]] QImage* fillableImage() const;
    /// The shape that takes in these pieces of the lines.
    [[nodiscard]] ColumnFill fillOf(std::initializer_list<const QPolygonF*> lines,
                                    std::span<const IndexRange> pieces) const;
    /// Without the points that lie out of sight, or between the extremes of a pixel's column.
    [[nodiscard]] QPolygonF inPixels(const QPolygonF& points, IndexRange piece) const;
    void fillArea(const mark::Area& area, QImage& image) const;
    void label(double x, const mark::Rule& rule);

    QPainter& m_painter;
    const PlotFrame& m_frame;
    const PlotColours& m_colours;
    std::vector<QRectF> m_labels;  ///< Later labels keep clear of these.
};

}  // namespace bandscope
