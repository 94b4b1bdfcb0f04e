#include "app/batch/summary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/density/map_statistics.h"
#include "core/engine/confine.h"
#include "core/engine/engine.h"
#include "core/mask/mask_logic.h"

namespace bandscope {
namespace {

using NumberCells = std::vector<double>;
using TextCells = std::vector<std::string>;

constexpr std::array kSummaryFigures{"pixels", "fraction", "mean", "deviation", "least", "greatest"};

std::size_t rowCountOf(const Table& table) {
    const auto count = [](const auto& cells) { return cells.size(); };
    return table.columns.empty() ? 0 : std::visit(count, table.columns.front().cells);
}

void resizeColumn(Table::Column& column, std::size_t rows) {
    std::visit(Overloaded{[rows](NumberCells& cells) { cells.resize(rows, NAN); },
                          [rows](TextCells& cells) { cells.resize(rows); }},
               column.cells);
}

double medianOfCells(NumberCells cells) {
    std::ranges::sort(cells);
    return cells.empty() ? NAN : std::midpoint(cells[(cells.size() - 1) / 2], cells[cells.size() / 2]);
}

/// The medians keep the names of the objects' columns, which have the unit in them.
void addObjectSizes(Table& row, const Table& objects) {
    row.columns.push_back({.name = "objects", .cells = NumberCells{static_cast<double>(rowCountOf(objects))}});
    for (const auto& [name, cells] : objects.columns) {
        if (name.starts_with("area (") || name.starts_with("longest (")) {
            row.columns.push_back(
                {.name = "median " + name, .cells = NumberCells{medianOfCells(std::get<NumberCells>(cells))}});
        }
    }
}

}  // namespace

void appendRows(Table& to, const Table& from) {
    const std::size_t before = rowCountOf(to);
    for (const Table::Column& added : from.columns) {
        std::visit(
            [&]<class Cells>(const Cells& cells) {
                auto column = std::ranges::find(to.columns, added.name, &Table::Column::name);
                if (column == to.columns.end()) {
                    column = to.columns.insert(column, {.name = added.name, .cells = Cells{}});
                }
                resizeColumn(*column, before);
                std::ranges::copy(cells, std::back_inserter(std::get<Cells>(column->cells)));
            },
            added.cells);
    }
    for (Table::Column& column : to.columns) {
        resizeColumn(column, before + rowCountOf(from));
    }
}

Table withColumnInFront(std::string name, const std::string& text, Table table) {
    TextCells cells(rowCountOf(table), text);
    table.columns.insert(table.columns.begin(), {.name = std::move(name), .cells = std::move(cells)});
    return table;
}

Table emptySummary() {
    Table table{.title = "Summary", .columns = {{.name = "layer", .cells = TextCells{}}}};
    for (const char* name : kSummaryFigures) {
        table.columns.push_back({.name = name, .cells = NumberCells{}});
    }
    return table;
}

Table summaryOfLayer(Engine& engine, const std::string& layer, const Table* objects) {
    Executor& executor = engine.executor();
    const std::shared_ptr<const LayerResult> result = engine.shown(layer);
    if (!result->error.empty()) {
        throw Error{result->error};
    }
    // A confined layer's share is that of its mask, such as the part of a tablet that one ingredient covers.
    const std::string& within = engine.layer(layer).appearance.within;
    const auto whole = static_cast<double>(within.empty() ? engine.cube().extent().pixels()
                                                          : countOn(executor, shownMask(engine, within)));
    Table table = emptySummary();
    const auto addRow = [&](std::string name, const MapStatistics& found) {
        const auto pixels = static_cast<double>(found.count);
        auto column = table.columns.begin();
        std::get<TextCells>(column->cells).push_back(std::move(name));
        for (const double figure : {pixels, pixels / whole, found.mean, found.deviation, found.least, found.greatest}) {
            std::get<NumberCells>((++column)->cells).push_back(figure);
        }
    };

    for (std::size_t i = 0; i < result->maps.size(); ++i) {
        addRow(result->maps.size() == 1 ? layer : fmt::format("{}[{}]", layer, i + 1),
               statisticsOf(executor, result->maps[i]));
    }
    if (!result->mask.words.empty()) {
        addRow(layer, {.count = countOn(executor, result->mask)});
        if (objects != nullptr) {
            addObjectSizes(table, *objects);
        }
    }
    if (!result->labels.values.empty() && !result->legend.empty()) {
        std::vector<std::int64_t> counts(result->legend.size() + 1);
        for (const std::int32_t label : executor.download(result->labels.values)) {
            ++counts.at(label < std::ssize(counts) ? label : 0);
        }
        for (std::size_t i = 0; i < result->legend.size(); ++i) {
            if (const std::string& label = result->legend[i].label; !label.empty()) {
                addRow(fmt::format("{}: {}", layer, label), {.count = counts[i + 1]});
            }
        }
    }
    return table;
}

}  // namespace bandscope
