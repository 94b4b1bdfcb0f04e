#include "app/document/backend.h"

#include <QTimer>
#include <new>
#include <utility>

#include "core/io/spill.h"

namespace bandscope {

Backend::Backend(const DeviceOptions& device)
    : m_evaluator(device, [this](std::string_view task, double fraction) { report(task, fraction); }),
      m_worker(
          [this](std::uint64_t tasks) {
              deliver([this, tasks] {
                  m_finishedTasks = tasks;
                  if (!isBusy()) {
                      emit settled();
                  }
              });
          },
          [this] { return useSpareTime(); }) {
    io::setMemoryBudget(device.memoryBytes);
    connect(this, &Backend::shown, &m_watch, [this](const auto& snapshot) { m_watch.follow(snapshot->info); });
    connect(&m_watch, &FileWatch::lost, this, &Backend::troubled);
}

void Backend::open(Opening wanted, OnSnapshot done, OnFailure failed) {
    const int opening = ++m_openings;
    const auto load = [this, opening, wanted = std::move(wanted), done = std::move(done)] {
        m_lastReport = {};
        report("Opening", 0);
        if (wanted.prepare) {
            Progress progress;
            progress.listen([this](std::string_view task, double fraction) { report(task, fraction); });
            wanted.prepare(progress);
        }
        const auto snapshot = std::make_shared<const Snapshot>(m_evaluator.open(wanted.recipe, wanted.source));
        m_openOnWorker = opening;
        m_lastTrouble.clear();
        deliver([this, opening, snapshot, done] {
            m_openOnGui = m_endedOpening = opening;
            m_watch.follow(snapshot->info);
            done(snapshot);
        });
        giveTimeToLookAt(*snapshot);
        publishStates();
    };
    const auto explain = [this, opening, failed = std::move(failed)](const std::exception_ptr& failure) {
        m_endedOpening = opening;
        failed(failure);
    };
    m_worker.post({.channel = "open", .run = [this, load, explain] { attempt(load, explain); }});
}

void Backend::show(Request request, OnFailure failed) {
    m_worker.post({.channel = "show",
                   .leads = true,
                   .run = [this, opening = m_openOnGui, request = std::move(request), failed = std::move(failed)] {
                       if (opening == m_openOnWorker) {
                           attempt([&] { publish(m_evaluator.show(request)); }, failed);
                       }
                   }});
}

void Backend::query(std::string channel, Job job, OnFailure failed) {
    const auto answer = [this, job = std::move(job)] {
        std::function<void()> done = job(m_evaluator.engine());
        m_evaluator.engine().executor().finish();
        deliver(std::move(done));
    };
    m_worker.post(
        {.channel = std::move(channel), .run = [this, opening = m_openOnGui, answer, failed = std::move(failed)] {
             if (opening == m_openOnWorker) {
                 attempt(answer, failed);
             }
         }});
}

void Backend::abandonGpu(const std::string& why) {
    m_worker.post({.leads = true, .run = [this, why] { fallBack(why); }});
}

void Backend::deliver(std::function<void()> call) {
    QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
}

void Backend::attempt(const std::function<void()>& action, const OnFailure& failed) {
    try {
        try {
            action();
        } catch (const DeviceError& error) {
            if (!fallBack(error.what())) {
                throw;
            }
            action();
        } catch (const MemoryError& error) {
            if (!m_evaluator.usesGpu() || !fallBack(error.what())) {
                throw;
            }
            action();
        }
    } catch (const std::exception&) {
        deliver([failed, failure = std::current_exception()] { failed(failure); });
    }
}

/// The true map of a huge image keeps the worker for seconds, so the panels get to ask about the preview first.
/// Meanwhile nothing is loaded ahead.
void Backend::giveTimeToLookAt(const Snapshot& snapshot) {
    if (snapshot.thinning > 1) {
        ++m_freshPreviews;
        deliver([this] {
            QTimer::singleShot(std::chrono::milliseconds{300}, this,
                               [this] { m_worker.post({.run = [this] { --m_freshPreviews; }}); });
        });
    }
}

void Backend::publish(Snapshot snapshot) {
    giveTimeToLookAt(snapshot);
    deliver([this, shared = std::make_shared<const Snapshot>(std::move(snapshot))] { emit shown(shared); });
    publishStates();
}

void Backend::publishStates() {
    if (m_publishedStates != m_evaluator.states()) {
        m_publishedStates = m_evaluator.states();
        deliver([this, states = m_publishedStates] { emit statesFound(states); });
    }
}

bool Backend::fallBack(const std::string& why) {
    if (!m_evaluator.abandonGpu(why)) {
        return false;
    }
    if (m_evaluator.isOpen()) {
        // A failure here comes again, and is told, with the next edit.
        attempt([this] { publish(m_evaluator.show(Request{m_evaluator.lastRequest()})); }, [](const auto&) {});
    }
    deliver([this, why] { emit movedToCpu(QString::fromStdString(why)); });
    return true;
}

void Backend::report(std::string_view task, double fraction) {
    if (m_worker.shouldStop()) {
        throw Cancelled{};
    }
    const auto now = std::chrono::steady_clock::now();
    if (!m_worker.inSpareTime() && now - m_lastReport > std::chrono::milliseconds{40}) {
        m_lastReport = now;
        deliver([this, text = QString::fromUtf8(task), fraction] { emit progressed(text, fraction); });
    }
}

bool Backend::useSpareTime() {
    try {
        return m_evaluator.isOpen() && m_freshPreviews == 0 && workAhead();
    } catch (const DeviceError& error) {
        return fallBack(error.what());
    } catch (const MemoryError&) {
        return false;  // Nobody asked for this work. Whoever needs it makes room.
    } catch (const Error& error) {
        if (std::exchange(m_lastTrouble, error.what()) != error.what()) {
            deliver([this, why = QString::fromUtf8(error.what())] {
                emit loadedAhead(100);
                emit troubled(tr("Loading has stopped; your layers and settings are kept. %1").arg(why));
            });
        }
        return false;
    } catch (const std::exception&) {
        return false;  // It has given way to the user.
    }
}

bool Backend::workAhead() {
    const bool more = m_evaluator.prepareAhead();
    if (m_evaluator.hasOutgrownPreview()) {
        publish(m_evaluator.show(Request{m_evaluator.lastRequest()}));
        return true;
    }
    publishStates();
    const double loaded = more ? m_evaluator.engine().cube().store().loadedFraction() : 1.0;
    if (const int percent = static_cast<int>(100 * loaded); std::exchange(m_loadedPercent, percent) != percent) {
        deliver([this, percent] { emit loadedAhead(percent); });
    }
    return more;
}

QString messageOf(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const Cancelled&) {
        return {};
    } catch (const std::bad_alloc&) {
        return QObject::tr("There is not enough memory. Close other programs, or start with a smaller --memory.");
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

}  // namespace bandscope
