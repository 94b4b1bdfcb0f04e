#include "core/classes/class_file.h"

#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/classes/kernels.h"
#include "core/colour/palette.h"
#include "core/cube/kernels.h"
#include "core/cube/thinned_cube.h"
#include "core/engine/engine.h"
#include "core/io/open_cube.h"

namespace bandscope {
namespace {

std::vector<std::int32_t> readClassNumbers(const CubeSource& source, const std::string& name, int thinning) {
    const CubeInfo& info = source.info();
    const SampleType type = planeTypeOf(info.storedType);
    std::vector<std::byte> stored(static_cast<std::size_t>(info.extent.pixels()) * bytesOf(type));
    source.read(std::array{0}, {.end = info.extent.height}, {.data = stored.data(), .pitchBytes = stored.size()});
    const Plane plane{
        .data = stored.data(), .type = type, .noData = static_cast<float>(info.noData.value_or(kUndefined))};
    const Extent kept = thinnedExtent(info.extent, thinning);
    std::vector<std::int32_t> numbers(kept.pixels());
    for (int pixel = 0; pixel < kept.pixels(); ++pixel) {
        const int x = cube::middleOfStep(pixel % kept.width, thinning, info.extent.width);
        const int y = cube::middleOfStep(pixel / kept.width, thinning, info.extent.height);
        const float given = plane[(std::int64_t{y} * info.extent.width) + x];
        const float value = isDefined(given) ? given : 0;
        if (value < 0 || value > classes::kMostClassNumber || value != std::floor(value)) {
            throw Error{"{} holds {} at {},{}, but classes are whole numbers from 1 to {}, and 0 is none.",
                        name,
                        value,
                        x,
                        y,
                        classes::kMostClassNumber};
        }
        numbers[pixel] = static_cast<std::int32_t>(value);
    }
    return numbers;
}

}  // namespace

Fields ClassFile::fields() {
    return {
        {"file", "File", "An image of one band, with a class's number or 0 in each pixel.",
         slot::Text{&file, slot::Text::Kind::Path}, true, true},
        {"variable", "Variable", "Which of the file's arrays holds the classes, if it has several.",
         slot::Text{&variable}},
    };
}

LayerResult ClassFile::evaluate(Engine& engine) const {
    if (file.empty()) {
        throw Error{"Choose a file with a class map."};
    }
    const auto source = openCube(toPath(file), {.variable = variable});
    const std::string name = toText(toPath(file).filename());
    const Extent extent = engine.cube().extent();
    const int thinning = engine.cube().shape().thinning;
    if (const CubeInfo& info = source->info();
        thinnedExtent(info.extent, thinning) != extent || info.bands.size() != 1) {
        throw Error{"{} has {} band(s) of {} x {}, but a class map for this cube has one of {} x {}.",
                    name,
                    info.bands.size(),
                    info.extent.width,
                    info.extent.height,
                    extent.width,
                    extent.height};
    }
    const std::vector<std::int32_t> numbers = readClassNumbers(*source, name, thinning);
    std::array<std::int64_t, classes::kMostClassNumber + 1> counts{};
    for (const std::int32_t number : numbers) {
        ++counts[number];
    }
    LayerResult result{.labels = {.extent = extent, .values = engine.executor().upload(numbers)}};
    std::vector<double> present;
    std::vector<double> sizes;
    for (int number = 1; number <= classes::kMostClassNumber; ++number) {
        if (counts[number] > 0) {
            result.legend.resize(number);
            result.legend.back() = {.label = fmt::format("Class {}", number), .colour = categoricalColour(number - 1)};
            present.push_back(number);
            sizes.push_back(static_cast<double>(counts[number]));
        }
    }
    result.tables = {{.title = "Class sizes", .columns = {{"class", present}, {"pixels", sizes}}}};
    return result;
}

}  // namespace bandscope
