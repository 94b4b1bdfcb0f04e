#include "app/window/question.h"

#include <QPushButton>
#include <algorithm>
#include <utility>

namespace bandscope {

void askQuestion(QWidget& window, const QString& text, std::vector<Answer> answers) {
    auto* box = new QMessageBox{QMessageBox::NoIcon, "Bandscope", text, QMessageBox::NoButton, &window};
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    for (const Answer& answer : answers) {
        box->addButton(answer.button)->setText(answer.text);
    }
    box->setDefaultButton(answers.front().button);
    QObject::connect(box, &QDialog::finished, &window, [box, answers = std::move(answers)] {
        const auto chosen = std::ranges::find(answers, box->standardButton(box->clickedButton()), &Answer::button);
        if (chosen != answers.end() && chosen->run) {
            chosen->run();
        }
    });
    box->open();
}

bool awaitsAnswer(const QWidget& window) {
    return std::ranges::any_of(window.findChildren<QDialog*>(),
                               [](const QDialog* dialog) { return dialog->isVisible() && dialog->isModal(); });
}

}  // namespace bandscope
