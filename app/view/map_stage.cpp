#include "app/view/map_stage.h"

#include <QFontMetricsF>
#include <algorithm>
#include <utility>

#include "app/document/document.h"
#include "app/theme/plain_text.h"
#include "app/view/map_keys.h"
#include "app/view/pane_grid.h"
#include "app/view/scenes.h"
#include "core/cube/thinned_cube.h"
#include "core/engine/engine.h"

namespace bandscope {
namespace {

constexpr double kMargin = 8;
constexpr int kColourBarDigits = 6;

/// Leaves the map's own area in the projection.
void divide(MapPane& pane, const QRectF& cell, const QFontMetricsF& font) {
    constexpr double kTallestBarLines = 22;
    const double line = font.height();
    QRectF area = cell.marginsRemoved({kMargin, 0, kMargin, kMargin}).toRect();
    pane.header = {area.topLeft(), QSizeF{area.width(), std::round(1.6 * line)}};
    area.setTop(pane.header.bottom());

    const auto takeFromRight = [&](double width) {
        const QRectF taken{std::round(area.right() - width), area.top(), width, area.height()};
        area.setRight(width > 0 ? taken.left() - kMargin : area.right());
        return taken;
    };
    pane.legend = takeFromRight(Legend{pane.scene.legend}.width(font, {area.width() / 3, area.height()}));
    const double barHeight = std::round(std::min(area.height() - line, kTallestBarLines * line));
    const ColourBar bar{pane.scene, toQt(pane.scene.unit)};
    pane.colourBar = takeFromRight(pane.scene.hasColourBar() ? bar.width(font, barHeight, kColourBarDigits) : 0);
    pane.colourBar.setTop(std::round(area.center().y() - (barHeight / 2)));
    pane.colourBar.setHeight(barHeight);
    pane.projection.area = {area.topLeft(), area.size().expandedTo({1, 1})};
}

}  // namespace

MapStage::MapStage(Document& document, QObject* parent) : QObject(parent), m_document(document) {
    connect(&document, &Document::opened, this, [this] {
        m_camera.fit();
        m_pyramidSizes.clear();
    });
    connect(&document, &Document::resultsChanged, this, &MapStage::takeScenes);
    if (document.isOpen()) {
        takeScenes();
    }
}

void MapStage::takeScenes() {
    const Snapshot& snapshot = *m_document.snapshot();
    if (m_workersExecutor.lock() != snapshot.executor) {
        try {
            m_executor = snapshot.executor->sibling();
            m_drawingExecutor = snapshot.executor->sibling();
        } catch (const Error& error) {
            m_document.abandonGpu(error.what());
            return;
        }
        m_workersExecutor = snapshot.executor;
        m_pyramidSizes.clear();
    }
    m_panes.clear();
    m_thinning = snapshot.thinning;
    for (Scene& scene : scenesOf(snapshot)) {
        m_panes.push_back({.scene = std::move(scene)});
    }
    askForPyramidRooms();
    arrange();
}

/// From the worker, so that they count against its budget.
void MapStage::askForPyramidRooms() {
    std::vector<std::int64_t> sizes;
    sizes.reserve(m_panes.size());
    for (const MapPane& pane : m_panes) {
        sizes.push_back(PyramidRoom::sizeFor(pane.scene));
    }
    if (std::exchange(m_pyramidSizes, sizes) == sizes) {
        return;
    }
    m_pyramidRooms.clear();
    if (std::ranges::max(sizes) == 0) {
        return;
    }
    const auto allocate = [sizes](Engine& engine) {
        std::vector<PyramidRoom> rooms;
        rooms.reserve(sizes.size());
        for (const std::int64_t size : sizes) {
            rooms.push_back({engine.executor().allocate<float>(size), engine.executor().allocate<Rgba>(size)});
        }
        return rooms;
    };
    m_document.query(this, "pyramids", allocate, [this](std::vector<PyramidRoom> rooms) {
        m_pyramidRooms = std::move(rooms);
        emit changed();
    });
}

std::vector<PlacedScene> MapStage::placedScenes() const {
    std::vector<PlacedScene> maps;
    maps.reserve(m_panes.size());
    for (const MapPane& pane : m_panes) {
        PlacedScene& map = maps.emplace_back(PlacedScene{
            .scene = pane.scene,
            .projection = pane.projection,
            .pyramidRoom = maps.size() < m_pyramidRooms.size() ? m_pyramidRooms[maps.size()] : PyramidRoom{}});
        // All else sees a thinned preview at the size of the cube.
        map.scene.extent = thinnedExtent(pane.scene.extent, m_thinning);
        map.projection.transform.scale(m_thinning, m_thinning);
    }
    return maps;
}

const MapPane& MapStage::paneNear(QPointF place) const {
    return *std::ranges::min_element(m_panes, {}, [&](const MapPane& pane) {
        const QRectF& area = pane.projection.area;
        return std::max(
            {area.left() - place.x(), place.x() - area.right(), area.top() - place.y(), place.y() - area.bottom()});
    });
}

void MapStage::setRoom(QSizeF size, const QFont& font) {
    m_size = size;
    m_font = font;
    arrange();
}

void MapStage::moveCamera(const std::function<void(Camera&)>& move) {
    move(m_camera);
    arrange();
}

void MapStage::arrange() {
    if (m_panes.empty()) {
        return;
    }
    const QFontMetricsF font{m_font};
    const Scene& first = m_panes.front().scene;
    const auto count = static_cast<int>(m_panes.size());
    const PaneGrid grid =
        PaneGrid::bestFor(count, QSizeF(first.extent.width, first.extent.height * first.pixelAspect()), m_size,
                          QSizeF{6, 2} * font.height());
    QSizeF smallest = m_size;
    for (int index = 0; index < count; ++index) {
        divide(m_panes[index], grid.cell(index, {{}, m_size}), font);
        smallest = smallest.boundedTo(m_panes[index].projection.area.size());
    }
    m_camera.setImage(first.extent, first.pixelAspect());
    m_camera.setRoom(smallest);
    for (MapPane& pane : m_panes) {
        // All of one size, so that they show the same part of the image.
        pane.projection = m_camera.project({pane.projection.area.topLeft(), smallest});
    }
    emit changed();
}

}  // namespace bandscope
