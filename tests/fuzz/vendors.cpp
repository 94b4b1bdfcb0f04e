// Agilent images and mosaics with their compound files, Renishaw WDF and Thermo OMNIC maps.

#include <array>
#include <cstdint>
#include <optional>

#include "core/io/compound_file.h"
#include "core/io/spectra_file.h"
#include "tests/fuzz/input_files.h"
#include "tests/fuzz/target.h"
#include "tests/support/scratch.h"

namespace bandscope::fuzz {
namespace {

enum VendorUse { Image, Mosaic, Interferograms, OneFile, Series, VendorUses };

void runVendors(std::string_view input) {
    static const std::array<std::vector<std::string_view>, VendorUses> kNames{
        {{"a.bsp", "a.dat"},
         {"a.dmt", "a_0000_0000.dmd", "a_0001_0001.dmd", "IrCutout.bmp"},
         {"a.seq", "a.bsp"},
         {"a"},
         {"a"}}};
    const int use = useOf(input, VendorUses);
    const std::filesystem::path file = writeFiles(input, kNames.at(use));
    if (use == Series) {
        std::ignore = readSpectra(file);
    } else {
        readCube(file);
    }
}

constexpr std::uint32_t kPoints = 3;

std::string agilentProperties() {
    std::string stream;
    put(stream, 40, 4.0);
    put(stream, 52, 250);
    put(stream, 60, kPoints);
    put(stream, 64, "Wavenumber");
    put(stream, 82, 10);
    put(stream, 86, "Absorbance");
    put(stream, 100, "FPA Pixel Size1.00");
    put(stream, 130, 5.5);
    put(stream, 140, "PixelAggregationSize");
    put(stream, 200, 1);
    put(stream, 204, "2");
    put(stream, 210, "Interferogram1.00");
    put(stream, 251, -1);
    put(stream, 259, kPoints);
    return stream;
}

/// Its sectors are the table, the directory, the small streams' table and their pool, and the one large stream.
std::string agilentSettings() {
    constexpr std::size_t kSector = 512;
    constexpr int kEnd = -2;
    const std::string properties = agilentProperties();
    std::string file{io::CompoundFile::kSignature};
    put(file, 30, std::uint16_t{9});
    put(file, 44, std::array{1, 1, 0, 128, 2, 1, kEnd, 0, 0});
    put(file, kSector, std::array{-3, kEnd, kEnd, kEnd, kEnd});
    auto addEntry = [&, at = 2 * kSector](std::string_view name, char kind, int sector, int size) mutable {
        for (std::size_t i = 0; i < name.size(); ++i) {
            put(file, at + (2 * i), name[i]);
        }
        put(file, at + 66, kind);
        put(file, at + 116, std::array{sector, size});
        at += 128;
    };
    addEntry("Root Entry", 5, 3, 64);
    addEntry("IndexTable", 2, 0, 9);
    addEntry("p", 2, 4, static_cast<int>(properties.size()));
    put(file, 3 * kSector, kEnd);
    put(file, (4 * kSector) + 4, 1);
    put(file, (4 * kSector) + 8, "p");
    put(file, 5 * kSector, properties);
    return file;
}

std::string agilentTile(bool isSigned) {
    std::string file(1020 + (4 * 4 * kPoints), '\0');
    if (isSigned) {
        put(file, 1, "rG");
        put(file, 9, std::uint16_t{kPoints});
        put(file, 24, std::array<std::uint16_t, 2>{2, 2});
    }
    return file;
}

std::string wdfBlock(std::string_view name, const std::string& content) {
    std::string block{name};
    put(block, 8, std::uint64_t{content.size() + 16});
    return block + content;
}

std::string wdfPicture() {
    std::string exif = "II*";
    put(exif, 4, 8);
    put(exif, 8, std::uint16_t{3});
    for (int tag = 0; tag < 3; ++tag) {
        put(exif, 10 + (12 * tag), std::array{0x5'FEA0 + tag, tag < 2 ? 2 : 1, 48});
    }
    put(exif, 48, std::array{10, 1, 20, 2});
    return std::string{"Exif\0\0", 6} + exif;
}

/// Six spectra: a series if there are no flags for a map.
std::string wdfFile(std::optional<std::uint32_t> mapFlags, bool hasPositions) {
    std::string file = wdfBlock("WDF1", std::string(400, '\0'));
    put(file, 60, kPoints);
    put(file, 64, std::array<std::int64_t, 2>{6, 6});
    put(file, 152, 6);
    file += wdfBlock("DATA", std::string(std::size_t{6} * 4 * kPoints, '\1'));
    file += wdfBlock("XLST", test::packed<int>({1, 1}) + test::packed<float>({900, 800, 700}));
    if (hasPositions) {
        std::string lists;
        put(lists, 4, 3);
        put(lists, 28, std::array<double, 6>{0, 2, 4, 4, 2, 0});
        put(lists, 76, 4);
        put(lists, 100, std::array<double, 6>{0, 0, 0, 2, 2, 2});
        file += wdfBlock("ORGN", lists);
    }
    if (mapFlags) {
        file += wdfBlock("WMAP", test::packed<std::uint32_t>({*mapFlags, 0}) + test::packed<float>({0, 0, 0, 2, 2, 1}) +
                                     test::packed<int>({3, 2, 1}));
        file += wdfBlock("WHTL", wdfPicture());
    }
    return file;
}

/// A map of 3 x 2 points, of which `spectra` were measured.
std::string omnicFile(std::uint32_t spectra) {
    std::string file = "Spectral Exte File";
    put(file, 294, std::uint16_t{5});
    auto addBlock = [&, entry = 304](std::uint16_t type, std::uint32_t offset, std::uint32_t length) mutable {
        put(file, entry, type);
        put(file, entry + 2, std::array<std::uint32_t, 4>{offset, 0, length, 2});
        put(file, offset + length, '\0');
        entry += 22;
    };
    addBlock(2, 420, 24);
    addBlock(325, 450, 94);
    addBlock(6, 550, 22);
    addBlock(147, 580, 64);
    addBlock(301, 650, 196 + (spectra * (100 + (4 * kPoints))));
    put(file, 424, std::array<std::uint32_t, 2>{kPoints, 1});
    put(file, 436, std::array<float, 2>{4000, 650});
    put(file, 516, std::array<float, 6>{0, 10, 10, 20, 0, -10});
    put(file, 540, spectra);
    put(file, 556, std::array<float, 4>{0, 0, 30, 30});
    put(file, 584, "BM");
    return file;
}

std::vector<std::string> vendorSeeds() {
    const std::string settings = agilentSettings();
    return {inputOf(Image, {settings, agilentTile(true)}),
            inputOf(Mosaic, {settings, agilentTile(false), agilentTile(true), "BM"}),
            inputOf(Interferograms, {agilentTile(true), settings}),
            inputOf(OneFile, {wdfFile(0, true)}),
            inputOf(OneFile, {wdfFile(1, true)}),
            inputOf(OneFile, {wdfFile(6, false)}),
            inputOf(Series, {wdfFile({}, false)}),
            inputOf(OneFile, {omnicFile(6)}),
            inputOf(OneFile, {omnicFile(4)})};
}

}  // namespace

Target vendorsTarget() {
    return {"vendors", vendorSeeds, runVendors};
}

}  // namespace bandscope::fuzz
