#include "app/panels/layer_commands.h"

#include <fmt/format.h>

#include <QMenu>
#include <algorithm>
#include <utility>

#include "app/document/document.h"
#include "app/theme/action_help.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/window/workbench.h"
#include "core/recipe/references.h"

namespace bandscope {
namespace {

auto placeOf(auto& recipe, const std::string& name) {
    return std::ranges::find(recipe.layers, name, &Layer::name);
}

void duplicateCurrent(Document& document) {
    Layer copy = *document.currentLayer();
    const std::string original = std::exchange(copy.name, unusedName(document.recipe(), copy.name + " copy"));
    document.edit(QObject::tr("Duplicate %1").arg(toQt(original)),
                  [&](Recipe& recipe) { recipe.layers.insert(placeOf(recipe, original) + 1, copy); });
    document.setCurrentLayer(copy.name);
}

void moveCurrent(Document& document, int by) {
    const std::string name = document.currentName();
    document.edit(QObject::tr("Move %1").arg(toQt(name)),
                  [&](Recipe& recipe) { std::iter_swap(placeOf(recipe, name), placeOf(recipe, name) + by); });
}

void removeCurrent(Document& document) {
    constexpr std::size_t kMostNamed = 6;
    const std::string name = document.currentName();
    std::vector<std::string> dependants = dependantsOf(document.recipe(), name);
    const bool removed =
        document.edit(QObject::tr("Delete %1").arg(toQt(name)), [&](Recipe& recipe) { removeLayer(recipe, name); });
    if (removed && !dependants.empty()) {
        const std::size_t count = dependants.size();
        dependants.resize(std::min(count, kMostNamed));
        document.notify(
            toQt(fmt::format("Deleted \"{}\", and what was computed from it: \"{}\"{}. Undo brings them back.", name,
                             fmt::join(dependants, "\", \""),
                             count > kMostNamed ? fmt::format(" and {} more", count - kMostNamed) : "")));
    }
}

QAction* installAddMenu(Workbench& bench, const LayerStarters& starters) {
    Document& document = bench.document();
    QAction* add = bench.addCommand({.id = "add-layer",
                                     .text = QObject::tr("&Add layer"),
                                     .help = QObject::tr("Add a map, a mask or another kind of layer."),
                                     .menu = Menu::Layer,
                                     .icon = "add"});
    auto* kinds = new QMenu{&bench.mainWindow()};
    add->setMenu(kinds);
    Content group = layerKinds().front()->content();
    for (const Operation& kind : layerKinds()) {
        if (kind->content() != Content::Baseline && std::exchange(group, kind->content()) != kind->content()) {
            kinds->addSeparator();
        }
        QAction* action = kinds->addAction(themedIcon(iconOf(kind)), plainMenuText(toQt(kind.title())));
        action->setObjectName("add-" + toQt(kind.type().key));
        setHelp(*action, toQt(kind.type().help));
        QObject::connect(action, &QAction::triggered, &document, [&document, &kind, &starters] {
            Layer layer = newLayer(document, kind, starters);
            document.addLayer(layer.name, std::move(layer.operation), std::move(layer.appearance));
        });
    }
    return add;
}

}  // namespace

LayerCommands installLayerCommands(Workbench& bench, const LayerStarters& starters) {
    Document& document = bench.document();
    const auto command = [&bench](ActionSpec spec) {
        spec.menu = Menu::Layer;
        return bench.addCommand(spec);
    };
    LayerCommands commands{
        .add = installAddMenu(bench, starters),
        .rename = command({.id = "rename-layer",
                           .text = QObject::tr("&Rename"),
                           .help = QObject::tr("Give the current layer another name. Layers that use it follow."),
                           .icon = "rename",
                           .shortcut = Qt::Key_F2}),
        .duplicate = command({.id = "duplicate-layer",
                              .text = QObject::tr("D&uplicate"),
                              .help = QObject::tr("Copy the current layer with all its settings."),
                              .icon = "duplicate",
                              .shortcut = QKeySequence{"Ctrl+D"},
                              .run = [&document] { duplicateCurrent(document); }}),
        .toggleVisible = command({.id = "hide-layer",
                                  .text = QObject::tr("Show or &hide"),
                                  .help = QObject::tr("Draw the current layer, or stop drawing it."),
                                  .icon = "visible",
                                  .shortcut = QKeySequence{"Ctrl+H"},
                                  .run = [&document] { toggleVisibility(document, document.currentName()); }}),
        .moveUp = command({.id = "move-layer-up",
                           .text = QObject::tr("Move u&p"),
                           .help = QObject::tr("Move the current layer up the list."),
                           .icon = "up",
                           .shortcut = QKeySequence{"Ctrl+Up"},
                           .run = [&document] { moveCurrent(document, -1); }}),
        .moveDown = command({.id = "move-layer-down",
                             .text = QObject::tr("Move do&wn"),
                             .help = QObject::tr("Move the current layer down the list."),
                             .icon = "down",
                             .shortcut = QKeySequence{"Ctrl+Down"},
                             .run = [&document] { moveCurrent(document, 1); }}),
        .remove = command({.id = "delete-layer",
                           .text = QObject::tr("&Delete"),
                           .help = QObject::tr("Delete the current layer, and those that are computed from it."),
                           .icon = "delete",
                           .shortcut = QKeySequence::Delete,
                           .run = [&document] { removeCurrent(document); }})};

    for (const auto& [id, keys] :
         {std::pair{"add-metric", "Ctrl+M"}, {"add-mask", "Ctrl+T"}, {"add-formula", "Ctrl+F"}}) {
        auto* action = commands.add->menu()->findChild<QAction*>(id);
        action->setShortcut(QKeySequence{keys});
        setHelp(*action, action->statusTip());
        commands.addCommon.append(action);
    }

    const auto refresh = [&document, commands] {
        const Layer* layer = document.currentLayer();
        const std::vector<Layer>& layers = document.recipe().layers;
        for (QAction* action : {commands.rename, commands.duplicate, commands.remove}) {
            action->setEnabled(layer != nullptr);
        }
        commands.toggleVisible->setEnabled(layer != nullptr && layer->content() != Content::Baseline);
        commands.moveUp->setEnabled(layer != nullptr && layer != &layers.front());
        commands.moveDown->setEnabled(layer != nullptr && layer != &layers.back());
    };
    QObject::connect(&document, &Document::currentChanged, commands.add, refresh);
    QObject::connect(&document, &Document::recipeChanged, commands.add, refresh);
    return commands;
}

void toggleVisibility(Document& document, const std::string& layer) {
    const bool visible = document.recipe().find(layer)->appearance.visible;
    document.editLayer((visible ? QObject::tr("Hide %1") : QObject::tr("Show %1")).arg(toQt(layer)), layer,
                       [visible](Layer& changed) { changed.appearance.visible = !visible; });
}

}  // namespace bandscope
