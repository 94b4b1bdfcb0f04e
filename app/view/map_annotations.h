#pragma once

#include <QObject>
#include <QRectF>
#include <QStringList>
#include <QTimer>

class QFont;
class QPainter;
class QPalette;

namespace bandscope {

class MapInput;
class MapStage;
struct MapPane;

/// All of the map view that is text or line: titles, read-outs, keys, pins and the tools' drawings.
class MapAnnotations : public QObject {
    Q_OBJECT

public:
    MapAnnotations(const MapStage& stage, const MapInput& input, QObject* parent);

    /// What each of several maps holds at the hovered pixel. For a single map, the status bar says it.
    [[nodiscard]] const QStringList& readOuts() const { return m_readOuts; }

    /// On a clear sheet.
    void paint(QPainter& painter, QFont font, const QPalette& palette) const;

signals:
    /// For a reason other than a change of the stage.
    void changed();

private:
    void followHover();
    [[nodiscard]] QRectF cursorIn(const MapPane& pane) const;
    void paintHeader(QPainter& painter, const MapPane& pane, const QString& readOut) const;
    void paintOverMap(QPainter& painter, const MapPane& pane, const QPalette& palette) const;

    const MapStage& m_stage;
    const MapInput& m_input;
    QStringList m_readOuts;
    bool m_showsCursor = false;
    QTimer m_lag;
};

}  // namespace bandscope
