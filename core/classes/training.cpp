#include "core/classes/training.h"

#include <algorithm>

#include "core/engine/engine.h"

namespace bandscope {
namespace {

void requireClassCount(std::size_t count) {
    if (count < 2) {
        throw Error{"Training needs at least two classes: a region or mask for each, or one class map."};
    }
    if (count > classes::kMostClasses) {
        throw Error{"There are {} classes; the limit is {}.", count, classes::kMostClasses};
    }
}

int testSquaresOf(const Engine& engine, const Classifier& settings) {
    return divideRoundingUp(settings.testSquares, engine.cube().shape().thinning);
}

Training markMasks(Engine& engine, const Classifier& settings) {
    requireClassCount(settings.training.size());
    const Extent extent = engine.cube().extent();
    Training training{.marks = engine.executor().zeros<std::uint8_t>(extent.pixels())};
    classes::MarkMasks kernel{
        .width = extent.width, .split = {testSquaresOf(engine, settings)}, .marks = training.marks.data()};
    std::vector<Mask> masks;
    for (const std::string& name : settings.training) {
        if (engine.layer(name).content() != Content::Mask) {
            throw Error{"The class map \"{}\" must be the only training layer.", name};
        }
        kernel.masks[kernel.count++] = masks.emplace_back(engine.mask(name)).words.data();
        training.statistics.push_back({.name = name, .number = kernel.count, .source = name});
    }
    engine.executor().forEach(masks.front().words.size(), kernel);
    return training;
}

Training markLabels(Engine& engine, const Classifier& settings) {
    const std::string& name = settings.training.front();
    const Labels labels = engine.labels(name);
    const std::vector<LegendEntry> legend = engine.result(name)->legend;
    Training training{.marks = engine.executor().allocate<std::uint8_t>(labels.extent.pixels())};
    for (int number = 1; number <= std::ssize(legend) && number <= classes::kMostClassNumber; ++number) {
        if (const std::string& label = legend[number - 1].label; !label.empty()) {
            training.statistics.push_back({.name = label, .number = number, .source = name});
        }
    }
    requireClassCount(training.statistics.size());
    engine.executor().forEach(labels.extent.pixels(), classes::MarkLabels{.labels = labels.data(),
                                                                          .classOf = training.placesOfNumbers(),
                                                                          .width = labels.extent.width,
                                                                          .split = {testSquaresOf(engine, settings)},
                                                                          .marks = training.marks.data()});
    return training;
}

/// `sums` is one class's part of what SumMoments gives.
void setMoments(ClassStatistics& statistics, std::span<const double> sums, int features) {
    const double count = sums.back();
    if (count == 0) {
        throw Error{
            "The class \"{}\" has no training pixels: none that is marked for it alone, has all features, and is "
            "not held out.",
            statistics.name};
    }
    statistics.pixels = static_cast<int>(count);
    for (const double sum : sums.last(features + 1).first(features)) {
        statistics.mean.push_back(sum / count);
    }
    for (int row = 0; row < features; ++row) {
        for (int column = 0; column <= row; ++column) {
            const double meanProduct = sums[statistics.covariance.size()] / count;
            statistics.covariance.push_back(meanProduct - (statistics.mean[row] * statistics.mean[column]));
        }
    }
}

}  // namespace

classes::Features FeatureMaps::pointers() const {
    classes::Features all{};
    all.fill(maps.back().data());
    std::ranges::transform(maps, all.begin(), &Map::data);
    return all;
}

FeatureMaps featuresOf(Engine& engine, const Classifier& settings) {
    FeatureMaps features;
    const auto add = [&](const std::string& name) {
        const Map map = engine.map(name);
        if (std::ranges::count(features.maps, map) > 0) {
            throw Error{"\"{}\" is among the features twice.", name};
        }
        if (features.count() == classes::kMostFeatures) {
            throw Error{"There are more than {} features, which is the limit.", classes::kMostFeatures};
        }
        features.names.push_back(name);
        features.maps.push_back(map);
    };
    for (const std::string& name : settings.features) {
        const std::size_t maps = parseReference(name).layer == name ? engine.result(name)->maps.size() : 1;
        for (std::size_t map = 1; map <= maps; ++map) {
            add(maps == 1 ? name : fmt::format("{}[{}]", name, map));
        }
    }
    if (features.maps.empty()) {
        throw Error{"Choose at least one map as a feature."};
    }
    return features;
}

std::array<std::uint8_t, classes::kMostClassNumber + 1> Training::placesOfNumbers() const {
    std::array<std::uint8_t, classes::kMostClassNumber + 1> places{};
    for (std::size_t i = 0; i < statistics.size(); ++i) {
        places[statistics[i].number] = static_cast<std::uint8_t>(i + 1);
    }
    return places;
}

Training train(Engine& engine, const Classifier& settings, const FeatureMaps& features) {
    const bool fromMap =
        settings.training.size() == 1 && engine.layer(settings.training[0]).content() == Content::Labels;
    Training training = fromMap ? markLabels(engine, settings) : markMasks(engine, settings);
    Executor& executor = engine.executor();
    classes::SumMoments kernel{.features = features.pointers(),
                               .featureCount = features.count(),
                               .count = static_cast<int>(training.statistics.size()),
                               .tiles = {.pixels = training.marks.size(), .size = classes::SumMoments::kTilePixels},
                               .marks = training.marks.data()};
    const std::size_t cells = kernel.cells();
    const Array<double> sums = executor.zeros<double>(std::int64_t{kernel.count} * kernel.cells());
    kernel.sums = sums.data();
    executor.forEachTile(kernel.tiles.count(), kernel.scratchBytes(), kernel);
    const std::vector<double> found = executor.download(sums);
    for (std::size_t i = 0; i < training.statistics.size(); ++i) {
        setMoments(training.statistics[i], std::span{found}.subspan(i * cells, cells), features.count());
    }
    return training;
}

}  // namespace bandscope
