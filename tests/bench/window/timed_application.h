#pragma once

#include <QApplication>
#include <QElapsedTimer>
#include <QThread>
#include <functional>
#include <string>
#include <utility>

namespace bandscope::bench {

/// Notes the longest that any one event has kept the GUI thread.
class TimedApplication : public QApplication {
public:
    struct Longest {
        double seconds = 0;
        std::string what;  ///< The receiver's class, and the number of the event's type.
    };

    using QApplication::QApplication;

    /// Since the last call.
    Longest takeLongest() { return std::exchange(m_longest, {}); }

    /// For what a menu or a key would do inside an event.
    void asEvent(const std::function<void()>& action) { time("A command", QEvent::None, action); }

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread() || m_inEvent) {
            return QApplication::notify(receiver, event);
        }
        bool handled = false;
        time(receiver->metaObject()->className(), event->type(),
             [&] { handled = QApplication::notify(receiver, event); });
        return handled;
    }

private:
    void time(const char* receiver, QEvent::Type type, const std::function<void()>& action) {
        QElapsedTimer timer;
        timer.start();
        m_inEvent = true;
        action();
        m_inEvent = false;
        if (const double seconds = static_cast<double>(timer.nsecsElapsed()) * 1e-9; seconds > m_longest.seconds) {
            m_longest = {.seconds = seconds, .what = std::string{receiver} + ' ' + std::to_string(type)};
        }
    }

    Longest m_longest;
    bool m_inEvent = false;
};

}  // namespace bandscope::bench
