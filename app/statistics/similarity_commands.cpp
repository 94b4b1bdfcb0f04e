#include <QCheckBox>
#include <QMenu>
#include <QPushButton>
#include <algorithm>
#include <cmath>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/statistics/similarity_tool.h"
#include "app/statistics/statistics.h"
#include "app/theme/action_help.h"
#include "app/theme/plain_text.h"
#include "app/view/map_view.h"
#include "app/window/workbench.h"
#include "core/similarity/similarity_layer.h"

namespace bandscope {
namespace {

/// The current layer if it is a mask, else the newest pin, else the middle of the image.
SimilarityLayer likelyReference(const Document& document) {
    if (const Layer* current = document.currentLayer(); current != nullptr && current->content() == Content::Mask) {
        return {.regions = {current->name}};
    }
    const Extent extent = document.shape().extent;
    const std::vector<Point>& pins = document.recipe().view.pins;
    const Point middle{.x = std::floor(extent.width / 2.0), .y = std::floor(extent.height / 2.0)};
    return {.pixels = {pins.empty() ? middle : pins.back()}};
}

void fillReferences(QMenu& menu, Document& document) {
    const auto addEntry = [&](const std::string& name, const SimilarityLayer& layer) {
        withHelp(menu.addAction(plainMenuText(toQt(name)), &menu,
                                [&document, name, layer] { document.addLayer("Like " + name, layer); }),
                 QObject::tr("Map how much each spectrum is like this one."));
    };
    menu.clear();
    const Recipe& recipe = document.recipe();
    for (const Point pin : recipe.view.pins) {
        addEntry(fmt::format("pixel {},{}", pin.x, pin.y), {.pixels = {pin}});
    }
    menu.addSeparator();
    for (const Layer& layer : recipe.layers) {
        if (layer.content() == Content::Mask) {
            addEntry(layer.name, {.regions = {layer.name}});
        }
    }
    menu.addSeparator();
    for (const SpectrumOverlay& overlay : recipe.view.overlays) {
        addEntry(overlay.title(), {.spectra = {overlay}});
    }
    if (std::ranges::all_of(menu.actions(), &QAction::isSeparator)) {
        withHelp(menu.addAction(SimilarityTool::tr("Pin a pixel, draw a region or import a spectrum first")),
                 QObject::tr("Pins, masks and imported spectra are listed here."))
            ->setEnabled(false);
    }
}

QWidget* makeSimilaritySection(QAction& pick, QAction& follow) {
    auto* button = new QPushButton{pick.icon(), SimilarityTool::tr("Pick on the map")};
    button->setToolTip(pick.toolTip());
    button->setCheckable(true);
    QObject::connect(button, &QPushButton::clicked, &pick, &QAction::trigger);
    QObject::connect(button, &QPushButton::clicked, button, [button, &pick] { button->setChecked(pick.isChecked()); });
    QObject::connect(&pick, &QAction::toggled, button, &QPushButton::setChecked);

    auto* section = new QWidget;
    layOutInRow(section, {button, makeTickFor(follow, SimilarityTool::tr("Follow the mouse"))});
    return section;
}

}  // namespace

void installSimilarity(Workbench& workbench) {
    Document& document = workbench.document();
    auto* tool = new SimilarityTool{document, &workbench.mainWindow()};
    QAction* pick =
        workbench.addCommand({.id = "pick-similar",
                              .text = SimilarityTool::tr("Find &similar spectra"),
                              .help = SimilarityTool::tr("Click a pixel to map how like its spectrum all others are."),
                              .icon = "similarity",
                              .shortcut = Qt::Key_S,
                              .checkable = true});
    workbench.mainWindow().findChild<MapView*>()->addTool(tool, pick);
    QAction* follow =
        workbench.addCommand({.id = "follow-mouse",
                              .text = SimilarityTool::tr("Similarity follows the &mouse"),
                              .help = SimilarityTool::tr("Compare with the pixel under the mouse, without a click."),
                              .checkable = true});
    QObject::connect(follow, &QAction::toggled, tool, [tool, pick](bool on) {
        tool->setFollowing(on);
        if (on && !pick->isChecked()) {
            pick->trigger();
        }
    });
    QObject::connect(pick, &QAction::toggled, follow,
                     [follow](bool on) { follow->setChecked(on && follow->isChecked()); });

    QMenu* menu = workbench.menu(Menu::Tools).addMenu(SimilarityTool::tr("Similarity &to"));
    menu->setObjectName("similarity-to");
    menu->menuAction()->setToolTip(
        SimilarityTool::tr("Map how like a pin, a mask's mean or an import each spectrum is."));
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &document] { fillReferences(*menu, document); });

    workbench.addLayerSection(SimilarityLayer::kType.key, makeSimilaritySection(*pick, *follow));
    workbench.setLayerStarter(SimilarityLayer::kType.key,
                              [&document](Layer& layer) { layer.operation = likelyReference(document); });
}

}  // namespace bandscope
