#include "app/objects/objects_panel.h"

#include <QAction>
#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QTableView>
#include <QToolButton>
#include <algorithm>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/objects/object_tracker.h"
#include "app/panels/table_model.h"
#include "app/panels/table_view.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/window/file_dialog.h"
#include "core/base/text.h"
#include "core/export/csv.h"

namespace bandscope {
namespace {

const std::vector<double>& numbersIn(const Table& table, int column) {
    return std::get<std::vector<double>>(table.columns.at(column).cells);
}

}  // namespace

ObjectsPanel::ObjectsPanel(ObjectTracker& tracker, QAction* exportAction)
    : m_tracker(tracker),
      m_summary(makePlainLabel()),
      m_view(makeTableView()),
      m_model(new TableModel{this}),
      m_none(makeNote(tr("Add a mask to list its objects here."))) {
    constexpr int kRowsThatSetWidths = 20;
    m_view->setModel(m_model);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setSelectionMode(QAbstractItemView::SingleSelection);
    m_view->setTabKeyNavigation(false);
    QHeaderView* heading = m_view->horizontalHeader();
    heading->setHighlightSections(false);
    heading->setMinimumSectionSize(fontMetrics().horizontalAdvance("00000.00"));
    heading->setSortIndicatorShown(true);
    heading->setSortIndicator(0, Qt::AscendingOrder);
    heading->setResizeContentsPrecision(kRowsThatSetWidths);

    m_summary->setObjectName("objects-summary");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* exportButton = makeIconButton("export", exportAction->text());
    exportButton->setDefaultAction(exportAction);
    auto* bar = new QWidget;
    QHBoxLayout* row = layOutInRow(bar, {m_summary, exportButton});
    row->setContentsMargins(8, 0, 4, 0);
    row->setStretch(0, 1);
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_none->setAlignment(Qt::AlignCenter);
    layOutInRow(this, {bar, m_view, m_none})->setDirection(QBoxLayout::TopToBottom);

    connect(&tracker, &ObjectTracker::summaryChanged, this, &ObjectsPanel::showSummary);
    connect(&tracker, &ObjectTracker::listChanged, this, &ObjectsPanel::showList);
    connect(&tracker, &ObjectTracker::listFellBehind, m_view, [this] { m_view->setEnabled(false); });
    connect(&tracker, &ObjectTracker::selectionChanged, this, &ObjectsPanel::showSelection);
    connect(heading, &QHeaderView::sortIndicatorChanged, &tracker, [&tracker](int column, Qt::SortOrder order) {
        tracker.setOrder({.column = column, .descending = order == Qt::DescendingOrder});
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ObjectsPanel::takeSelection);
    showSummary();
}

void ObjectsPanel::showSummary() {
    const QString mask = toQt(m_tracker.mask());
    m_summary->setText(m_tracker.summary().isEmpty() ? mask : tr("%1: %2").arg(mask, m_tracker.summary()));
    m_view->setVisible(!mask.isEmpty());
    m_none->setVisible(mask.isEmpty());
}

void ObjectsPanel::showList() {
    const QScopedValueRollback following{m_followsTracker, true};
    const auto& list = m_tracker.list();
    const int columnsBefore = m_model->rowCount() > 0 ? m_model->columnCount() : 0;
    m_model->setTable(list ? std::shared_ptr<const Table>{list, &list->table} : std::make_shared<const Table>());
    m_view->setEnabled(!m_tracker.listIsBehind());
    if (m_model->columnCount() != columnsBefore) {  // Widths stay still during a drag.
        m_view->resizeColumnsToContents();
    }
    showSelection();
}

void ObjectsPanel::showSelection() {
    const QScopedValueRollback following{m_followsTracker, true};
    if (m_model->rowCount() == 0) {
        return;
    }
    const std::vector<double>& labels = numbersIn(m_model->table(), 0);
    const auto row = static_cast<int>(std::ranges::find(labels, m_tracker.selectedLabel()) - labels.begin());
    if (row == m_model->rowCount()) {
        m_view->clearSelection();
    } else if (!m_view->selectionModel()->isRowSelected(row)) {
        m_view->selectRow(row);
    }
}

void ObjectsPanel::takeSelection() {
    if (m_followsTracker) {
        return;
    }
    const QItemSelection rows = m_view->selectionModel()->selection();
    m_tracker.select(rows.empty() ? 0 : static_cast<int>(numbersIn(m_model->table(), 0).at(rows.front().top())));
    emit rowChosen();
}

void ObjectsPanel::exportTable() {
    Document& document = m_tracker.document();
    const auto write = [&document, mask = m_tracker.mask(),
                        order = m_tracker.order()](const std::filesystem::path& file) {
        document.perform([=](Engine& engine) {
            const Components objects = objectsOf(engine, mask);
            Table table = tabulateObjects(engine, objects).table;
            sortObjects(table, order);
            writeCsv(table, file);
            return fmt::format("Wrote {} object{} to {}", objects.count, objects.count == 1 ? "" : "s", toText(file));
        });
    };
    askFileToSave(*window(), tr("Export the objects"), exportSuggestion(document, m_tracker.mask() + " objects"),
                  {"CSV (*.csv)"}, write);
}

}  // namespace bandscope
