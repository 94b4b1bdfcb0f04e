#pragma once

#include <QMessageBox>
#include <functional>
#include <vector>

namespace bandscope {

struct Answer {
    QMessageBox::StandardButton button;  ///< Decides its place, by the desktop's custom. Escape means Cancel.
    QString text;
    std::function<void()> run;  ///< May be empty.
};

/// Shows plain text over the window, and returns at once. The first answer is the default.
void askQuestion(QWidget& window, const QString& text, std::vector<Answer> answers);

/// Whether a question, or another dialog that blocks the window, is open.
[[nodiscard]] bool awaitsAnswer(const QWidget& window);

}  // namespace bandscope
