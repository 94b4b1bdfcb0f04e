#include "app/window/file_dialog.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QStandardPaths>
#include <map>
#include <utility>

#include "app/document/document.h"
#include "app/theme/plain_text.h"
#include "core/base/text.h"
#include "core/export/file_name.h"

namespace bandscope {
namespace {

QFileDialog* makeDialog(QWidget& parent, const QString& title, const std::filesystem::path& folder,
                        const QStringList& filters, FileChosen chosen) {
    auto* dialog = new QFileDialog{&parent, title, pathToQt(folder)};
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent,
                     [chosen = std::move(chosen)](const QString& file) { chosen(pathFromQt(file)); });
    return dialog;
}

QString extensionOf(const QString& filter) {
    static const QRegularExpression pattern{R"(\*\.(\w+))"};
    return pattern.match(filter).captured(1);
}

}  // namespace

void askFileToOpen(QWidget& parent, const QString& title, const std::filesystem::path& folder,
                   const QStringList& filters, FileChosen chosen) {
    QFileDialog* dialog = makeDialog(parent, title, folder, filters, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askFilesToOpen(QWidget& parent, const QString& title, const std::filesystem::path& folder, FileChosen chosen) {
    QFileDialog* dialog = makeDialog(parent, title, folder, {QObject::tr("All files (*)")}, [](const auto& /*one*/) {});
    QObject::connect(dialog, &QFileDialog::filesSelected, &parent,
                     [chosen = std::move(chosen)](const QStringList& files) {
                         for (const QString& file : files) {
                             chosen(pathFromQt(file));
                         }
                     });
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->open();
}

void askFolder(QWidget& parent, const QString& title, const std::filesystem::path& start, FileChosen chosen) {
    QFileDialog* dialog = makeDialog(parent, title, start, {}, std::move(chosen));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void askFileToSave(QWidget& parent, const QString& title, const std::filesystem::path& suggestion,
                   const QStringList& filters, FileChosen chosen) {
    // Whoever has saved somewhere else than was suggested is offered that folder the next time.
    static std::map<std::filesystem::path, std::filesystem::path> foldersChosen;
    const std::filesystem::path& folder =
        foldersChosen.try_emplace(suggestion.parent_path(), suggestion.parent_path()).first->second;
    QFileDialog* dialog =
        makeDialog(parent, title, folder, filters, [suggestion, chosen = std::move(chosen)](const auto& file) {
            foldersChosen[suggestion.parent_path()] = file.parent_path();
            chosen(file);
        });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(extensionOf(filters.front()));
    dialog->selectFile(pathToQt(suggestion.filename()) + '.' + dialog->defaultSuffix());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog](const QString& filter) { dialog->setDefaultSuffix(extensionOf(filter)); });
    dialog->open();
}

std::filesystem::path workStem(const Document& document) {
    const std::filesystem::path work = document.workFile();
    const bool isCached = pathToQt(work).startsWith(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
    return (isCached ? pathFromQt(QDir::homePath()) : work.parent_path()) / work.stem();
}

std::filesystem::path exportSuggestion(const Document& document, std::string_view name) {
    const std::filesystem::path work = workStem(document);
    return work.parent_path() / toPath(safeFileName(fmt::format("{} {}", toText(work.filename()), name)));
}

}  // namespace bandscope
