#pragma once

#include <span>

#include "app/plot/plot_frame.h"

class QPainter;

namespace bandscope {

/// Draws the plot in the painter's font, on any device, and says where its parts lie. It leaves the background as it
/// is.
PlotFrame paintPlot(QPainter& painter, const QRectF& bounds, const Plot& plot, const PlotColours& colours);

/// The two halves of that, so that the first can be kept while only the marks change.
void paintAllButMarks(QPainter& painter, const PlotFrame& frame, const Plot& plot, const PlotColours& colours);
void paintMarks(QPainter& painter, const PlotFrame& frame, std::span<const mark::Any> marks,
                const PlotColours& colours);

}  // namespace bandscope
