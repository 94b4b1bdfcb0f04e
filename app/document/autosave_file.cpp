#include "app/document/autosave_file.h"

#include <QDir>
#include <QFileInfo>
#include <QUuid>
#include <utility>

#include "core/recipe/project_file.h"

namespace bandscope {

AutosaveFile::AutosaveFile(std::filesystem::path file)
    : m_file(std::move(file)), m_lock(QString::fromStdString(toText(m_file)) + ".lock") {}

std::shared_ptr<AutosaveFile> AutosaveFile::makeIn(const std::filesystem::path& folder) {
    return std::make_shared<AutosaveFile>(
        folder / (QUuid::createUuid().toString(QUuid::Id128).toStdString() += kProjectExtension));
}

std::vector<std::shared_ptr<AutosaveFile>> AutosaveFile::abandonedIn(const std::filesystem::path& folder) {
    std::vector<std::shared_ptr<AutosaveFile>> abandoned;
    const QStringList pattern{'*' + QString::fromUtf8(kProjectExtension)};
    for (const QFileInfo& entry : QDir{folder}.entryInfoList(pattern, QDir::Files, QDir::Time)) {
        auto file = std::make_shared<AutosaveFile>(entry.filesystemFilePath());
        if (file->claim() && QFileInfo::exists(entry.filePath())) {  // Its owner may have just closed.
            abandoned.push_back(std::move(file));
        }
    }
    return abandoned;
}

bool AutosaveFile::claim() {
    return m_lock.isLocked() || m_lock.tryLock(0) || m_lock.error() != QLockFile::LockFailedError;
}

QDateTime AutosaveFile::lastWritten() const {
    return QFileInfo{m_file}.lastModified();
}

Work AutosaveFile::read() {
    Project project = loadWholeProject(m_file);
    return {.recipe = std::move(project.recipe),
            .viewpoint = std::move(project.viewpoint),
            .projectFile = toPath(project.autosaveOf),
            .isUnsaved = true,
            .autosave = shared_from_this()};
}

void AutosaveFile::write(Work work) {
    QDir{m_file.parent_path()}.mkpath(".");  // If this fails, so does the write, which says why.
    claim();
    saveWholeProject({.recipe = std::move(work.recipe),
                      .viewpoint = std::move(work.viewpoint),
                      .autosaveOf = toText(work.projectFile)},
                     m_file);
}

void AutosaveFile::remove() {
    QFile::remove(m_file);
    m_lock.unlock();
}

}  // namespace bandscope
