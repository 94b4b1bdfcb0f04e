#include "core/io/stored_array.h"

#include <QString>
#include <algorithm>
#include <limits>

#include "core/base/error.h"
#include "core/cube/cube_source.h"
#include "core/io/tiled_samples.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

std::int64_t cappedProduct(std::int64_t a, std::int64_t b) {
    return b > 0 && a > std::numeric_limits<std::int64_t>::max() / b ? std::numeric_limits<std::int64_t>::max() : a * b;
}

int sizeAlong(const Shape& shape, std::string_view roles, char role) {
    return contains(roles, {&role, 1}) ? static_cast<int>(std::min(shape[roles.find(role)], kMostPixels)) : 1;
}

}  // namespace

std::int64_t StoredArray::count() const {
    std::int64_t product = storage ? 1 : 0;
    for (const std::int64_t size : shape) {
        product = cappedProduct(product, size);
    }
    return product;
}

std::string StoredArray::leafName() const {
    return lowerCase(name.substr(name.find_last_of(columnMajor ? "/." : "/") + 1));
}

const Attribute& StoredArray::attribute(std::initializer_list<const char*> names) const {
    static const Attribute kNone;
    const auto* found = std::ranges::find_if(names, [&](const char* key) { return attributes.contains(key); });
    return found == names.end() ? kNone : attributes.at(*found);
}

RawLayout StoredArray::layout(const Storage& stored, std::string_view roles, std::int64_t fixedIndex) const {
    const auto sampleBytes = static_cast<std::int64_t>(bytesOf(stored.type));
    RawLayout raw{.type = stored.type,
                  .bigEndian = stored.bigEndian,
                  .offset = stored.offset,
                  .xBytes = sampleBytes,
                  .yBytes = sampleBytes,
                  .bandBytes = sampleBytes};
    for (std::size_t d = 0; d < shape.size(); ++d) {
        if (contains("xyb", roles.substr(d, 1))) {
            (roles[d] == 'x' ? raw.xBytes : roles[d] == 'y' ? raw.yBytes : raw.bandBytes) = stored.stepBytes[d];
        } else {
            raw.offset += std::min(fixedIndex, shape[d] - 1) % (stored.chunk.empty() ? shape : stored.chunk)[d] *
                          stored.stepBytes[d];
        }
    }
    return raw;
}

std::shared_ptr<const Samples> StoredArray::samples(const Storage& stored, std::string_view roles,
                                                    std::int64_t fixedIndex) const {
    const RawLayout raw = layout(stored, roles, fixedIndex);
    if (stored.chunk.empty()) {
        return std::make_shared<RawSamples>(stored.bytesAt({}), raw);
    }
    auto load = [stored, raw, fixedIndex, roles = std::string{roles}, sizes = shape](int x, int y, int band) {
        Shape corner(sizes.size());
        for (std::size_t d = 0; d < corner.size(); ++d) {
            const std::int64_t fixed = std::min(fixedIndex, sizes[d] - 1) / stored.chunk[d] * stored.chunk[d];
            corner[d] = roles[d] == 'x' ? x : roles[d] == 'y' ? y : roles[d] == 'b' ? band : fixed;
        }
        return Tile{stored.bytesAt(corner), raw};
    };
    const auto boxOf = [&](const Shape& sizes) {
        return Box{{sizeAlong(sizes, roles, 'x'), sizeAlong(sizes, roles, 'y')}, sizeAlong(sizes, roles, 'b')};
    };
    return std::make_shared<TiledSamples>(boxOf(shape), boxOf(stored.chunk), std::move(load));
}

std::vector<double> StoredArray::values() const {
    std::string roles(shape.size(), '-');
    std::string_view free = "xy";
    for (std::size_t d = shape.size(); d-- > 0 && !free.empty();) {
        if (shape[d] > 1) {
            roles[d] = free.front();
            free.remove_prefix(1);
        }
    }
    if (count() == 0) {
        return {};
    }
    requireRoomToUnpack(cappedProduct(count(), sizeof(double)));
    return readExactly(*samples(storage(), roles),
                       {{0, sizeAlong(shape, roles, 'x')}, {0, sizeAlong(shape, roles, 'y')}}, 1);
}

std::string textOfMatlabCharacters(const StoredArray& characters) {
    constexpr std::int64_t kLongestText = 1 << 20;
    const std::vector<double> codes = characters.count() <= kLongestText ? characters.values() : std::vector<double>{};
    QString text;
    for (std::int64_t i = 0; i < std::ssize(codes); ++i) {
        text += i > 0 && i % characters.shape.back() == 0 ? "\n" : "";
        text +=
            codes[i] >= 0 && codes[i] <= 0xFFFF ? QChar{static_cast<char16_t>(codes[i])} : QChar::ReplacementCharacter;
    }
    return text.toStdString();
}

void requireShortName(std::int64_t bytes) {
    constexpr std::int64_t kLongestNameBytes = 1024;
    if (bytes > kLongestNameBytes) {
        throw FormatError{"It is damaged, or has a name of more than {} bytes, which is the limit.", kLongestNameBytes};
    }
}

Shape denseSteps(const Shape& shape, SampleType type, bool columnMajor) {
    Shape steps(shape.size());
    auto step = static_cast<std::int64_t>(bytesOf(type));
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const std::size_t d = columnMajor ? i : shape.size() - 1 - i;
        steps[d] = step;
        step = cappedProduct(step, shape[d]);
    }
    return steps;
}

Storage denseStorage(const StoredArray& array, SampleType type, bool bigEndian, std::shared_ptr<const ByteSource> bytes,
                     std::int64_t offset) {
    std::int64_t count = 1;
    for (const std::int64_t size : array.shape) {
        count = cappedProduct(count, size);
    }
    bytes->require(offset, count, static_cast<std::int64_t>(bytesOf(type)));
    return {.type = type,
            .bigEndian = bigEndian,
            .stepBytes = denseSteps(array.shape, type, array.columnMajor),
            .offset = offset,
            .bytesAt = [bytes = std::move(bytes)](const Shape& /*corner*/) { return bytes; }};
}

}  // namespace bandscope::io
