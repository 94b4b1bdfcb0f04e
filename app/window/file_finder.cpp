#include "app/window/file_finder.h"

#include <QDir>

#include "app/document/document.h"
#include "app/theme/plain_text.h"
#include "app/window/file_dialog.h"
#include "app/window/question.h"
#include "app/window/workbench.h"
#include "core/recipe/named_files.h"

namespace bandscope {
namespace {

/// Opens the work afresh with the file that the user finds, which brings up the next question if there is one.
void openWithFoundFile(Workbench& bench, const Work& work, const std::string& missing) {
    const QString title = missing.empty() ? QObject::tr("Choose a cube")
                                          : QObject::tr("Find %1").arg(pathToQt(toPath(missing).filename()));
    askFileToOpen(bench.mainWindow(), title, work.file().parent_path(), {QObject::tr("All files (*)")},
                  [&document = bench.document(), work, missing](const std::filesystem::path& found) {
                      Work mended = work;
                      if (missing.empty()) {
                          mended.recipe.cube = toText(found);
                      } else {
                          relocate(mended.recipe, missing, found);
                      }
                      mended.isUnsaved = true;
                      document.open(mended);
                  });
}

void askWhereItIs(Workbench& bench, const Work& work, const std::vector<MissingFile>& missing, const QString& refusal) {
    const MissingFile& first = missing.front();
    const std::filesystem::path path = toPath(first.path);
    QString text = QObject::tr("\"%1\" needs a file that is no longer there.\n\n%2: %3\nIt was in %4")
                       .arg(pathToQt(work.file().stem()), toQt(first.role), pathToQt(path.filename()),
                            QDir::toNativeSeparators(pathToQt(path.parent_path())));
    if (missing.size() > 1) {
        text += QObject::tr("\n\nOther missing files: %1. Those that moved with it will be found too.")
                    .arg(missing.size() - 1);
    }
    askQuestion(bench.mainWindow(), text,
                {{QMessageBox::Open, QObject::tr("&Find the file…"),
                  [&bench, work, file = first.path] { openWithFoundFile(bench, work, file); }},
                 {QMessageBox::Cancel, refusal, {}}});
}

bool askForEssentialFile(Workbench& bench, const Work& work) {
    if (work.projectFile.empty() && !work.autosave) {
        return false;  // The user has named this file just now.
    }
    if (work.recipe.cube.empty()) {
        askQuestion(bench.mainWindow(),
                    QObject::tr("\"%1\" names no cube. Choose one to apply it to.").arg(pathToQt(work.file().stem())),
                    {{QMessageBox::Open, QObject::tr("C&hoose a cube…"),
                      [&bench, work] { openWithFoundFile(bench, work, {}); }},
                     {QMessageBox::Cancel, QObject::tr("Cancel"), {}}});
        return true;
    }
    if (missingFiles({.cube = work.recipe.cube, .open = work.recipe.open}).empty()) {
        return false;
    }
    askWhereItIs(bench, work, missingFiles(work.recipe), QObject::tr("Cancel"));
    return true;
}

}  // namespace

void installFileFinder(Workbench& bench) {
    Document& document = bench.document();
    document.addRescuer(
        [&bench](const Work& work, const std::exception_ptr& /*failure*/) { return askForEssentialFile(bench, work); });
    QObject::connect(&document, &Document::opened, &bench.mainWindow(), [&bench] {
        const Work& work = bench.document().origin();
        if (const std::vector<MissingFile> missing = missingFiles(work.recipe); !missing.empty()) {
            askWhereItIs(bench, work, missing, QObject::tr("Go on &without it"));
        }
    });
}

}  // namespace bandscope
