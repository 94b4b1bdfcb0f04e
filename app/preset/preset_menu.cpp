#include "app/preset/preset_menu.h"

#include <QDesktopServices>
#include <QDir>
#include <QMenu>
#include <QUrl>
#include <span>

#include "app/document/base_layer.h"
#include "app/document/document.h"
#include "app/theme/action_help.h"
#include "app/theme/plain_text.h"
#include "app/window/workbench.h"
#include "core/preset/preset_use.h"

namespace bandscope {
namespace {

/// One undo step. Like any new layers, they are confined as the base layer is. The first of them becomes the current
/// layer.
void addPresets(Document& document, const QString& what, const std::vector<Preset>& presets) {
    std::vector<std::string> names;
    const bool added = document.edit(QObject::tr("Add %1").arg(what), [&](Recipe& recipe) {
        const std::size_t before = recipe.layers.size();
        for (const Preset& preset : presets) {
            names.push_back(addPreset(recipe, preset));
        }
        for (Layer& layer : std::span{recipe.layers}.subspan(before)) {
            confineLike(recipe.find(document.baseName()), layer);
        }
    });
    if (added) {
        document.setCurrentLayer(names.front());
    }
}

void addSetMenu(QMenu& parent, Document& document, const PresetSet& set) {
    QMenu* menu = parent.addMenu(plainMenuText(toQt(set.title)));
    setHelp(*menu->menuAction(), QObject::tr("The presets of this set that fit the cube's axis."));
    for (const Preset& preset : set.presets) {
        QAction* action = menu->addAction(plainMenuText(toQt(preset.name)), &document,
                                          [&document, preset] { addPresets(document, toQt(preset.name), {preset}); });
        action->setObjectName("preset-" + toQt(preset.name));
        action->setToolTip(plainToolTip(toQt(preset.about.empty() ? preset.name : preset.about)));
    }
    menu->addSeparator();
    withHelp(menu->addAction(QObject::tr("&All of these"), &document,
                             [&document, set] { addPresets(document, toQt(set.title), set.presets); }),
             QObject::tr("Add every preset of this set, as one step."))
        ->setObjectName("presets-" + toQt(set.key));
}

void openOwnFolder(Document& document) {
    const QString folder = pathToQt(userPresetFolder());
    if (!QDir{}.mkpath(folder) || !QDesktopServices::openUrl(QUrl::fromLocalFile(folder))) {
        document.notify(QObject::tr("Preset files of your own go in %1").arg(folder));
    }
}

void fillPresetMenu(QMenu& menu, Document& document) {
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>());
    const PresetLibrary library = loadPresets();
    const Axis& axis = document.shape().axis;
    for (const PresetSet& set : presetsFitting(library.sets, axis)) {
        addSetMenu(menu, document, set);
    }
    if (menu.isEmpty()) {
        withHelp(menu.addAction(axis.unit() == Unit::None ? QObject::tr("None fits an axis without a unit")
                                                          : QObject::tr("None fits this cube's axis")),
                 QObject::tr("A preset needs an axis with a unit, which reaches its bands."))
            ->setEnabled(false);
    }
    menu.addSeparator();
    for (const std::string& problem : library.problems) {
        document.complain(toQt(problem));
    }
    menu.addAction(QObject::tr("&Open the folder for your own"), &document, [&document] { openOwnFolder(document); })
        ->setToolTip(QObject::tr("Preset files in that folder are offered here too."));
}

}  // namespace

void installPresets(Workbench& bench) {
    QAction* action = bench.addCommand({.id = "presets",
                                        .text = QObject::tr("Pre&sets"),
                                        .help = QObject::tr("Add ready-made layers that fit this cube's axis."),
                                        .menu = Menu::Layer,
                                        .icon = "preset",
                                        .onToolbar = true});
    auto* menu = new QMenu{&bench.mainWindow()};
    action->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu,
                     [menu, &document = bench.document()] { fillPresetMenu(*menu, document); });
}

}  // namespace bandscope
