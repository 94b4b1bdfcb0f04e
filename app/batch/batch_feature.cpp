#include "app/batch/batch_feature.h"

#include "app/batch/batch_dialog.h"
#include "app/document/document.h"
#include "app/window/file_dialog.h"
#include "app/window/workbench.h"
#include "core/base/text.h"

namespace bandscope {
namespace {

/// The dialog is kept, and its choices with it, until other work is opened.
void showBatchDialog(Workbench& bench) {
    auto* dialog = bench.mainWindow().findChild<BatchDialog*>();
    if (dialog == nullptr) {
        dialog = new BatchDialog{bench.document(), bench.options().device, &bench.mainWindow()};
        QObject::connect(&bench.document(), &Document::opened, dialog, &QObject::deleteLater);
    }
    dialog->open();
}

void installOtherCube(Workbench& bench) {
    const auto open = [&document = bench.document()](const std::filesystem::path& cube) {
        Work work{.recipe = document.recipe(), .viewpoint = {.layer = document.currentName()}, .isUnsaved = true};
        work.recipe.cube = toText(cube);
        document.open(work);
    };
    bench.addCommand({.id = "open-other-cube",
                      .text = BatchDialog::tr("Same &layers, another cube…"),
                      .help = BatchDialog::tr("Open another cube with the corrections and layers of this one."),
                      .menu = Menu::File,
                      .icon = "cube",
                      .shortcut = QKeySequence{"Ctrl+Shift+O"},
                      .run = [&bench, open] {
                          askFileToOpen(bench.mainWindow(), BatchDialog::tr("Apply the layers to another cube"),
                                        toPath(bench.document().recipe().cube).parent_path(),
                                        {BatchDialog::tr("All files (*)")}, open);
                      }});
}

}  // namespace

void installBatch(Workbench& bench) {
    installOtherCube(bench);
    bench.addCommand({.id = "export-batch",
                      .text = BatchDialog::tr("&Many cubes…"),
                      .help = BatchDialog::tr("Apply these corrections and layers to a folder of cubes."),
                      .menu = Menu::Export,
                      .icon = "batch",
                      .shortcut = QKeySequence{"Ctrl+B"},
                      .onToolbar = true,
                      .run = [&bench] { showBatchDialog(bench); }});
}

}  // namespace bandscope
