#include "core/io/inflate.h"

#include <libdeflate.h>
#include <zlib.h>

#include "core/base/error.h"
#include "core/io/spill.h"

namespace bandscope::io {
namespace {

void requirePossibleRatio(std::int64_t packedBytes, std::int64_t bytes) {
    constexpr std::int64_t kBestRatio = 1032;
    if (bytes / kBestRatio > packedBytes) {
        throw FormatError{"Its compressed data is cut short: {} bytes cannot hold {}.", packedBytes, bytes};
    }
}

FormatError packedTooShort(std::int64_t expected, std::int64_t found) {
    return FormatError{"Its compressed data is too short: {} bytes expected, {} found.", expected, found};
}

FormatError packedDamaged(std::int64_t expected) {
    return FormatError{"Its compressed data is damaged or cut short, or holds more than the {} bytes expected.",
                       expected};
}

void inflateInSteps(const ByteSource& file, std::int64_t offset, std::int64_t end, Packing packing,
                    UnpackedBytes& unpacked) {
    constexpr std::int64_t kStepBytes = 256 << 10;
    constexpr int kGzipHeader = 16;
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + (packing == Packing::Gzip ? kGzipHeader : 0)) != Z_OK) {
        throw std::bad_alloc{};
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer{&stream, &inflateEnd};
    std::vector<Bytef> in;
    std::vector<Bytef> out(kStepBytes);
    int status = Z_OK;
    for (std::int64_t done = 0; done < unpacked.size() || status != Z_STREAM_END;) {
        if (stream.avail_in == 0 && offset < end) {
            in = file.list<Bytef>(offset, std::min(kStepBytes, end - offset));
            offset += std::ssize(in);
            stream.next_in = in.data();
            stream.avail_in = static_cast<uInt>(in.size());
        }
        if (status == Z_STREAM_END && (stream.avail_in == 0 || inflateReset(&stream) != Z_OK)) {
            throw packedTooShort(unpacked.size(), done);
        }
        stream.next_out = out.data();
        stream.avail_out = kStepBytes;
        status = inflate(&stream, Z_NO_FLUSH);
        const std::int64_t given = kStepBytes - stream.avail_out;
        if ((status != Z_OK && status != Z_STREAM_END) || done + given > unpacked.size()) {
            throw packedDamaged(unpacked.size());
        }
        unpacked.write(done, std::as_bytes(std::span{out}.first(given)));
        done += given;
    }
}

}  // namespace

std::shared_ptr<MemoryBytes> inflateChunk(std::span<const std::byte> packed, Packing packing, std::int64_t bytes) {
    requirePossibleRatio(std::ssize(packed), bytes);
    auto unpacked = std::make_shared<MemoryBytes>(bytes);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state{
        libdeflate_alloc_decompressor(), &libdeflate_free_decompressor};
    const auto unpack = packing == Packing::Zlib ? &libdeflate_zlib_decompress_ex : &libdeflate_gzip_decompress_ex;
    std::span<std::byte> room{unpacked->data(), static_cast<std::size_t>(bytes)};
    while (!room.empty()) {  // A gzip file may be several packed pieces in a row.
        if (packed.empty()) {
            throw packedTooShort(bytes, bytes - std::ssize(room));
        }
        std::size_t taken = 0;
        std::size_t given = 0;
        if (unpack(state.get(), packed.data(), packed.size(), room.data(), room.size(), &taken, &given) !=
            LIBDEFLATE_SUCCESS) {
            throw packedDamaged(bytes);
        }
        packed = packed.subspan(taken);
        room = room.subspan(given);
    }
    return unpacked;
}

std::shared_ptr<const ByteSource> inflateAll(const ByteSource& file, std::int64_t offset, std::int64_t packedBytes,
                                             Packing packing, std::int64_t bytes) {
    // libdeflate is more than twice as fast as zlib, but cannot stop half way.
    if (std::max(bytes, packedBytes) <= roomBytes()) {
        MemoryBytes input{packedBytes};
        const std::span<std::byte> packed{input.data(), static_cast<std::size_t>(packedBytes)};
        file.read(offset, packed);
        return inflateChunk(packed, packing, bytes);
    }
    requirePossibleRatio(packedBytes, bytes);
    auto unpacked = std::make_shared<UnpackedBytes>(bytes);
    inflateInSteps(file, offset, offset + packedBytes, packing, *unpacked);
    return unpacked;
}

std::string inflateStart(std::string_view packed, std::size_t bytes) {
    std::string start(bytes, '\0');
    uLongf given = bytes;
    uncompress(reinterpret_cast<Bytef*>(start.data()), &given, reinterpret_cast<const Bytef*>(packed.data()),
               packed.size());
    return start.substr(0, given);
}

}  // namespace bandscope::io
