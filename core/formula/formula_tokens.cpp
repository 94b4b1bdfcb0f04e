#include "core/formula/formula_tokens.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <numbers>
#include <optional>

namespace bandscope {
namespace {

using TokenKind = FormulaToken::Kind;

struct Spelling {
    std::string_view written;
    std::string_view usual;
};

/// Longer ones come first. Formulas get pasted from papers and from Python, so their signs are here too.
constexpr std::array<Spelling, 33> kSymbolSpellings{
    {{"**", "^"}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"&&", "and"}, {"||", "or"},
     {"−", "-"},  {"–", "-"},   {"×", "*"},   {"·", "*"},   {"≤", "<="},  {"≥", ">="},   {"≠", "!="},
     {"=", "=="}, {"&", "and"}, {"|", "or"},  {"!", "not"}, {"~", "not"}, {"+", "+"},    {"-", "-"},
     {"*", "*"},  {"/", "/"},   {"÷", "/"},   {"%", "%"},   {"^", "^"},   {"<", "<"},    {">", ">"},
     {"(", "("},  {")", ")"},   {"[", "["},   {"]", "]"},   {",", ","}}};
constexpr std::array<std::string_view, 5> kBlanks{" ", "\t", "\r", "\n", "\u00A0"};

bool isDecimalDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

char inLowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

class Scanner {
public:
    explicit Scanner(std::string_view text) : m_text(text) {}

    FormulaToken next() {
        skipBlanks();
        const std::size_t first = m_at;
        FormulaToken token = read();
        token.place = {.first = first, .end = m_at};
        return token;
    }

private:
    [[nodiscard]] std::string_view rest() const { return m_text.substr(m_at); }

    /// Most candidates fail on their first byte, which is much quicker to test.
    [[nodiscard]] bool isNext(std::string_view sign) const {
        return m_at < m_text.size() && m_text[m_at] == sign.front() && rest().starts_with(sign);
    }

    [[nodiscard]] std::size_t blankLength() const {
        const auto* blank = std::ranges::find_if(kBlanks, [&](auto one) { return isNext(one); });
        return blank == kBlanks.end() ? 0 : blank->size();
    }

    void skipBlanks() {
        while (const std::size_t length = blankLength()) {
            m_at += length;
        }
    }

    [[nodiscard]] std::optional<Spelling> symbol() const {
        const auto* found = std::ranges::find_if(kSymbolSpellings, [&](Spelling one) { return isNext(one.written); });
        return found == kSymbolSpellings.end() ? std::nullopt : std::optional{*found};
    }

    /// Letters of any script count.
    [[nodiscard]] bool continuesWord() const {
        const char letter = rest().empty() ? ' ' : inLowerCase(rest().front());
        return (letter >= 'a' && letter <= 'z') || isDecimalDigit(letter) || letter == '_' ||
               (static_cast<unsigned char>(letter) >= 0x80 && blankLength() == 0 && !symbol());
    }

    FormulaToken read() {
        if (rest().empty()) {
            return {};
        }
        if (const auto found = symbol()) {
            m_at += found->written.size();
            return {.kind = TokenKind::Symbol, .text = std::string{found->usual}};
        }
        if (rest().front() == '"') {
            return quotedName();
        }
        if (isDecimalDigit(rest().front()) || rest().front() == '.') {
            return number();
        }
        if (continuesWord()) {
            return word();
        }
        const bool quote = m_text[m_at++] == '\'';
        return {.kind = TokenKind::Fault,
                .text = quote ? "A name goes in double quotes." : "This sign has no meaning in a formula."};
    }

    FormulaToken quotedName() {
        std::string name;
        for (++m_at; m_at < m_text.size(); ++m_at) {
            if (rest().starts_with("\"\"")) {
                ++m_at;
            } else if (rest().front() == '"') {
                ++m_at;
                return {.kind = TokenKind::Layer, .text = name};
            }
            name += m_text[m_at];
        }
        return {.kind = TokenKind::Fault, .text = "This name lacks its closing quote."};
    }

    FormulaToken number() {
        double value = 0;
        const auto [end, failure] = std::from_chars(&m_text[m_at], m_text.data() + m_text.size(), value);
        m_at = std::max(m_at + 1, static_cast<std::size_t>(end - m_text.data()));
        if (failure == std::errc::invalid_argument) {
            return {.kind = TokenKind::Fault, .text = "A point belongs in a number."};
        }
        if (failure != std::errc{} || value > std::numeric_limits<float>::max()) {
            return {.kind = TokenKind::Fault, .text = "This number is out of range."};
        }
        return {.kind = TokenKind::Number, .number = value};
    }

    /// R and a number of three digits or more. Shorter ones, such as R1, are likelier to be layers.
    std::optional<FormulaToken> band() {
        const std::size_t first = m_at;
        if (rest().size() >= 4 && rest().front() == 'R' && std::ranges::all_of(rest().substr(1, 3), isDecimalDigit)) {
            ++m_at;
            if (const FormulaToken position = number(); position.kind == TokenKind::Number && !continuesWord()) {
                return FormulaToken{.kind = TokenKind::Band, .number = position.number};
            }
        }
        m_at = first;
        return std::nullopt;
    }

    FormulaToken word() {
        if (auto found = band()) {
            return *found;
        }
        std::string name;
        while (continuesWord()) {
            name += m_text[m_at++];
        }
        std::string lower = name;
        std::ranges::transform(lower, lower.begin(), inLowerCase);
        if (lower == "and" || lower == "or" || lower == "not") {
            return {.kind = TokenKind::Symbol, .text = lower};
        }
        if (name == "pi" || name == "nan") {
            return {.kind = TokenKind::Number,
                    .number = name == "pi" ? std::numbers::pi : std::numeric_limits<double>::quiet_NaN()};
        }
        Scanner ahead = *this;
        ahead.skipBlanks();
        if (ahead.rest().starts_with('(')) {
            return {.kind = TokenKind::Function, .text = lower};
        }
        return {.kind = TokenKind::Layer, .text = name};
    }

    std::string_view m_text;
    std::size_t m_at = 0;
};

std::string placedMessage(std::string_view formula, TextSpan place, std::string_view cause) {
    const auto startsCharacter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80; };
    const auto before = std::ranges::count_if(formula.substr(0, place.first), startsCharacter);
    return formula.empty() ? std::string{cause} : fmt::format("At character {}: {}", before + 1, cause);
}

}  // namespace

FormulaError::FormulaError(std::string_view formula, TextSpan place, std::string_view cause)
    : Error(placedMessage(formula, place, cause)),
      m_place(place),
      m_causeStart(placedMessage(formula, place, {}).size()) {}

std::vector<FormulaToken> tokensOf(std::string_view formula) {
    Scanner scanner{formula};
    std::vector<FormulaToken> tokens{scanner.next()};
    while (tokens.back().kind != TokenKind::End) {
        tokens.push_back(scanner.next());
    }
    return tokens;
}

std::string spellLayerName(std::string_view name) {
    if (const FormulaToken token = Scanner{name}.next(); token.kind == TokenKind::Layer && token.text == name) {
        return token.text;
    }
    std::string quoted = "\"";
    for (const char letter : name) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

}  // namespace bandscope
