#include "core/io/envi_header.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/io/byte_source.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

constexpr std::size_t kMostEntries = 100'000;

std::size_t lineLength(std::string_view text) {
    return std::min(text.find_first_of("\r\n"), text.size());
}

std::string normalKey(std::string_view text) {
    std::string key;
    for (const std::string_view word : splitAt(text, " \t")) {
        key += (key.empty() ? "" : " ") + lowerCase(word);
    }
    return key;
}

/// Where the brace that `text` begins with is closed.
std::size_t matchingBrace(std::string_view text) {
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += text[i] == '{' ? 1 : text[i] == '}' ? -1 : 0;
        if (depth == 0) {
            return i;
        }
    }
    return std::string_view::npos;
}

}  // namespace

bool EnviHeader::begins(std::string_view head) {
    const std::string text = lowerCase(trimmed(decodeText(MemoryBytes{head})));
    return text.starts_with("envi") && (text.size() == 4 || contains(kBlanks, text.substr(4, 1)));
}

EnviHeader::EnviHeader(std::string_view text) {
    bool bracesPair = true;  // Free text may hold a lone one. From then on, a value ends at the first that closes.
    while (!(text = trimmed(text)).empty()) {
        const std::size_t equals = text.find_first_of("=\r\n");
        if (text.starts_with(';') || equals == std::string_view::npos || text[equals] != '=') {
            text.remove_prefix(lineLength(text));
            continue;
        }
        if (m_entries.size() == kMostEntries) {
            throw FormatError{"The header has more than {} entries, which is the limit.", kMostEntries};
        }
        std::string key = normalKey(text.substr(0, equals));
        std::string_view value;
        std::size_t end = 0;
        if (const std::string_view rest = trimmed(text.substr(equals + 1)); rest.starts_with('{')) {
            text = rest;
            end = bracesPair ? matchingBrace(text) : std::string_view::npos;
            bracesPair = end != std::string_view::npos;
            end = bracesPair ? end : text.find('}');
            if (end == std::string_view::npos) {
                throw FormatError{"The header is cut short: the brace after \"{:.40}\" is never closed.", key};
            }
            value = trimmed(text.substr(0, end), "{} \t\r\n");
        } else {
            end = lineLength(text);
            value = text.substr(equals + 1, end - equals - 1);
        }
        m_entries.emplace_back(std::move(key), trimmed(value));
        text.remove_prefix(end);
    }
}

std::string_view EnviHeader::text(std::string_view key) const {
    const auto found =
        std::find_if(m_entries.rbegin(), m_entries.rend(), [&](auto& entry) { return entry.first == key; });
    return found == m_entries.rend() ? std::string_view{} : found->second;
}

std::vector<std::string_view> EnviHeader::items(std::string_view key) const {
    return splitAt(text(key), ",");
}

std::vector<double> EnviHeader::numbers(std::string_view key) const {
    std::vector<double> values;
    for (const std::string_view item : splitAt(text(key), ", \t\r\n")) {
        const std::optional<double> value = parseNumber(item);
        if (!value) {
            return {};
        }
        values.push_back(*value);
    }
    return values;
}

std::optional<double> EnviHeader::number(std::string_view key) const {
    const std::string_view written = trimmed(text(key).substr(0, text(key).find(';')));
    const std::optional<double> value = parseNumber(written);
    if (!value && !written.empty()) {
        throw FormatError{"The header's \"{}\" is \"{:.40}\", which is not a number.", key, written};
    }
    return value;
}

std::int64_t EnviHeader::count(std::string_view key, std::optional<std::int64_t> fallback) const {
    const std::optional<double> value = number(key);
    if (!value && !fallback) {
        throw FormatError{"The header has no \"{}\", so it describes no image.", key};
    }
    if (value && (*value < 0 || *value > 1e18 || *value != std::floor(*value))) {
        throw FormatError{"The header's \"{}\" is {}, but must be a whole number from 0.", key, *value};
    }
    return value ? static_cast<std::int64_t>(*value) : *fallback;
}

}  // namespace bandscope::io
