#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/recipe/field_json.h"

namespace bandscope {
namespace {

/// A file that shares no folder with the project is one that stays where it is when the project moves.
std::filesystem::path pathFrom(const std::filesystem::path& folder, const std::filesystem::path& file) {
    const std::filesystem::path from = folder.relative_path();
    const std::filesystem::path to = file.relative_path();
    const bool isApart = !from.empty() && !to.empty() && *from.begin() != *to.begin();
    return isApart ? file : file.lexically_proximate(folder);
}

/// Gives one slot as JSON. Groups and lists are left to writeField, which knows their defaults.
struct SlotWriter {
    const std::filesystem::path& folder;

    Json operator()(const slot::Flag& slot) const { return *slot.value; }
    Json operator()(const slot::Integer& slot) const { return *slot.value; }
    Json operator()(const slot::Number& slot) const { return *slot.value; }
    Json operator()(const slot::OptionalNumber& slot) const { return numberOrNull(*slot.value); }
    Json operator()(const slot::Choice& slot) const { return slot.options[slot.get()].key; }
    Json operator()(const slot::Input& slot) const { return *slot.name; }
    Json operator()(const slot::Inputs& slot) const { return *slot.names; }
    Json operator()(const slot::Window& slot) const { return Json::array({slot.value->low, slot.value->high}); }
    Json operator()(const slot::Windows& slot) const { return pairs(*slot.values); }
    Json operator()(const slot::Points& slot) const { return pairs(*slot.values); }
    Json operator()(const slot::Numbers& slot) const { return *slot.values; }

    Json operator()(const slot::Text& slot) const {
        if (slot.kind != slot::Text::Kind::Path || slot.value->empty()) {
            return *slot.value;
        }
        return toText(pathFrom(folder, toPath(*slot.value)).generic_u8string());
    }
    Json operator()(const slot::Colour& slot) const {
        return fmt::format("#{:02x}{:02x}{:02x}", slot.value->red, slot.value->green, slot.value->blue);
    }
    Json operator()(const slot::Range& slot) const {
        return Json::array({numberOrNull(slot.value->low), numberOrNull(slot.value->high)});
    }
    Json operator()(const slot::Baseline& slot) const {
        return slot.name->empty() ? Json(*slot.points) : Json(*slot.name);
    }
    Json operator()(const slot::Element& slot) const {
        return slot.rows->empty() ? (*this)(slot.shape) : Json(*slot.rows);
    }
    Json operator()(const slot::Group& /*slot*/) const { return {}; }
    Json operator()(const slot::List& /*slot*/) const { return {}; }

    static Json numberOrNull(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

    template <class Pair>
    static Json pairs(const std::vector<Pair>& all) {
        Json list = Json::array();
        for (const auto& [first, second] : all) {
            list.push_back(Json::array({first, second}));
        }
        return list;
    }
};

/// `spare` is a list of the same type, to which a new item is added for a moment to learn the defaults.
Json writeList(const slot::List& list, const slot::List& spare, const std::filesystem::path& folder) {
    Json items = Json::array();
    for (int item = 0; item < list.size(); ++item) {
        const int kind = list.kindKey.empty() ? 0 : list.kindOf(item);
        Json object = Json::object();
        if (!list.kindKey.empty()) {
            object[std::string{list.kindKey}] = list.kinds[kind].key;
        }
        spare.append(kind);
        object.update(writeFields(list.fieldsOf(item), spare.fieldsOf(spare.size() - 1), folder));
        spare.erase(spare.size() - 1);
        items.push_back(std::move(object));
    }
    return items;
}

/// Empty if the field has its default.
std::optional<Json> writeField(const Field& field, const Field& standard, const std::filesystem::path& folder) {
    if (const auto* group = std::get_if<slot::Group>(&field.slot)) {
        Json object = writeFields(group->fields, std::get<slot::Group>(standard.slot).fields, folder);
        return object.empty() ? std::nullopt : std::make_optional(std::move(object));
    }
    if (const auto* list = std::get_if<slot::List>(&field.slot)) {
        const auto& spare = std::get<slot::List>(standard.slot);
        const bool needed = field.required || list->size() > 0 || spare.size() > 0;
        return needed ? std::make_optional(writeList(*list, spare, folder)) : std::nullopt;
    }
    Json value = std::visit(SlotWriter{folder}, field.slot);
    const bool needed = field.required || value != std::visit(SlotWriter{folder}, standard.slot);
    return needed ? std::make_optional(std::move(value)) : std::nullopt;
}

}  // namespace

Json writeFields(const Fields& fields, const Fields& defaults, const std::filesystem::path& folder) {
    Json object = Json::object();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (std::optional<Json> value = writeField(fields[i], defaults.at(i), folder)) {
            object[std::string{fields[i].key}] = std::move(*value);
        }
    }
    return object;
}

}  // namespace bandscope
