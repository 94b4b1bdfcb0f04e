#pragma once

#include <QProcess>

namespace bandscope::test {

/// A process that Qt starts with fork(). Otherwise it shares the parent's memory at first, which stops ThreadSanitizer.
class ChildProcess : public QProcess {
public:
    ChildProcess() {
        setChildProcessModifier([] {});
    }
};

}  // namespace bandscope::test
