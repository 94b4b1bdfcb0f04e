#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace bandscope {

/// A thread that works in rounds. Each round takes all the tasks that wait, so a stream of tasks on one channel
/// starves no other, and a task that is replaced before its round is never run.
class Worker {
public:
    struct Task {
        std::string channel;  ///< It replaces a waiting task of the same channel. Empty for none.
        bool leads = false;   ///< It goes before those of its round that do not.
        std::function<void()> run;
    };

    /// Both, if given, are called on the worker's thread, and none of these or the tasks may throw. `roundEnded` gets
    /// the number of tasks that had been posted when the round began. While nothing waits, `spareTime` is called until
    /// it gives false.
    explicit Worker(std::function<void(std::uint64_t)> roundEnded = {}, std::function<bool()> spareTime = {});
    /// Waits only for the running task to stop.
    ~Worker();

    void post(Task task);
    [[nodiscard]] std::uint64_t postedCount() const { return m_posted; }
    [[nodiscard]] bool isBusy() const { return m_finished != m_posted; }
    /// Returns once no task is left.
    void awaitAll() const;

    /// Asks all tasks so far to stop. They still run, until they look at shouldStop().
    void cancel() { m_cancelled = m_posted.load(); }
    /// On the worker's thread. Work in spare time should stop as soon as a task waits.
    [[nodiscard]] bool shouldStop() const;
    [[nodiscard]] bool inSpareTime() const { return m_running == 0; }

private:
    struct Numbered {
        Task task;
        std::uint64_t number = 0;
    };

    void work();

    std::function<void(std::uint64_t)> m_roundEnded;
    std::function<bool()> m_spareTime;
    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::vector<Numbered> m_waiting;
    std::atomic<std::uint64_t> m_posted = 0;
    std::atomic<std::uint64_t> m_finished = 0;
    std::atomic<std::uint64_t> m_cancelled = 0;
    std::atomic<bool> m_quitting = false;
    std::uint64_t m_taken = 0;
    std::uint64_t m_running = 0;
    std::thread m_thread;
};

}  // namespace bandscope
