#include "app/view/frame_pacer.h"

#include <QCoreApplication>
#include <QEvent>
#include <QWidget>
#include <chrono>
#include <utility>

#include "app/document/document.h"

namespace bandscope {
namespace {

constexpr std::chrono::milliseconds kLongestWait{2};

}  // namespace

FramePacer::FramePacer(const Document& document, QWidget& window) : QObject(&window), m_document(document) {
    m_patience.setSingleShot(true);
    m_patience.setTimerType(Qt::PreciseTimer);
    m_patience.setInterval(kLongestWait);
    connect(&m_patience, &QTimer::timeout, this, &FramePacer::release);
    connect(&document, &Document::settled, this, [this] {
        if (m_patience.isActive()) {
            release();
        }
    });
    window.installEventFilter(this);
}

void FramePacer::release() {
    m_patience.stop();
    m_isReleased = true;
    QCoreApplication::postEvent(parent(), new QEvent{QEvent::UpdateRequest}, Qt::LowEventPriority);
}

bool FramePacer::eventFilter(QObject* /*window*/, QEvent* event) {
    if (event->type() != QEvent::UpdateRequest || std::exchange(m_isReleased, false)) {
        return false;
    }
    const bool waits = m_document.isOpen() && m_document.inGesture() && m_document.isBusy() &&
                       std::chrono::duration<double, std::milli>{m_document.snapshot()->milliseconds} < kLongestWait;
    if (waits && !m_patience.isActive()) {
        m_patience.start();
    }
    return waits;
}

}  // namespace bandscope
