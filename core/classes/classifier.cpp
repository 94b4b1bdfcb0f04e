#include "core/classes/classifier.h"

#include <algorithm>
#include <array>

#include "core/classes/assessment.h"
#include "core/classes/painting.h"
#include "core/colour/palette.h"
#include "core/components/component_layers.h"
#include "core/engine/engine.h"

namespace bandscope {
namespace {

constexpr std::array<Option, 2> kPriors{{{"equal", "Equal"}, {"marked", "As marked"}}};

void checkModel(std::span<const ClassStatistics> model, std::size_t features) {
    if (model.size() < 2 || model.size() > classes::kMostClasses) {
        throw Error{"The frozen model has {} class(es), but needs from 2 to {}.", model.size(), classes::kMostClasses};
    }
    for (const ClassStatistics& own : model) {
        if (own.mean.size() != features) {
            throw Error{"The frozen model was trained on {} feature(s), but the layer has {}.", own.mean.size(),
                        features};
        }
        if (own.covariance.size() != features * (features + 1) / 2) {
            throw Error{"The covariance of \"{}\" in the frozen model has {} values, but its lower triangle needs {}.",
                        own.name, own.covariance.size(), features * (features + 1) / 2};
        }
    }
}

LayerResult paintedResult(Engine& engine, std::span<const ClassStatistics> model, const Classifier& settings,
                          const FeatureMaps& features) {
    LayerResult result{.labels = paintClasses(engine.executor(), model, settings, features)};
    result.legend.resize(std::ranges::max_element(model, {}, &ClassStatistics::number)->number);
    for (const ClassStatistics& own : model) {
        result.legend[own.number - 1] = {.label = own.name, .colour = categoricalColour(own.number - 1)};
    }
    result.tables = {rankFeatures(model, features.names)};
    return result;
}

/// Components differ from cube to cube, even in sign, so what was learnt about one cube's says nothing about another's.
void refuseFittedFeatures(const Recipe& recipe, const Classifier& settings) {
    for (const Layer& layer : recipe.layers) {
        if (layer.operation.as<PcaLayer>() == nullptr && layer.operation.as<MnfLayer>() == nullptr) {
            continue;
        }
        std::vector<std::string> fitted = dependantsOf(recipe, layer.name);
        fitted.push_back(layer.name);
        for (const std::string& feature : settings.features) {
            if (std::ranges::count(fitted, parseReference(feature).layer) > 0) {
                throw Error{
                    "The model would not carry over: the components of \"{}\" are fitted anew to each cube. Use "
                    "metrics, bands or formulas as features.",
                    layer.name};
            }
        }
    }
}

}  // namespace

Fields ClassStatistics::fields() {
    return {
        {"name", "Name", "The class's name in the legend.", slot::Text{&name}, true, true},
        {"number", "Number", "Its value in the class map.", slot::Integer{&number, 1, classes::kMostClassNumber}, true,
         true},
        {"source", "Source", "The layer that marked it.", slot::Text{&source}},
        {"pixels", "Pixels", "How many it was trained on.", slot::Integer{&pixels, 1, static_cast<int>(kMostPixels)},
         true, true},
        {"mean", "Mean", "One value for each feature.", slot::Numbers{&mean}, true, true},
        {"covariance", "Covariance", "The lower triangle, row by row.", slot::Numbers{&covariance}, true, true},
    };
}

Fields Classifier::fields() {
    return {
        {"training", "Classes", "A region or mask for each class, or one class map.",
         slot::Inputs{&training, Content::Mask | Content::Labels}, !isFrozen()},
        {"features", "Features", "The maps by which the classes are told apart.",
         slot::Inputs{&features, Content::Map}},
        {"test-squares", "Test squares",
         "Every other square of a chessboard with squares of this many pixels is held out for testing; 0 trains on "
         "all.",
         slot::Integer{&testSquares, 0, 4096}, !isFrozen()},
        {"priors", "Priors", "Whether all classes are equally likely, or as likely as they are marked.",
         slot::choice(priors, kPriors)},
        {"regularisation", "Regularisation",
         "From 0 to 1: how far each class's covariance is drawn to the classes' common variances. It helps small "
         "classes.",
         slot::Number{&regularisation, 0, 1}},
        {"model", "Frozen model", "What training has learnt about each class.", slot::list(model), false},
    };
}

LayerResult Classifier::evaluate(Engine& engine) const {
    const FeatureMaps maps = featuresOf(engine, *this);
    if (isFrozen()) {
        checkModel(model, maps.maps.size());
        LayerResult result = paintedResult(engine, model, *this, maps);
        result.remark =
            fmt::format("Frozen, with {} classes. It paints any cube without training again.", model.size());
        return result;
    }
    const Training trained = train(engine, *this, maps);
    LayerResult result = paintedResult(engine, trained.statistics, *this, maps);
    const Confusion confusion{engine.executor(), trained, result.labels};
    result.tables.insert(result.tables.begin(), {confusion.matrix(), confusion.accuracies()});
    result.remark = confusion.summary();
    return result;
}

Classifier frozenClassifier(Engine& engine, const std::string& layer) {
    engine.endPreview();
    const auto* live = engine.layer(layer).operation.as<Classifier>();
    if (live == nullptr) {
        throw Error{"\"{}\" is not a layer of trained classes.", layer};
    }
    refuseFittedFeatures(engine.recipe(), *live);
    std::ignore = engine.labels(layer);  // A model that cannot paint is not worth keeping.
    Classifier frozen = *live;
    if (!frozen.isFrozen()) {
        frozen.model = train(engine, frozen, featuresOf(engine, frozen)).statistics;
    }
    frozen.training.clear();
    return frozen;
}

Classifier thawedClassifier(Classifier frozen, const Recipe& recipe) {
    for (const ClassStatistics& own : frozen.model) {
        const Layer* source = recipe.find(own.source);
        if (source != nullptr && includes(Content::Mask | Content::Labels, source->content()) &&
            std::ranges::count(frozen.training, own.source) == 0) {
            frozen.training.push_back(own.source);
        }
    }
    frozen.model.clear();
    return frozen;
}

}  // namespace bandscope
