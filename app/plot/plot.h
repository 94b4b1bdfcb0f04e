#pragma once

#include <QColor>
#include <QImage>
#include <QLineF>
#include <QList>
#include <QPolygonF>
#include <QString>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "app/plot/plot_axis.h"

class QPalette;

/// A plot is a plain value: axes, and marks in the axes' units. It knows nothing of widgets, sizes or devices.
namespace bandscope {

namespace mark {

/// Its x never falls. A point whose y is NaN breaks the line.
struct Curve {
    QPolygonF points;
    QColor colour;
    double width = 1.4;
    Qt::PenStyle style = Qt::SolidLine;

    bool operator==(const Curve& other) const;
};

/// Between two lines over the same x, broken where either is NaN.
struct Area {
    QPolygonF upper;
    QPolygonF lower;
    QColor colour;
    std::vector<std::pair<double, QColor>> shades;  ///< In place of the colour: colours at rising x, blended between.

    bool operator==(const Area& other) const;
};

struct Polygon {
    QPolygonF corners;
    QColor colour;

    bool operator==(const Polygon&) const = default;
};

/// A range of x over the plot's whole height, or as a bar along its top.
struct Span {
    enum class Look { Tinted, Hatched, Bar };

    Interval x;
    QColor colour;
    Look look = Look::Tinted;

    bool operator==(const Span&) const = default;
};

/// A vertical line.
struct Rule {
    enum class Look { Handle, Marker };  ///< A handle stays in sight, at the edge of the plot.

    double x = 0;
    QColor colour;
    Look look = Look::Handle;
    QString label;
    bool labelLeft = false;  ///< If there is room on that side.

    bool operator==(const Rule&) const = default;
};

struct Dots {
    QPolygonF points;
    QColor colour;

    bool operator==(const Dots&) const = default;
};

/// Thin lines, which may be very many.
struct Strokes {
    QList<QLineF> lines;
    QColor colour;

    bool operator==(const Strokes&) const = default;
};

/// Its columns and rows are evenly spaced on the plot, from the least x and y.
struct Raster {
    QImage image;
    Interval x;
    Interval y;
    bool smooth = false;

    bool operator==(const Raster&) const = default;
};

using Any = std::variant<Curve, Area, Polygon, Span, Rule, Dots, Strokes, Raster>;

}  // namespace mark

struct PlotKey {
    QString label;
    QColor colour;  ///< Invalid for a note, which has no sample of a line.
    bool hidden = false;

    bool operator==(const PlotKey&) const = default;
};

/// A second scale at the right, on which a height y reads gain * y + offset.
struct SecondScale {
    double gain = 1;
    double offset = 0;

    bool operator==(const SecondScale&) const = default;
};

struct Plot {
    PlotAxis x;
    PlotAxis y;
    std::optional<SecondScale> right;
    std::vector<mark::Any> marks;  ///< From back to front.
    std::vector<PlotKey> legend;
    QString message;    ///< Shown in place of all the rest. Such a plot has no marks.
    IndexRange steady;  ///< Marks without text that seldom change, and are worth keeping as a picture.

    bool operator==(const Plot&) const = default;
};

/// The ranges that the user has chosen, in place of the automatic ones.
struct PlotZoom {
    std::optional<Interval> x;
    std::optional<Interval> y;

    bool operator==(const PlotZoom&) const = default;
};

/// By default, those of a figure on paper.
struct PlotColours {
    QColor background{Qt::white};
    QColor text{Qt::black};
    QColor accent{0x2A, 0x6F, 0xDB};

    [[nodiscard]] static PlotColours of(const QPalette& palette);
    /// From the background at 0 to the text at 1.
    [[nodiscard]] QColor ink(double strength) const;
    bool operator==(const PlotColours&) const = default;
};

[[nodiscard]] QColor mixed(const QColor& from, const QColor& to, double share);
[[nodiscard]] QColor withOpacity(QColor colour, double opacity);

}  // namespace bandscope
