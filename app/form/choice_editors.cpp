#include "app/form/choice_editors.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QToolButton>
#include <algorithm>

#include "app/document/document.h"
#include "app/document/references_on_offer.h"
#include "app/form/controls.h"
#include "app/form/share_baseline.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "core/recipe/references.h"

namespace bandscope {
namespace {

/// The references that an input could hold, with those that it does hold.
QStringList candidatesFor(const FieldLink& link, Content accepts, const std::vector<std::string>& held) {
    QStringList names;
    for (const std::string& name : referencesOnOffer(*link.document, accepts)) {
        if (parseReference(name).layer != link.owner) {
            names.append(toQt(name));
        }
    }
    for (const std::string& name : held) {
        if (!name.empty() && !names.contains(toQt(name))) {
            names.append(toQt(name));
        }
    }
    return names;
}

class FlagEditor final : public FieldEditor {
public:
    explicit FlagEditor(const FieldLink& link) : FieldEditor(link), m_box(new QCheckBox{plainMenuText(link.label)}) {
        layOutInRow(this, {m_box});
        connect(m_box, &QCheckBox::clicked, this,
                [this](bool on) { change<slot::Flag>([on](const auto& to) { *to.value = on; }); });
    }

    [[nodiscard]] bool isWide() const override { return true; }
    void showField(const Field& field) override { m_box->setChecked(*std::get<slot::Flag>(field.slot).value); }

private:
    QCheckBox* m_box;
};

class ChoiceEditor final : public FieldEditor {
public:
    explicit ChoiceEditor(const FieldLink& link) : FieldEditor(link) {
        layOutInRow(this, {m_combo});
        connect(m_combo, &QComboBox::activated, this,
                [this](int index) { change<slot::Choice>([index](const slot::Choice& to) { to.set(index); }); });
    }

    void showField(const Field& field) override {
        const auto& choice = std::get<slot::Choice>(field.slot);
        QStringList labels;
        for (const Option& option : choice.options) {
            labels.append(toQt(option.label));
        }
        m_combo->showItems(labels, choice.get());
    }

private:
    LiveCombo* m_combo = new LiveCombo;
};

class ColourEditor final : public FieldEditor {
public:
    explicit ColourEditor(const FieldLink& link) : FieldEditor(link) {
        m_button->setIconSize({56, 12});
        layOutInRow(this, {m_button});
        connect(m_button, &QPushButton::clicked, this, &ColourEditor::choose);
    }

    void showField(const Field& field) override {
        if (const QColor colour = toQt(*std::get<slot::Colour>(field.slot).value); colour != m_colour) {
            m_colour = colour;
            QPixmap swatch{m_button->iconSize()};
            swatch.fill(colour);
            m_button->setIcon(swatch);
        }
    }

private:
    void set(const QColor& colour) {
        const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
        change<slot::Colour>([&](const auto& to) {
            *to.value = {.red = byte(colour.red()), .green = byte(colour.green()), .blue = byte(colour.blue())};
        });
    }

    /// The picture follows the dialog, as one gesture.
    void choose() {
        auto* dialog = new QColorDialog{m_colour, this};
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        document().beginGesture();
        connect(dialog, &QColorDialog::currentColorChanged, this, &ColourEditor::set);
        connect(dialog, &QDialog::finished, this, [this, dialog, before = m_colour](int outcome) {
            set(outcome == QDialog::Accepted ? dialog->currentColor() : before);
            document().endGesture();
        });
        dialog->open();
    }

    QPushButton* m_button = new QPushButton;
    QColor m_colour;
};

class InputEditor final : public FieldEditor {
public:
    explicit InputEditor(const FieldLink& link) : FieldEditor(link) {
        layOutInRow(this, {m_combo});
        connect(m_combo, &QComboBox::activated, this, [this](int index) {
            const std::string name = index == 0 ? "" : m_combo->itemText(index).toStdString();
            change<slot::Input>([&](const auto& to) { *to.name = name; });
        });
    }

    void showField(const Field& field) override {
        const auto& input = std::get<slot::Input>(field.slot);
        const QStringList names = candidatesFor(link(), input.accepts, {*input.name});
        m_combo->showItems(QStringList{tr("None")} + names, 1 + static_cast<int>(names.indexOf(toQt(*input.name))));
    }

private:
    LiveCombo* m_combo = new LiveCombo;
};

class InputsEditor final : public FieldEditor {
public:
    explicit InputsEditor(const FieldLink& link) : FieldEditor(link) {
        m_list->setSelectionMode(QAbstractItemView::NoSelection);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layOutInRow(this, {m_list, m_none});
        connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            change<slot::Inputs>([name = item->text().toStdString(), on = item->checkState()](const auto& to) {
                std::erase(*to.names, name);
                if (on == Qt::Checked) {
                    to.names->push_back(name);
                }
            });
        });
    }

    void showField(const Field& field) override {
        const auto& inputs = std::get<slot::Inputs>(field.slot);
        const QSignalBlocker quiet{m_list};
        const QStringList names = candidatesFor(link(), inputs.accepts, *inputs.names);
        const int count = static_cast<int>(names.size());
        // Rows are reused and never deleted, since this may run inside a row's own signal.
        while (m_list->count() < count) {
            m_list->addItem(QString{});
        }
        for (int row = 0; row < m_list->count(); ++row) {
            const QString name = names.value(row);
            const bool held = std::ranges::count(*inputs.names, name.toStdString()) > 0;
            m_list->item(row)->setText(name);
            m_list->item(row)->setCheckState(held ? Qt::Checked : Qt::Unchecked);
            m_list->setRowHidden(row, row >= count);
        }
        m_list->setFixedHeight((std::min(count, 6) * std::max(m_list->sizeHintForRow(0), 0)) + 6);
        m_list->setVisible(count > 0);
        m_none->setVisible(count == 0);
    }

private:
    QListWidget* m_list = new QListWidget;
    QLabel* m_none = makeNote(tr("No layer fits yet."));
};

class BaselineEditor final : public FieldEditor {
public:
    explicit BaselineEditor(const FieldLink& link) : FieldEditor(link) {
        m_points->setPlaceholderText(tr("none"));
        layOutInRow(m_pointsRow, {m_points, m_share});
        layOutInRow(this, {m_kind, m_pointsRow})->setDirection(QBoxLayout::TopToBottom);
        connect(m_kind, &QComboBox::activated, this, &BaselineEditor::choose);
        connect(m_share, &QToolButton::clicked, this, [this] { shareBaseline(document(), this->link().owner); });
    }

    void showField(const Field& field) override {
        const auto& baseline = std::get<slot::Baseline>(field.slot);
        const QStringList shared = candidatesFor(link(), Content::Baseline, {});
        const bool ownPoints = baseline.name->empty();
        const int named =
            *baseline.name == kHull ? kHullItem : kFirstShared + static_cast<int>(shared.indexOf(toQt(*baseline.name)));
        m_kind->showItems(QStringList{tr("Points"), tr("Convex hull")} + shared, ownPoints ? 0 : named);
        m_points->showText(formatNumbers(*baseline.points));
        m_pointsRow->setVisible(ownPoints);
        m_share->setEnabled(canShareBaseline(document().recipe(), link().owner));
    }

private:
    static constexpr int kHullItem = 1;
    static constexpr int kFirstShared = 2;

    void choose(int item) {
        const std::string name =
            item >= kFirstShared ? m_kind->itemText(item).toStdString() : std::string{item == kHullItem ? kHull : ""};
        change<slot::Baseline>([&](const auto& to) {
            if (name != *to.name) {
                *to.points = name.empty() ? pointsInPlaceOf(document().recipe(), link().owner) : std::vector<double>{};
                *to.name = name;
            }
        });
    }

    LiveCombo* m_kind = new LiveCombo;
    QWidget* m_pointsRow = new QWidget;
    LiveEdit* m_points = new LiveEdit{[this](const QString& text) {
        change<slot::Baseline>([&](const auto& to) { *to.points = parseNumbers(text); });
    }};
    QToolButton* m_share = makeIconButton("link", tr("Share this baseline, so that other metrics can use it"));
};

}  // namespace

FieldEditor* makeFlagEditor(const FieldLink& link) {
    return new FlagEditor{link};
}

FieldEditor* makeChoiceEditor(const FieldLink& link) {
    return new ChoiceEditor{link};
}

FieldEditor* makeColourEditor(const FieldLink& link) {
    return new ColourEditor{link};
}

FieldEditor* makeInputEditor(const FieldLink& link) {
    return new InputEditor{link};
}

FieldEditor* makeInputsEditor(const FieldLink& link) {
    return new InputsEditor{link};
}

FieldEditor* makeBaselineEditor(const FieldLink& link) {
    return new BaselineEditor{link};
}

}  // namespace bandscope
