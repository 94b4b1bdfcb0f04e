#pragma once

#include <QObject>
#include <QTimer>
#include <filesystem>
#include <memory>

#include "app/document/worker.h"

namespace bandscope {

class AutosaveFile;
class Document;

/// Keeps a document's unsaved work in an AutosaveFile, and removes that whenever nothing is unsaved. It writes on a
/// thread of its own, within a second of a change, or else as soon as the drag that is going on has ended.
class Autosaver : public QObject {
    Q_OBJECT

public:
    Autosaver(Document& document, std::filesystem::path folder, QObject* parent);
    /// Work that is still unsaved stays on the disk: nobody has agreed to lose it.
    ~Autosaver() override;

    /// Returns once the file is up to date.
    void flush();

signals:
    /// A write has ended, well or badly.
    void attempted();

private:
    void schedule();
    void updateUnlessBusy();
    void update();
    void removeFile();
    void report(const QString& failure);

    Document& m_document;
    std::filesystem::path m_folder;
    std::shared_ptr<AutosaveFile> m_file;  ///< Null while nothing is unsaved.
    bool m_isFailing = false;
    QTimer m_delay;
    Worker m_writer;
};

}  // namespace bandscope
