#include "app/plot/plot.h"

#include <QPalette>
#include <cmath>
#include <cstring>

namespace bandscope {
namespace {

/// Unlike Qt's comparison, it takes a gap for the same gap.
bool haveSameBits(const QPolygonF& a, const QPolygonF& b) {
    return a.size() == b.size() && (a.empty() || a.constData() == b.constData() ||
                                    std::memcmp(a.constData(), b.constData(), a.size() * sizeof(QPointF)) == 0);
}

}  // namespace

bool mark::Curve::operator==(const Curve& other) const {
    return haveSameBits(points, other.points) && colour == other.colour && width == other.width && style == other.style;
}

bool mark::Area::operator==(const Area& other) const {
    return haveSameBits(upper, other.upper) && haveSameBits(lower, other.lower) && colour == other.colour &&
           shades == other.shades;
}

PlotColours PlotColours::of(const QPalette& palette) {
    return {.background = palette.color(QPalette::Active, QPalette::Base),
            .text = palette.color(QPalette::Active, QPalette::Text),
            .accent = palette.color(QPalette::Active, QPalette::Highlight)};
}

QColor PlotColours::ink(double strength) const {
    return mixed(background, text, strength);
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto part = static_cast<float>(share);
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part), std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part));
}

QColor withOpacity(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

}  // namespace bandscope
