#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bandscope::io {

class ByteSource;

inline constexpr std::string_view kBlanks = " \t\r\n";
/// Of a column's title or a unit's name. The rest is ignored.
inline constexpr std::size_t kLongestTitleBytes = 1024;

/// A text file's bytes as UTF-8.
[[nodiscard]] std::string decodeText(const ByteSource& bytes);
/// The same, a piece at a time.
void decodeText(const ByteSource& bytes, const std::function<void(std::string_view)>& take);

[[nodiscard]] std::string_view trimmed(std::string_view text, std::string_view ends = kBlanks);
/// Up to its first zero byte, as text in a field of fixed size is stored.
[[nodiscard]] std::string untilZero(const std::string& field);
/// Of the ASCII letters only.
[[nodiscard]] std::string lowerCase(std::string_view text);
[[nodiscard]] bool contains(std::string_view text, std::string_view part);
/// Whether the word is in a list that has blanks between its words.
[[nodiscard]] bool isOneOf(std::string_view word, std::string_view list);

/// The parts between any of `separators`, trimmed. Empty ones are left out.
[[nodiscard]] std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators);

/// Empty unless all of the text, less blanks around it, is one number with a decimal point.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);
/// Takes the number that the text begins with off it.
[[nodiscard]] std::optional<double> takeNumber(std::string_view& text);

}  // namespace bandscope::io
