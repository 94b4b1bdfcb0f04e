#pragma once

#include <QFileSystemWatcher>
#include <QHash>
#include <memory>

#include "core/cube/cube_source.h"

namespace bandscope {

/// Notices when a file of the open cube goes or shrinks. Reading would tell only when a band is needed, and of a file
/// that was removed while open, never.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch();

    /// In place of the cube before, unless it is the same.
    void follow(const std::shared_ptr<const CubeInfo>& info);

signals:
    /// At most once for a cube.
    void lost(const QString& message);

private:
    void check(const QString& file);

    QFileSystemWatcher m_watcher;
    std::weak_ptr<const CubeInfo> m_info;
    QHash<QString, qint64> m_sizes;
};

}  // namespace bandscope
