#include "app/form/controls.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCheckBox>
#include <QDockWidget>
#include <QKeyEvent>
#include <QLocale>
#include <QPushButton>
#include <QRegularExpression>
#include <QStylePainter>
#include <QTabWidget>
#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace bandscope {
namespace {

class ControlGuard final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* control, QEvent* event) override {
        if (event->type() == QEvent::Wheel && !static_cast<QWidget*>(control)->hasFocus()) {
            event->ignore();
            return true;
        }
        // A spin box commits each step at once, so undo and redo belong to the document.
        if (event->type() == QEvent::ShortcutOverride) {
            const auto* key = static_cast<QKeyEvent*>(event);
            return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
        }
        return false;
    }
};

}  // namespace

LiveEdit::LiveEdit(std::function<void(const QString&)> commit) {
    connect(this, &QLineEdit::editingFinished, this, [this, commit = std::move(commit)] {
        if (isModified()) {
            setModified(false);
            commit(text());
        }
    });
}

void LiveEdit::showText(const QString& text) {
    m_shown = text;
    if (!isModified() && text != this->text()) {
        setText(text);
        setCursorPosition(hasFocus() ? static_cast<int>(text.size()) : 0);
    }
}

void LiveEdit::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && isModified()) {
        setText(m_shown);
    } else if ((event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) && m_step) {
        emit editingFinished();
        m_step(event->key() == Qt::Key_Up ? 1 : -1);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

bool LiveEdit::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && !isModified()) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            return false;  // With nothing typed to take back, these belong to the document.
        }
    }
    return QLineEdit::event(event);
}

LiveCombo::LiveCombo() {
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(4);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    ignoreWheelUnlessFocused(this);
}

void LiveCombo::showItems(const QStringList& items, int current) {
    if (items != m_items) {
        m_items = items;
        clear();
        addItems(items);
        view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 24, 480));
    }
    setCurrentIndex(current);
}

void LiveCombo::paintEvent(QPaintEvent* /*event*/) {
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const int room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this).width();
    option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, room - 2);
    QStylePainter painter{this};
    painter.setPen(palette().color(QPalette::Text));
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

QPushButton* makePushButton(const QString& id, const QString& text, const QString& help) {
    auto* button = new QPushButton{text};
    button->setObjectName(id);
    button->setToolTip(help);
    button->setAutoDefault(false);
    return button;
}

QCheckBox* makeTickFor(QAction& action, const QString& text) {
    auto* tick = new QCheckBox{text};
    tick->setObjectName(action.objectName());
    tick->setToolTip(action.toolTip());
    QObject::connect(tick, &QCheckBox::clicked, &action, &QAction::trigger);
    QObject::connect(&action, &QAction::toggled, tick, &QCheckBox::setChecked);
    return tick;
}

void bringToFront(const QWidget& widget) {
    for (QWidget* holder = widget.parentWidget(); holder != nullptr; holder = holder->parentWidget()) {
        if (auto* tabs = qobject_cast<QTabWidget*>(holder)) {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                tabs->setCurrentIndex(tabs->widget(tab)->isAncestorOf(&widget) ? tab : tabs->currentIndex());
            }
        } else if (qobject_cast<QDockWidget*>(holder) != nullptr) {
            holder->show();
            holder->raise();
        }
    }
}

QHBoxLayout* layOutInRow(QWidget* parent, std::initializer_list<QWidget*> controls) {
    auto* row = new QHBoxLayout{parent};
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QWidget* control : controls) {
        row->addWidget(control);
    }
    parent->setFocusProxy(*controls.begin());
    return row;
}

void ignoreWheelUnlessFocused(QWidget* control) {
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new ControlGuard{control});
}

void retire(QWidget* widget) {
    // Losing the focus would commit half-typed text to whatever is shown next.
    for (QWidget* control : widget->findChildren<QWidget*>()) {
        control->blockSignals(true);
    }
    widget->hide();
    widget->setParent(nullptr);
    widget->deleteLater();
}

QString formatNumber(double value) {
    return QString::number(value, 'g', std::abs(value) >= 1e6 ? 10 : 6);
}

std::optional<double> parseNumber(const QString& text) {
    const QString digits = text.trimmed().replace(u'−', '-').replace(QLocale{}.decimalPoint(), ".");
    if (digits.isEmpty()) {
        return std::nullopt;
    }
    bool read = false;
    const double value = digits.toDouble(&read);
    if (!read || !std::isfinite(value)) {
        throw Error{"\"{}\" is not a number. Write it like 1650.5 or 2e-3.", text.trimmed().toStdString()};
    }
    return value;
}

std::vector<double> parseNumbers(const QString& text) {
    static const QRegularExpression separator{R"((?:[\s,;:–]|to|(?<=\d)-|-(?=\s))+)"};
    std::vector<double> values;
    for (const QString& word : text.split(separator, Qt::SkipEmptyParts)) {
        if (const std::optional<double> value = parseNumber(word)) {
            values.push_back(*value);
        }
    }
    return values;
}

QString formatNumbers(const std::vector<double>& values) {
    QStringList words;
    std::ranges::transform(values, std::back_inserter(words), formatNumber);
    return words.join(", ");
}

}  // namespace bandscope
