#pragma once

#include <QFont>
#include <QObject>
#include <memory>
#include <vector>

#include "app/view/camera.h"
#include "app/view/map_frame.h"

namespace bandscope {

class Document;

/// One map of the view, and where its parts lie.
struct MapPane {
    Scene scene;
    MapProjection projection;
    QRectF header;
    QRectF colourBar;
    QRectF legend;
};

/// What the map view shows and where, without the widgets that draw it.
class MapStage : public QObject {
    Q_OBJECT

public:
    MapStage(Document& document, QObject* parent);

    [[nodiscard]] Document& document() const { return m_document; }
    /// Empty until a cube is open.
    [[nodiscard]] const std::vector<MapPane>& panes() const { return m_panes; }
    /// The one whose map is at this place, or else the nearest. There must be one.
    [[nodiscard]] const MapPane& paneNear(QPointF place) const;
    /// This thread's executor on the processor that holds the scenes. Null until a cube is open.
    [[nodiscard]] const std::shared_ptr<Executor>& executor() const { return m_executor; }
    /// Another such, for the thread that draws.
    [[nodiscard]] const std::shared_ptr<Executor>& drawingExecutor() const { return m_drawingExecutor; }
    [[nodiscard]] std::vector<PlacedScene> placedScenes() const;

    void setRoom(QSizeF size, const QFont& font);

    [[nodiscard]] const Camera& camera() const { return m_camera; }
    void moveCamera(const std::function<void(Camera&)>& move);

signals:
    void changed();

private:
    void takeScenes();
    void askForPyramidRooms();
    void arrange();

    Document& m_document;
    std::weak_ptr<Executor> m_workersExecutor;
    std::shared_ptr<Executor> m_executor;
    std::shared_ptr<Executor> m_drawingExecutor;
    std::vector<MapPane> m_panes;
    int m_thinning = 1;
    std::vector<std::int64_t> m_pyramidSizes;  ///< For each pane, as last asked for.
    std::vector<PyramidRoom> m_pyramidRooms;   ///< Empty until they come, and if the budget has no room for them.
    Camera m_camera;
    QSizeF m_size;
    QFont m_font;
};

}  // namespace bandscope
