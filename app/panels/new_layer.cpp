#include "app/panels/new_layer.h"

#include <algorithm>
#include <array>

#include "app/document/document.h"
#include "app/plot/ticks.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "core/colour/photo_layer.h"
#include "core/density/landmarks.h"
#include "core/mask/mask_layer.h"
#include "core/metric/band_layer.h"
#include "core/metric/shared_baseline.h"

namespace bandscope {
namespace {

/// They stand out from the colour maps, and from each other. Orange comes last, since the first pin has it.
constexpr std::array<Rgba, 6> kMaskColours{
    {{255, 79, 163}, {181, 110, 255}, {64, 214, 255}, {240, 66, 56}, {160, 240, 80}, {255, 145, 36}}};

Rgba leastUsedColour(const Recipe& recipe) {
    return std::ranges::min(kMaskColours, {}, [&](Rgba colour) {
        return std::ranges::count_if(recipe.layers, [&](const Layer& layer) {
            return layer.content() == Content::Mask && layer.appearance.colour == colour;
        });
    });
}

/// The bands of the layer that is being looked at; around a single band, a few hundredths of the axis.
IndexRange bandsOfInterest(const Document& document) {
    const Axis& axis = document.shape().axis;
    const Layer* base = document.recipe().find(document.baseName());
    const double middle = axis[axis.size() / 2];
    const Interval place = (base != nullptr ? placeOnAxis(*base) : std::nullopt).value_or(Interval{middle, middle});
    const int first = axis.nearestBand(std::min(place.low, place.high));
    const int last = axis.nearestBand(std::max(place.low, place.high));
    const int reach = first == last ? std::max(1, axis.size() / 50) : 0;
    return {.first = std::max(first - reach, 0), .end = std::min(last + reach + 1, axis.size())};
}

std::string nearestFitting(const Document& document, Content accepts) {
    const Recipe& recipe = document.recipe();
    const auto fits = [accepts](const Layer& layer) { return includes(accepts, layer.content()); };
    for (const Layer* layer : {document.currentLayer(), recipe.find(document.baseName())}) {
        if (layer != nullptr && fits(*layer)) {
            return layer->name;
        }
    }
    const auto last = std::find_if(recipe.layers.rbegin(), recipe.layers.rend(), fits);
    return last == recipe.layers.rend() ? std::string{} : last->name;
}

/// A mask of a map that is on the screen starts where its histogram parts; any other starts with all of its source.
void startAtThreshold(MaskLayer& mask, const Document& document) {
    const ShownLayer* source = document.snapshot()->find(mask.source);
    if (source == nullptr || !source->distribution) {
        return;
    }
    if (source->result->maps.size() > 1) {
        mask.source += fmt::format(
            "[{}]", std::ranges::find(source->result->maps, source->map) - source->result->maps.begin() + 1);
    }
    if (const std::optional<Landmarks> marks = landmarksOf(*source->distribution)) {
        const double threshold = marks->valley.value_or(marks->tail.value_or(marks->mean));
        mask.range.low = roundedTo(threshold, source->distribution->automaticLimits().length() / 500);
    }
}

}  // namespace

Layer newLayer(const Document& document, const Operation& kind, const LayerStarters& starters) {
    const Axis& axis = document.shape().axis;
    const IndexRange bands = bandsOfInterest(document);
    const Interval window{.low = axis[bands.first], .high = axis[bands.last()]};
    const int radius = std::min(3, bands.count() / 6);

    Layer layer{.name = std::string{kind.title()}, .operation = kind};
    if (layer.content() == Content::Mask) {
        layer.appearance.colour = leastUsedColour(document.recipe());
    }
    for (const Field& field : layer.operation.fields()) {
        if (!field.required && field.key != "source") {
            continue;
        }
        std::visit(Overloaded{[&](const slot::Window& slot) { *slot.value = window; },
                              [&](const slot::Number& slot) {
                                  *slot.value = slot.onAxis ? axis[axis.nearestBand(window.middle())] : *slot.value;
                              },
                              [&](const slot::Input& slot) { *slot.name = nearestFitting(document, slot.accepts); },
                              [](const auto& /*slot*/) {}},
                   field.slot);
    }
    if (auto* metric = layer.operation.as<Metric>(); metric != nullptr && bands.count() > 2) {
        metric->baseline = {window.low, window.high};
        metric->radius = radius;
    }
    if (auto* baseline = layer.operation.as<SharedBaseline>()) {
        *baseline = {.points = {window.low, window.high}, .radius = radius};
    }
    if (auto* mask = layer.operation.as<MaskLayer>()) {
        // Later steps must not see what is out of sight: a filter's ring would make one hole of all that it holds.
        if (const Layer* source = document.recipe().find(mask->source);
            source != nullptr && !source->appearance.within.empty()) {
            mask->steps.push_back({.op = MaskOp::And, .other = source->appearance.within});
        }
        startAtThreshold(*mask, document);
    }
    if (const auto starter = starters.find(kind.type().key); starter != starters.end()) {
        starter->second(layer);
    }
    return layer;
}

bool comesWithCube(const Layer& layer) {
    return layer.operation.as<BandLayer>() != nullptr || layer.operation.as<PhotoLayer>() != nullptr;
}

std::optional<Interval> placeOnAxis(const Layer& layer) {
    Operation operation = layer.operation;
    for (const Field& field : operation.fields()) {
        if (const auto* window = std::get_if<slot::Window>(&field.slot); window != nullptr && field.relevant) {
            return *window->value;
        }
        if (const auto* number = std::get_if<slot::Number>(&field.slot); number != nullptr && number->onAxis) {
            return Interval{.low = *number->value, .high = *number->value};
        }
    }
    return std::nullopt;
}

QString iconOf(const Operation& kind) {
    if (!themedIcon(toQt(kind.type().key)).isNull()) {
        return toQt(kind.type().key);
    }
    switch (kind->content()) {
        case Content::Mask:
            return "mask";
        case Content::Labels:
            return "classes";
        case Content::Picture:
            return "picture";
        default:
            return "map";
    }
}

}  // namespace bandscope
