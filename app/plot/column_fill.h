#pragma once

#include <QImage>
#include <QPolygonF>
#include <QRect>
#include <functional>
#include <vector>

namespace bandscope {

/// A shape that every vertical line meets in at most one stretch, such as a graph or the area between two, drawn
/// smoothly on an image. Its cost follows its points and its pixels. QPainter, which must allow for any shape, takes
/// a hundred times as long for a noisy spectrum.
class ColumnFill {
public:
    [[nodiscard]] static bool canPaintOn(const QImage& image);

    /// Everything is in the image's pixels. The shape is cut off at `clip`, which lies on the image.
    explicit ColumnFill(const QRect& clip);

    /// Stretches the shape up and down to take in this line, which never turns back along x.
    void takeIn(const QPolygonF& line);
    /// As if it were drawn with a round pen.
    void thicken(double radius);
    /// `colourAt` gives the premultiplied colour of a column of the image.
    void paint(QImage& image, const std::function<QRgb(int x)>& colourAt) const;

private:
    void takeIn(QPointF left, QPointF right);

    QRect m_clip;
    // For each of several slices of a pixel's width. Where the shape is absent, its top lies under its bottom.
    std::vector<float> m_tops;
    std::vector<float> m_bottoms;
};

}  // namespace bandscope
