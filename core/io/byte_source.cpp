#include "core/io/byte_source.h"

#include <algorithm>
#include <bit>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/cpu/host_memory.h"

namespace bandscope::io {

static_assert(std::endian::native == std::endian::little, "The readers take little-endian numbers as they are.");

void ByteSource::require(std::int64_t offset, std::int64_t count, std::int64_t itemBytes) const {
    if (offset < 0 || count < 0 || offset > size() || count > (size() - offset) / itemBytes) {
        throw FormatError{"The file is damaged or cut short: it describes data beyond its {} bytes.", size()};
    }
}

void ByteSource::read(std::int64_t offset, std::span<std::byte> out) const {
    require(offset, std::ssize(out));
    readInside(offset, out);
}

std::string ByteSource::text(std::int64_t offset, std::int64_t length) const {
    require(offset, length);
    std::string bytes(static_cast<std::size_t>(length), '\0');
    readInside(offset, std::as_writable_bytes(std::span{bytes}));
    return bytes;
}

void requireRoomToUnpack(std::int64_t bytes) {
    constexpr std::int64_t kAlwaysFits = std::int64_t{64} << 20U;
    if (bytes > kAlwaysFits && static_cast<std::size_t>(bytes) > cpu::availableHostBytes()) {
        throw MemoryError{"Unpacking it takes {} of memory, but only {} is free.", formatBytes(bytes),
                          formatBytes(cpu::availableHostBytes())};
    }
}

MemoryBytes::MemoryBytes(std::int64_t size) : m_size(size) {
    requireRoomToUnpack(size);
    // The pool's supplier gives huge pages, but its small aligned blocks would leave holes in the heap as chunks go by.
    constexpr std::int64_t kLargeBytes = 2 << 20;
    if (size < kLargeBytes) {
        m_block = std::make_unique_for_overwrite<std::byte[]>(size);
        return;
    }
    const MemoryPool::Supplier host = cpu::hostMemory();
    m_block = {host.acquire(size), host.release};
    if (!m_block) {
        throw MemoryError{"There is no memory left for its {}.", formatBytes(size)};
    }
}

MemoryBytes::MemoryBytes(std::string_view bytes)
    : m_block(std::shared_ptr<void>{}, const_cast<char*>(bytes.data())), m_size(std::ssize(bytes)) {}

void MemoryBytes::readInside(std::int64_t offset, std::span<std::byte> out) const {
    std::copy_n(inMemory() + offset, out.size(), out.data());
}

}  // namespace bandscope::io
