#pragma once

#include <QAbstractTableModel>
#include <memory>
#include <utility>

#include "core/base/table.h"

namespace bandscope {

/// Shows a Table. A new table with the same columns and rows keeps the selection and the scroll position.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(Table table) { setTable(std::make_shared<const Table>(std::move(table))); }
    void setTable(std::shared_ptr<const Table> table);
    [[nodiscard]] const Table& table() const { return *m_table; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Table> m_table = std::make_shared<const Table>();
};

}  // namespace bandscope
