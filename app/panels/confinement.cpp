#include "app/panels/confinement.h"

#include <QAction>
#include <QCheckBox>
#include <algorithm>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/theme/plain_text.h"
#include "app/window/workbench.h"
#include "core/recipe/masks_around.h"

namespace bandscope {
namespace {

bool canBeConfined(const Recipe& recipe, const Layer& layer, const std::string& mask) {
    return layer.name != mask && layer.content() != Content::Baseline &&
           std::ranges::count(masksAround(recipe, *recipe.find(mask)), layer.name) == 0;
}

bool confinesAll(const Recipe& recipe, const std::string& mask) {
    const auto isInside = [&](const Layer& layer) { return layer.appearance.within == mask; };
    return std::ranges::any_of(recipe.layers, isInside) && std::ranges::all_of(recipe.layers, [&](const Layer& layer) {
               return isInside(layer) || !canBeConfined(recipe, layer, mask);
           });
}

/// The mask is hidden meanwhile, since it would tint all that is left to see.
void confineOthers(Document& document, bool on) {
    const std::string mask = document.currentName();
    document.edit((on ? QObject::tr("Confine to %1") : QObject::tr("Release from %1")).arg(toQt(mask)),
                  [&](Recipe& recipe) {
                      const std::string within = on ? mask : "";
                      for (Layer& layer : recipe.layers) {
                          if (canBeConfined(recipe, layer, mask)) {
                              layer.appearance.within = within;
                          }
                      }
                      recipe.view.scatter.within = within;
                      recipe.find(mask)->appearance.visible = !on;
                  });
}

}  // namespace

void installConfinement(Workbench& bench) {
    Document& document = bench.document();
    QAction* confine = bench.addCommand(
        {.id = "confine",
         .text = QObject::tr("&Confine the others to this mask"),
         .help = QObject::tr("Show, measure and export the other layers only within the current mask."),
         .menu = Menu::Layer,
         .shortcut = QKeySequence{"Ctrl+J"},
         .checkable = true,
         .needsCube = false});
    QObject::connect(confine, &QAction::triggered, &document, [&document](bool on) { confineOthers(document, on); });
    for (const Operation& kind : layerKinds()) {
        if (kind->content() == Content::Mask) {
            bench.addLayerSection(kind.type().key,
                                  makeTickFor(*confine, QObject::tr("Confine the other layers to it")));
        }
    }
    const auto refresh = [&document, confine] {
        const Layer* layer = document.currentLayer();
        confine->setEnabled(layer != nullptr && layer->content() == Content::Mask);
        confine->setChecked(confine->isEnabled() && confinesAll(document.recipe(), layer->name));
    };
    QObject::connect(&document, &Document::currentChanged, confine, refresh);
    QObject::connect(&document, &Document::recipeChanged, confine, refresh);
    refresh();
}

}  // namespace bandscope
