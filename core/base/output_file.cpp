#include "core/base/output_file.h"

#include <QSaveFile>
#include <mutex>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"

#ifdef __linux__
#include <fcntl.h>
#endif

namespace bandscope {
namespace {

struct Protection {
    std::mutex mutex;
    std::set<const std::vector<std::filesystem::path>*> lists;
};

Protection& protection() {
    static Protection shared;
    return shared;
}

void requireUnprotected(const std::filesystem::path& path) {
    const std::scoped_lock lock{protection().mutex};
    for (const auto* files : protection().lists) {
        for (const std::filesystem::path& file : *files) {
            if (std::error_code absent; std::filesystem::equivalent(file, path, absent)) {
                throw Error{"{} belongs to a cube that is open, and is never written over. Choose another name.",
                            toText(path)};
            }
        }
    }
}

}  // namespace

ProtectedFiles::ProtectedFiles(std::vector<std::filesystem::path> files) : m_files(std::move(files)) {
    const std::scoped_lock lock{protection().mutex};
    protection().lists.insert(&m_files);
}

ProtectedFiles::~ProtectedFiles() {
    const std::scoped_lock lock{protection().mutex};
    protection().lists.erase(&m_files);
}

OutputFile::OutputFile(const std::filesystem::path& path)
    : m_file(std::make_unique<QSaveFile>(QString::fromStdString(toText(path)))) {
    requireUnprotected(path);
    require(m_file->open(QIODevice::WriteOnly | QIODevice::Unbuffered));
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::span<const std::byte> bytes) {
    require(m_file->write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) == std::ssize(bytes));
#ifdef __linux__
    // commit() waits until all is on the disk, which might as well start now.
    if (constexpr std::size_t kWorthStartingBytes = 256 << 10; bytes.size() >= kWorthStartingBytes) {
        sync_file_range(m_file->handle(), 0, 0, SYNC_FILE_RANGE_WRITE);
    }
#endif
}

void OutputFile::commit() {
    require(m_file->commit());
}

void OutputFile::require(bool succeeded) const {
    if (!succeeded) {
        throw Error{"{} cannot be written: {}.", m_file->fileName().toStdString(), m_file->errorString().toStdString()};
    }
}

}  // namespace bandscope
