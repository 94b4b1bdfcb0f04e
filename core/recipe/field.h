#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/rgba.h"

/// Every part of a recipe lists its settings once, in `Fields fields()`. The project file, the references between
/// layers and the settings panel are all made from that list. A field points into its owner, and lives no longer.

namespace bandscope {

/// What a layer gives. As flags, what an input accepts.
enum class Content : unsigned { None = 0, Map = 1, Mask = 2, Labels = 4, Picture = 8, Baseline = 16 };

constexpr Content operator|(Content a, Content b) {
    return static_cast<Content>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}
constexpr bool includes(Content accepted, Content content) {
    return (static_cast<unsigned>(accepted) & static_cast<unsigned>(content)) != 0;
}

/// One value of a choice: `key` in files and on the command line, `label` in the window.
struct Option {
    std::string_view key;
    std::string_view label;
    std::string_view help;  ///< One sentence, for its tooltip. Kinds of layer, step and correction have one.
};

struct Field;
using Fields = std::vector<Field>;

namespace slot {

inline constexpr double kUnbounded = std::numeric_limits<double>::max();

struct Flag {
    bool* value;
};
struct Integer {
    int* value;
    int least;
    int most;
    bool odd = false;
};
struct Number {
    double* value;
    double least = -kUnbounded;
    double most = kUnbounded;
    bool onAxis = false;  ///< A position on the spectral axis.
};
struct OptionalNumber {
    std::optional<double>* value;
    double least = -kUnbounded;
    double most = kUnbounded;
    std::string_view whenEmpty = "automatic";
};
struct Choice {
    std::span<const Option> options;
    std::function<int()> get;
    std::function<void(int)> set;
};
struct Text {
    enum class Kind { Plain, Path, Formula };  ///< A path is absolute here, and relative in a project file.
    std::string* value;
    Kind kind = Kind::Plain;
};
struct Colour {
    Rgba* value;  ///< "#rrggbb"
};
/// The name of another layer; empty for none. "name[2]" is the second map of a layer that gives several.
struct Input {
    std::string* name;
    Content accepts;
};
struct Inputs {
    std::vector<std::string>* names;
    Content accepts;
};
/// Two positions on the axis.
struct Window {
    Interval* value;
};
struct Windows {
    std::vector<Interval>* values;
};
/// Two limits, of which either may be null.
struct Range {
    Bounds* value;
    std::string_view whenEmpty = "open";
    bool onAxis = false;
};
struct Numbers {
    std::vector<double>* values;
};
struct Points {
    std::vector<Point>* values;
};
/// Positions on the axis, or else a name: "hull", or a baseline layer.
struct Baseline {
    std::vector<double>* points;
    std::string* name;
};
/// One of the named shapes, or else rows of '1', '0' and '.'.
struct Element {
    Choice shape;
    std::vector<std::string>* rows;
};
/// Nested settings.
struct Group {
    Fields fields;
};
/// An ordered list of nested settings. Items of several kinds are told apart by `kindKey`.
struct List {
    std::function<int()> size;
    std::function<Fields(int item)> fieldsOf;
    std::function<std::string(int item)> titleOf;
    std::function<void(int kind)> append;
    std::function<void(int item)> erase;
    std::function<void(int item, int other)> swap;
    std::span<const Option> kinds;
    std::string_view kindKey;
    std::function<int(int item)> kindOf;
};

using Any = std::variant<Flag, Integer, Number, OptionalNumber, Choice, Text, Colour, Input, Inputs, Window, Windows,
                         Range, Numbers, Points, Baseline, Element, Group, List>;

/// The options stand in the order of the enumeration.
template <class Enum>
Choice choice(Enum& value, std::span<const Option> options) {
    return {.options = options,
            .get = [&value] { return static_cast<int>(value); },
            .set = [&value](int index) { value = static_cast<Enum>(index); }};
}

/// For items with `fields()` and `title()`. A list of several kinds sets the last three members and `append` itself.
template <class Item>
List list(std::vector<Item>& items) {
    return {.size = [&items] { return static_cast<int>(items.size()); },
            .fieldsOf = [&items](int item) { return items.at(item).fields(); },
            .titleOf = [&items](int item) { return std::string{items.at(item).title()}; },
            .append = [&items](int /*kind*/) { items.emplace_back(); },
            .erase = [&items](int item) { items.erase(items.begin() + item); },
            .swap = [&items](int item, int other) { std::swap(items.at(item), items.at(other)); }};
}

}  // namespace slot

struct Field {
    std::string_view key;    ///< In the project file: lower case, with hyphens.
    std::string_view label;  ///< In the window.
    std::string_view help;   ///< One sentence, for its tooltip.
    slot::Any slot;
    bool relevant = true;   ///< False while other settings leave it without effect; the window then hides it.
    bool required = false;  ///< It has no default, so a project file must give it.
};

/// Calls `visit` for each field that is neither a group nor a list, however deep it lies.
void forEachLeaf(const Fields& fields, const std::function<void(const Field&)>& visit);

/// For std::visit.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

}  // namespace bandscope
