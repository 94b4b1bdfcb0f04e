#include "app/plot/plot_picture.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QtMath>
#include <algorithm>
#include <cstring>
#include <span>
#include <tuple>
#include <utility>

#include "app/plot/plot_painter.h"

namespace bandscope {
namespace {

std::span<const mark::Any> steadyMarksOf(const Plot& plot) {
    return std::span{plot.marks}.subspan(plot.steady.first, plot.steady.count());
}

}  // namespace

const QImage& PlotPicture::of(const Plot& plot, const Look& look) {
    const auto allButMarks = [](const Plot& of) { return std::tie(of.x, of.y, of.right, of.legend, of.message); };
    const auto placing = [this] { return std::tuple{m_frame.area, m_frame.x, m_frame.y}; };
    const bool sameLook = std::exchange(m_look, look) == look;
    const auto placingBefore = placing();
    if (!sameLook || allButMarks(plot) != allButMarks(m_plot)) {
        paintBackdrop(plot);
    }
    const std::span<const mark::Any> steady = steadyMarksOf(plot);
    if (!steady.empty() &&
        !(sameLook && placing() == placingBefore && std::ranges::equal(steady, steadyMarksOf(m_plot)))) {
        paintSteadyMarks(plot);
    }
    m_plot = plot;

    fit(m_picture, m_backdrop.format());
    std::memcpy(m_picture.bits(), m_backdrop.constBits(), m_backdrop.sizeInBytes());
    QPainter painter{&m_picture};
    painter.setFont(look.font);
    const std::span<const mark::Any> marks{plot.marks};
    paintMarks(painter, m_frame, marks.first(plot.steady.first), look.colours);
    if (!steady.empty()) {
        painter.drawImage(QPoint{}, m_steadyMarks);
    }
    paintMarks(painter, m_frame, marks.subspan(plot.steady.end), look.colours);
    return m_picture;
}

void PlotPicture::fit(QImage& image, QImage::Format format) const {
    const QSize pixels{qCeil(m_look.size.width() * m_look.pixelRatio), qCeil(m_look.size.height() * m_look.pixelRatio)};
    if (image.size() != pixels) {
        image = QImage{pixels, format};
    }
    image.setDevicePixelRatio(m_look.pixelRatio);
}

void PlotPicture::paintBackdrop(const Plot& plot) {
    m_frame = layOutPlot(plot, QRectF{QPointF{}, m_look.size}, QFontMetricsF{m_look.font});
    fit(m_backdrop, QImage::Format_RGB32);
    m_backdrop.fill(m_look.colours.background);
    QPainter painter{&m_backdrop};
    painter.setFont(m_look.font);
    paintAllButMarks(painter, m_frame, plot, m_look.colours);
}

void PlotPicture::paintSteadyMarks(const Plot& plot) {
    fit(m_steadyMarks, QImage::Format_ARGB32_Premultiplied);
    m_steadyMarks.fill(Qt::transparent);
    QPainter painter{&m_steadyMarks};
    paintMarks(painter, m_frame, steadyMarksOf(plot), m_look.colours);
}

}  // namespace bandscope
