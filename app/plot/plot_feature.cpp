#include "app/plot/plot_feature.h"

#include <QAction>
#include <QDockWidget>
#include <QMenu>

#include "app/panels/table_view.h"
#include "app/plot/histogram_panel.h"
#include "app/plot/scatter_panel.h"
#include "app/plot/spectrum_panel.h"
#include "app/window/workbench.h"

namespace bandscope {
namespace {

void installPlotPanel(Workbench& workbench, const PanelSpec& spec, PlotPanel* panel) {
    panel->setWindowTitle(spec.title);
    QObject::connect(workbench.addPanel(spec, panel), &QDockWidget::visibilityChanged, panel,
                     [panel](bool inSight) { panel->setCovered(!inSight); });
    QMenu* menu = workbench.menu(Menu::View).addMenu(spec.title);
    menu->menuAction()->setToolTip(QObject::tr("What a right click on that plot offers."));
    menu->addActions(panel->actions());
    panel->addAction(workbench.addCommand({.id = "export-" + spec.id + "-csv",
                                           .text = QObject::tr("%1 as CSV…").arg(spec.title),
                                           .help = QObject::tr("Save the numbers that the plot shows."),
                                           .menu = Menu::Export,
                                           .icon = "table",
                                           .run = [&workbench, panel, name = spec.id.toStdString()] {
                                               askToExportTable(workbench.document(), *panel, name,
                                                                [makeSheet = panel->sheetMaker()](Engine& engine) {
                                                                    return makeSheet(engine, true).table;
                                                                });
                                           }}));
}

}  // namespace

void installPlots(Workbench& workbench) {
    Document& document = workbench.document();
    auto* spectrum = new SpectrumPanel{document};
    installPlotPanel(workbench, {.id = "spectrum", .title = QObject::tr("Spectrum"), .place = Place::Bottom}, spectrum);
    auto* import = spectrum->findChild<QAction*>("import-spectra");
    import->setShortcut(QKeySequence{"Ctrl+I"});
    workbench.menu(Menu::File).addAction(import);
    installPlotPanel(workbench, {.id = "histogram", .title = QObject::tr("Histogram")}, new HistogramPanel{document});
    installPlotPanel(workbench, {.id = "scatter", .title = QObject::tr("Scatter")}, new ScatterPanel{document});
}

}  // namespace bandscope
