#include "app/window/settings_file.h"

#include <QFile>
#include <QSettings>
#include <tuple>

namespace bandscope {

void setDamagedSettingsAside() {
    const QSettings settings;
    QFile file{settings.fileName()};
    if (!file.open(QIODevice::ReadOnly) || file.size() == 0) {
        return;
    }
    const bool endsWithALine = file.seek(file.size() - 1) && file.read(1) == "\n";
    std::ignore = settings.allKeys();  // Each section is parsed when it is first read.
    if (!endsWithALine || settings.status() == QSettings::FormatError) {
        const QString aside = file.fileName() + ".damaged";
        QFile::remove(aside);
        file.rename(aside);
    }
}

}  // namespace bandscope
