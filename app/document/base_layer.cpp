#include "app/document/base_layer.h"

#include <algorithm>

#include "core/recipe/references.h"

namespace bandscope {
namespace {

bool canBeBase(const Layer& layer) {
    return layer.appearance.visible && includes(Content::Map | Content::Labels | Content::Picture, layer.content());
}

const Layer* sourceOfMask(const Recipe& recipe, const Layer& mask) {
    Operation operation = mask.operation;
    for (const Field& field : operation.fields()) {
        if (const auto* input = std::get_if<slot::Input>(&field.slot); input != nullptr && field.key == "source") {
            return recipe.find(parseReference(*input->name).layer);
        }
    }
    return nullptr;
}

}  // namespace

std::string baseLayerOf(const Recipe& recipe, const std::string& current, const std::string& before) {
    const Layer* layer = recipe.find(current);
    while (layer != nullptr && layer->content() == Content::Mask) {
        layer = sourceOfMask(recipe, *layer);
    }
    for (const Layer* candidate : {layer, recipe.find(before)}) {
        if (candidate != nullptr && canBeBase(*candidate)) {
            return candidate->name;
        }
    }
    const auto last = std::find_if(recipe.layers.rbegin(), recipe.layers.rend(), canBeBase);
    return last == recipe.layers.rend() ? std::string{} : last->name;
}

bool isVisibleMask(const Layer& layer) {
    return layer.content() == Content::Mask && layer.appearance.visible;
}

void confineLike(const Layer* base, Layer& added) {
    if (base != nullptr && added.appearance.within.empty() && added.content() != Content::Baseline) {
        added.appearance.within = base->appearance.within;
    }
}

}  // namespace bandscope
