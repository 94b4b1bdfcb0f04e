#include "core/io/raw_samples.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#include "core/io/input_file.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class RawSamplesTest : public QObject {
    Q_OBJECT

    /// Seeded bytes of which no group is a NaN.
    static std::string finiteBytes(std::size_t count) {
        std::string bytes(count, '\0');
        std::minstd_rand random{7};
        std::ranges::generate(bytes, [&] { return static_cast<char>(random() & 0x3FU); });
        return bytes;
    }

    static double sampleAt(const std::string& bytes, const io::RawLayout& layout, int x, int y, int band) {
        std::string sample =
            bytes.substr(layout.offset + (x * layout.xBytes) + (y * layout.yBytes) + (band * layout.bandBytes),
                         bytesOf(layout.type));
        if (layout.bigEndian) {
            std::ranges::reverse(sample);
        }
        return valueOf(sample.data(), layout.type);
    }

    static double valueOf(const void* sample, SampleType type) {
        const auto as = [&](auto value) {
            std::memcpy(&value, sample, sizeof value);
            return static_cast<double>(value);
        };
        return type == SampleType::UInt8     ? as(std::uint8_t{})
               : type == SampleType::UInt16  ? as(std::uint16_t{})
               : type == SampleType::Int32   ? static_cast<float>(as(std::int32_t{}))
               : type == SampleType::Float32 ? as(float{})
                                             : static_cast<float>(as(double{}));
    }

private slots:
    /// Few bands are borrowed from the file, and many go round the caches.
    static void largeReadsAgreeWithSmallOnes() {
        constexpr Extent kExtent{.width = 331, .height = 101};
        constexpr int kBands = 203;
        std::vector<float> stored(kExtent.pixels() * kBands);
        std::iota(stored.begin(), stored.end(), 0.0F);
        const Scratch scratch;
        const io::InputFile file{scratch.write("a", "odd" + packed(stored))};
        for (const auto& [order, count] : {std::pair{"yxb", 7}, {"yxb", kBands}, {"ybx", kBands}}) {
            io::RawLayout layout = io::denseLayout(SampleType::Float32, kExtent, kBands, order);
            layout.offset = 3;
            std::vector<int> bands(count);
            std::iota(bands.begin(), bands.end(), kBands - count);
            std::vector<float> read(kExtent.pixels() * count);
            io::readRaw(file, layout, bands, {.columns = {0, kExtent.width}, .rows = {0, kExtent.height}},
                        {.data = reinterpret_cast<std::byte*>(read.data()),
                         .bandBytes = 4 * kExtent.pixels(),
                         .rowBytes = std::int64_t{4} * kExtent.width});
            std::int64_t wrong = 0;
            const float* next = read.data();
            for (const int band : bands) {
                for (int pixel = 0; pixel < kExtent.pixels(); ++pixel) {
                    wrong += *next++ != stored[layout.offsetOf(pixel % kExtent.width, pixel / kExtent.width, band) / 4]
                                 ? 1
                                 : 0;
                }
            }
            QCOMPARE(wrong, 0);
        }
    }

    static void aFileThatShrinksWhileItIsLentDoesNoHarm() {
        const Scratch scratch;
        const io::InputFile file{scratch.write("a", std::string(100000, 'x'))};
        char last = 0;
        QVERIFY(file.lend(5, 99995, [&](std::string_view bytes) { last = bytes.back(); }));
        QCOMPARE(last, 'x');
        for (const std::uintmax_t size : {99999, 10}) {
            QVERIFY(!file.lend(5, 99995, [&](std::string_view bytes) {
                std::filesystem::resize_file(file.path(), size);
                last = bytes.back();
            }));
            QCOMPARE(last, 0);
        }
    }

    void anyPartOfAnyLayoutMatchesPlainIndexing() {
        const Scratch scratch;
        const std::string bytes = finiteBytes(3 << 20);
        const io::InputFile file{scratch.write("raw", bytes)};
        const std::vector<std::array<int, 3>> sizes{{1, 1, 1},    {67, 33, 5},   {1500, 9, 21}, {3, 2100, 40},
                                                    {9, 7, 2500}, {70000, 2, 2}, {130, 1, 70}};
        const std::array types{SampleType::UInt8, SampleType::UInt16, SampleType::Int32, SampleType::Float32,
                               SampleType::Float64};
        const std::array orders{"byx", "ybx", "yxb", "bxy", "xyb", "xby"};
        std::mt19937 random{1};
        const auto part = [&](int count) {
            const auto [first, last] = std::minmax({random() % count, random() % count});
            return random() % 2 == 0 ? IndexRange{0, count}
                                     : IndexRange{static_cast<int>(first), static_cast<int>(last) + 1};
        };
        for (int trial = 0; trial < 420; ++trial) {
            const auto [width, height, bandCount] = sizes[trial % sizes.size()];
            io::RawLayout layout = io::denseLayout(types.at(trial % types.size()), {width, height}, bandCount,
                                                   orders.at(trial % orders.size()));
            layout.offset = 3;
            layout.bigEndian = random() % 4 == 0;
            layout = random() % 3 == 0 ? layout.upsideDown(height) : layout;
            if (random() % 4 == 0) {
                layout.offset = layout.offsetOf(width - 1, 0, 0);
                layout.xBytes = -layout.xBytes;
            }
            std::vector<int> bands(bandCount);
            std::iota(bands.begin(), bands.end(), 0);
            if (random() % 2 == 0) {
                std::ranges::shuffle(bands, random);
                bands.resize(1 + (random() % std::min(bandCount, 6)));
                bands.push_back(bands.front());
            }
            const io::Area area{part(width), part(height)};
            const SampleType type = planeTypeOf(layout.type);
            const auto rowBytes = static_cast<std::int64_t>(area.columns.count() * bytesOf(type));
            std::vector<std::byte> values(rowBytes * area.rows.count() * bands.size());
            const io::Destination out{
                .data = values.data(), .bandBytes = rowBytes * area.rows.count(), .rowBytes = rowBytes, .type = type};

            io::readRaw(file, layout, bands, area, out);

            for (int probe = 0; probe < 300; ++probe) {
                const auto pick = [&](std::size_t count) {
                    return static_cast<int>(probe < 2 ? probe * (count - 1) : random() % count);
                };
                const int x = pick(area.columns.count());
                const int y = pick(area.rows.count());
                const int place = pick(bands.size());
                QVERIFY2(valueOf(out.at(place, x, y), type) ==
                             sampleAt(bytes, layout, area.columns.first + x, area.rows.first + y, bands[place]),
                         qPrintable(QString::number(trial)));
            }
        }
    }
};

BANDSCOPE_SUITE(RawSamplesTest)

}  // namespace bandscope::test

#include "raw_samples_test.moc"
