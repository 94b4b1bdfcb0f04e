#include "core/density/distribution.h"
#include "core/density/histogram_kernels.h"
#include "tests/bench/action.h"

namespace bandscope::bench {

std::vector<float> pixelsOf(Executor& executor, const LayerResult& result) {
    std::vector<float> pixels;
    const auto append = [&](const auto& values) { pixels.insert(pixels.end(), values.begin(), values.end()); };
    for (const Map& map : result.maps) {
        append(executor.download(map.values));
    }
    append(executor.download(result.labels.values));
    for (const Rgba colour : executor.download(result.picture.values)) {
        append(std::array{colour.red, colour.green, colour.blue, colour.alpha});
    }
    std::vector<MaskWord> words = executor.download(result.mask.words);
    const MaskView mask{.words = words.data(), .extent = result.mask.extent};
    for (std::int64_t pixel = 0; pixel < mask.extent.pixels(); ++pixel) {
        pixels.push_back(mask.at(pixel) ? 1 : 0);
    }
    return pixels;
}

namespace {

/// An edit, and then the result of the layer "layer"; with "density", also the distribution of that layer.
Trial editLayer(const Request& request) {
    const std::string layer = request.text("layer");
    const std::string density = request.arguments.value("density", "");
    return {.run =
                [&request, layer, density](int variant) {
                    request.useVariant(variant);
                    if (const auto result = request.engine->shown(layer); !result->error.empty()) {
                        throw Error{result->error};
                    }
                    if (!density.empty()) {
                        std::ignore = request.engine->shownDistribution(density);
                    }
                },
            .answer = [&request, layer] { return pixelsOf(request.executor, *request.engine->shown(layer)); }};
}

/// An edit, and then the result of every layer. The answer is that of "layer".
Trial editAllLayers(const Request& request) {
    return {.run =
                [&request](int variant) {
                    request.useVariant(variant);
                    for (const Layer& layer : request.engine->recipe().layers) {
                        std::ignore = request.engine->map(layer.name);
                    }
                },
            .answer = editLayer(request).answer};
}

/// The map "layer" of each variant.
std::vector<Map> mapsOf(const Request& request) {
    std::vector<Map> maps;
    for (int variant = 0; variant < std::ssize(request.recipes); ++variant) {
        request.useVariant(variant);
        maps.push_back(request.engine->map(request.text("layer")));
    }
    return maps;
}

/// A fine histogram over "range", which stays with the executor.
Trial countFineBins(const Request& request) {
    using density::CountFineBins;
    Executor& executor = request.executor;
    const auto& range = request.arguments.at("range");
    const Array<density::Summary> summary = executor.upload(
        std::array{density::Summary{.fineBins = {{.low = range.at(0), .high = range.at(1)}, kFineBins}}});
    return {.run =
                [&executor, summary, maps = mapsOf(request)](int variant) {
                    const density::MapTiles tiles{maps[variant].data(), maps[variant].extent.pixels(),
                                                  executor.teamCount()};
                    executor.clearBytes(&summary.data()->histogram, sizeof(density::Summary::histogram));
                    executor.forEachTile(tiles.count(), CountFineBins::kScratchBytes,
                                         CountFineBins{tiles, summary.data()});
                },
            .answer =
                [&executor, summary] {
                    const auto counts = executor.download(summary).front().histogram;
                    return std::vector<float>{counts.begin(), counts.end()};
                }};
}

/// Limits, histogram and density.
Trial estimateDensity(const Request& request) {
    const std::vector<Map> maps = mapsOf(request);
    auto last = std::make_shared<Distribution>();
    return {.run = [&request, maps, last](int variant) { *last = distributionOf(request.executor, maps[variant], {}); },
            .answer = [last] { return std::vector<float>{last->density.begin(), last->density.end()}; }};
}

const bool kLayerActionsAdded = addAction("layer", editLayer) && addAction("layers", editAllLayers) &&
                                addAction("histogram", countFineBins) && addAction("density", estimateDensity);

}  // namespace
}  // namespace bandscope::bench
