#include "app/plot/plot_painter.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/plot/mark_painter.h"

namespace bandscope {
namespace {

/// All of a plot but its marks.
class FramePainter {
public:
    FramePainter(QPainter& painter, const PlotFrame& frame, const PlotColours& colours)
        : m_painter(painter),
          m_frame(frame),
          m_area(frame.area.adjusted(-0.5, -0.5, 0.5, 0.5)),
          m_colours(colours),
          m_font(painter.font(), painter.device()) {}

    void grid() {
        m_painter.setPen(QPen{m_colours.ink(0.08), 1, Qt::SolidLine, Qt::FlatCap});
        for (const Tick& tick : m_frame.xTicks) {
            if (const double x = columnOf(tick); !tick.label.isEmpty()) {
                m_painter.drawLine(QLineF{x, m_area.top(), x, m_area.bottom()});
            }
        }
        for (const Tick& tick : m_frame.yTicks) {
            if (const double y = rowOf(tick); !tick.label.isEmpty()) {
                m_painter.drawLine(QLineF{m_area.left(), y, m_area.right(), y});
            }
        }
    }

    void horizontalAxis() {
        const double line = m_font.height();
        const double labelY = m_area.bottom() + PlotFrame::kTickLength + (line / 2);
        stroke({m_area.bottomLeft(), m_area.bottomRight()});
        for (const Tick& tick : m_frame.xTicks) {
            const double x = columnOf(tick);
            stroke({x, m_area.bottom(), x, m_area.bottom() + lengthOf(tick)});
            const double half = m_font.horizontalAdvance(tick.label) / 2;
            write(tick.label, {std::min(x, m_frame.bounds.right() - half), labelY}, 0.5);
        }
        write(elided(m_frame.x.title, m_area.width()), {m_area.center().x(), labelY + line}, 0.5);
    }

    /// `side` is -1 for the left and 1 for the right.
    void verticalAxis(const std::vector<Tick>& ticks, int side) {
        const double x = side < 0 ? m_area.left() : m_area.right();
        stroke({x, m_area.top(), x, m_area.bottom()});
        for (const Tick& tick : ticks) {
            const double y = rowOf(tick);
            stroke({x, y, x + (side * lengthOf(tick)), y});
            write(tick.label, {x + (side * (PlotFrame::kTickLength + (m_font.height() / 4))), y}, side < 0 ? 1 : 0);
        }
    }

    void verticalTitle() {
        m_painter.save();
        m_painter.translate(m_frame.bounds.left() + (0.75 * m_font.height()), m_area.center().y());
        m_painter.rotate(-90);
        write(elided(m_frame.y.title, 2 * (m_area.center().y() - m_frame.bounds.top())), {}, 0.5);
        m_painter.restore();
    }

    void legend(const std::vector<PlotKey>& keys) {
        for (std::size_t i = 0; i < m_frame.keys.size(); ++i) {
            const QRectF& box = m_frame.keys[i];
            const double y = box.center().y();
            if (i + 1 == m_frame.keys.size() && keys.size() > m_frame.keys.size()) {
                write(QStringLiteral("%1 more").arg(keys.size() - i), {box.left(), y}, 0);
                break;
            }
            const double sample = sampleWidthOf(keys[i], m_font);
            m_painter.setOpacity(keys[i].hidden ? 0.4 : 1);
            if (sample > 0) {
                m_painter.setPen(QPen{keys[i].colour, 2.5, Qt::SolidLine, Qt::RoundCap});
                m_painter.drawLine(QLineF{box.left() + 1, y, box.left() + (0.7 * sample), y});
            }
            write(elided(keys[i].label, box.width() - sample), {box.left() + sample, y}, 0);
            m_painter.setOpacity(1);
        }
    }

private:
    // A line through the middle of pixels is sharp.
    [[nodiscard]] double columnOf(const Tick& tick) const { return std::floor(m_frame.pixelOfX(tick.value)) + 0.5; }
    [[nodiscard]] double rowOf(const Tick& tick) const { return std::floor(m_frame.pixelOfY(tick.value)) + 0.5; }

    static double lengthOf(const Tick& tick) { return PlotFrame::kTickLength / (tick.label.isEmpty() ? 2 : 1); }

    [[nodiscard]] QString elided(const QString& text, double width) const {
        return m_font.elidedText(text, Qt::ElideMiddle, width);
    }

    void stroke(const QLineF& line) {
        m_painter.setPen(QPen{m_colours.ink(0.5), 1});
        m_painter.drawLine(line);
    }

    /// The text's middle is level with the anchor, and `before` of its width lies to the left of it.
    void write(const QString& text, QPointF anchor, double before) {
        if (text.isEmpty()) {
            return;
        }
        m_painter.setPen(m_colours.ink(0.85));
        m_painter.drawText(
            anchor + QPointF{-before * m_font.horizontalAdvance(text), (m_font.ascent() - m_font.descent()) / 2}, text);
    }

    QPainter& m_painter;
    const PlotFrame& m_frame;
    QRectF m_area;
    const PlotColours& m_colours;
    QFontMetricsF m_font;
};

}  // namespace

void paintAllButMarks(QPainter& painter, const PlotFrame& frame, const Plot& plot, const PlotColours& colours) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (plot.message.isEmpty()) {
        FramePainter around{painter, frame, colours};
        around.grid();
        around.horizontalAxis();
        around.verticalAxis(frame.yTicks, -1);
        around.verticalTitle();
        if (plot.right) {
            around.verticalAxis(frame.rightTicks, 1);
        }
        around.legend(plot.legend);
    } else {
        const double margin = QFontMetricsF{painter.font(), painter.device()}.height();
        painter.setPen(colours.ink(0.6));
        painter.drawText(frame.bounds.adjusted(margin, 0, -margin, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         plot.message);
    }
    painter.restore();
}

void paintMarks(QPainter& painter, const PlotFrame& frame, std::span<const mark::Any> marks,
                const PlotColours& colours) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(frame.area.adjusted(-1, 0, 1, 0), Qt::IntersectClip);
    MarkPainter inside{painter, frame, colours};
    for (const mark::Any& mark : marks) {
        std::visit(inside, mark);
    }
    painter.restore();
}

PlotFrame paintPlot(QPainter& painter, const QRectF& bounds, const Plot& plot, const PlotColours& colours) {
    PlotFrame frame = layOutPlot(plot, bounds, QFontMetricsF{painter.font(), painter.device()});
    paintAllButMarks(painter, frame, plot, colours);
    paintMarks(painter, frame, plot.marks, colours);
    return frame;
}

}  // namespace bandscope
