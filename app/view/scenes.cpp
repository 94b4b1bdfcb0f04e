#include "app/view/scenes.h"

#include <algorithm>

#include "app/document/base_layer.h"
#include "app/document/evaluator.h"
#include "core/recipe/masks_around.h"

namespace bandscope {
namespace {

void setBase(Scene& scene, const Recipe& recipe, const std::string& name, const ShownLayer& shown) {
    scene.setBase(name, recipe.find(parseReference(name).layer)->appearance, *shown.result, shown.map,
                  shown.distribution.get());
}

ShownLayer soundLayer(Engine& engine, const std::string& name) {
    if (engine.layer(name).content() == Content::Baseline) {
        throw Error{"\"{}\" is a baseline, which has no picture.", name};
    }
    ShownLayer shown = shownLayerOf(engine, name);
    if (!shown.result->error.empty()) {
        throw Error{shown.result->error};
    }
    return shown;
}

/// A mask would tint all that there is of a layer within it, whose colours would then belie the colour bar. So it is
/// drawn over that only while it is the layer in hand.
bool isDrawnOver(const Recipe& recipe, const Layer& mask, const std::string& base, const std::string& inHand) {
    const Layer* under = recipe.find(parseReference(base).layer);
    return isVisibleMask(mask) &&
           (mask.name == inHand || under == nullptr || std::ranges::count(masksAround(recipe, *under), mask.name) == 0);
}

Scene blankScene(const Engine& engine) {
    return Scene::blank(engine.cube().shape(), engine.recipe().view.magnification);
}

}  // namespace

std::vector<std::string> layersSideBySide(const Recipe& recipe, const std::string& base) {
    std::vector<std::string> names{base};
    // Trained classes stay beside whichever feature is being edited, but need not stand beside themselves.
    const Layer* under = recipe.find(base);
    const bool isClassMap = under != nullptr && under->content() == Content::Labels;
    std::ranges::copy_if(recipe.view.beside, std::back_inserter(names),
                         [&](const std::string& name) { return !name.empty() && (name != base || !isClassMap); });
    names.resize(std::min<std::size_t>(names.size(), 1 + kMostMapsBeside));
    return names;
}

std::vector<Scene> scenesOf(const Snapshot& snapshot) {
    const Recipe& recipe = snapshot.recipe;
    std::vector<Scene> scenes;
    for (const std::string& name : layersSideBySide(recipe, snapshot.base)) {
        Scene& scene = scenes.emplace_back(Scene::blank(snapshot.shape, recipe.view.magnification));
        if (const ShownLayer* shown = snapshot.find(name)) {
            setBase(scene, recipe, name, *shown);
        }
        for (const Layer& layer : recipe.layers) {
            if (isDrawnOver(recipe, layer, name, snapshot.current)) {
                scene.addMask(layer, *snapshot.find(layer.name)->result);
            }
        }
        if (name.empty() && scene.overlay.empty()) {
            scene.message = "No layer is visible.";
        }
    }
    return scenes;
}

std::vector<Scene> scenesOf(Engine& engine, const std::vector<std::string>& layers) {
    const Recipe& recipe = engine.recipe();
    std::vector<Scene> scenes;
    for (const std::string& name : layers) {
        Scene& scene = scenes.emplace_back(blankScene(engine));
        const bool isMask = engine.layer(name).content() == Content::Mask;
        const std::string base = isMask ? baseLayerOf(recipe, name, {}) : name;
        if (!base.empty()) {
            setBase(scene, recipe, base, soundLayer(engine, base));
        }
        for (const Layer& layer : recipe.layers) {
            if (isDrawnOver(recipe, layer, base, name) || (isMask && layer.name == name)) {
                scene.addMask(layer, *soundLayer(engine, layer.name).result);
            }
        }
    }
    return scenes;
}

Scene sceneOfLayerAlone(Engine& engine, const std::string& name) {
    Scene scene = blankScene(engine);
    const ShownLayer shown = soundLayer(engine, name);
    if (const Layer& layer = engine.layer(name); layer.content() == Content::Mask) {
        scene.addMask(layer, *shown.result);
        scene.overlay.masks.back().opacity = 1;
    } else {
        setBase(scene, engine.recipe(), name, shown);
    }
    return scene;
}

}  // namespace bandscope
