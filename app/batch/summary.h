#pragma once

#include <string>

#include "core/base/table.h"

namespace bandscope {

class Engine;

/// Columns are matched by their names. Cells that either table lacks are left undefined or empty.
void appendRows(Table& to, const Table& from);

/// With a first column that has `text` in every row.
[[nodiscard]] Table withColumnInFront(std::string name, const std::string& text, Table table);

/// The columns that every layer's summary has, and no rows.
[[nodiscard]] Table emptySummary();

/// A row for each map, mask and class of a layer as it is shown. Given a mask's `objects`, their number and median
/// sizes follow. Throws Error if the layer fails.
[[nodiscard]] Table summaryOfLayer(Engine& engine, const std::string& layer, const Table* objects);

}  // namespace bandscope
