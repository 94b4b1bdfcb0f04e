#include "app/panels/table_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/theme/plain_text.h"

namespace bandscope {
namespace {

int rowsIn(const Table& table) {
    const auto count = [](const auto& cells) { return static_cast<int>(cells.size()); };
    return table.columns.empty() ? 0 : std::visit(count, table.columns.front().cells);
}

QString cellText(double value) {
    if (std::isnan(value)) {
        return "–";
    }
    const double shown = std::abs(value) >= 1e4 ? std::round(value) : value;
    return QString::number(shown, 'g', shown == std::round(shown) ? 9 : 4);
}

QString cellText(const std::string& text) {
    return toQt(text);
}

}  // namespace

void TableModel::setTable(std::shared_ptr<const Table> table) {
    if (rowsIn(*table) == rowCount() && rowCount() > 0 &&
        std::ranges::equal(table->columns, m_table->columns, {}, &Table::Column::name, &Table::Column::name)) {
        m_table = std::move(table);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    m_table = std::move(table);
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : rowsIn(*m_table);
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table->columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    const auto& cells = m_table->columns.at(index.column()).cells;
    if (role == Qt::DisplayRole) {
        return std::visit([&](const auto& values) { return cellText(values.at(index.row())); }, cells);
    }
    if (role == Qt::TextAlignmentRole && std::holds_alternative<std::vector<double>>(cells)) {
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    }
    return {};
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const bool isName = role == Qt::DisplayRole && orientation == Qt::Horizontal && section < columnCount();
    // With the unit under the name, more columns fit a narrow panel.
    return isName ? QVariant{toQt(m_table->columns[section].name).replace(" (", "\n(")} : QVariant{};
}

}  // namespace bandscope
