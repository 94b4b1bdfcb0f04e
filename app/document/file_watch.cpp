#include "app/document/file_watch.h"

#include <QDir>
#include <QFileInfo>
#include <algorithm>
#include <span>

#include "core/base/text.h"

namespace bandscope {

FileWatch::FileWatch() {
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &FileWatch::check);
}

void FileWatch::follow(const std::shared_ptr<const CubeInfo>& info) {
    constexpr std::size_t kMostFiles = 256;  // The system limits watches, and a mosaic may have thousands of tiles.
    if (m_info.lock() == info) {
        return;
    }
    m_info = info;
    m_sizes.clear();
    for (const QString& file : m_watcher.files()) {
        m_watcher.removePath(file);
    }
    for (const std::filesystem::path& path : std::span{info->files}.first(std::min(info->files.size(), kMostFiles))) {
        const QString file = QString::fromStdString(toText(path));
        m_sizes[file] = QFileInfo{file}.size();
        m_watcher.addPath(file);
    }
}

void FileWatch::check(const QString& file) {
    const QFileInfo now{file};
    if (m_sizes.contains(file) && (!now.exists() || now.size() < m_sizes[file])) {
        m_sizes.clear();
        const QString what =
            now.exists() ? tr("%1 has shrunk since it was opened.") : tr("%1 has been moved or removed.");
        emit lost(what.arg(QDir::toNativeSeparators(file)) + ' ' +
                  tr("Your layers and settings are kept: save the project, and open it again when the file is back."));
    }
}

}  // namespace bandscope
