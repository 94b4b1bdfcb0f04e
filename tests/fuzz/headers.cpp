// ENVI and ESRI headers with their map info, NumPy, MATLAB v5 and netCDF classic.

#include <fmt/core.h>
#include <zlib.h>

#include <array>

#include "core/io/spectra_file.h"
#include "tests/fuzz/input_files.h"
#include "tests/fuzz/target.h"
#include "tests/support/array_files.h"

namespace bandscope::fuzz {
namespace {

using std::operator""s;
using test::matArray;
using test::matElement;
using test::matMatrix;
using test::packed;

enum HeaderUse { ByHeader, ByData, AsLibrary, AsArray, AsNamedArray, AsBandsFirst, HeaderUses };

void runHeaders(std::string_view input) {
    const int use = useOf(input, HeaderUses);
    if (use >= AsArray) {
        readCube(writeFiles(input, std::array<std::string_view, 1>{"cube"}),
                 {.variable = use == AsNamedArray ? "a" : "",
                  .order = use == AsBandsFirst ? ArrayOrder::BandsRowsColumns : ArrayOrder::Automatic});
        return;
    }
    std::filesystem::path file = writeFiles(input, std::array<std::string_view, 2>{"cube.hdr", "cube.img"});
    if (use == AsLibrary) {
        std::ignore = readSpectra(file);
    } else {
        readCube(use == ByHeader ? file : file.replace_extension("img"));
    }
}

std::string deflated(std::string bytes, bool gzip = false) {
    std::string out(bytes.size() + 64, '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size()),
                    .next_out = reinterpret_cast<Bytef*>(out.data()),
                    .avail_out = static_cast<uInt>(out.size())};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + (gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return out.substr(0, stream.total_out);
}

std::vector<std::string> enviSeeds() {
    const std::string size = "ENVI\nsamples = 3\nlines = 2\nbands = 2\n";
    const std::string data(96, '\1');
    return {inputOf(ByHeader, {size + "data type = 4\ninterleave = bip\nbyte order = 1\nheader offset = 8\n"
                                      "wavelength = {400,\n500}\nwavelength units = Nanometers\nfwhm = {5, 5}\n"
                                      "bbl = {1, 0}\ndefault bands = {2}\ndata ignore value = -1\n; note\n"
                                      "map info = {UTM, 1, 1, 5e5, 4e6, 30, 30, 33, North, WGS-84, rotation=10}\n",
                               data}),
            inputOf(ByData, {size + "data type = 12\ninterleave = bil\nband names = {Band 1 (1.5 um), Band 2 (2 um)}\n"
                                    "data gain values = {2, 3}\ndata offset values = {1}\n"
                                    "reflectance scale factor = 100\nz plot titles = {Raman shift, Counts}\n"
                                    "pixel size = {2, 2, units=mm}\ncoordinate system string = {EPSG:32633}\n"
                                    "map info = {Geographic Lat/Lon, 1, 1, 9, 50, 1, 1, WGS84, units=feet}\n",
                             data}),
            inputOf(ByHeader, {size + "data type = 5\nfile compression = 1\n", deflated(data, true)}),
            inputOf(AsLibrary, {"ENVI\nfile type = ENVI Spectral Library\nsamples = 3\nlines = 2\nbands = 1\n"
                                "data type = 2\nspectra names = {a, b}\nwavelength = {3, 2, 1}\n",
                                data}),
            inputOf(ByHeader, {"NROWS 2\nNCOLS 3\nNBANDS 2\nNBITS 16\nPIXELTYPE SIGNEDINT\nBYTEORDER M\nLAYOUT BIL\n"
                               "SKIPBYTES 2\nBANDROWBYTES 6\nTOTALROWBYTES 12\nNODATA 0\nULXMAP 1\nULYMAP 2\nXDIM 3\n"
                               "YDIM 3\n400\n500\n",
                               data})};
}

std::string npySeed(std::string_view type, std::string_view fortran, std::string_view shape) {
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}\n", type, fortran, shape);
    return "\x93NUMPY\1\0"s + packed<std::uint16_t>({static_cast<std::uint16_t>(header.size())}) + header +
           std::string(400, '\2');
}

std::string matText(const std::string& name, const std::string& text) {
    return matMatrix(4, name, {1, static_cast<int>(text.size())}, matElement(16, text));
}

std::vector<std::string> matlabSeeds() {
    const std::string cube = matArray("a", {2, 3, 5});
    const std::string table = matArray("a", {6, 5});
    const std::string axis = matArray("wavelength", {1, 5}, {400, 450, 500, 550, 600});
    const std::string fields = matElement(5, packed<std::int32_t>({4})) + matElement(1, "cub\0wl\0\0"s);
    const auto compressed = [](const std::string& variable) {
        const std::string bytes = deflated(variable);
        return packed<std::uint32_t>({15, static_cast<std::uint32_t>(bytes.size())}) + bytes;
    };
    const std::vector<std::vector<std::string>> files{
        {cube, axis, matText("units", "nm"), matArray("x", {1, 3}), matArray("y", {2, 1}), matText("crs", "EPSG:4326")},
        {compressed(cube), compressed(matText("map_info", "UTM, 1, 1, 0, 0, 1, 1"))},
        {matMatrix(2, "a", {1, 1}, fields + matArray("", {2, 2, 5}) + matArray("", {5, 1}))},
        {matMatrix(3, "a", {1, 1}, matElement(1, "dataset") + fields + matArray("", {2, 2, 5}) + matText("", "nm"))},
        {matMatrix(1, "a", {1, 2},
                   matArray("", {2, 2, 5, 1}) + matMatrix(4, "", {2, 2}, matElement(17, "a\0b\0c\0d\0"s)))},
        {table, matArray("nrow", {1, 1}, {2}), matArray("ncol", {1, 1}, {3})},
        {table, matArray("xy", {6, 2}, {0, 1, 2, 0, 1, 3, 0, 0, 0, 1, 1, 1})},
        {table, matArray("x", {6, 1}, {0, 1, 2, 2, 1, 0}), matArray("y", {6, 1}, {0, 0, 0, 1, 1, 1})},
        {matArray("Band1", {2, 2}), matMatrix(9, "Band2", {2, 2}, matElement(2, "abcd"))},
        {matArray("a", {2, 2, 5, 2}),
         matMatrix(2, "Info", {1, 1},
                   matElement(5, packed<std::int32_t>({8})) + matElement(1, "File\0\0\0\0"s) +
                       matText("", "2\nXDI\n900\nLWN\n1800\nVWN\n"))}};
    std::vector<std::string> seeds{inputOf(AsNamedArray, {test::matFile({cube, matArray("b", {2, 3, 5})})})};
    for (const auto& variables : files) {
        seeds.push_back(inputOf(AsArray, {test::matFile(variables)}));
    }
    return seeds;
}

/// A cube of 2 x 3 x 5 with its coordinates. Version 5 has 64-bit counts, and all after 1 have 64-bit offsets.
std::string netcdfSeed(int version, bool inRecords) {
    const auto number = [](std::uint64_t value, bool wide = false) {
        std::string bytes = packed<std::uint64_t>({value}).substr(0, wide ? 8 : 4);
        return std::string{bytes.rbegin(), bytes.rend()};
    };
    const auto count = [&](std::uint64_t value) { return number(value, version == 5); };
    const auto name = [&](const std::string& text) {
        return count(text.size()) + text + std::string((4 - (text.size() % 4)) % 4, '\0');
    };
    const auto list = [&](int tag, int length) { return number(tag) + count(length); };
    const auto text = [&](const std::string& key, const std::string& value) {
        return name(key) + number(2) + name(value);
    };
    const auto integer = [&](const std::string& key, int value) {
        return name(key) + number(4) + count(1) + number(value);
    };
    constexpr int kData = 900;
    const auto place = [&](int type, int bytes) { return number(type) + count(bytes) + number(kData, version > 1); };
    std::string file = "CDF"s + static_cast<char>(version) + count(2);
    file += list(10, 3) + name("lat") + count(inRecords ? 0 : 2) + name("lon") + count(3) + name("wl") + count(5);
    file += list(12, 1) + text("title", "t") + list(11, 4);
    file += name("a") + count(3) + count(0) + count(1) + count(2) + list(12, 3) + integer("scale_factor", 2) +
            integer("_FillValue", 1) + text("_Unsigned", "true") + place(1, 16);
    file += name("lat") + count(1) + count(0) + list(12, 1) + text("units", "degrees_north") + place(4, 4);
    file += name("lon") + count(1) + count(1) + list(12, 1) + text("units", "degrees_east") + place(4, 12);
    file += name("wl") + count(1) + count(2) + list(12, 1) + text("units", "nm") + place(4, 20);
    for (int i = 0; i < 12; ++i) {
        put(file, kData + (4 * i), number(i));
    }
    return file;
}

std::vector<std::string> headerSeeds() {
    std::vector<std::string> seeds = enviSeeds();
    std::ranges::move(matlabSeeds(), std::back_inserter(seeds));
    seeds.insert(seeds.end(),
                 {inputOf(AsArray, {npySeed("<f2", "False", "(2, 9, 9)")}),
                  inputOf(AsBandsFirst, {npySeed(">i8", "True", "(1, 2, 3, 4L)")}),
                  inputOf(AsArray, {npySeed("|b1", "False", "(20, 20)")}), inputOf(AsArray, {netcdfSeed(1, false)}),
                  inputOf(AsArray, {netcdfSeed(2, true)}), inputOf(AsArray, {netcdfSeed(5, true)})});
    return seeds;
}

}  // namespace

Target headersTarget() {
    return {"headers", headerSeeds, runHeaders};
}

}  // namespace bandscope::fuzz
