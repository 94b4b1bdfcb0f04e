#include "core/modules/hdf5/storage.h"

#include <algorithm>
#include <array>

#include "core/io/inflate.h"

namespace bandscope::hdf5 {
namespace {

/// The shuffle filter stores the first bytes of all samples, then the second, and so on.
template <std::int64_t kSampleBytes>
void unshuffleAs(const std::byte* from, std::int64_t samples, std::byte* to) {
    constexpr std::int64_t kRun = 64;  // A fixed count lets the compiler use vector instructions.
    std::int64_t first = 0;
    for (; first + kRun <= samples; first += kRun) {
        std::array<std::byte, kRun * kSampleBytes> run;
        for (std::int64_t i = 0; i < kRun; ++i) {
#pragma GCC unroll 8
            for (std::int64_t part = 0; part < kSampleBytes; ++part) {
                run[(i * kSampleBytes) + part] = from[(part * samples) + first + i];
            }
        }
        std::ranges::copy(run, to + (first * kSampleBytes));
    }
    for (std::int64_t i = first * kSampleBytes; i < samples * kSampleBytes; ++i) {
        to[i] = from[(i % kSampleBytes * samples) + (i / kSampleBytes)];
    }
}

std::shared_ptr<io::MemoryBytes> unshuffle(const io::MemoryBytes& shuffled, std::int64_t sampleBytes) {
    auto plain = std::make_shared<io::MemoryBytes>(shuffled.size());
    const auto run = sampleBytes == 1   ? &unshuffleAs<1>
                     : sampleBytes == 2 ? &unshuffleAs<2>
                     : sampleBytes == 4 ? &unshuffleAs<4>
                                        : &unshuffleAs<8>;
    run(shuffled.inMemory(), shuffled.size() / sampleBytes, plain->data());
    return plain;
}

class Chunks {
public:
    Chunks(Handle dataset, hid_t creation, io::Shape chunk)
        : m_dataset(std::move(dataset)),
          m_type(H5Dget_type(m_dataset)),
          m_chunk(std::move(chunk)),
          m_sampleBytes(static_cast<std::int64_t>(H5Tget_size(m_type))),
          m_isChunked(H5Pget_layout(creation) == H5D_CHUNKED) {
        const io::Shape steps = io::denseSteps(m_chunk, *sampleTypeOf(m_type), false);
        m_bytes = m_chunk.empty() ? m_sampleBytes : steps[0] * std::min(m_chunk[0], INT64_MAX / steps[0]);
        for (int i = 0; i < H5Pget_nfilters(creation); ++i) {
            std::array<char, 64> name{};
            std::size_t noValues = 0;
            m_filters.push_back(
                H5Pget_filter2(creation, i, nullptr, &noValues, nullptr, name.size(), name.data(), nullptr));
            if (H5Zfilter_avail(m_filters.back()) <= 0) {
                throw FormatError{
                    "Its values are compressed with \"{}\" (filter {}), which this HDF5 library lacks. Save it with "
                    "gzip, or uncompressed.",
                    name.data(), m_filters.back()};
            }
        }
    }

    [[nodiscard]] std::shared_ptr<const io::ByteSource> read(const io::Shape& corner) const {
        const std::vector<hsize_t> start{corner.begin(), corner.end()};
        const bool deflated = !m_filters.empty() && m_filters.back() == H5Z_FILTER_DEFLATE;
        const bool shuffled = !m_filters.empty() && m_filters.front() == H5Z_FILTER_SHUFFLE;
        auto lock = lockLibrary();
        hsize_t size = 0;
        if (!m_isChunked || !deflated || m_filters.size() != (shuffled ? 2U : 1U) ||
            H5Dget_chunk_storage_size(m_dataset, start.data(), &size) < 0 || size == 0) {
            return readThroughLibrary(start);
        }
        io::MemoryBytes packed{static_cast<std::int64_t>(size)};
        std::uint32_t skippedFilters = 0;
        checked(H5Dread_chunk(m_dataset, H5P_DEFAULT, start.data(), &skippedFilters, packed.data()));
        if (skippedFilters != 0) {
            return readThroughLibrary(start);
        }
        lock.unlock();
        const auto unpacked = io::inflateChunk({packed.data(), size}, io::Packing::Zlib, m_bytes);
        return shuffled ? unshuffle(*unpacked, m_sampleBytes) : unpacked;
    }

private:
    [[nodiscard]] std::shared_ptr<const io::ByteSource> readThroughLibrary(const std::vector<hsize_t>& start) const {
        auto bytes = std::make_shared<io::MemoryBytes>(m_bytes);
        const std::vector<hsize_t> whole{m_chunk.begin(), m_chunk.end()};
        const Handle inFile{H5Dget_space(m_dataset)};
        const Handle inMemory{H5Screate_simple(static_cast<int>(whole.size()), whole.data(), nullptr)};
        if (!whole.empty()) {
            const io::Shape shape = shapeOf(inFile);
            std::vector<hsize_t> count(whole.size());
            for (std::size_t d = 0; d < count.size(); ++d) {
                count[d] = std::min<hsize_t>(whole[d], shape[d] - start[d]);
            }
            const std::vector<hsize_t> origin(whole.size());
            checked(H5Sselect_hyperslab(inFile, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
            checked(H5Sselect_hyperslab(inMemory, H5S_SELECT_SET, origin.data(), nullptr, count.data(), nullptr));
        }
        std::fill_n(bytes->data(), m_bytes, std::byte{});  // A chunk that was never written may have no fill value.
        checked(H5Dread(m_dataset, m_type, inMemory, inFile, H5P_DEFAULT, bytes->data()));
        return bytes;
    }

    Handle m_dataset;
    Handle m_type;
    io::Shape m_chunk;
    std::int64_t m_sampleBytes;
    bool m_isChunked;
    std::int64_t m_bytes = 0;
    std::vector<H5Z_filter_t> m_filters;
};

}  // namespace

std::optional<SampleType> sampleTypeOf(hid_t type) {
    constexpr std::array kIntegers{SampleType::UInt8,  SampleType::Int8,  SampleType::UInt16, SampleType::Int16,
                                   SampleType::UInt32, SampleType::Int32, SampleType::UInt64, SampleType::Int64};
    const H5T_class_t kind = H5Tget_class(type);
    if ((kind != H5T_INTEGER && kind != H5T_FLOAT) || H5Tget_offset(type) != 0) {
        return std::nullopt;
    }
    for (const SampleType known : {SampleType::Float16, SampleType::Float32, SampleType::Float64}) {
        if (kind == H5T_FLOAT && bytesOf(known) == H5Tget_size(type)) {
            return known;
        }
    }
    for (std::size_t i = H5Tget_sign(type) == H5T_SGN_NONE ? 0 : 1; kind == H5T_INTEGER && i < kIntegers.size();
         i += 2) {
        if (bytesOf(kIntegers.at(i)) == H5Tget_size(type)) {
            return kIntegers.at(i);
        }
    }
    return std::nullopt;
}

io::Shape shapeOf(hid_t space) {
    std::vector<hsize_t> sizes(checked(H5Sget_simple_extent_ndims(space)));
    H5Sget_simple_extent_dims(space, sizes.data(), nullptr);
    io::Shape shape(sizes.size());
    std::ranges::transform(sizes, shape.begin(), [](hsize_t size) { return std::min<hsize_t>(size, INT64_MAX); });
    return shape;
}

io::Storage storageOf(Handle dataset, const std::shared_ptr<const io::ByteSource>& file, bool columnMajor) {
    const Handle creation{H5Dget_create_plist(dataset)};
    const Handle type{H5Dget_type(dataset)};
    if (H5Pget_layout(creation) == H5D_VIRTUAL || H5Pget_external_count(creation) > 0) {
        throw FormatError{"Its values are kept in other files, which Bandscope does not follow. Open those instead."};
    }
    const auto inOwnOrder = [columnMajor](io::Shape sizes) {
        if (columnMajor) {
            std::ranges::reverse(sizes);
        }
        return sizes;
    };
    io::Shape piece = shapeOf(Handle{H5Dget_space(dataset)});
    const SampleType sampleType = *sampleTypeOf(type);
    const bool bigEndian = H5Tget_order(type) == H5T_ORDER_BE;
    if (const haddr_t offset = H5Dget_offset(dataset);
        H5Pget_layout(creation) == H5D_CONTIGUOUS && H5Dget_storage_size(dataset) > 0) {
        return io::denseStorage({.shape = inOwnOrder(piece), .columnMajor = columnMajor}, sampleType, bigEndian, file,
                                static_cast<std::int64_t>(offset));
    }
    if (std::vector<hsize_t> sizes(piece.size()); H5Pget_layout(creation) == H5D_CHUNKED) {
        checked(H5Pget_chunk(creation, static_cast<int>(sizes.size()), sizes.data()));
        std::ranges::transform(sizes, piece.begin(), [](hsize_t size) { return std::max<hsize_t>(size, 1); });
    }
    const auto chunks = std::make_shared<const Chunks>(std::move(dataset), creation, piece);
    return {.type = sampleType,
            .bigEndian = bigEndian,
            .chunk = inOwnOrder(piece),
            .stepBytes = io::denseSteps(inOwnOrder(piece), sampleType, columnMajor),
            .bytesAt = [chunks, inOwnOrder](const io::Shape& corner) { return chunks->read(inOwnOrder(corner)); }};
}

}  // namespace bandscope::hdf5
