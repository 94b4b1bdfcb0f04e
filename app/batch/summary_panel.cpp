#include <QAction>
#include <QDockWidget>
#include <QTableView>

#include "app/batch/batch_feature.h"
#include "app/batch/summary.h"
#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/panels/table_model.h"
#include "app/panels/table_view.h"
#include "app/window/workbench.h"
#include "core/engine/engine.h"
#include "core/objects/object_table.h"

namespace bandscope {
namespace {

/// Layers that fail have no row; the layer list says why.
Table summaryOfAllLayers(Engine& engine) {
    Table table = emptySummary();
    for (const Layer& layer : engine.recipe().layers) {
        if (engine.shown(layer.name)->error.empty()) {
            const bool isMask = layer.content() == Content::Mask;
            const Table objects = isMask ? tabulateObjects(engine, objectsOf(engine, layer.name)).table : Table{};
            appendRows(table, summaryOfLayer(engine, layer.name, &objects));
        }
    }
    return table;
}

class SummaryPanel final : public QWidget {
public:
    explicit SummaryPanel(Workbench& bench) : m_document(bench.document()) {
        QDockWidget* dock =
            bench.addPanel({.id = "summary", .title = tr("Summary"), .place = Place::Bottom, .shown = false}, this);
        bench.addCommand({.id = "show-summary",
                          .text = tr("S&ummary of the layers"),
                          .help = tr("List each layer's statistics, area fraction and objects' sizes."),
                          .icon = "table",
                          .shortcut = QKeySequence{"Ctrl+U"},
                          .run = [this] { bringToFront(*this); }});
        addAction(
            bench.addCommand({.id = "export-summary",
                              .text = tr("Summar&y as CSV…"),
                              .help = tr("Write each layer's statistics, area fraction and objects' sizes."),
                              .menu = Menu::Export,
                              .icon = "table",
                              .run = [this] { askToExportTable(m_document, *this, "summary", summaryOfAllLayers); }}));
        setContextMenuPolicy(Qt::ActionsContextMenu);
        m_view->setModel(m_model);
        layOutInRow(this, {m_view});
        connect(m_model, &TableModel::modelReset, m_view, &QTableView::resizeColumnsToContents);
        connect(dock, &QDockWidget::visibilityChanged, this, [this](bool inSight) {
            m_inSight = inSight;
            refresh();
        });
        for (const auto signal : {&Document::recipeChanged, &Document::cubeChanged, &Document::gestureEnded}) {
            connect(&m_document, signal, this, &SummaryPanel::refresh);
        }
    }

private:
    /// It needs every layer, so it waits, greyed, for the end of a drag or a preview.
    void refresh() {
        m_view->setEnabled(m_document.isOpen() && !m_document.inGesture() && !m_document.snapshot()->isPreview);
        if (m_inSight && m_view->isEnabled()) {
            m_document.query(this, "summary", summaryOfAllLayers,
                             [this](Table table) { m_model->setTable(std::move(table)); });
        }
    }

    Document& m_document;
    QTableView* m_view = makeTableView();
    TableModel* m_model = new TableModel{this};
    bool m_inSight = false;
};

}  // namespace

void installSummary(Workbench& bench) {
    new SummaryPanel{bench};
}

}  // namespace bandscope
