#include "app/window/recovery.h"

#include <QLocale>
#include <QTimer>
#include <algorithm>
#include <chrono>
#include <utility>

#include "app/document/autosave_file.h"
#include "app/document/autosaver.h"
#include "app/document/document.h"
#include "app/theme/plain_text.h"
#include "app/window/file_keeper.h"
#include "app/window/question.h"
#include "app/window/workbench.h"

namespace bandscope {
namespace {

QString describeAbandonedWork(const Work& work, const QString& time) {
    constexpr std::size_t kMostNamed = 5;
    const std::vector<Layer>& layers = work.recipe.layers;
    QStringList names;
    for (std::size_t i = 0; i < std::min(layers.size(), kMostNamed); ++i) {
        names.append(toQt(layers[i].name));
    }
    const QString more = layers.size() > kMostNamed ? QObject::tr(" and %1 more").arg(layers.size() - kMostNamed) : "";
    return QObject::tr("Bandscope ended before your work on \"%1\" was saved.\n\nLast changed: %2\nLayers: %3")
        .arg(pathToQt(work.file().stem()), time, layers.empty() ? QObject::tr("none") : names.join(", ") + more);
}

/// One question for each, until one is recovered. A file goes only if the user says so, or once its work is open and
/// saved: whatever else happens, it is offered again.
void offerInTurn(Workbench& bench, std::vector<std::shared_ptr<AutosaveFile>> files) {
    if (files.empty()) {
        return;
    }
    const std::shared_ptr<AutosaveFile> file = files.front();
    files.erase(files.begin());
    const auto offerNext = [&bench, files = std::move(files)] { offerInTurn(bench, files); };
    const Answer later{QMessageBox::Cancel, QObject::tr("&Later"), offerNext};
    const Answer discard{QMessageBox::Discard, QObject::tr("&Discard"), [file, offerNext] {
                             file->remove();
                             offerNext();
                         }};
    const QString time = QLocale{}.toString(file->lastWritten(), "d MMMM yyyy, HH:mm");
    QWidget& window = bench.mainWindow();
    try {
        const Work work = file->read();
        const auto recover = [&window, work] { window.findChild<FileKeeper*>()->open(work); };
        askQuestion(window, describeAbandonedWork(work, time),
                    {{QMessageBox::Open, QObject::tr("&Recover"), recover}, discard, later});
    } catch (const Error& error) {
        askQuestion(window, QObject::tr("Unsaved work of %1 cannot be recovered.\n\n%2").arg(time, toQt(error.what())),
                    {later, discard});
    }
}

/// False if there is none.
bool offerAbandonedWork(Workbench& bench) {
    const auto files = AutosaveFile::abandonedIn(bench.options().autosaveFolder);
    offerInTurn(bench, files);
    return !files.empty();
}

/// The file of the command line may bring questions of its own, and two at once would block each other.
void offerOnceAtRest(Workbench& bench) {
    if (bench.document().isBusy() || awaitsAnswer(bench.mainWindow())) {
        QTimer::singleShot(std::chrono::milliseconds{100}, &bench.mainWindow(), [&bench] { offerOnceAtRest(bench); });
    } else {
        offerAbandonedWork(bench);
    }
}

}  // namespace

void installRecovery(Workbench& bench) {
    if (bench.options().autosaveFolder.empty()) {
        return;
    }
    auto* autosaver = new Autosaver{bench.document(), bench.options().autosaveFolder, &bench.mainWindow()};
    QObject::connect(bench.mainWindow().findChild<FileKeeper*>(), &FileKeeper::sessionEnding, autosaver,
                     &Autosaver::flush);
    bench.addCommand({.id = "recover",
                      .text = QObject::tr("Recover &unsaved work…"),
                      .help = QObject::tr("Bring back what was not saved when Bandscope or the computer stopped."),
                      .menu = Menu::File,
                      .needsCube = false,
                      .run = [&bench] {
                          if (!offerAbandonedWork(bench)) {
                              bench.document().notify(QObject::tr("There is no unsaved work to recover."));
                          }
                      }});
    QTimer::singleShot(0, autosaver, [&bench] { offerOnceAtRest(bench); });
}

}  // namespace bandscope
