#include "app/panels/table_view.h"

#include <QHeaderView>
#include <QTableView>

#include "app/document/document.h"
#include "app/window/file_dialog.h"
#include "core/base/text.h"
#include "core/export/csv.h"

namespace bandscope {

QTableView* makeTableView() {
    auto* view = new QTableView;
    view->setFrameShape(QFrame::NoFrame);
    view->setShowGrid(false);
    view->setAlternatingRowColors(true);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->verticalHeader()->hide();
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 6);
    return view;
}

void askToExportTable(Document& document, QWidget& parent, std::string_view name,
                      const std::function<Table(Engine&)>& make) {
    askFileToSave(*parent.window(), QObject::tr("Export as CSV"), exportSuggestion(document, name), {"CSV (*.csv)"},
                  [&document, make](const std::filesystem::path& file) {
                      document.perform([make, file](Engine& engine) {
                          writeCsv(make(engine), file);
                          return "Wrote the table to " + toText(file);
                      });
                  });
}

}  // namespace bandscope
