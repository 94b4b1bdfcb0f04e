#pragma once

#include <QDateTime>
#include <QObject>
#include <QStringList>
#include <filesystem>
#include <functional>

class QWidget;

namespace bandscope {

class Document;
struct Work;

/// Opening and saving as the user meets them: the dialogs, the question before work is discarded, and recent files.
class FileKeeper : public QObject {
    Q_OBJECT

public:
    FileKeeper(Document& document, QWidget& window);

    void askAndOpen();
    void open(const std::filesystem::path& file);
    void open(const Work& work);
    /// Writes the demo cube to the user's cache folder, unless it is there.
    void openDemo();
    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});

    /// For the window's close event. If it has to ask first, it says no, and closes the window once that is agreed.
    [[nodiscard]] bool mayClose();
    /// For a logout. Asks if need be, and returns only with the answer.
    [[nodiscard]] bool mayEndSession();

    /// Cubes and projects, the latest first.
    [[nodiscard]] static QStringList recentFiles();
    static void forgetRecentFiles();

signals:
    /// The program may be ended at any moment from now on.
    void sessionEnding();

private:
    /// Calls `then` once there is nothing unsaved, or the user has agreed to lose it.
    void whenFreeToDiscard(const std::function<void()>& then);
    void remember() const;
    void askBeforeReplacing(const QString& question, const std::filesystem::path& file,
                            const std::function<void()>& then);
    void saveTo(const std::filesystem::path& file, const std::function<void()>& then);

    Document& m_document;
    QWidget& m_window;
    QDateTime m_lastSeen;      ///< What was written to the project's file after this is somebody else's work.
    bool m_isGivenUp = false;  ///< The user has agreed to lose the work as it stands.
    bool m_isExportGivenUp = false;
};

}  // namespace bandscope
