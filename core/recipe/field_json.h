#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/recipe/field.h"

namespace bandscope {

using Json = nlohmann::ordered_json;

/// Throws a FormatError that calls the text a `kindOfFile`, if it is no JSON or is past a limit.
[[nodiscard]] Json parseJson(std::string_view text, std::string_view kindOfFile);

/// Sets the fields from a JSON object. Throws a FormatError that begins with `owner` and names an unknown or missing
/// key, or a value of the wrong kind or size. Paths are taken from `folder`.
void readFields(const Json& object, const Fields& fields, const std::string& owner,
                const std::filesystem::path& folder);

/// The fields that are required or differ from `defaults`, which lists the same keys. Paths are given from `folder`.
[[nodiscard]] Json writeFields(const Fields& fields, const Fields& defaults, const std::filesystem::path& folder);

/// The index of the option that a JSON string names. Throws a FormatError that begins with `what` and lists them.
[[nodiscard]] int readOption(const Json& value, std::span<const Option> options, const std::string& what);

}  // namespace bandscope
