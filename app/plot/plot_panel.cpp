#include "app/plot/plot_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>
#include <QWidgetAction>

#include "app/plot/plot_painter.h"
#include "app/plot/plot_view.h"
#include "app/theme/icons.h"

namespace bandscope {

PlotPanel::PlotPanel(Document& document, Qt::Orientations wheelAxes, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_view(new PlotView{document, wheelAxes,
                          [this](const PlotFrame& frame, const Pointer& pointer) { return gripAt(frame, pointer); },
                          this}),
      m_layout(new QBoxLayout{QBoxLayout::TopToBottom, this}),
      m_bar(new QBoxLayout{QBoxLayout::LeftToRight}) {
    m_layout->setContentsMargins({});
    m_layout->setSpacing(0);
    m_layout->addLayout(m_bar);
    m_layout->addWidget(m_view, 1);
    m_bar->setContentsMargins(2, 2, 2, 2);
    m_bar->setSpacing(1);
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, &PlotPanel::refresh);
    connect(m_view, &PlotView::outdated, this, &PlotPanel::redraw);
    connect(m_view, &PlotView::menuWanted, this, [this](QPoint at) {
        auto* menu = new QMenu{this};
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addActions(actions());
        menu->popup(at);
    });
    // Asked for with the edit, the data is computed in the same round as the map.
    for (const auto signal :
         {&Document::recipeChanged, &Document::currentChanged, &Document::cubeChanged, &Document::gestureEnded}) {
        connect(&document, signal, this, [this] {
            refresh();
            redraw();
        });
    }
}

void PlotPanel::paint(QPainter& painter, const QRectF& bounds, const PlotColours& colours) const {
    paintPlot(painter, bounds, plotIn(colours), colours);
}

Focus PlotPanel::focus() const {
    return {.current = m_document.currentName(), .base = m_document.baseName()};
}

void PlotPanel::standBarUpright() {
    m_layout->setDirection(QBoxLayout::RightToLeft);
    m_bar->setDirection(QBoxLayout::TopToBottom);
}

QAction* PlotPanel::addTool(const Tool& tool) {
    auto* action = new QAction{tool.icon.isEmpty() ? QIcon{} : themedIcon(tool.icon), tool.text, this};
    action->setObjectName(tool.id);
    action->setToolTip(tool.help);
    action->setStatusTip(tool.help);
    action->setCheckable(tool.checkable);
    action->setEnabled(m_document.isOpen());
    connect(&m_document, &Document::opened, action, [action] { action->setEnabled(true); });
    connect(action, &QAction::triggered, this, tool.run);
    addAction(action);
    if (tool.onBar) {
        auto* button = new QToolButton{this};
        button->setAutoRaise(true);
        button->setDefaultAction(action);
        m_bar->addWidget(button);
    }
    return action;
}

void PlotPanel::addFitTool(const QString& id, bool onBar) {
    addTool({.id = id,
             .text = tr("&Fit to the data"),
             .help = tr("Undo all zooming and panning."),
             .icon = "plot-fit",
             .onBar = onBar,
             .run = [this](bool) { m_view->setZoom({}); }});
}

void PlotPanel::addSettingsButton(QWidget* form) {
    QToolButton* button = makeIconButton("plot-settings", tr("Kernel, bandwidth and range"), this);
    auto* menu = new QMenu{button};
    auto* page = new QWidget;
    auto* margins = new QVBoxLayout{page};
    margins->addWidget(form);
    page->setMinimumWidth(20 * fontMetrics().height());
    auto* holder = new QWidgetAction{menu};
    holder->setDefaultWidget(page);
    menu->addAction(holder);
    button->setObjectName("settings");
    connect(button, &QToolButton::clicked, menu,
            [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    m_bar->addWidget(button);
}

void PlotPanel::redraw() {
    if (!m_document.isOpen() || !m_failure.isEmpty()) {
        m_view->setPlot({.message = m_document.isOpen() ? m_failure : tr("No cube is open.")});
    } else if (isVisible() && !m_covered) {
        m_view->setPlot(plotIn(PlotColours::of(m_view->palette())));
    }
    if (m_document.isOpen()) {
        showState();
    }
}

void PlotPanel::refresh() {
    m_retry.stop();
    if (m_document.inGesture() && !m_rest.hasExpired()) {
        m_retry.start(static_cast<int>(m_rest.remainingTime()));
    } else if (m_document.isOpen() && isVisible() && !m_covered) {
        ask();
    }
}

void PlotPanel::fetched(std::chrono::nanoseconds took) {
    constexpr std::chrono::milliseconds kUnnoticed{4};
    m_rest.setRemainingTime(took > kUnnoticed ? 3 * took : std::chrono::nanoseconds{});
    m_failure.clear();
    redraw();
}

void PlotPanel::failed(const QString& message) {
    m_failure = message;
    redraw();
}

void PlotPanel::setCovered(bool covered) {
    if (std::exchange(m_covered, covered) && !covered) {
        refresh();
    }
}

void PlotPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
    redraw();
}

}  // namespace bandscope
