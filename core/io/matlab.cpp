#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/io/array_file.h"
#include "core/io/inflate.h"
#include "core/io/words.h"

// MATLAB's level 5 files, which versions 5 to 7 write. They are read here and not by matio, so that an array that is
// not compressed is read in place, and objects such as WITec's can be looked into.

namespace bandscope::io {
namespace {

using Bytes = std::shared_ptr<const ByteSource>;

enum MatTag : std::uint32_t { Matrix = 14, Compressed = 15, Utf8 = 16, Utf16 = 17 };
enum MatClass : std::uint32_t {
    CellArray = 1,
    Structure = 2,
    Object = 3,
    Characters = 4,
    FirstNumbers = 6,
    LastNumbers = 15
};

struct MatElement {
    std::uint32_t tag;
    std::int64_t offset;  ///< Of its content.
    std::int64_t size;
    std::int64_t next;
};

SampleType matStoredType(std::uint32_t tag) {
    static const std::map<std::uint32_t, SampleType> kTypes{
        {1, SampleType::Int8},   {2, SampleType::UInt8},   {3, SampleType::Int16},    {4, SampleType::UInt16},
        {5, SampleType::Int32},  {6, SampleType::UInt32},  {7, SampleType::Float32},  {9, SampleType::Float64},
        {12, SampleType::Int64}, {13, SampleType::UInt64}, {Utf8, SampleType::UInt8}, {Utf16, SampleType::UInt16}};
    if (!kTypes.contains(tag)) {
        throw FormatError{"The MATLAB file is damaged: {} is no type of number.", tag};
    }
    return kTypes.at(tag);
}

/// Elements that overlapped would be walked again for each that holds them.
MatElement cutAt(MatElement element, std::int64_t end) {
    element.size = std::min(element.size, end - element.offset);
    return element;
}

class MatParser {
public:
    explicit MatParser(const Bytes& file) : m_bigEndian(file->text(126, 2) == "MI") {
        for (std::int64_t offset = 128; offset + 8 <= file->size();) {
            const MatElement element = elementAt(*file, offset);
            file->require(element.offset, element.size);
            if (element.tag == Compressed) {
                addCompressed(file, element);
            } else if (element.tag == Matrix) {
                addMatrix(file, [file] { return file; }, element, "", 0);
            }
            offset = element.tag == Compressed ? element.offset + element.size : element.next;
        }
    }

    [[nodiscard]] std::vector<StoredArray> takeArrays() { return std::move(m_arrays); }

private:
    /// One of up to four bytes shares eight with its tag.
    [[nodiscard]] MatElement elementAt(const ByteSource& bytes, std::int64_t offset) const {
        const auto tag = bytes.at<std::uint32_t>(offset, m_bigEndian);
        if (tag > 0xFFFFU) {
            return {.tag = tag & 0xFFFFU, .offset = offset + 4, .size = std::min(tag >> 16U, 4U), .next = offset + 8};
        }
        const std::int64_t size = bytes.at<std::uint32_t>(offset + 4, m_bigEndian);
        return {.tag = tag, .offset = offset + 8, .size = size, .next = offset + 8 + ((size + 7) / 8 * 8)};
    }

    /// Numbers are unpacked only if they are asked for, so their description is read from the start alone.
    void addCompressed(const Bytes& file, const MatElement& packed) {
        constexpr std::int64_t kStartBytes = 1024;
        const auto text = std::make_shared<std::string>(
            inflateStart(file->text(packed.offset, std::min(packed.size, 4 * kStartBytes)), kStartBytes));
        const Bytes start = std::make_shared<MemoryBytes>(*text);
        const MatElement matrix = elementAt(*start, 0);
        const auto whole = [file, packed, size = matrix.offset + matrix.size,
                            kept = std::make_shared<std::weak_ptr<const ByteSource>>()] {
            Bytes bytes = kept->lock();
            if (!bytes) {
                *kept = bytes = inflateAll(*file, packed.offset, packed.size, Packing::Zlib, size);
            }
            return bytes;
        };
        if (matrix.tag == Matrix && matrix.size > 0) {
            Bytes bytes = classOf(*start, matrix) >= FirstNumbers ? start : whole();
            addMatrix(bytes, bytes == start ? std::function<Bytes()>{whole} : [bytes] { return bytes; }, matrix, "", 0);
        }
    }

    [[nodiscard]] std::uint32_t flagsOf(const ByteSource& bytes, const MatElement& matrix) const {
        return bytes.at<std::uint32_t>(matrix.offset + 8, m_bigEndian);
    }
    [[nodiscard]] std::uint32_t classOf(const ByteSource& bytes, const MatElement& matrix) const {
        return flagsOf(bytes, matrix) & 0xFFU;
    }

    /// `bytes` has at least the matrix's description, and `whole` gives all of it.
    void addMatrix(const Bytes& bytes, const std::function<Bytes()>& whole, const MatElement& matrix,
                   const std::string& path, int depth) {
        constexpr std::uint32_t kComplexOrLogical = 0xA00;
        const std::uint32_t kind = matrix.size > 0 ? classOf(*bytes, matrix) : 0;
        if (kind == 0 || kind > LastNumbers || depth > kDeepestGroup ||
            (flagsOf(*bytes, matrix) & kComplexOrLogical) != 0) {
            return;
        }
        if (++m_visited > kMostArrays) {
            throw FormatError{"It has more than {} variables, which is the limit.", kMostArrays};
        }
        const MatElement sizes = elementAt(*bytes, elementAt(*bytes, matrix.offset).next);
        const MatElement name = elementAt(*bytes, sizes.next);
        requireShortName(path.empty() ? name.size : std::ssize(path));
        StoredArray array{.name = path.empty() ? bytes->text(name.offset, name.size) : path, .columnMajor = true};
        for (std::int64_t at = 0; at + 4 <= sizes.size && at / 4 < kDeepestGroup; at += 4) {
            array.shape.push_back(bytes->at<std::uint32_t>(sizes.offset + at, m_bigEndian));
        }
        if (array.name.empty() || array.shape.size() < 2) {
            return;  // MATLAB's own records have no name.
        }
        if (kind <= Object) {
            addMembers(bytes, array, kind, {.offset = name.next, .next = matrix.offset + matrix.size}, depth);
        } else if (kind == Characters || kind >= FirstNumbers) {
            addNumbers(std::move(array), kind, elementAt(*bytes, name.next), whole);
        }
    }

    void addNumbers(StoredArray array, std::uint32_t kind, const MatElement& content,
                    const std::function<Bytes()>& whole) {
        constexpr std::array kClassTypes{
            SampleType::Float64, SampleType::Float32, SampleType::Int8,   SampleType::UInt8, SampleType::Int16,
            SampleType::UInt16,  SampleType::Int32,   SampleType::UInt32, SampleType::Int64, SampleType::UInt64};
        const SampleType stored = matStoredType(content.tag);
        const SampleType declared = kind == Characters ? stored : kClassTypes.at(kind - FirstNumbers);
        // MATLAB stores whole numbers in the narrowest type that holds them.
        array.type = planeTypeOf(declared) == SampleType::Float32 ? declared : stored;
        array.storage = [array, stored, content, whole, big = m_bigEndian] {
            return denseStorage(array, stored, big, whole(), content.offset);
        };
        if (array.count() > content.size / static_cast<std::int64_t>(bytesOf(stored))) {
            throw FormatError{"The MATLAB file is damaged: \"{}\" has fewer values than its size says.", array.name};
        }
        if (kind == Characters) {
            const bool oneLine = content.tag == Utf8 && array.shape[0] == 1;
            array.text = oneLine ? whole()->text(content.offset, content.size) : textOfMatlabCharacters(array);
            array.storage = {};
        }
        m_arrays.push_back(std::move(array));
    }

    /// `rest` runs from after the owner's name to its end.
    void addMembers(const Bytes& bytes, const StoredArray& owner, std::uint32_t kind, MatElement rest, int depth) {
        std::vector<std::string> fields;
        if (kind != CellArray) {
            const MatElement length =
                elementAt(*bytes, kind == Object ? elementAt(*bytes, rest.offset).next : rest.offset);
            const MatElement names = cutAt(elementAt(*bytes, length.next), rest.next);
            const std::int64_t step = std::max(bytes->at<std::uint32_t>(length.offset, m_bigEndian), 1U);
            requireShortName(step);
            for (std::int64_t at = 0; at + step <= names.size && fields.size() < kMostArrays; at += step) {
                fields.push_back(untilZero(bytes->text(names.offset + at, step)));
            }
            rest.offset = names.next;
        }
        const bool single = std::ranges::max(owner.shape) == 1;
        for (std::size_t i = 0; rest.offset + 8 <= rest.next && (kind == CellArray || !fields.empty()); ++i) {
            const MatElement member = cutAt(elementAt(*bytes, rest.offset), rest.next);
            const std::string path =
                kind == CellArray ? fmt::format("{}{{{}}}", owner.name, i + 1)
                : single          ? fmt::format("{}.{}", owner.name, fields[i % fields.size()])
                         : fmt::format("{}({}).{}", owner.name, (i / fields.size()) + 1, fields[i % fields.size()]);
            if (member.tag == Matrix) {
                addMatrix(bytes, [bytes] { return bytes; }, member, path, depth + 1);
            }
            rest.offset = member.next;
        }
    }

    bool m_bigEndian;
    std::size_t m_visited = 0;
    std::vector<StoredArray> m_arrays;
};

}  // namespace

std::optional<OpenedCube> readMatlab(const Opening& opening) {
    using Mark = std::string_view;
    const Mark mark = opening.head.size() >= 128 ? opening.head.substr(124, 4) : "";
    if (mark != Mark{"\0\1IM", 4} && mark != Mark{"\1\0MI", 4}) {
        return std::nullopt;
    }
    return openArrayCube(MatParser{opening.file}.takeArrays(), "MATLAB v5", opening.options);
}

}  // namespace bandscope::io
