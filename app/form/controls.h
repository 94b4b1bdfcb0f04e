#pragma once

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <functional>
#include <initializer_list>
#include <optional>
#include <vector>

class QAction;
class QCheckBox;
class QPushButton;

namespace bandscope {

/// A line of text that can follow a value during a drag, and be typed over.
class LiveEdit : public QLineEdit {
public:
    /// `commit` gets what was typed, on Return or when the focus leaves. Escape gives up.
    explicit LiveEdit(std::function<void(const QString&)> commit);

    /// Waits while something typed has not been committed.
    void showText(const QString& text);
    /// What the up and down keys do: it gets 1 or -1.
    void setStepper(std::function<void(int)> step) { m_step = std::move(step); }

    [[nodiscard]] QSize sizeHint() const override { return {48, QLineEdit::sizeHint().height()}; }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    QString m_shown;
    std::function<void(int)> m_step;
};

/// A combo box that takes whatever width there is, and whose items change only when they must.
class LiveCombo : public QComboBox {
public:
    LiveCombo();
    void showItems(const QStringList& items, int current);

protected:
    /// Shows by an ellipsis that a name is cut short.
    void paintEvent(QPaintEvent* event) override;

private:
    QStringList m_items;
};

/// `id` is its object name, and `help` its tooltip.
[[nodiscard]] QPushButton* makePushButton(const QString& id, const QString& text, const QString& help);
/// A tick that stands for a checkable action.
[[nodiscard]] QCheckBox* makeTickFor(QAction& action, const QString& text);

/// Shows the tab and the panel that hold a widget.
void bringToFront(const QWidget& widget);

/// Lays controls out side by side in `parent`; the first gets its focus.
QHBoxLayout* layOutInRow(QWidget* parent, std::initializer_list<QWidget*> controls);

/// The wheel then scrolls the form instead of changing a value by accident, unless the control has the focus.
void ignoreWheelUnlessFocused(QWidget* control);

/// Takes a widget out of sight and out of its parent at once. It is deleted later, since its own signal may be running.
void retire(QWidget* widget);

// Numbers as they are shown and typed. The parsers throw an Error that quotes what they cannot read.

[[nodiscard]] QString formatNumber(double value);
/// Empty for an empty text.
[[nodiscard]] std::optional<double> parseNumber(const QString& text);
/// Between them may stand spaces, commas, semicolons, colons, dashes or "to".
[[nodiscard]] std::vector<double> parseNumbers(const QString& text);
[[nodiscard]] QString formatNumbers(const std::vector<double>& values);

}  // namespace bandscope
