#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "core/io/input_file.h"

class QTemporaryFile;

/// How readers and writers keep to the memory budget: each buffer is limited to a share of it, and what is larger goes
/// to a file. The system keeps such a file in memory for as long as it has memory to spare.
namespace bandscope::io {

/// For the whole process, whose resident size is what a budget limits. Without one, it is what was free at first use.
void setMemoryBudget(std::optional<std::size_t> bytes);

/// The most that a reader or writer holds in memory, beside the executor's pool.
[[nodiscard]] std::int64_t roomBytes();

/// A file in the user's cache folder that has no name, so it cannot outlive the program, however that ends, or be taken
/// for a changed cube's.
class SpillFile final : public ByteSource {
public:
    static constexpr std::int64_t kMostBytes = std::int64_t{512} << 30U;

    /// Null if it cannot be made, or would take over half of the folder's free space, or more than kMostBytes.
    [[nodiscard]] static std::unique_ptr<SpillFile> make(std::int64_t bytes);

    explicit SpillFile(std::unique_ptr<QTemporaryFile> file);
    ~SpillFile() override;

    [[nodiscard]] std::int64_t size() const override { return m_reader.size(); }
    /// From any thread. False if the disk is full.
    [[nodiscard]] bool write(std::int64_t offset, std::span<const std::byte> bytes);

private:
    void readInside(std::int64_t offset, std::span<std::byte> out) const override { m_reader.read(offset, out); }

    std::mutex m_mutex;
    std::unique_ptr<QTemporaryFile> m_writer;
    InputFile m_reader;
};

/// Values that had to be unpacked or parsed: in a SpillFile if they exceed roomBytes() and one can be made, and
/// otherwise in memory.
class UnpackedBytes final : public ByteSource {
public:
    /// Throws MemoryError if there is room in neither place.
    explicit UnpackedBytes(std::int64_t size);

    [[nodiscard]] std::int64_t size() const override { return source().size(); }
    [[nodiscard]] const std::byte* inMemory() const override { return source().inMemory(); }
    /// Null unless they are in memory.
    [[nodiscard]] std::byte* data() { return m_memory ? m_memory->data() : nullptr; }
    /// From any thread. Throws Error if the disk is full.
    void write(std::int64_t offset, std::span<const std::byte> bytes);

private:
    [[nodiscard]] const ByteSource& source() const;
    void readInside(std::int64_t offset, std::span<std::byte> out) const override { source().read(offset, out); }

    std::unique_ptr<SpillFile> m_file;
    std::unique_ptr<MemoryBytes> m_memory;
};

}  // namespace bandscope::io
