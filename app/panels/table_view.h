#pragma once

#include <functional>
#include <string_view>

#include "core/base/table.h"

class QTableView;
class QWidget;

namespace bandscope {

class Document;
class Engine;

/// With tight, striped rows and no frame, to fill a panel.
[[nodiscard]] QTableView* makeTableView();

/// Asks for a CSV file, and writes to it what `make` gives on the worker.
void askToExportTable(Document& document, QWidget& parent, std::string_view name,
                      const std::function<Table(Engine&)>& make);

}  // namespace bandscope
