#include "app/document/worker.h"

#include <algorithm>
#include <utility>

namespace bandscope {

Worker::Worker(std::function<void(std::uint64_t)> roundEnded, std::function<bool()> spareTime)
    : m_roundEnded(std::move(roundEnded)), m_spareTime(std::move(spareTime)), m_thread([this] { work(); }) {}

Worker::~Worker() {
    {
        const std::scoped_lock lock{m_mutex};
        m_quitting = true;
    }
    m_wake.notify_one();
    m_thread.join();
}

void Worker::post(Task task) {
    {
        const std::scoped_lock lock{m_mutex};
        if (!task.channel.empty()) {
            std::erase_if(m_waiting, [&](const Numbered& other) { return other.task.channel == task.channel; });
        }
        m_waiting.push_back({.task = std::move(task), .number = ++m_posted});
    }
    m_wake.notify_one();
}

void Worker::awaitAll() const {
    for (std::uint64_t finished = m_finished; finished != m_posted; finished = m_finished) {
        m_finished.wait(finished);
    }
}

bool Worker::shouldStop() const {
    return m_quitting || (inSpareTime() ? m_posted > m_taken : m_running <= m_cancelled);
}

void Worker::work() {
    while (true) {
        std::vector<Numbered> round;
        {
            std::unique_lock lock{m_mutex};
            m_wake.wait(lock, [this] { return m_quitting || !m_waiting.empty(); });
            round.swap(m_waiting);
            m_taken = m_posted;
        }
        std::ranges::stable_partition(round, [](const Numbered& entry) { return entry.task.leads; });
        for (const Numbered& entry : round) {
            if (!m_quitting) {
                m_running = entry.number;
                entry.task.run();
            }
        }
        if (m_quitting) {
            return;
        }
        round.clear();
        m_running = 0;
        m_finished = m_taken;
        m_finished.notify_all();
        if (m_roundEnded) {
            m_roundEnded(m_taken);
        }
        while (m_spareTime && !shouldStop() && m_spareTime()) {
        }
    }
}

}  // namespace bandscope
