#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bandscope::io {

/// Bytes that any number of threads may read at any place.
class ByteSource {
public:
    ByteSource() = default;
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;
    virtual ~ByteSource() = default;

    [[nodiscard]] virtual std::int64_t size() const = 0;

    /// These throw an Error, before they allocate, unless all the bytes are there.
    void read(std::int64_t offset, std::span<std::byte> out) const;
    [[nodiscard]] std::string text(std::int64_t offset, std::int64_t length) const;
    template <class T>
    [[nodiscard]] T at(std::int64_t offset, bool bigEndian = false) const {
        T value{};
        const std::span<std::byte> bytes = std::as_writable_bytes(std::span{&value, 1});
        read(offset, bytes);
        if (bigEndian) {
            std::ranges::reverse(bytes);
        }
        return value;
    }
    template <class T>
    [[nodiscard]] std::vector<T> list(std::int64_t offset, std::int64_t count) const {
        require(offset, count, sizeof(T));
        std::vector<T> values(static_cast<std::size_t>(count));
        read(offset, std::as_writable_bytes(std::span{values}));
        return values;
    }
    void require(std::int64_t offset, std::int64_t count, std::int64_t itemBytes = 1) const;

    /// The bytes themselves if they are in memory, and otherwise null.
    [[nodiscard]] virtual const std::byte* inMemory() const { return nullptr; }

    using Use = std::function<void(std::string_view bytes)>;
    /// Lets `use` read some bytes where they lie, on this thread, which is quicker than read() if it skips most of
    /// them. False if that cannot be done or went wrong; then whatever `use` made is void, and read() tells the cause.
    [[nodiscard]] virtual bool lend(std::int64_t /*offset*/, std::int64_t /*size*/, const Use& /*use*/) const {
        return false;
    }

private:
    virtual void readInside(std::int64_t offset, std::span<std::byte> out) const = 0;
};

/// Bytes in the host's memory, outside any pool.
class MemoryBytes final : public ByteSource {
public:
    /// Left as found. Throws MemoryError if the machine has no room for them.
    explicit MemoryBytes(std::int64_t size);
    /// A view of bytes that outlive it.
    explicit MemoryBytes(std::string_view bytes);

    [[nodiscard]] std::int64_t size() const override { return m_size; }
    [[nodiscard]] const std::byte* inMemory() const override { return static_cast<std::byte*>(m_block.get()); }
    [[nodiscard]] std::byte* data() { return static_cast<std::byte*>(m_block.get()); }

private:
    void readInside(std::int64_t offset, std::span<std::byte> out) const override;

    std::shared_ptr<void> m_block;
    std::int64_t m_size;
};

/// Throws MemoryError unless so many bytes of unpacked values fit in memory.
void requireRoomToUnpack(std::int64_t bytes);

}  // namespace bandscope::io
