#include "app/form/nested_editors.h"

#include <QCheckBox>
#include <QFrame>
#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>
#include <utility>
#include <vector>

#include "app/form/controls.h"
#include "app/form/form.h"
#include "app/theme/action_help.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"

namespace bandscope {
namespace {

constexpr std::string_view kSwitchKey = "enabled";

/// The fields that lie inside the linked field.
template <class Slot, class Inside>
FieldsOf fieldsInside(const FieldLink& link, Inside inside) {
    return [siblings = link.siblings, key = link.key, inside](Recipe& recipe) {
        const Fields fields = siblings(recipe);
        const Field* field = findField(fields, key);
        return field != nullptr ? inside(std::get<Slot>(field->slot)) : Fields{};
    };
}

QVBoxLayout* makeColumn(QWidget* parent, int margin) {
    auto* column = new QVBoxLayout{parent};
    column->setContentsMargins(margin, margin / 2, margin, margin);
    column->setSpacing(4);
    return column;
}

class GroupEditor final : public FieldEditor {
public:
    explicit GroupEditor(const FieldLink& link) : FieldEditor(link) {
        m_heading->setText(plainMenuText(link.label));
        m_heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        QVBoxLayout* column = makeColumn(this, 0);
        column->addWidget(m_heading);
        column->addWidget(m_rows);
        m_rows->hide();
        connect(m_heading, &QToolButton::clicked, this, [this] {
            m_rows->setVisible(m_rows->isHidden());
            m_heading->setIcon(themedIcon(m_rows->isHidden() ? "right" : "down"));
        });
    }

    [[nodiscard]] bool isWide() const override { return true; }
    void showField(const Field& field) override {
        m_heading->setToolTip(toQt(field.help));
        m_rows->showFields(std::get<slot::Group>(field.slot).fields, link().owner);
    }

private:
    QToolButton* m_heading = makeIconButton("right", link().label);
    FieldRows* m_rows =
        new FieldRows{document(), fieldsInside<slot::Group>(link(), [](const auto& group) { return group.fields; })};
};

class ListEditor final : public FieldEditor {
public:
    ListEditor(const FieldLink& link, std::span<const Option> kinds) : FieldEditor(link) {
        QToolButton* add = makeIconButton("add", tr("Add to the end of the list"));
        add->setText(tr("Add"));
        add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        auto* heading = new QWidget;
        layOutInRow(heading, {m_title, add})->setStretch(0, 1);
        m_column->addWidget(heading);
        const auto append = [this](int kind) {
            m_revealsLast = true;
            change<slot::List>([kind](const auto& list) { list.append(kind); });
        };
        if (kinds.empty()) {
            connect(add, &QToolButton::clicked, this, [append] { append(0); });
            return;
        }
        add->setMenu(new QMenu{add});
        add->setPopupMode(QToolButton::InstantPopup);
        for (int kind = 0; kind < std::ssize(kinds); ++kind) {
            QAction* entry =
                add->menu()->addAction(plainMenuText(toQt(kinds[kind].label)), this, [append, kind] { append(kind); });
            entry->setObjectName(toQt(kinds[kind].key));
            setHelp(*entry, toQt(kinds[kind].help));
        }
    }

    [[nodiscard]] bool isWide() const override { return true; }

    void showField(const Field& field) override {
        const auto& list = std::get<slot::List>(field.slot);
        for (; std::ssize(m_cards) > list.size(); m_cards.pop_back()) {
            retire(m_cards.back().frame);
        }
        while (std::ssize(m_cards) < list.size()) {
            m_cards.push_back(makeCard(static_cast<int>(m_cards.size())));
        }
        for (int item = 0; item < list.size(); ++item) {
            showCard(m_cards[item], list, item);
        }
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        if (std::exchange(m_revealsLast, false)) {
            QTimer::singleShot(0, this, &ListEditor::revealLast);  // Once the scroll bar has followed.
        }
    }

private:
    void revealLast() {
        for (QWidget* holder = this; holder != nullptr && !m_cards.empty(); holder = holder->parentWidget()) {
            if (auto* scroll = qobject_cast<QScrollArea*>(holder)) {
                scroll->ensureWidgetVisible(m_cards.back().frame, 0, 6);
            }
        }
    }

    struct Card {
        QFrame* frame = new QFrame;
        QCheckBox* on = new QCheckBox;
        QLabel* title = makePlainLabel();
        QToolButton* up = makeIconButton("up", tr("Move up"));
        QToolButton* down = makeIconButton("down", tr("Move down"));
        FieldRows* rows = nullptr;
    };

    Card makeCard(int item) {
        const auto ofItem = [item](const auto& list) { return item < list.size() ? list.fieldsOf(item) : Fields{}; };
        const Card card{.rows = new FieldRows{document(), fieldsInside<slot::List>(link(), ofItem)}};
        QToolButton* remove = makeIconButton("close", tr("Remove"));
        card.frame->setObjectName(QString{"item-%1"}.arg(item));
        card.frame->setFrameShape(QFrame::StyledPanel);
        card.title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card.title->setIndent(6);
        card.on->setToolTip(tr("Switch on or off"));
        auto* heading = new QWidget;
        QHBoxLayout* row = layOutInRow(heading, {card.on, card.title, card.up, card.down, remove});
        row->setStretch(1, 1);
        row->setSpacing(0);
        QVBoxLayout* column = makeColumn(card.frame, 6);
        column->addWidget(heading);
        column->addWidget(card.rows);
        m_column->addWidget(card.frame);

        const auto onClick = [this](QAbstractButton* button, const std::function<void(const slot::List&)>& act) {
            connect(button, &QAbstractButton::clicked, this, [this, act] { change<slot::List>(act); });
        };
        onClick(card.up, [item](const slot::List& list) { list.swap(item, item - 1); });
        onClick(card.down, [item](const slot::List& list) { list.swap(item, item + 1); });
        onClick(remove, [item](const slot::List& list) { list.erase(item); });
        onClick(card.on, [item, box = card.on](const slot::List& list) {
            *std::get<slot::Flag>(findField(list.fieldsOf(item), kSwitchKey)->slot).value = box->isChecked();
        });
        return card;
    }

    void showCard(const Card& card, const slot::List& list, int item) {
        Fields fields = list.fieldsOf(item);
        const Field* switchField = findField(fields, kSwitchKey);
        const bool on = switchField == nullptr || *std::get<slot::Flag>(switchField->slot).value;
        card.on->setVisible(switchField != nullptr);
        card.on->setChecked(on);
        card.title->setText(toQt(list.titleOf(item)));
        card.title->setToolTip(list.kindOf ? plainToolTip(toQt(list.kinds[list.kindOf(item)].help)) : QString{});
        card.title->setEnabled(on);
        card.up->setEnabled(item > 0);
        card.down->setEnabled(item + 1 < list.size());
        std::erase_if(fields, [](const Field& field) { return field.key == kSwitchKey; });
        card.rows->showFields(fields, link().owner);
        card.rows->setVisible(card.rows->showsAny());
    }

    QVBoxLayout* m_column = makeColumn(this, 0);
    QLabel* m_title = makePlainLabel(link().label);
    std::vector<Card> m_cards;
    bool m_revealsLast = false;
};

}  // namespace

FieldEditor* makeGroupEditor(const FieldLink& link) {
    return new GroupEditor{link};
}

FieldEditor* makeListEditor(const FieldLink& link, const slot::List& list) {
    return new ListEditor{link, list.kinds};
}

}  // namespace bandscope
