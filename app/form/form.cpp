#include "app/form/form.h"

#include <QGridLayout>
#include <QLabel>
#include <algorithm>
#include <utility>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/theme/plain_text.h"

namespace bandscope {
namespace {

/// The same in every form, so that editors line up from one to the next. Longer labels wrap.
constexpr int kLabelWidthInLetters = 13;

}  // namespace

QLabel* makeFormLabel(const QString& text, QWidget* parent) {
    QLabel* label = makePlainLabel(text, parent);
    label->setWordWrap(true);
    label->setFixedWidth(kLabelWidthInLetters * parent->fontMetrics().horizontalAdvance('x'));
    return label;
}

FieldRows::FieldRows(Document& document, FieldsOf fieldsOf, QWidget* parent)
    : QWidget(parent), m_document(document), m_fieldsOf(std::move(fieldsOf)), m_grid(new QGridLayout{this}) {
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(6);
    m_grid->setVerticalSpacing(5);
    m_grid->setColumnStretch(1, 1);
    m_grid->setAlignment(Qt::AlignTop);
}

void FieldRows::showFields(const Fields& fields, const std::string& owner) {
    const auto matches = [](const Field& field, const Row& row) {
        return field.key == row.key && field.label == row.text && field.slot.index() == row.slotKind;
    };
    const bool isNew = owner != m_owner || !std::ranges::equal(fields, m_rows, matches);
    const bool pauses = isNew && isVisible();  // In sight, the whole panel would be laid out again for each row.
    if (isNew) {
        // First, or what is half typed would be applied to the new owner as the focus leaves.
        for (const Row& row : std::exchange(m_rows, {})) {
            retire(row.label);
            retire(row.editor);
        }
        if (pauses) {
            hide();
        }
        m_owner = owner;
        rebuild(fields);
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const Row& row = m_rows[i];
        if (fields[i].relevant) {
            row.editor->showField(fields[i]);
        }
        row.editor->setVisible(fields[i].relevant);
        row.label->setVisible(fields[i].relevant && !row.editor->isWide());
    }
    m_showsAny = std::ranges::any_of(fields, &Field::relevant);
    if (pauses) {
        show();
    }
}

void FieldRows::rebuild(const Fields& fields) {
    for (const Field& field : fields) {
        const int line = static_cast<int>(m_rows.size());
        QLabel* label = makeFormLabel(toQt(field.label), this);
        FieldEditor* editor =
            makeFieldEditor(field, {&m_document, m_fieldsOf, std::string{field.key}, label->text(), m_owner});
        label->setContentsMargins(0, 4, 0, 0);  // Level with the first line of its editor.
        label->setToolTip(plainToolTip(toQt(field.help)));
        editor->setAccessibleName(label->text());
        editor->setToolTip(label->toolTip());
        if (editor->isWide()) {
            m_grid->addWidget(editor, line, 0, 1, 2);
        } else {
            m_grid->addWidget(label, line, 0, Qt::AlignTop);
            m_grid->addWidget(editor, line, 1);
        }
        m_rows.push_back({field.key, std::string{field.label}, field.slot.index(), label, editor});
    }
}

Form::Form(Document& document, FieldsOf fieldsOf, QWidget* parent) : FieldRows(document, std::move(fieldsOf), parent) {
    follow(document, false);
}

Form::Form(Document& document, const std::function<Fields(Layer&)>& fieldsOfLayer, QWidget* parent)
    : FieldRows(
          document,
          [&document, fieldsOfLayer](Recipe& recipe) {
              Layer* layer = recipe.find(document.currentName());
              return layer != nullptr ? fieldsOfLayer(*layer) : Fields{};
          },
          parent) {
    follow(document, true);
}

void Form::follow(Document& document, bool ofCurrentLayer) {
    const auto refresh = [this, &document, ofCurrentLayer] {
        showFields(fields(), ofCurrentLayer ? document.currentName() : std::string{});
    };
    for (const auto signal :
         {&Document::recipeChanged, &Document::currentChanged, &Document::cubeChanged, &Document::layerErrorsChanged}) {
        connect(&document, signal, this, refresh);
    }
    refresh();
}

}  // namespace bandscope
