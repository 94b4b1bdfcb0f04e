#include "app/form/field_editor.h"

#include <algorithm>
#include <utility>

#include "app/document/document.h"
#include "app/form/choice_editors.h"
#include "app/form/element_editor.h"
#include "app/form/nested_editors.h"
#include "app/form/number_editors.h"
#include "app/form/text_editors.h"

namespace bandscope {

FieldEditor::FieldEditor(FieldLink link) : m_link(std::move(link)) {
    setObjectName(QString::fromStdString(m_link.key));
}

void FieldEditor::changeField(const std::function<void(const Field&, const Fields&)>& set) {
    const auto withField = [this](const Fields& fields, const auto& use) {
        if (const Field* field = findField(fields, m_link.key)) {
            use(*field, fields);
        }
    };
    const Recipe* before = &document().recipe();
    document().edit(tr("Change %1").arg(m_link.label.toLower()),
                    [&](Recipe& recipe) { withField(m_link.siblings(recipe), set); });
    if (&document().recipe() == before) {
        withField(currentFields(document(), m_link.siblings),
                  [this](const Field& field, const Fields& /*all*/) { showField(field); });
    }
}

FieldEditor* makeFieldEditor(const Field& field, const FieldLink& link) {
    // The one place that names the editor of each kind of slot.
    return std::visit(Overloaded{
                          [&](const slot::Flag&) { return makeFlagEditor(link); },
                          [&](const slot::Integer&) { return makeIntegerEditor(link); },
                          [&](const slot::Number& number) { return makeNumberEditor(link, number); },
                          [&](const slot::OptionalNumber&) { return makeOptionalNumberEditor(link); },
                          [&](const slot::Choice&) { return makeChoiceEditor(link); },
                          [&](const slot::Text& text) { return makeTextEditor(link, text.kind); },
                          [&](const slot::Colour&) { return makeColourEditor(link); },
                          [&](const slot::Input&) { return makeInputEditor(link); },
                          [&](const slot::Inputs&) { return makeInputsEditor(link); },
                          [&](const slot::Window&) { return makeWindowEditor(link); },
                          [&](const slot::Windows&) { return makeWindowsEditor(link); },
                          [&](const slot::Range&) { return makeRangeEditor(link); },
                          [&](const slot::Numbers&) { return makeNumbersEditor(link); },
                          [&](const slot::Points&) { return makePointsEditor(link); },
                          [&](const slot::Baseline&) { return makeBaselineEditor(link); },
                          [&](const slot::Element&) { return makeElementEditor(link); },
                          [&](const slot::Group&) { return makeGroupEditor(link); },
                          [&](const slot::List& list) { return makeListEditor(link, list); },
                      },
                      field.slot);
}

const Field* findField(const Fields& fields, std::string_view key) {
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

Fields currentFields(const Document& document, const FieldsOf& fieldsOf) {
    // Fields need something that they could change, and a copy for each form and mouse move would cost too much.
    return fieldsOf(const_cast<Recipe&>(document.recipe()));
}

}  // namespace bandscope
