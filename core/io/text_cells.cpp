#include "core/io/text_cells.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/io/words.h"

namespace bandscope::io {
namespace {

bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

/// Numbers as spreadsheets and word processors leave them.
std::optional<double> unusualValueOf(std::string_view cell, char decimalMark) {
    constexpr std::array<std::string_view, 14> kGaps{"",  "na", "n/a", "#n/a",    "#nv",   "null",    "none",
                                                     "-", "--", "?",   "#div/0!", "#num!", "1.#qnan", "-1.#ind"};
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kLookalikes{
        {{"\u2212", "-"}, {"\u00A0", ""}, {"\u202F", ""}}};
    if (cell.size() > kLongestTitleBytes) {
        return std::nullopt;
    }
    std::string plain = lowerCase(cell);
    for (const auto& [written, meant] : kLookalikes) {
        for (std::size_t at = plain.find(written); at != std::string::npos; at = plain.find(written, at)) {
            plain.replace(at, written.size(), meant);
        }
    }
    if (std::ranges::count(kGaps, plain) > 0) {
        return NAN;
    }
    // The other mark stands between thousands if the decimal one follows it. Alone before three digits it may be
    // either.
    const char other = decimalMark == '.' ? ',' : '.';
    const std::size_t decimal = plain.find(decimalMark);
    if (const std::size_t last = plain.rfind(other); last != std::string::npos) {
        if (decimal == last + 4) {
            std::erase(plain, other);
        } else if (other == ',' || (plain.size() == last + 4 && !trimmed(plain, "+-").starts_with("0."))) {
            return std::nullopt;
        }
    }
    std::ranges::replace(plain, decimalMark, '.');
    return parseNumber(plain);
}

}  // namespace

std::optional<Dialect> Dialect::of(std::span<const std::string_view> lines) {
    constexpr std::array<Dialect, 10> kDialects{{{'\t', '.'},
                                                 {',', '.'},
                                                 {';', '.'},
                                                 {'|', '.'},
                                                 {' ', '.'},
                                                 {'\t', ','},
                                                 {';', ','},
                                                 {',', ','},
                                                 {'|', ','},
                                                 {' ', ','}}};
    std::optional<Dialect> best;
    std::int64_t most = 0;
    std::vector<std::string_view> cells;
    for (const Dialect& dialect : kDialects) {
        std::int64_t numbers = 0;
        for (const std::string_view line : lines) {
            dialect.split(line, cells);
            numbers += dialect.numbersIn(cells);
        }
        if (numbers > most) {
            most = numbers;
            best = dialect;
        }
    }
    return best;
}

void Dialect::split(std::string_view line, std::vector<std::string_view>& cells) const {
    cells.clear();
    const char* next = line.data();
    const char* const end = next + line.size();
    const bool byBlanks = separator == ' ';
    while (true) {
        next = std::find_if(next, end, [&](char c) { return !isBlank(c) || (c == separator && !byBlanks); });
        if (byBlanks && next == end) {
            return;
        }
        const char* const afterQuote = next != end && *next == '"' ? std::find(next + 1, end, '"') : next;
        const char* const stop =
            byBlanks ? std::find_if(afterQuote, end, isBlank) : std::find(afterQuote, end, separator);
        const std::string_view cell{next, stop};
        const bool plain = afterQuote == next && (cell.empty() || !isBlank(cell.back()));
        cells.push_back(plain ? cell : trimmed(cell, " \t\""));
        if (stop == end) {
            return;
        }
        next = stop + 1;
    }
}

std::optional<double> Dialect::valueOf(std::string_view cell) const {
    std::array<char, 40> digits;
    std::string_view number = cell;
    if (decimalMark == ',' && cell.size() <= digits.size()) {
        // The marks change places, so that a point is looked at more closely.
        std::ranges::transform(cell, digits.begin(), [](char c) { return c == ',' ? '.' : c == '.' ? ',' : c; });
        number = {digits.data(), cell.size()};
    }
    const std::optional<double> value = takeNumber(number);
    return value && number.empty() ? value : unusualValueOf(cell, decimalMark);
}

int Dialect::numbersIn(std::span<const std::string_view> cells) const {
    int numbers = 0;
    for (const std::string_view cell : cells) {
        const std::optional<double> value = valueOf(cell);
        numbers += !value ? -1 : std::isnan(*value) ? 0 : 1;
    }
    return std::max(numbers, 0);
}

std::string_view takeLine(std::string_view& text) {
    // Two searches for one character are faster than one for either. In steps, since a file may lack one of the two.
    constexpr std::size_t kStepBytes = 512;
    std::size_t length = 0;
    for (bool ended = false; !ended && length < text.size();) {
        const std::string_view step = text.substr(length, kStepBytes);
        const std::string_view beforeFeed = step.substr(0, step.find('\n'));
        const std::size_t taken = std::min(beforeFeed.find('\r'), beforeFeed.size());
        length += taken;
        ended = taken < step.size();
    }
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

bool holdsNoData(std::string_view line) {
    const auto* first = std::ranges::find_if(
        line, [](char c) { return !isBlank(c) && c != ',' && c != ';' && c != '|' && c != '"' && c != '\x1A'; });
    return first == line.end() || (first == line.begin() && (*first == '#' || *first == '%' || line.starts_with("//")));
}

}  // namespace bandscope::io
