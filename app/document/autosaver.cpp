#include "app/document/autosaver.h"

#include <QGuiApplication>
#include <chrono>
#include <utility>

#include "app/document/autosave_file.h"
#include "app/document/document.h"

namespace bandscope {

Autosaver::Autosaver(Document& document, std::filesystem::path folder, QObject* parent)
    : QObject(parent), m_document(document), m_folder(std::move(folder)) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds{700});
    connect(&m_delay, &QTimer::timeout, this, &Autosaver::updateUnlessBusy);
    connect(&document, &Document::opened, this, [this] {
        // Recovered work stays in its file, so that there is no moment at which it is in none.
        if (const std::shared_ptr<AutosaveFile>& recovered = m_document.origin().autosave; recovered != m_file) {
            removeFile();
            m_file = recovered;
        }
    });
    for (const auto signal : {&Document::recipeChanged, &Document::currentChanged, &Document::viewpointChanged,
                              &Document::savedStateChanged}) {
        connect(&document, signal, this, &Autosaver::schedule);
    }
}

Autosaver::~Autosaver() {
    flush();
}

void Autosaver::flush() {
    update();
    m_writer.awaitAll();
}

void Autosaver::schedule() {
    if (!m_document.isModified() && !m_document.inGesture()) {
        update();
    } else if (!m_delay.isActive()) {
        m_delay.start();
    }
}

void Autosaver::updateUnlessBusy() {
    const bool isDragging = m_document.inGesture() || QGuiApplication::mouseButtons() != Qt::NoButton;
    isDragging || m_writer.isBusy() ? m_delay.start() : update();
}

void Autosaver::update() {
    m_delay.stop();
    if (!m_document.isModified()) {
        removeFile();
        return;
    }
    if (!m_file) {
        m_file = AutosaveFile::makeIn(m_folder);
    }
    Work work{
        .recipe = m_document.recipe(), .viewpoint = m_document.viewpoint(), .projectFile = m_document.projectFile()};
    auto write = [this, file = m_file, work = std::move(work)]() mutable {
        QString failure;
        try {
            file->write(std::move(work));
        } catch (const std::exception& error) {
            failure = QString::fromUtf8(error.what());
        }
        QMetaObject::invokeMethod(this, [this, failure] { report(failure); }, Qt::QueuedConnection);
    };
    m_writer.post({.run = std::move(write)});
}

void Autosaver::removeFile() {
    if (m_file) {
        m_writer.post({.run = [file = std::exchange(m_file, nullptr)] { file->remove(); }});
    }
}

/// A disk that stays full is told of once, and tried again with each change.
void Autosaver::report(const QString& failure) {
    if (const bool wasFailing = std::exchange(m_isFailing, !failure.isEmpty()); m_isFailing && !wasFailing) {
        m_document.complain(tr("Autosave has failed, so save your work yourself. %1").arg(failure));
    }
    emit attempted();
}

}  // namespace bandscope
