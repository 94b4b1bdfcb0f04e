#pragma once

#include <QObject>
#include <thread>

#include "app/batch/batch.h"
#include "gpu/devices.h"

namespace bandscope {

/// Runs a batch on a thread and an executor of its own, so that the open cube stays as it is.
class BatchRunner : public QObject {
    Q_OBJECT

public:
    /// Not before the last one has finished.
    void start(BatchRequest request, const DeviceOptions& device);
    /// The tables of the cubes so far are still written.
    void stop() { m_thread.request_stop(); }

signals:
    void cubeBegan(int index);
    /// `failure` is empty if all went well.
    void cubeEnded(int index, const QString& failure);
    /// `failure` is one that ended the whole batch.
    void finished(const QString& failure);

private:
    void run(const std::stop_token& stop, const BatchRequest& request, DeviceOptions device);

    std::jthread m_thread;
};

}  // namespace bandscope
