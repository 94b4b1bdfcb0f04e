#include "app/window/file_keeper.h"

#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QPointer>
#include <QSessionManager>
#include <QSettings>
#include <QStandardPaths>
#include <QUndoStack>

#include "app/document/autosave_file.h"
#include "app/document/document.h"
#include "app/theme/plain_text.h"
#include "app/window/file_dialog.h"
#include "app/window/question.h"
#include "core/base/text.h"
#include "core/demo/demo_cube.h"
#include "core/recipe/project_file.h"

namespace bandscope {
namespace {

constexpr auto kRecentKey = "recent-files";
constexpr int kMostRecent = 8;

std::filesystem::path demoFile() {
    // Each version has its own, since the scene may have changed.
    return pathFromQt(QStandardPaths::writableLocation(QStandardPaths::CacheLocation)) / BANDSCOPE_VERSION / "demo.hdr";
}

/// What is typed in a box applies when the box is left, which a shortcut does not do.
void applyWhatIsTyped(const QWidget& window) {
    if (QWidget* box = window.focusWidget(); box != nullptr && box->hasFocus()) {
        const QPointer<QWidget> guard{box};
        box->clearFocus();
        if (guard) {
            box->setFocus();
        }
    }
}

}  // namespace

FileKeeper::FileKeeper(Document& document, QWidget& window) : QObject(&window), m_document(document), m_window(window) {
    connect(&document, &Document::opened, this, [this] {
        const Work& work = m_document.origin();
        m_lastSeen = QFileInfo{work.autosave ? work.autosave->path() : work.projectFile}.lastModified();
        remember();
    });
    connect(&document, &Document::saved, this, [this] {
        m_lastSeen = QFileInfo{m_document.projectFile()}.lastModified();
        remember();
    });
    connect(&document, &Document::settled, this, [this] { m_isExportGivenUp = false; });
    connect(&document, &Document::recipeChanged, this, [this] { m_isGivenUp = false; });
    connect(qGuiApp, &QGuiApplication::commitDataRequest, this, [this](QSessionManager& session) {
        emit sessionEnding();
        if (m_document.isModified() && session.allowsInteraction()) {
            mayEndSession() ? session.release() : session.cancel();
        }
    });
}

void FileKeeper::askAndOpen() {
    const QStringList recent = recentFiles();
    const QString folder = recent.isEmpty() ? QDir::currentPath() : QFileInfo{recent.front()}.path();
    // Formats are told by content, and many cubes have no extension.
    askFileToOpen(m_window, tr("Open a cube or a project"), pathFromQt(folder),
                  {tr("All files (*)"), tr("Projects (*.bandscope)")}, [this](const auto& file) { open(file); });
}

void FileKeeper::open(const std::filesystem::path& file) {
    whenFreeToDiscard([this, file] { m_document.open(file); });
}

void FileKeeper::open(const Work& work) {
    whenFreeToDiscard([this, work] { m_document.open(work); });
}

void FileKeeper::openDemo() {
    whenFreeToDiscard([this] {
        m_document.makeAndOpen(demoFile(), [file = demoFile()](const Progress& progress) {
            if (!std::filesystem::exists(file) || !std::filesystem::exists(file.parent_path() / "demo.img")) {
                std::filesystem::create_directories(file.parent_path());
                writeDemoCube(file, kDemoExtent, kDemoBands, progress);
            }
        });
    });
}

void FileKeeper::save(const std::function<void()>& then) {
    applyWhatIsTyped(m_window);
    const std::filesystem::path file = m_document.projectFile();
    if (file.empty()) {
        saveAs(then);
    } else if (QFileInfo{file}.lastModified() > m_lastSeen) {
        askBeforeReplacing(tr("\"%1\" has been changed by another window or program. Saving would undo that."), file,
                           then);
    } else {
        saveTo(file, then);
    }
}

void FileKeeper::saveAs(const std::function<void()>& then) {
    askFileToSave(m_window, tr("Save the project"), workStem(m_document), {tr("Projects (*.bandscope)")},
                  [this, then](std::filesystem::path file) {
                      if (!isProjectFile(file)) {
                          file += kProjectExtension;                // By which it is known again.
                          if (QFileInfo::exists(pathToQt(file))) {  // The dialog has looked for another name.
                              askBeforeReplacing(tr("\"%1\" exists already."), file, then);
                              return;
                          }
                      }
                      saveTo(file, then);
                  });
}

void FileKeeper::askBeforeReplacing(const QString& question, const std::filesystem::path& file,
                                    const std::function<void()>& then) {
    askQuestion(m_window, question.arg(pathToQt(file.filename())),
                {{QMessageBox::Save, tr("Save &as…"), [this, then] { saveAs(then); }},
                 {QMessageBox::Discard, tr("&Replace it"), [this, file, then] { saveTo(file, then); }},
                 {QMessageBox::Cancel, tr("Cancel"), {}}});
}

void FileKeeper::saveTo(const std::filesystem::path& file, const std::function<void()>& then) {
    if (m_document.save(file) && then) {
        then();
    }
}

void FileKeeper::whenFreeToDiscard(const std::function<void()>& then) {
    if (!m_document.isModified()) {
        then();
        return;
    }
    askQuestion(m_window, tr("Save your work on \"%1\" as a project?").arg(pathToQt(m_document.workFile().stem())),
                {{QMessageBox::Save, tr("&Save"), [this, then] { save(then); }},
                 {QMessageBox::Discard, tr("&Discard"), then},
                 {QMessageBox::Cancel, tr("Cancel"), {}}});
}

bool FileKeeper::mayClose() {
    if (m_document.isPerforming() && !m_isExportGivenUp) {
        const auto giveUp = [this] {
            m_isExportGivenUp = true;
            m_window.close();
        };
        askQuestion(
            m_window, tr("An export is still being written."),
            {{QMessageBox::Cancel, tr("&Let it finish"), {}}, {QMessageBox::Discard, tr("&Quit without it"), giveUp}});
        return false;
    }
    if (m_document.isModified() && !m_isGivenUp) {
        whenFreeToDiscard([this] {
            m_isGivenUp = true;
            m_window.close();
        });
        return false;
    }
    m_document.cancel();
    m_document.undoStack().setClean();  // So no autosave outlives the window.
    return true;
}

bool FileKeeper::mayEndSession() {
    m_isGivenUp = false;
    whenFreeToDiscard([this] { m_isGivenUp = true; });
    while (!m_isGivenUp && awaitsAnswer(m_window)) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return m_isGivenUp;
}

QStringList FileKeeper::recentFiles() {
    return QSettings{}.value(kRecentKey).toStringList();
}

void FileKeeper::forgetRecentFiles() {
    QSettings{}.remove(kRecentKey);
}

void FileKeeper::remember() const {
    if (m_document.workFile().empty() || m_document.workFile() == demoFile()) {
        return;
    }
    QStringList recent = recentFiles();
    recent.removeAll(pathToQt(m_document.workFile()));
    recent.prepend(pathToQt(m_document.workFile()));
    QSettings{}.setValue(kRecentKey, recent.mid(0, kMostRecent));
}

}  // namespace bandscope
