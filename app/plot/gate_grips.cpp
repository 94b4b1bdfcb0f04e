#include "app/plot/gate_grips.h"

#include <QCoreApplication>
#include <algorithm>
#include <cmath>

#include "app/document/document.h"
#include "app/panels/new_layer.h"
#include "app/plot/scatter_plot.h"
#include "app/theme/plain_text.h"

namespace bandscope {
namespace {

/// How far along a line, from 0 to 1, it comes nearest to the point.
double nearestAlong(const QLineF& line, QPointF point) {
    const QPointF run = line.p2() - line.p1();
    const double squared = QPointF::dotProduct(run, run);
    return squared > 0 ? std::clamp(QPointF::dotProduct(point - line.p1(), run) / squared, 0.0, 1.0) : 0;
}

double distanceBetween(const QLineF& line, QPointF point) {
    return QLineF{line.pointAt(nearestAlong(line, point)), point}.length();
}

/// Douglas and Peucker: appends the fewest of the points after `first`, up to `last`, that keep the path's shape.
void appendSimplified(const QPolygonF& path, qsizetype first, qsizetype last, QPolygonF& kept) {
    constexpr double kTolerance = 1.5;
    const auto deviation = [&](QPointF point) { return distanceBetween({path[first], path[last]}, point); };
    const auto farthest = std::ranges::max_element(path.begin() + first, path.begin() + last, {}, deviation);
    if (last - first < 2 || deviation(*farthest) <= kTolerance) {
        kept.append(path[last]);
        return;
    }
    appendSimplified(path, first, farthest - path.begin(), kept);
    appendSimplified(path, farthest - path.begin(), last, kept);
}

/// The state at the press, from which each move of a drag starts anew. Grips hold copies of it.
class GateGrips {
    Q_DECLARE_TR_FUNCTIONS(GateGrips)

public:
    GateGrips(Document& document, ScatterSettings settings, PlotFrame frame, QPointF start)
        : m_document(&document), m_settings(std::move(settings)), m_frame(std::move(frame)), m_start(start) {}

    [[nodiscard]] Grip find(GateShape shape, Qt::KeyboardModifiers keys) {
        if (keys.testFlag(Qt::ShiftModifier)) {
            return onEmptyPlot(shape);
        }
        if (takeUp(m_document->currentLayer())) {
            for (int corner = 0; corner < m_corners.size(); ++corner) {
                if (QLineF{m_corners[corner], m_start}.length() <= PlotFrame::kReach) {
                    return m_gate.outline.empty() ? onRectangle(edgeOfSide(corner) | edgeOfSide((corner + 3) % 4))
                                                  : onCorner(corner);
                }
            }
            for (int side = 0; side < m_corners.size(); ++side) {
                if (distanceBetween({m_corners[side], m_corners[(side + 1) % m_corners.size()]}, m_start) <=
                    PlotFrame::kReach - 2) {
                    return m_gate.outline.empty() ? onRectangle(edgeOfSide(side)) : onSide(side);
                }
            }
            if (m_corners.containsPoint(m_start, Qt::OddEvenFill)) {
                return onBody();
            }
        }
        for (const Layer& layer : m_document->recipe().layers) {
            if (layer.appearance.visible && takeUp(&layer) && m_corners.containsPoint(m_start, Qt::OddEvenFill)) {
                Grip grip = onEmptyPlot(shape);
                grip.hint += tr("; click to select %1").arg(toQt(m_name));
                grip.click = [document = m_document, name = m_name] { document->setCurrentLayer(name); };
                return grip;
            }
        }
        return onEmptyPlot(shape);
    }

private:
    /// A rectangle's sides, from its first corner.
    static Qt::Edges edgeOfSide(int side) {
        return std::array{Qt::BottomEdge, Qt::RightEdge, Qt::TopEdge, Qt::LeftEdge}.at(side);
    }

    /// False unless the layer is a gate on this plot.
    bool takeUp(const Layer* layer) {
        const GateLayer* gate = gateOn(m_settings, layer);
        if (gate == nullptr) {
            return false;
        }
        m_name = layer->name;
        m_gate = *gate;
        m_corners = cornersOf(*gate, m_frame.x, m_frame.y);
        std::ranges::transform(m_corners, m_corners.begin(), [&](QPointF corner) { return m_frame.pixelOf(corner); });
        return true;
    }

    [[nodiscard]] Point valueAt(QPointF pixel) const {
        const QPointF value = m_frame.valueAt(pixel);
        return {.x = value.x(), .y = value.y()};
    }

    /// A side at the edge of the plot or beyond is open, so that it takes in the values that the plot leaves out.
    void setRectangle(GateLayer& gate, const QRectF& box, Qt::Edges sides) const {
        const QRectF& area = m_frame.area;
        const auto set = [&](Qt::Edge side, std::optional<double>& bound, bool open, double value) {
            if (sides.testFlag(side)) {
                bound = open ? std::nullopt : std::optional{value};
            }
        };
        set(Qt::LeftEdge, gate.xRange.low, box.left() <= area.left(), valueAt(box.topLeft()).x);
        set(Qt::RightEdge, gate.xRange.high, box.right() >= area.right(), valueAt(box.topRight()).x);
        set(Qt::TopEdge, gate.yRange.high, box.top() <= area.top(), valueAt(box.topLeft()).y);
        set(Qt::BottomEdge, gate.yRange.low, box.bottom() >= area.bottom(), valueAt(box.bottomLeft()).y);
    }

    void store(const QString& text, GateLayer gate) const {
        gate.xLogarithmic = m_frame.x.logarithmic;
        gate.yLogarithmic = m_frame.y.logarithmic;
        m_document->editLayer(text, m_name, [&](Layer& layer) { layer.operation = gate; });
    }

    [[nodiscard]] Grip onRectangle(Qt::Edges sides) const {
        const auto move = [self = *this, sides](QPointF pixel) {
            QRectF box{self.m_corners[3], self.m_corners[1]};
            box.setLeft(sides.testFlag(Qt::LeftEdge) ? std::min(pixel.x(), box.right() - 1) : box.left());
            box.setRight(sides.testFlag(Qt::RightEdge) ? std::max(pixel.x(), box.left() + 1) : box.right());
            box.setTop(sides.testFlag(Qt::TopEdge) ? std::min(pixel.y(), box.bottom() - 1) : box.top());
            box.setBottom(sides.testFlag(Qt::BottomEdge) ? std::max(pixel.y(), box.top() + 1) : box.bottom());
            GateLayer gate = self.m_gate;
            self.setRectangle(gate, box, sides);
            self.store(tr("Resize gate"), gate);
        };
        const bool across = sides.testAnyFlags(Qt::LeftEdge | Qt::RightEdge);
        const bool up = sides.testAnyFlags(Qt::TopEdge | Qt::BottomEdge);
        const Qt::CursorShape diagonal =
            sides.testFlag(Qt::LeftEdge) == sides.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
        return {.cursor = across && up ? diagonal
                          : across     ? Qt::SizeHorCursor
                                       : Qt::SizeVerCursor,
                .hint = tr("Drag to resize the gate; at the plot's edge a side is open"),
                .drag = move};
    }

    [[nodiscard]] Grip onCorner(int corner) const {
        const auto move = [self = *this, corner](QPointF pixel) {
            GateLayer gate = self.m_gate;
            gate.outline[corner] = self.valueAt(pixel);
            self.store(tr("Move corner"), gate);
        };
        const auto remove = [self = *this, corner] {
            if (GateLayer gate = self.m_gate; gate.outline.size() > 3) {
                gate.outline.erase(gate.outline.begin() + corner);
                self.store(tr("Remove corner"), gate);
            }
        };
        return {.cursor = Qt::SizeAllCursor,
                .hint = tr("Drag to move this corner; right-click to remove it"),
                .drag = move,
                .rightClick = remove};
    }

    [[nodiscard]] Grip onSide(int side) const {
        const auto add = [self = *this, side](QPointF pixel) {
            GateLayer gate = self.m_gate;
            gate.outline.insert(gate.outline.begin() + side + 1, self.valueAt(pixel));
            self.store(tr("Add corner"), gate);
        };
        return {.cursor = Qt::CrossCursor, .hint = tr("Drag to pull out a new corner"), .drag = add};
    }

    [[nodiscard]] Grip onBody() const {
        const auto move = [self = *this](QPointF pixel) {
            GateLayer gate = self.m_gate;
            const QPolygonF moved = self.m_corners.translated(pixel - self.m_start);
            if (gate.outline.empty()) {
                const auto shift = [](std::optional<double>& bound, double value) {
                    bound = bound ? std::optional{value} : bound;
                };
                shift(gate.xRange.low, self.valueAt(moved[0]).x);
                shift(gate.yRange.low, self.valueAt(moved[0]).y);
                shift(gate.xRange.high, self.valueAt(moved[2]).x);
                shift(gate.yRange.high, self.valueAt(moved[2]).y);
            } else {
                std::ranges::transform(moved, gate.outline.begin(),
                                       [&](QPointF corner) { return self.valueAt(corner); });
            }
            self.store(tr("Move gate"), gate);
        };
        return {.cursor = Qt::OpenHandCursor,
                .hint = tr("Drag to move the gate, or with Shift to draw another"),
                .drag = move};
    }

    void addGate(const GateLayer& gate) {
        m_name = m_document->addLayer("Gate", gate, newLayer(*m_document, gate, {}).appearance);
        // Maps that were only the default would change with the next layer, and hide the gate.
        m_document->edit({}, [&](Recipe& recipe) { recipe.view.scatter = m_settings; });
    }

    [[nodiscard]] Grip onEmptyPlot(GateShape shape) const {
        const auto draw = [self = *this, shape, path = QPolygonF{{m_start}}, made = false](QPointF pixel) mutable {
            GateLayer gate{.x = self.m_settings.x, .y = self.m_settings.y, .among = self.m_settings.within};
            if (shape == GateShape::Rectangle) {
                self.setRectangle(gate, QRectF{self.m_start, pixel}.normalized(),
                                  Qt::LeftEdge | Qt::RightEdge | Qt::TopEdge | Qt::BottomEdge);
            } else {
                path.append(pixel);
                QPolygonF corners{{path.front()}};
                appendSimplified(path, 0, path.size() - 1, corners);
                if (corners.size() < 3) {
                    return;
                }
                for (const QPointF corner : corners) {
                    gate.outline.push_back(self.valueAt(corner));
                }
            }
            if (!std::exchange(made, true)) {
                self.addGate(gate);
            }
            self.store({}, gate);
        };
        return {.cursor = Qt::CrossCursor,
                .hint = shape == GateShape::Rectangle ? tr("Drag a rectangle to make a mask of its pixels")
                                                      : tr("Draw round a cluster to make a mask of its pixels"),
                .drag = draw};
    }

    Document* m_document;
    ScatterSettings m_settings;
    PlotFrame m_frame;
    QPointF m_start;
    std::string m_name;
    GateLayer m_gate;
    QPolygonF m_corners;  ///< In pixels.
};

}  // namespace

Grip gateGripAt(Document& document, const ScatterSettings& settings, GateShape shape, const PlotFrame& frame,
                const Pointer& pointer) {
    return GateGrips{document, settings, frame, pointer.pixel}.find(shape, pointer.keys);
}

}  // namespace bandscope
