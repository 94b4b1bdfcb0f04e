#pragma once

#include <QFont>
#include <QImage>

#include "app/plot/plot_frame.h"

namespace bandscope {

/// A plot in pixels, for the screen. It keeps the axes and the steady marks as pictures of their own, and paints
/// again only what has changed.
class PlotPicture {
public:
    struct Look {
        QSize size;
        double pixelRatio = 1;
        QFont font;
        PlotColours colours;

        bool operator==(const Look&) const = default;
    };

    /// It holds until the next call.
    [[nodiscard]] const QImage& of(const Plot& plot, const Look& look);

private:
    void paintBackdrop(const Plot& plot);
    void paintSteadyMarks(const Plot& plot);
    /// Keeps the image's memory if it can: fresh pages cost more than painting them.
    void fit(QImage& image, QImage::Format format) const;

    Look m_look;
    Plot m_plot;  ///< The last one.
    PlotFrame m_frame;
    QImage m_backdrop;
    QImage m_steadyMarks;
    QImage m_picture;
};

}  // namespace bandscope
