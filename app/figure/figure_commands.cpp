#include "app/figure/figure_commands.h"

#include "app/document/base_layer.h"
#include "app/document/document.h"
#include "app/figure/figure_dialog.h"
#include "app/plot/plot_figure.h"
#include "app/plot/plot_panel.h"
#include "app/view/map_view.h"
#include "app/view/scenes.h"
#include "app/window/file_dialog.h"
#include "app/window/workbench.h"

namespace bandscope {
namespace {

/// The layers of the map view. Masks alone are drawn as one of them, with the others over it.
std::vector<std::string> layersInView(const Document& document) {
    std::vector<std::string> names = layersSideBySide(document.recipe(), document.baseName());
    if (names.front().empty()) {
        const std::vector<Layer>& layers = document.recipe().layers;
        const auto mask = std::ranges::find_if(layers, isVisibleMask);
        names.front() = mask == layers.end() ? "" : mask->name;
    }
    std::erase(names, "");
    return names;
}

std::vector<FigureSubject> subjectsOf(Workbench& workbench) {
    const MapView* view = workbench.mainWindow().findChild<MapView*>();
    std::vector<FigureSubject> subjects{
        {FigureDialog::tr("Map"), [view, &document = workbench.document()](FigureRequest& request) {
             const MapProjection& projection = view->projection();
             request.layers = layersInView(document);
             request.map.part = projection.transform.inverted().mapRect(projection.area).toAlignedRect();
         }}};
    for (const PlotPanel* panel : workbench.mainWindow().findChildren<PlotPanel*>()) {
        subjects.push_back({panel->windowTitle(), [panel](FigureRequest& request) {
                                request.plot = [makeSheet = panel->sheetMaker(), overlays = request.map.overlays](
                                                   Engine& engine) { return plotFigure(makeSheet(engine, overlays)); };
                            }});
    }
    return subjects;
}

void showFigureDialog(Workbench& workbench) {
    QWidget& window = workbench.mainWindow();
    auto* dialog = window.findChild<FigureDialog*>();  // It is kept, and its settings with it.
    if (dialog == nullptr) {
        dialog = new FigureDialog{workbench.document(), subjectsOf(workbench), &window};
    }
    dialog->open();
}

void exportMapPixels(Workbench& workbench) {
    Document& document = workbench.document();
    askFileToSave(workbench.mainWindow(), FigureDialog::tr("Export the map as a picture"),
                  exportSuggestion(document, document.baseName()), {FigureDialog::tr("PNG (*.png)")},
                  [&document](const std::filesystem::path& file) {
                      saveFigure(document, {.layers = layersInView(document), .bare = true}, file);
                  });
}

}  // namespace

void installFigures(Workbench& workbench) {
    workbench.addCommand({.id = "export-figure",
                          .text = FigureDialog::tr("&Figure…"),
                          .help = FigureDialog::tr("Save or copy the map or a plot at a chosen size, fit for a paper."),
                          .menu = Menu::Export,
                          .icon = "figure",
                          .shortcut = QKeySequence{Qt::CTRL | Qt::SHIFT | Qt::Key_F},
                          .onToolbar = true,
                          .run = [&workbench] { showFigureDialog(workbench); }});
    workbench.addCommand(
        {.id = "export-png",
         .text = FigureDialog::tr("Map as &PNG…"),
         .help = FigureDialog::tr("Save the map and its masks pixel for pixel, transparent where there is no data."),
         .menu = Menu::Export,
         .icon = "picture",
         .run = [&workbench] { exportMapPixels(workbench); }});
}

}  // namespace bandscope
