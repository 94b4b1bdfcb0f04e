#include "core/objects/object_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/engine/engine.h"
#include "core/objects/object_measures.h"

namespace bandscope {
namespace {

/// A pixel's size in the unit that the table uses.
struct PixelInUnit {
    double width = 1;
    double height = 1;
    std::string_view unit = "px";
};

PixelInUnit pixelInUnit(const std::optional<PixelSize>& size) {
    if (!size) {
        return {};
    }
    const auto in = [&](double perMetre, std::string_view unit) {
        return PixelInUnit{.width = size->xMetres * perMetre, .height = size->yMetres * perMetre, .unit = unit};
    };
    if (size->xMetres < 1e-4) {
        return in(1e6, "µm");
    }
    return size->xMetres < 0.1 ? in(1e3, "mm") : in(1, "m");
}

void addShapeColumns(Table& table, const ObjectMeasures& measures, const std::optional<PixelSize>& size) {
    const PixelInUnit pixel = pixelInUnit(size);
    const std::vector<ObjectShape> shapes = measures.shapes(pixel.width, pixel.height);
    const auto add = [&](std::string name, const auto& valueOf) {
        std::vector<double> cells(shapes.size());
        std::ranges::transform(shapes, cells.begin(), valueOf);
        table.columns.push_back({.name = std::move(name), .cells = std::move(cells)});
    };
    const auto withUnit = [&](std::string_view name) { return fmt::format("{} ({})", name, pixel.unit); };
    add("object", [&](const ObjectShape& shape) { return static_cast<double>(&shape - shapes.data() + 1); });
    add("pixels", &ObjectShape::pixels);
    add(fmt::format("area ({}²)", pixel.unit),
        [&](const ObjectShape& shape) { return shape.pixels * pixel.width * pixel.height; });
    add(withUnit("longest"), [](const ObjectShape& shape) { return shape.diameters.longest; });
    add(withUnit("shortest"), [](const ObjectShape& shape) { return shape.diameters.shortest; });
    add(withUnit("skeleton"), &ObjectShape::skeletonLength);
    add("x", [](const ObjectShape& shape) { return shape.centre.x; });
    add("y", [](const ObjectShape& shape) { return shape.centre.y; });
    if (size) {
        add(withUnit("x"), [&](const ObjectShape& shape) { return (shape.centre.x + 0.5) * pixel.width; });
        add(withUnit("y"), [&](const ObjectShape& shape) { return (shape.centre.y + 0.5) * pixel.height; });
    }
}

}  // namespace

Components objectsOf(Engine& engine, const std::string& mask) {
    std::ignore = engine.mask(mask);
    const std::shared_ptr<const LayerResult> shown = engine.shown(mask);
    if (!shown->error.empty()) {
        throw Error{shown->error};
    }
    return findComponents(engine.executor(), shown->mask, engine.layer(mask).appearance.diagonalsConnect);
}

ObjectTable tabulateObjects(Engine& engine, const Components& components) {
    const ObjectMeasures measures{engine.executor(), components};
    ObjectTable objects{.table = {.title = "Objects"}};
    addShapeColumns(objects.table, measures, engine.cube().shape().ground.pixelSize);
    for (const Layer& layer : engine.recipe().layers) {
        if (layer.content() != Content::Map) {
            continue;
        }
        const std::shared_ptr<const LayerResult> result = engine.result(layer.name);
        if (!result->error.empty()) {
            objects.failures.push_back(result->error);
        }
        for (std::size_t map = 0; map < result->maps.size(); ++map) {
            const std::string part = result->maps.size() > 1 ? fmt::format("[{}]", map + 1) : "";
            objects.table.columns.push_back(
                {.name = fmt::format("mean {}{}", layer.name, part), .cells = measures.means(result->maps[map])});
        }
    }
    return objects;
}

void sortObjects(Table& table, RowOrder order) {
    if (order == RowOrder{} || order.column < 0 || order.column >= std::ssize(table.columns)) {
        return;
    }
    std::vector<std::pair<double, int>> keys;
    for (const double cell : std::get<std::vector<double>>(table.columns[order.column].cells)) {
        keys.emplace_back(std::isnan(cell) ? HUGE_VAL : (order.descending ? -cell : cell), keys.size());
    }
    std::ranges::sort(keys);
    std::vector<double> sorted(keys.size());
    for (Table::Column& column : table.columns) {
        auto& cells = std::get<std::vector<double>>(column.cells);
        std::ranges::transform(keys, sorted.begin(), [&](const auto& key) { return cells[key.second]; });
        cells.swap(sorted);
    }
}

}  // namespace bandscope
