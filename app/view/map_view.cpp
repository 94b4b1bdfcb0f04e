#include "app/view/map_view.h"

#include <QActionGroup>
#include <QHBoxLayout>
#include <QToolBar>
#include <QToolButton>

#include "app/view/map_annotations.h"
#include "app/view/map_canvas.h"
#include "app/view/map_input.h"
#include "app/view/map_stage.h"

namespace bandscope {

MapView::MapView(Document& document, DisplayChoice display, QWidget* parent)
    : QWidget(parent),
      m_stage(new MapStage{document, this}),
      m_canvas(new MapCanvas{*m_stage, display, this}),
      m_input(new MapInput{*m_stage, *m_canvas}),
      m_annotations(new MapAnnotations{*m_stage, *m_input, m_canvas}),
      m_strip(new QToolBar{this}),
      m_toolActions(new QActionGroup{this}) {
    m_canvas->setAnnotations(*m_annotations);
    m_strip->setOrientation(Qt::Vertical);
    m_strip->setIconSize({18, 18});
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    m_gap = m_strip->addWidget(gap);
    m_toolActions->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);

    auto* layout = new QHBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_strip);
    layout->addWidget(m_canvas, 1);
    connect(m_input, &MapInput::escaped, this, &MapView::putToolAway);
}

void MapView::addTool(MapTool* tool, QAction* action) {
    m_input->addTool(*tool, action == nullptr);
    connect(tool, &MapTool::changed, m_annotations, &MapAnnotations::changed);
    if (action != nullptr) {
        addToStrip(action, tool);
    }
}

void MapView::setRestingAction(QAction* action) {
    m_resting = action;
    addToStrip(action, nullptr);
    action->setChecked(true);
}

void MapView::addToStrip(QAction* action, MapTool* tool) {
    action->setCheckable(true);
    m_toolActions->addAction(action);
    m_strip->insertAction(m_gap, action);
    connect(action, &QAction::toggled, this, [this, tool](bool checked) {
        if (checked) {
            m_input->choose(tool);
        } else if (std::ranges::none_of(m_toolActions->actions(), &QAction::isChecked)) {
            putToolAway();
        }
        emit m_annotations->changed();
    });
}

void MapView::putToolAway() {
    m_input->choose(nullptr);
    if (m_resting != nullptr) {
        m_resting->setChecked(true);
    } else if (QAction* chosen = m_toolActions->checkedAction()) {
        chosen->setChecked(false);
    }
}

void MapView::addButton(QAction* action) {
    m_strip->addAction(action);
    // A button for a menu opens it.
    static_cast<QToolButton*>(m_strip->widgetForAction(action))->setPopupMode(QToolButton::InstantPopup);
}

void MapView::fit() {
    m_stage->moveCamera([](Camera& camera) { camera.fit(); });
}

void MapView::zoomBy(double factor) {
    m_stage->moveCamera([&](Camera& camera) { camera.zoomBy(factor, camera.centre()); });
}

void MapView::reveal(const QRectF& part) {
    if (m_stage->panes().empty()) {
        return;
    }
    const QRectF area = projection().area;
    const QRectF shown = projection().transform.mapRect(part);
    if (!area.adjusted(-1, -1, 1, 1).contains(shown)) {
        m_stage->moveCamera([&](Camera& camera) {
            camera.centreOn({.x = part.center().x(), .y = part.center().y()});
            camera.zoomBy(std::min({1.0, area.width() / shown.width(), area.height() / shown.height()}),
                          camera.centre());
        });
    }
}

QWidget& MapView::canvas() const {
    return *m_canvas;
}

const MapProjection& MapView::projection(int pane) const {
    return m_stage->panes().at(pane).projection;
}

}  // namespace bandscope
