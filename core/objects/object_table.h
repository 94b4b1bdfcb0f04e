#pragma once

#include <string>
#include <vector>

#include "core/base/table.h"
#include "core/objects/components.h"

namespace bandscope {

class Engine;

/// The objects of a mask layer as it is shown: confined, and connected as its appearance says. Throws Error if the
/// layer is no mask, or has failed.
[[nodiscard]] Components objectsOf(Engine& engine, const std::string& mask);

struct ObjectTable {
    Table table;                        ///< A row for each object, from label 1. All cells are numbers.
    std::vector<std::string> failures;  ///< Why maps have no column.
};

/// Each object's size, place and shape, in physical units if the pixel size is known, and its mean of each map.
[[nodiscard]] ObjectTable tabulateObjects(Engine& engine, const Components& components);

struct RowOrder {
    int column = 0;
    bool descending = false;

    bool operator==(const RowOrder&) const = default;
};

/// Of a table that tabulateObjects has made. Equal cells stay in the order of their labels, and undefined ones come
/// last. A column that it lacks changes nothing.
void sortObjects(Table& table, RowOrder order);

}  // namespace bandscope
