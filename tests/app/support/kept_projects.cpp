#include "tests/app/support/kept_projects.h"

#include <QTest>
#include <algorithm>

#include "app/theme/plain_text.h"

namespace bandscope::test {

std::filesystem::path keptFolder() {
    return std::filesystem::canonical(pathFromQt(QFINDTESTDATA("../tests/kept")));
}

std::filesystem::path copyKeptProjects(const std::filesystem::path& folder) {
    std::filesystem::copy(keptFolder() / "0.1.0", folder, std::filesystem::copy_options::recursive);
    return folder / "everything.bandscope";
}

std::vector<float> numbersOf(Executor& executor, const LayerResult& result) {
    std::vector<float> numbers;
    const auto append = std::back_inserter(numbers);
    for (const Map& map : result.maps) {
        std::ranges::copy(executor.download(map.values), append);
    }
    if (!result.labels.values.empty()) {
        std::ranges::transform(executor.download(result.labels.values), append,
                               [](std::int32_t label) { return static_cast<float>(label); });
    }
    if (!result.mask.words.empty()) {
        std::vector<MaskWord> words = executor.download(result.mask.words);
        const MaskView mask{.words = words.data(), .extent = result.mask.extent};
        for (std::int64_t pixel = 0; pixel < mask.extent.pixels(); ++pixel) {
            numbers.push_back(mask.at(pixel) ? 1 : 0);
        }
    }
    if (!result.picture.values.empty()) {
        const std::vector<Rgba> colours = executor.download(result.picture.values);
        for (const auto channel : {&Rgba::red, &Rgba::green, &Rgba::blue, &Rgba::alpha}) {
            std::ranges::transform(colours, append, channel);
        }
    }
    return numbers;
}

}  // namespace bandscope::test
