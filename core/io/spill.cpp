#include "core/io/spill.h"

#include <QDir>
#include <QStandardPaths>
#include <QStorageInfo>
#include <QTemporaryFile>
#include <algorithm>
#include <atomic>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/cpu/host_memory.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bandscope::io {
namespace {

/// None for an automatic one.
std::atomic<std::size_t>& chosenBudgetBytes() {
    static std::atomic<std::size_t> bytes = 0;
    return bytes;
}

std::size_t freeBytesAtFirstUse() {
    static const std::size_t bytes = cpu::availableHostBytes();
    return bytes;
}

QString cacheFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::CacheLocation);
}

}  // namespace

void setMemoryBudget(std::optional<std::size_t> bytes) {
    chosenBudgetBytes() = bytes.value_or(0);
#ifdef __GLIBC__
    if (bytes) {
        // GDAL's aligned blocks would each leave a hole in the heap, which stays resident. This gives them back.
        mallopt(M_MMAP_THRESHOLD, 256 << 10);  // NOLINT(concurrency-mt-unsafe): no job has started yet.
    }
#endif
}

std::int64_t roomBytes() {
    const std::size_t chosen = chosenBudgetBytes();
    return static_cast<std::int64_t>((chosen > 0 ? chosen : freeBytesAtFirstUse()) / 16);
}

std::unique_ptr<SpillFile> SpillFile::make(std::int64_t bytes) {
    const QString folder = cacheFolder();
    auto file = std::make_unique<QTemporaryFile>(folder + "/spill-XXXXXX");
    const bool made = QDir{}.mkpath(folder) &&
                      bytes <= std::min<std::int64_t>(QStorageInfo{folder}.bytesAvailable() / 2, kMostBytes) &&
                      file->open() && file->resize(bytes);
    return made ? std::make_unique<SpillFile>(std::move(file)) : nullptr;
}

SpillFile::SpillFile(std::unique_ptr<QTemporaryFile> file)
    : m_writer(std::move(file)), m_reader(toPath(m_writer->fileName().toStdString())) {
    std::error_code stillOpen;  // Windows removes it only when it is closed.
    m_writer->setAutoRemove(!std::filesystem::remove(m_reader.path(), stillOpen));
}

SpillFile::~SpillFile() = default;

bool SpillFile::write(std::int64_t offset, std::span<const std::byte> bytes) {
    const std::scoped_lock lock{m_mutex};
    return m_writer->seek(offset) &&
           m_writer->write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) == std::ssize(bytes) &&
           m_writer->flush();
}

UnpackedBytes::UnpackedBytes(std::int64_t size)
    : m_file(size > roomBytes() ? SpillFile::make(size) : nullptr),
      m_memory(m_file ? nullptr : std::make_unique<MemoryBytes>(size)) {}

const ByteSource& UnpackedBytes::source() const {
    return m_file ? static_cast<const ByteSource&>(*m_file) : *m_memory;
}

void UnpackedBytes::write(std::int64_t offset, std::span<const std::byte> bytes) {
    require(offset, std::ssize(bytes));
    if (m_memory) {
        std::ranges::copy(bytes, m_memory->data() + offset);
    } else if (!m_file->write(offset, bytes)) {
        throw Error{"Unpacking it takes {} in {}, where the disk is full. Make room there, or raise the memory budget.",
                    formatBytes(size()), cacheFolder().toStdString()};
    }
}

}  // namespace bandscope::io
