#include "app/objects/object_picker.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <iterator>

#include "app/document/document.h"
#include "app/objects/object_tracker.h"
#include "app/view/outline.h"

namespace bandscope {
namespace {

/// The runs are those of one connected object. Between two rows, an edge lies wherever just one of them is on.
QList<QLine> edgesOf(const std::vector<RowRun>& runs) {
    QList<QLine> edges;
    std::vector<int> endsAbove;
    auto run = runs.begin();
    for (int y = runs.front().y; y <= runs.back().y + 1; ++y) {
        std::vector<int> ends;
        for (; run != runs.end() && run->y == y; ++run) {
            for (const int x : {run->first, run->end}) {
                ends.push_back(x);
                edges.append({x, y, x, y + 1});
            }
        }
        std::vector<int> turns;
        std::ranges::set_symmetric_difference(endsAbove, ends, std::back_inserter(turns));
        for (std::size_t i = 0; i < turns.size(); i += 2) {
            edges.append({turns[i], y, turns[i + 1], y});
        }
        endsAbove = std::move(ends);
    }
    return edges;
}

}  // namespace

ObjectPicker::ObjectPicker(ObjectTracker& tracker, QObject* parent) : MapTool(parent), m_tracker(tracker) {
    connect(&tracker, &ObjectTracker::selectionChanged, this, &ObjectPicker::traceSelection);
}

int ObjectPicker::labelUnder(const MapEvent& event) const {
    const Document& document = m_tracker.document();
    const Layer* mask = document.recipe().find(m_tracker.mask());
    const Extent image = document.shape().extent;
    const bool picks = m_tracker.list() && mask != nullptr && mask->appearance.visible &&
                       !event.modifiers.testFlag(Qt::ControlModifier) &&
                       QRectF(0, 0, image.width, image.height).contains(event.at.x, event.at.y);
    return picks ? m_tracker.list()->index.labelAt(static_cast<int>(event.at.x), static_cast<int>(event.at.y)) : 0;
}

bool ObjectPicker::click(const MapEvent& event) {
    const int label = event.button == Qt::LeftButton ? labelUnder(event) : 0;
    if (label > 0) {
        m_tracker.select(label == m_tracker.selectedLabel() ? 0 : label);
    }
    return label > 0;
}

bool ObjectPicker::key(const QKeyEvent& event) {
    if (event.key() != Qt::Key_Escape || m_tracker.selectedLabel() == 0) {
        return false;
    }
    m_tracker.select(0);
    return true;
}

std::optional<MapTool::Offer> ObjectPicker::hover(const MapEvent& event) {
    const int label = labelUnder(event);
    if (label == 0) {
        return std::nullopt;
    }
    return Offer{.hint = tr("Click to select object %1. Ctrl+click pins a spectrum.").arg(label),
                 .cursor = Qt::PointingHandCursor};
}

void ObjectPicker::traceSelection() {
    const std::vector<RowRun>& runs = m_tracker.selectedRuns();
    m_edges = runs.empty() ? QList<QLine>{} : edgesOf(runs);
    m_bounds = {};
    for (const RowRun& run : runs) {
        m_bounds |= QRectF(run.first, run.y, run.length(), 1);
    }
    emit changed();
}

void ObjectPicker::paint(QPainter& painter, const MapProjection& projection) const {
    constexpr int kMostBoldEdges = 1500;
    constexpr int kMostEdgesDrawn = 50'000;
    constexpr double kRingRadius = 13;
    if (m_edges.empty()) {
        return;
    }
    QList<QLineF> inView;
    for (const QLine& edge : m_edges) {
        if (const QLineF line = projection.transform.map(QLineF{edge});
            projection.area.intersects(QRectF{line.p1(), line.p2()}.adjusted(-1, -1, 1, 1))) {
            inView.append(line);
        }
    }
    const QRectF box = projection.transform.mapRect(m_bounds);
    const bool bold = inView.size() <= kMostBoldEdges;
    if (!bold && inView.size() <= kMostEdgesDrawn) {
        // Hairlines without smoothing are many times quicker.
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setPen({Qt::white, 0});
        painter.drawLines(inView);
    }
    drawOutlined(painter, Qt::white, [&] {
        bold ? painter.drawLines(inView) : painter.drawRect(box);
        if (std::max(box.width(), box.height()) < kRingRadius) {
            painter.drawEllipse(box.center(), kRingRadius, kRingRadius);
        }
    });
}

}  // namespace bandscope
