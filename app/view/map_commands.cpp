// The map view's place in the window, and its entries in the menus.

#include <QMenu>

#include "app/document/document.h"
#include "app/document/references_on_offer.h"
#include "app/theme/action_help.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/view/frame_pacer.h"
#include "app/view/map_canvas.h"
#include "app/view/map_stage.h"
#include "app/view/map_view.h"
#include "app/view/scenes.h"
#include "app/window/workbench.h"

namespace bandscope {
namespace {

void addZoomCommands(Workbench& workbench, MapView& view) {
    constexpr double kStep = 1.5;
    QAction* in = workbench.addCommand({.id = "zoom-in",
                                        .text = MapView::tr("Zoom &in"),
                                        .help = MapView::tr("Magnify the map."),
                                        .menu = Menu::View,
                                        .icon = "zoom-in",
                                        .run = [&view] { view.zoomBy(kStep); }});
    in->setShortcuts({QKeySequence{QKeySequence::ZoomIn}, QKeySequence{Qt::CTRL | Qt::Key_Equal}});
    workbench.addCommand({.id = "zoom-out",
                          .text = MapView::tr("Zoom &out"),
                          .help = MapView::tr("Show more of the map."),
                          .menu = Menu::View,
                          .icon = "zoom-out",
                          .shortcut = QKeySequence::ZoomOut,
                          .run = [&view] { view.zoomBy(1 / kStep); }});
    workbench.addCommand(
        {.id = "zoom-actual",
         .text = MapView::tr("&Actual pixels"),
         .help = MapView::tr("Show each pixel of the map on one of the screen."),
         .menu = Menu::View,
         .shortcut = QKeySequence{Qt::CTRL | Qt::Key_1},
         .run = [&view] { view.zoomBy(1 / (view.stage().camera().zoom() * view.devicePixelRatio())); }});
    view.addButton(workbench.addCommand({.id = "zoom-fit",
                                         .text = MapView::tr("&Fit map"),
                                         .help = MapView::tr("Show the whole map."),
                                         .menu = Menu::View,
                                         .icon = "fit",
                                         .shortcut = QKeySequence{Qt::CTRL | Qt::Key_0},
                                         .run = [&view] { view.fit(); }}));
}

/// Its entries are made afresh each time that it opens.
QMenu& addLiveMenu(Workbench& workbench, const QString& id, const QString& title, const QString& help,
                   void (*fill)(QMenu&, Document&)) {
    Document& document = workbench.document();
    QMenu& menu = *workbench.menu(Menu::View).addMenu(title);
    menu.setObjectName(id);
    menu.menuAction()->setToolTip(help);
    menu.menuAction()->setEnabled(document.isOpen());
    QObject::connect(&document, &Document::opened, &menu, [&menu] { menu.menuAction()->setEnabled(true); });
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&menu, &document, fill] {
        menu.clear();
        fill(menu, document);
    });
    return menu;
}

QAction& addTick(QMenu& menu, const QString& text, const QString& help, bool checked,
                 const std::function<void()>& run) {
    QAction& action = *withHelp(menu.addAction(plainMenuText(text), &menu, run), help);
    action.setCheckable(true);
    action.setChecked(checked);
    return action;
}

void fillMagnifications(QMenu& menu, Document& document) {
    ViewSettings view;
    const Fields fields = view.fields();
    const auto options = std::get<slot::Choice>(std::ranges::find(fields, "magnification", &Field::key)->slot).options;
    for (int index = 0; index < std::ssize(options); ++index) {
        const auto choice = static_cast<Magnification>(index);
        addTick(menu, toQt(options[index].label),
                MapView::tr("Fill in between pixels this way, on the screen and in figures."),
                document.recipe().view.magnification == choice, [&document, choice] {
                    document.edit(MapView::tr("Change the magnification"),
                                  [&](Recipe& recipe) { recipe.view.magnification = choice; });
                });
    }
}

void fillLayersBeside(QMenu& menu, Document& document) {
    const std::vector<std::string>& beside = document.recipe().view.beside;
    addTick(menu, MapView::tr("One map only"), MapView::tr("Close the maps beside the current one."), beside.empty(),
            [&document] {
                document.edit(MapView::tr("Show one map"), [](Recipe& recipe) { recipe.view.beside.clear(); });
            });
    menu.addSeparator();
    for (const std::string& name : referencesOnOffer(document, Content::Map | Content::Labels | Content::Picture)) {
        const bool shown = std::ranges::count(beside, name) > 0;
        addTick(menu, toQt(name), MapView::tr("Show or close this layer beside the current map."), shown,
                [&document, name] {
                    document.edit(MapView::tr("Change the maps side by side"), [&](Recipe& recipe) {
                        if (std::erase(recipe.view.beside, name) == 0) {
                            recipe.view.beside.push_back(name);
                        }
                    });
                })
            .setEnabled(shown || std::ssize(beside) < kMostMapsBeside);
    }
}

void addPinCommand(Workbench& workbench) {
    workbench.addCommand({.id = "clear-pins",
                          .text = MapView::tr("Remove all &pins"),
                          .help = MapView::tr("Take the pinned spectra off the map and the plot."),
                          .menu = Menu::Edit,
                          .run = [&document = workbench.document()] {
                              document.edit(MapView::tr("Remove all pins"),
                                            [](Recipe& recipe) { recipe.view.pins.clear(); });
                          }});
}

}  // namespace

void installMapView(Workbench& workbench) {
    auto* view = new MapView{workbench.document(), workbench.options().display};
    workbench.setMapView(view);
    new FramePacer{workbench.document(), workbench.mainWindow()};
    QObject::connect(view->findChild<MapCanvas*>(), &MapCanvas::displayPathChanged, view,
                     [&workbench](DisplayPath path) { workbench.setDisplayPath(nameOf(path)); });

    view->setRestingAction(
        workbench.addCommand({.id = "pan-and-pin",
                              .text = MapView::tr("&Pan and pin"),
                              .help = MapView::tr("Drag to pan the map, and click to pin a spectrum."),
                              .icon = "pointer",
                              .shortcut = Qt::Key_V,
                              .checkable = true}));
    addPinCommand(workbench);
    addZoomCommands(workbench, *view);
    addLiveMenu(workbench, "magnification", MapView::tr("&Magnification"),
                MapView::tr("Choose how the map is drawn when you zoom in."), fillMagnifications);

    QAction* beside = addLiveMenu(workbench, "side-by-side", MapView::tr("&Side by side"),
                                  MapView::tr("Show up to three more layers beside the current one."), fillLayersBeside)
                          .menuAction();
    beside->setIcon(themedIcon("side-by-side"));
    view->addButton(beside);
}

}  // namespace bandscope
