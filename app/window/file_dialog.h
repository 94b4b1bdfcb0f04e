#pragma once

#include <QStringList>
#include <filesystem>
#include <functional>

class QWidget;

namespace bandscope {

class Document;

using FileChosen = std::function<void(const std::filesystem::path&)>;

// These return at once, and call `chosen` unless the user gives up. A filter is such as "NumPy (*.npy)".

void askFileToOpen(QWidget& parent, const QString& title, const std::filesystem::path& folder,
                   const QStringList& filters, FileChosen chosen);
/// `chosen` is called for each of them.
void askFilesToOpen(QWidget& parent, const QString& title, const std::filesystem::path& folder, FileChosen chosen);
void askFolder(QWidget& parent, const QString& title, const std::filesystem::path& start, FileChosen chosen);
/// `suggestion` has no extension: the chosen filter's is added, unless the user types one.
void askFileToSave(QWidget& parent, const QString& title, const std::filesystem::path& suggestion,
                   const QStringList& filters, FileChosen chosen);

/// The project's file, or else the cube's, without its extension. For the demo it lies in the home folder, since nobody
/// would look for their work in a cache.
[[nodiscard]] std::filesystem::path workStem(const Document& document);
/// Where to offer an export called `name`: beside the work, and named after that too.
[[nodiscard]] std::filesystem::path exportSuggestion(const Document& document, std::string_view name);

}  // namespace bandscope
