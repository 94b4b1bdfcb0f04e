#include "tests/fuzz/input_files.h"

#include <algorithm>

#include "core/io/envi_map_info.h"
#include "core/io/open_cube.h"
#include "tests/support/scratch.h"

namespace bandscope::fuzz {
namespace {

constexpr std::string_view kNextFile = "<next file>";

}  // namespace

std::string inputOf(int use, std::initializer_list<std::string_view> files) {
    std::string input(1, static_cast<char>(use));
    for (const std::string_view& file : files) {
        input.append(&file == files.begin() ? "" : kNextFile).append(file);
    }
    return input;
}

int useOf(std::string_view input, int uses) {
    return input.empty() ? 0 : static_cast<unsigned char>(input.front()) % uses;
}

std::vector<std::string_view> filesOf(std::string_view input, std::size_t count) {
    std::vector<std::string_view> files;
    for (std::size_t first = 1; first < input.size();) {
        const std::size_t end = std::min(input.find(kNextFile, first), input.size());
        files.push_back(input.substr(first, end - first));
        first = end + kNextFile.size();
    }
    files.resize(count);
    return files;
}

std::filesystem::path writeFiles(std::string_view input, std::span<const std::string_view> names) {
    static const test::Scratch scratch;
    static std::vector<std::filesystem::path> written;
    for (const std::filesystem::path& file : written) {
        std::filesystem::remove(file);
    }
    written.clear();
    for (const std::string_view bytes : filesOf(input, names.size())) {
        written.push_back(scratch.write(names[written.size()], bytes));
    }
    return written.front();
}

void readCube(const std::filesystem::path& file, const OpenOptions& options) {
    // A map with gaps may have a thousand times the values of its file.
    constexpr std::int64_t kMostValues = 1 << 18;
    const auto cube = openCube(file, options);
    const CubeInfo& info = cube->info();
    const auto [width, height] = info.extent;
    std::ignore = cube->storedSpectrum(0, 0);
    std::ignore = cube->storedSpectrum(width - 1, height - 1);

    const auto rows = static_cast<int>(std::min<std::int64_t>(kMostValues / width, height));
    if (rows > 0) {
        const std::int64_t pixels = std::int64_t{rows} * width;
        std::vector<int> bands(std::min(kMostValues / pixels, std::ssize(info.bands)));
        std::ranges::generate(bands, [band = static_cast<int>(info.bands.size())]() mutable { return --band; });
        const std::size_t planeBytes = pixels * bytesOf(planeTypeOf(info.storedType));
        std::vector<std::byte> planes(planeBytes * bands.size());
        cube->read(bands, {height - rows, height}, {.data = planes.data(), .pitchBytes = planeBytes});
    }
    std::ignore = io::formatEnviGround(info.ground);
}

}  // namespace bandscope::fuzz
