#include "core/io/spill.h"

#include <zlib.h>

#include <atomic>
#include <numeric>
#include <random>

#include "core/io/inflate.h"
#include "core/io/open_cube.h"
#include "core/io/tiled_samples.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// With so small a budget, everything that is unpacked goes to disk.
class SpillTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    [[nodiscard]] std::string gzipped(const std::string& bytes) const {
        gzFile file = gzopen(toText(m_scratch / "a.gz").c_str(), "wb");
        gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
        gzclose(file);
        return contentsOf(m_scratch / "a.gz");
    }

    static std::string unpacked(const std::string& packed, std::int64_t bytes) {
        return io::inflateAll(io::MemoryBytes{packed}, 0, std::ssize(packed), io::Packing::Gzip, bytes)->text(0, bytes);
    }

private slots:
    static void init() { io::setMemoryBudget(160); }
    static void cleanup() { io::setMemoryBudget({}); }

    static void onlyWhatIsLargeLeavesTheMemory() {
        QVERIFY(io::UnpackedBytes{10}.inMemory() != nullptr);
        io::UnpackedBytes large{11};
        QVERIFY(large.inMemory() == nullptr);
        large.write(3, std::as_bytes(std::span{std::string_view{"abc"}}));
        QCOMPARE(large.text(4, 2), "bc");
    }

    void packedDataIsCheckedAsItIsUnpacked() {
        std::string bytes(700000, ' ');
        std::ranges::generate(bytes, [random = std::mt19937{1}]() mutable { return static_cast<char>(random() % 64); });
        const std::string packed = gzipped(bytes);
        QVERIFY(unpacked(packed, 700000) == bytes);
        QVERIFY(unpacked(packed + gzipped("more"), 700004) == bytes + "more");
        VERIFY_ERROR(unpacked(packed, 700001), "700001 bytes expected, 700000 found");
        VERIFY_ERROR(unpacked(packed, 699999), "holds more");
        VERIFY_ERROR(unpacked(packed.substr(0, packed.size() - 5), 700000), "cut short");
    }

    void valuesOnLinesOfTheirOwnMayComeInAnyOrder() {
        std::vector<int> numbers(std::size_t{20} * 30 * 40);
        std::iota(numbers.begin(), numbers.end(), 0);
        std::shuffle(numbers.begin() + 9000, numbers.end(), std::mt19937{2});
        std::string text = "x y nm value\r\n";
        for (const int i : numbers) {
            text += fmt::format("{} {} {} {}\r\n", i / 40 % 30, i / 1200, 500 + (i % 40), i);
        }
        const auto cube = openCube(m_scratch.write("a.txt", text + "The end\r\n"), {});
        for (int i = 0; i < std::ssize(numbers); i += 37) {
            QCOMPARE(cube->storedSpectrum(i / 40 % 30, i / 1200).at(i % 40), i);
        }
        VERIFY_ERROR(std::ignore = openCube(m_scratch.write("b.txt", text + "0 0 500 one\r\n1 1 1 1"), {}),
                     "Line 24002:");
        VERIFY_ERROR(std::ignore = openCube(m_scratch.write("c.txt", text + "3 2 501 7"), {}), "two values for 501");
    }

    static void aTileIsUnpackedOnceHoweverLowTheSlabs() {
        constexpr io::Box kTile{.extent = {4, 5}, .bands = 2};
        std::atomic<int> loads = 0;
        const auto load = [&](int x, int y, int band) {
            ++loads;
            const auto bytes = std::make_shared<io::MemoryBytes>(40);
            for (int i = 0; i < 40; ++i) {
                bytes->data()[i] =
                    static_cast<std::byte>(x + (i % 4) + (8 * (y + (i / 4 % 5))) + (40 * (band + (i / 20))));
            }
            return io::Tile{bytes, io::denseLayout(SampleType::UInt8, kTile.extent, kTile.bands, "byx")};
        };
        const io::TiledSamples samples{{.extent = {8, 10}, .bands = 4}, kTile, load, 80};
        for (int y = 0; y < 10; ++y) {
            const std::vector<double> row = io::readExactly(samples, {.columns = {0, 8}, .rows = {y, y + 1}}, 4);
            for (int i = 0; i < 32; ++i) {
                QCOMPARE(row[i], (i % 8) + (8 * y) + (40 * (i / 8)));
            }
        }
        QCOMPARE(loads.load(), 8);
    }
};

BANDSCOPE_SUITE(SpillTest)

}  // namespace bandscope::test

#include "spill_test.moc"
