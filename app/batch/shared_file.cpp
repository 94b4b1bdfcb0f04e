#include "app/batch/shared_file.h"

#include <QFile>
#include <QLockFile>

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/base/text.h"

namespace bandscope {

void updateSharedFile(const std::filesystem::path& file, const std::function<std::string(const std::string&)>& change) {
    QLockFile lock{QString::fromStdString(toText(file) + ".lock")};  // One that a killed run has left goes stale.
    while (!lock.tryLock(std::chrono::seconds{1})) {  // In one call, it would wait ever longer between tries.
        if (lock.error() != QLockFile::LockFailedError) {
            throw Error{"{} cannot be written: its folder is read-only or full.", toText(file)};
        }
    }
    QFile earlier{file};
    if (earlier.exists() && !earlier.open(QIODevice::ReadOnly)) {
        throw Error{"{} cannot be read: {}.", toText(file), earlier.errorString().toStdString()};
    }
    const std::string text = change(earlier.isOpen() ? earlier.readAll().toStdString() : "");
    earlier.close();
    OutputFile output{file};
    output.write(text);
    output.commit();
}

}  // namespace bandscope
