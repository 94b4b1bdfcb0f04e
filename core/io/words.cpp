#include "core/io/words.h"

#include <QString>
#include <QStringDecoder>
#include <algorithm>
#include <charconv>

#include "core/io/byte_source.h"

namespace bandscope::io {

std::string decodeText(const ByteSource& bytes) {
    requireRoomToUnpack(bytes.size());
    std::string text;
    decodeText(bytes, [&](std::string_view piece) { text += piece; });
    return text;
}

void decodeText(const ByteSource& bytes, const std::function<void(std::string_view)>& take) {
    constexpr std::int64_t kStepBytes = 1 << 18;
    const auto piece = [&](std::int64_t offset) {
        return bytes.text(offset, std::min(kStepBytes, bytes.size() - offset));
    };
    QStringDecoder decode{QStringConverter::encodingForData(piece(0)).value_or(QStringConverter::Utf8)};
    for (std::int64_t offset = 0; offset < bytes.size(); offset += kStepBytes) {
        const QByteArray decoded = QString{decode(QByteArrayView{piece(offset)})}.toUtf8();
        take({decoded.data(), static_cast<std::size_t>(decoded.size())});
    }
}

std::string_view trimmed(std::string_view text, std::string_view ends) {
    const std::size_t first = text.find_first_not_of(ends);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(ends) + 1 - first);
}

std::string untilZero(const std::string& field) {
    return field.substr(0, field.find('\0'));
}

std::string lowerCase(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(lower, lower.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return lower;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool isOneOf(std::string_view word, std::string_view list) {
    return std::ranges::count(splitAt(list, " "), word) > 0;
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const std::string_view part = trimmed(text.substr(0, end)); !part.empty()) {
            parts.push_back(part);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::optional<double> takeNumber(std::string_view& text) {
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
    if (error != std::errc{}) {
        return std::nullopt;
    }
    text = {rest, end};
    return value;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    const std::optional<double> value = takeNumber(text);
    return text.empty() ? value : std::nullopt;
}

}  // namespace bandscope::io
