#pragma once

#include <QString>
#include <QWidget>
#include <functional>
#include <string>
#include <variant>

#include "core/recipe/field.h"

namespace bandscope {

class Document;
struct Recipe;

/// Finds some settings in a recipe. It gives none if their owner has gone.
using FieldsOf = std::function<Fields(Recipe&)>;

/// The way from an editor to its field. A Field itself points into one recipe, and each edit makes a new one.
struct FieldLink {
    Document* document = nullptr;
    FieldsOf siblings;
    std::string key;
    QString label;
    std::string owner;  ///< The layer that the field belongs to, if any.
};

/// Shows one field and edits it through the document. It keeps no value of its own.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    explicit FieldEditor(FieldLink link);

    /// Called after each edit, so many times a second during a drag. It must not disturb what is being typed.
    virtual void showField(const Field& field) = 0;
    /// A wide editor takes the whole width of the form, and shows its own label.
    [[nodiscard]] virtual bool isWide() const { return false; }

protected:
    [[nodiscard]] const FieldLink& link() const { return m_link; }
    [[nodiscard]] Document& document() const { return *m_link.document; }

    /// One undo step, or a part of the gesture that is going on. `set` may throw Error to refuse; the editor is then
    /// shown the value that stays.
    template <class Slot>
    void change(const std::function<void(const Slot&)>& set) {
        changeField([&](const Field& field, const Fields& /*all*/) { set(std::get<Slot>(field.slot)); });
    }
    /// The same with all of the owner's fields, for a change that takes others with it.
    void changeField(const std::function<void(const Field&, const Fields&)>& set);

private:
    FieldLink m_link;
};

/// The editor for the field's kind of slot.
[[nodiscard]] FieldEditor* makeFieldEditor(const Field& field, const FieldLink& link);

/// Null if there is none with that key.
[[nodiscard]] const Field* findField(const Fields& fields, std::string_view key);
/// The settings in the document's recipe, only to be read.
[[nodiscard]] Fields currentFields(const Document& document, const FieldsOf& fieldsOf);

}  // namespace bandscope
