#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/error.h"
#include "core/io/reader.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

/// What follows a key of the Python dictionary that describes the array.
std::string_view npyEntry(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos) {
        throw FormatError{"The NumPy header is damaged: it has no \"{}\".", key};
    }
    return trimmed(header.substr(colon + 1));
}

SampleType npyType(std::string_view description) {
    constexpr std::array<std::string_view, 11> kCodes{"u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"};
    const std::string_view code = trimmed(description, "<>|=");
    const auto* found = std::ranges::find(kCodes, code == "b1" ? "u1" : code);
    if (found == kCodes.end()) {
        throw FormatError{"The array's type, {:.40}, is not a real number that Bandscope reads.", description};
    }
    return static_cast<SampleType>(found - kCodes.begin());
}

std::vector<std::int64_t> npyShape(std::string_view entry) {
    std::vector<std::int64_t> shape;
    for (const std::string_view item : splitAt(entry.substr(0, entry.find(')')), "(,L")) {
        const double size = parseNumber(item).value_or(-1);
        if (size < 0 || size > 1e18 || size != std::floor(size)) {
            throw FormatError{"The NumPy header is damaged: \"{:.40}\" is no size.", item};
        }
        shape.push_back(static_cast<std::int64_t>(size));
    }
    std::ptrdiff_t spare = std::ssize(shape) - 3;
    std::erase_if(shape, [&](std::int64_t size) { return size == 1 && spare-- > 0; });
    if (shape.size() != 2 && shape.size() != 3) {
        throw FormatError{"It is not a cube: the array has {} dimension{}, and a cube has rows, columns and bands.",
                          shape.size(), shape.size() == 1 ? "" : "s"};
    }
    return shape;
}

}  // namespace

std::optional<OpenedCube> readNpy(const Opening& opening) {
    if (!opening.head.starts_with("\x93NUMPY")) {
        return std::nullopt;
    }
    const InputFile& file = *opening.file;
    const bool shortHeader = file.at<std::uint8_t>(6) == 1;
    const std::int64_t start = shortHeader ? 10 : 12;
    const std::int64_t length = shortHeader ? file.at<std::uint16_t>(8) : file.at<std::uint32_t>(8);
    constexpr std::int64_t kLongestHeader = 1 << 20;
    const std::string header = file.text(start, std::min(length, kLongestHeader));

    const std::string_view entry = npyEntry(header, "descr");
    if (entry.starts_with('[')) {
        throw FormatError{"It is not a cube: the array holds records, not numbers."};
    }
    const std::string_view description = trimmed(entry.substr(0, entry.find(',')), " '\"");
    std::vector<std::int64_t> shape = npyShape(npyEntry(header, "shape"));
    const bool given = opening.options.order != ArrayOrder::Automatic;
    std::string order{given ? arrayOrders()[static_cast<std::size_t>(opening.options.order)].key : "yxb"};
    if (shape.size() == 2) {
        shape.insert(shape.begin() + static_cast<std::ptrdiff_t>(order.find('b')), 1);
    }

    CubeInfo info = describeCube("NumPy", shape[order.find('x')], shape[order.find('y')], shape[order.find('b')],
                                 npyType(description));
    requireSamples(file, start + length, info);
    if (npyEntry(header, "fortran_order").starts_with("True")) {
        std::ranges::reverse(order);
    }
    RawLayout layout = denseLayout(info.storedType, info.extent, static_cast<int>(info.bands.size()), order);
    layout.offset = start + length;
    layout.bigEndian = description.starts_with('>');
    return rawCube(std::move(info), opening.file, layout);
}

}  // namespace bandscope::io
