#include <algorithm>
#include <array>
#include <utility>

#include "core/base/error.h"
#include "core/io/array_file.h"
#include "core/io/words.h"

// netCDF before version 4, which is not HDF5: a big-endian header, and then each variable's numbers.

namespace bandscope::io {
namespace {

class ClassicNetcdf {
public:
    explicit ClassicNetcdf(std::shared_ptr<const ByteSource> file)
        : m_file(std::move(file)), m_version(m_file->at<std::uint8_t>(3)) {
        const std::int64_t records = takeCount();
        for (std::int64_t count = takeListLength(); count > 0; --count) {
            std::string name = takeName();
            m_dimensions.emplace_back(std::move(name), takeCount());
        }
        m_arrays.push_back({.name = "/", .attributes = takeAttributes()});
        for (std::int64_t count = takeListLength(); count > 0; --count) {
            takeVariable(records);
        }
    }

    [[nodiscard]] std::vector<StoredArray> takeArrays() { return std::move(m_arrays); }

private:
    static constexpr std::uint32_t kText = 2;

    [[nodiscard]] std::int64_t takeNumber(bool wide) {
        const std::int64_t number =
            wide ? m_file->at<std::int64_t>(m_offset, true) : m_file->at<std::uint32_t>(m_offset, true);
        m_offset += wide ? 8 : 4;
        return std::max<std::int64_t>(number, 0);
    }
    [[nodiscard]] std::int64_t takeCount() { return takeNumber(m_version == 5); }

    [[nodiscard]] std::int64_t takeListLength() {
        m_offset += 4;
        const std::int64_t length = takeCount();
        if (length > static_cast<std::int64_t>(kMostArrays)) {
            throw FormatError{"The netCDF header is damaged, or lists more than {} things, which is the limit.",
                              kMostArrays};
        }
        return length;
    }

    /// Gives where they begin.
    std::int64_t skip(std::int64_t count, std::int64_t itemBytes) {
        m_file->require(m_offset, count, itemBytes);
        return std::exchange(m_offset, m_offset + (((count * itemBytes) + 3) / 4 * 4));
    }

    [[nodiscard]] std::string takeName() {
        const std::int64_t length = takeCount();
        requireShortName(length);
        return m_file->text(skip(length, 1), length);
    }

    [[nodiscard]] static SampleType typeOf(std::int64_t code) {
        constexpr std::array kTypes{SampleType::Int8,    SampleType::UInt8,   SampleType::Int16, SampleType::Int32,
                                    SampleType::Float32, SampleType::Float64, SampleType::UInt8, SampleType::UInt16,
                                    SampleType::UInt32,  SampleType::Int64,   SampleType::UInt64};
        if (code < 1 || code > std::ssize(kTypes)) {
            throw FormatError{"The netCDF header is damaged: {} is no type.", code};
        }
        return kTypes.at(code - 1);
    }

    [[nodiscard]] std::map<std::string, Attribute> takeAttributes() {
        std::map<std::string, Attribute> attributes;
        for (std::int64_t count = takeListLength(); count > 0; --count) {
            Attribute& attribute = attributes[lowerCase(takeName())];
            const std::int64_t code = takeNumber(false);
            StoredArray list{.shape = {takeCount()}};
            const std::int64_t offset = skip(list.shape[0], static_cast<std::int64_t>(bytesOf(typeOf(code))));
            list.storage = [&] { return denseStorage(list, typeOf(code), true, m_file, offset); };
            attribute = code == kText ? Attribute{.text = untilZero(m_file->text(offset, list.shape[0]))}
                                      : Attribute{.numbers = list.values()};
        }
        return attributes;
    }

    void takeVariable(std::int64_t records) {
        StoredArray array{.name = takeName()};
        bool inRecords = false;
        for (std::int64_t rank = std::min<std::int64_t>(takeCount(), kDeepestGroup); rank > 0; --rank) {
            const std::int64_t index = takeCount();
            if (index >= std::ssize(m_dimensions)) {
                throw FormatError{"The netCDF header is damaged: \"{}\" has a dimension that does not exist.",
                                  array.name};
            }
            const auto& [name, size] = m_dimensions[index];
            inRecords = inRecords || (size == 0 && array.shape.empty());
            array.shape.push_back(size == 0 ? records : size);
            array.dimensions.push_back(name);
        }
        array.attributes = takeAttributes();
        const std::int64_t code = takeNumber(false);
        array.type = typeOf(code) == SampleType::Int8 && array.attribute({"_unsigned"}).text == "true"
                         ? SampleType::UInt8
                         : typeOf(code);
        const std::int64_t bytes = std::min(takeCount(), m_file->size());
        const std::int64_t offset = takeNumber(m_version != 1);
        m_records->variables += inRecords ? 1 : 0;
        m_records->bytes += inRecords ? bytes : 0;
        if (code != kText) {
            array.storage = [array, offset, inRecords, file = m_file, all = m_records] {
                Storage stored = denseStorage(array, array.type, true, file, offset);
                // Variables that grow are interleaved, a record of each at a time.
                if (inRecords && all->variables > 1) {
                    file->require(offset, array.shape[0] - 1, std::max<std::int64_t>(all->bytes, 1));
                    stored.stepBytes[0] = std::max(all->bytes, stored.stepBytes[0]);
                }
                return stored;
            };
        }
        m_arrays.push_back(std::move(array));
    }

    struct Records {
        int variables = 0;
        std::int64_t bytes = 0;
    };

    std::shared_ptr<const ByteSource> m_file;
    int m_version;
    std::int64_t m_offset = 4;
    std::vector<std::pair<std::string, std::int64_t>> m_dimensions;
    std::shared_ptr<Records> m_records = std::make_shared<Records>();
    std::vector<StoredArray> m_arrays;
};

}  // namespace

std::optional<OpenedCube> readClassicNetcdf(const Opening& opening) {
    if (!opening.head.starts_with("CDF\1") && !opening.head.starts_with("CDF\2") &&
        !opening.head.starts_with("CDF\5")) {
        return std::nullopt;
    }
    return openArrayCube(ClassicNetcdf{opening.file}.takeArrays(), "netCDF classic", opening.options);
}

}  // namespace bandscope::io
