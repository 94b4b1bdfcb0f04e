#pragma once

#include <QObject>
#include <QString>
#include <chrono>
#include <exception>
#include <functional>
#include <memory>

#include "app/document/evaluator.h"
#include "app/document/file_watch.h"
#include "app/document/worker.h"

namespace bandscope {

/// The bridge between the GUI thread, which calls these methods and gets every callback and signal, and the worker
/// thread, which alone touches the evaluator.
class Backend : public QObject {
    Q_OBJECT

public:
    /// Runs on the worker, and gives what is then to run on the GUI thread.
    using Job = std::function<std::function<void()>(Engine&)>;
    using OnSnapshot = std::function<void(std::shared_ptr<const Snapshot>)>;
    using OnFailure = std::function<void(std::exception_ptr)>;

    struct Opening {
        Recipe recipe;
        std::shared_ptr<const CubeSource> source;      ///< If set, in place of the recipe's file.
        std::function<void(const Progress&)> prepare;  ///< If set, it runs first.
    };

    explicit Backend(const DeviceOptions& device);

    /// Once this has succeeded, whatever was asked about the cube before is dropped.
    void open(Opening wanted, OnSnapshot done, OnFailure failed);
    void show(Request request, OnFailure failed);
    void query(std::string channel, Job job, OnFailure failed);
    void abandonGpu(const std::string& why);

    void cancel() { m_worker.cancel(); }
    [[nodiscard]] bool isBusy() const { return m_finishedTasks != m_worker.postedCount(); }
    /// Until the latest opening has succeeded or failed.
    [[nodiscard]] bool isOpening() const { return m_endedOpening != m_openings; }

signals:
    void shown(const std::shared_ptr<const bandscope::Snapshot>& snapshot);
    void statesFound(const bandscope::LayerStates& states);
    void progressed(const QString& task, double fraction);
    void loadedAhead(int percent);
    void movedToCpu(const QString& why);
    /// Something that nobody asked for has gone wrong with the cube's files.
    void troubled(const QString& message);
    void settled();

private:
    // On the worker's thread.
    void deliver(std::function<void()> call);
    void attempt(const std::function<void()>& action, const OnFailure& failed);
    void publish(Snapshot snapshot);
    void publishStates();
    void giveTimeToLookAt(const Snapshot& snapshot);
    bool fallBack(const std::string& why);
    void report(std::string_view task, double fraction);
    bool useSpareTime();
    bool workAhead();

    // Each opening has a number, so that both threads can tell what was meant for another cube.
    int m_openings = 0;
    int m_endedOpening = 0;
    int m_openOnGui = 0;
    std::uint64_t m_finishedTasks = 0;
    FileWatch m_watch;

    int m_openOnWorker = 0;
    int m_freshPreviews = 0;
    int m_loadedPercent = 100;
    std::string m_lastTrouble;
    LayerStates m_publishedStates;
    std::chrono::steady_clock::time_point m_lastReport;
    Evaluator m_evaluator;
    Worker m_worker;  ///< Last, so that its thread ends first.
};

/// One line for the user. Empty for Cancelled.
[[nodiscard]] QString messageOf(const std::exception_ptr& failure);

}  // namespace bandscope
