#include "app/panels/tables_panel.h"

#include <QAction>
#include <QLabel>
#include <QTableView>
#include <QToolButton>
#include <algorithm>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/panels/table_model.h"
#include "app/panels/table_view.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/window/workbench.h"

namespace bandscope {
namespace {

/// The current layer, unless only one beside it has tables: a confusion matrix can then follow the drag of a metric.
const std::string& layerWithTables(const Snapshot& snapshot) {
    const auto hasTables = [&](const std::string& name) {
        const ShownLayer* layer = snapshot.find(name);
        return layer != nullptr && !layer->result->tables.empty();
    };
    const std::vector<std::string>& beside = snapshot.recipe.view.beside;
    const auto other = std::ranges::find_if(beside, hasTables);
    return hasTables(snapshot.current) || other == beside.end() ? snapshot.current : *other;
}

class TablesPanel final : public QWidget {
public:
    explicit TablesPanel(Workbench& bench)
        : m_document(bench.document()),
          m_export(bench.addCommand({.id = "export-table",
                                     .text = tr("&Table of the layer as CSV…"),
                                     .help = tr("Write the table that the Tables panel shows as CSV."),
                                     .menu = Menu::Export,
                                     .icon = "export",
                                     .run = [this] { exportTable(); }})) {
        bench.addPanel({.id = "tables", .title = tr("Tables"), .shown = false}, this);
        m_choice->setToolTip(tr("Which of the layer's tables is shown."));
        m_view->setModel(m_model);
        QToolButton* exportButton = makeIconButton("export", m_export->text());
        exportButton->setDefaultAction(m_export);
        layOutInRow(m_bar, {m_choice, exportButton})->setContentsMargins(8, 0, 4, 0);
        m_none->setAlignment(Qt::AlignCenter);
        layOutInRow(this, {m_bar, m_view, m_none})->setDirection(QBoxLayout::TopToBottom);
        connect(m_model, &TableModel::modelReset, m_view, &QTableView::resizeColumnsToContents);
        connect(m_choice, &QComboBox::activated, this, &TablesPanel::refresh);
        connect(&m_document, &Document::resultsChanged, this, &TablesPanel::refresh);
    }

private:
    void refresh() {
        const Snapshot& snapshot = *m_document.snapshot();
        const std::string& name = layerWithTables(snapshot);
        const ShownLayer* layer = snapshot.find(name);
        const std::span<const Table> tables = layer != nullptr ? layer->result->tables : std::span<const Table>{};
        QStringList titles;
        for (const Table& table : tables) {
            titles.append(toQt(table.title));
        }
        m_choice->showItems(titles, std::max(0, static_cast<int>(titles.indexOf(m_choice->currentText()))));
        if (!tables.empty() || m_model->columnCount() > 0) {
            m_model->setTable(tables.empty() ? Table{} : tables[m_choice->currentIndex()]);
        }
        m_export->setEnabled(!tables.empty() && !snapshot.isPreview);
        m_bar->setVisible(!tables.empty());
        m_view->setVisible(!tables.empty());
        m_none->setVisible(tables.empty());
        if (!tables.empty() && std::exchange(m_layer, name) != name) {
            bringToFront(*this);
        }
    }

    void exportTable() {
        const Table& table = m_model->table();
        askToExportTable(m_document, *this, table.title, [table](Engine& /*engine*/) { return table; });
    }

    Document& m_document;
    QAction* m_export;
    QWidget* m_bar = new QWidget;
    LiveCombo* m_choice = new LiveCombo;
    QTableView* m_view = makeTableView();
    QLabel* m_none = makeNote(tr("The current layer has no tables."));
    TableModel* m_model = new TableModel{this};
    std::string m_layer;  ///< The last one for which the panel came up.
};

}  // namespace

void installTablesPanel(Workbench& bench) {
    new TablesPanel{bench};
}

}  // namespace bandscope
