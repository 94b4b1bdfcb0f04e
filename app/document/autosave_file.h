#pragma once

#include <QDateTime>
#include <QLockFile>
#include <filesystem>
#include <memory>
#include <vector>

#include "app/document/work.h"

namespace bandscope {

/// A project file that holds unsaved work. It is locked while a program looks after it, so one that can be locked was
/// left by a program that died. One thread at a time uses it.
class AutosaveFile : public std::enable_shared_from_this<AutosaveFile> {
public:
    explicit AutosaveFile(std::filesystem::path file);

    /// Under a name of its own. Nothing is on the disk until it is written.
    [[nodiscard]] static std::shared_ptr<AutosaveFile> makeIn(const std::filesystem::path& folder);
    /// The newest first. Each is locked until it is dropped.
    [[nodiscard]] static std::vector<std::shared_ptr<AutosaveFile>> abandonedIn(const std::filesystem::path& folder);

    [[nodiscard]] const std::filesystem::path& path() const { return m_file; }
    [[nodiscard]] QDateTime lastWritten() const;

    /// These two throw Error. A write that fails leaves the one before.
    [[nodiscard]] Work read();
    void write(Work work);
    void remove();

private:
    /// False only if another holds the lock: a disk without room for one must not keep anybody from their work.
    bool claim();

    std::filesystem::path m_file;
    QLockFile m_lock;
};

}  // namespace bandscope
