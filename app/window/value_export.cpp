#include "app/window/value_export.h"

#include <QAction>

#include "app/document/document.h"
#include "app/window/file_dialog.h"
#include "app/window/workbench.h"
#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/export/values.h"

namespace bandscope {
namespace {

void exportCurrentValues(Workbench& bench) {
    Document& document = bench.document();
    const std::string layer = document.currentName();
    const auto write = [&document, layer](const std::filesystem::path& file) {
        document.perform([layer, file](Engine& engine) {
            exportValues(engine.executor(), *engine.shown(layer), engine.cube().shape(), file, layer);
            return fmt::format("Wrote the values of \"{}\" to {}", layer, toText(file));
        });
    };
    askFileToSave(bench.mainWindow(), QObject::tr("Export values"), exportSuggestion(document, layer),
                  {"NumPy (*.npy)", "GeoTIFF (*.tif)", "ENVI (*.hdr)", "CSV (*.csv)"}, write);
}

}  // namespace

void installValueExport(Workbench& bench) {
    QAction* action =
        bench.addCommand({.id = "export-values",
                          .text = QObject::tr("&Values of the layer…"),
                          .help = QObject::tr("Write the current layer's numbers: NumPy, GeoTIFF, ENVI or CSV."),
                          .menu = Menu::Export,
                          .icon = "export",
                          .shortcut = QKeySequence{"Ctrl+Shift+E"},
                          .run = [&bench] { exportCurrentValues(bench); }});
    const Document& document = bench.document();
    QObject::connect(&document, &Document::currentChanged, action, [&document, action] {
        const Layer* layer = document.currentLayer();
        action->setEnabled(layer != nullptr && layer->content() != Content::Baseline);
    });
}

}  // namespace bandscope
