#include "core/io/units.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/io/words.h"

namespace bandscope {
namespace {

// In lower case and without blanks. The single byte B5 is Latin-1's micro sign, and U+FFFD is what decoding makes of
// it.
constexpr std::array<std::pair<Unit, std::string_view>, 5> kUnitSpellings{{
    {Unit::None, "none index"},
    {Unit::Nanometre, "nm nanometer nanometers nanometre nanometres"},
    {Unit::Micrometre, "um µm μm \xB5m \uFFFDm micron microns micrometer micrometers micrometre micrometres"},
    {Unit::Wavenumber, "cm-1 cm^-1 cm^{-1} cm**-1 cm⁻¹ cm−1 1/cm /cm wavenumber wavenumbers wave-number wn"},
    {Unit::RamanShift, "raman ramanshift raman-shift rel.1/cm rel.cm-1"},
}};

/// Of its start alone: what runs on is no title.
std::vector<std::string_view> wordsOfTitle(std::string_view title) {
    return io::splitAt(title.substr(0, io::kLongestTitleBytes), " \t()[],:;_\"'");
}

}  // namespace

std::optional<Unit> parseUnit(std::string_view text) {
    std::string spelling = io::lowerCase(io::trimmed(text));
    std::erase(spelling, ' ');
    for (const auto& [unit, spellings] : kUnitSpellings) {
        if (io::isOneOf(spelling, spellings)) {
            return unit;
        }
    }
    return std::nullopt;
}

std::optional<Unit> unitInTitle(std::string_view title) {
    std::optional<Unit> named = parseUnit(title);
    if (named) {
        return named;
    }
    for (const std::string_view word : wordsOfTitle(title)) {
        if (const auto unit = parseUnit(word); unit && unit != Unit::None) {
            named = unit;  // The last one, since a unit follows its quantity.
        }
    }
    const std::string lower = io::lowerCase(title);
    const bool shifted = io::contains(lower, "raman") || io::contains(lower, "shift") || io::contains(lower, "rel.");
    return named == Unit::Wavenumber && shifted ? Unit::RamanShift : named;
}

Unit guessUnit(std::span<const double> positions) {
    const auto [least, most] = std::ranges::minmax(positions);
    if (least >= 0.15 && most <= 30) {
        return least == 1 ? Unit::None : Unit::Micrometre;  // From 1, they are band numbers.
    }
    if (most < 200 || most > 30'000 || least == 0 || least == 1) {
        return Unit::None;
    }
    if (least < 190 || (least < 340 && most > 2600)) {
        return Unit::RamanShift;
    }
    const bool descends = positions.size() > 3 && positions.front() > positions.back() && most > 1100;
    return most > 2600 || descends ? Unit::Wavenumber : Unit::Nanometre;
}

std::optional<double> metresInTitle(std::string_view title) {
    constexpr std::array<std::pair<double, std::string_view>, 4> kLengths{{
        {1e-3, "mm millimeter millimeters millimetre millimetres"},
        {1e-2, "cm centimeter centimeters centimetre centimetres"},
        {1, "m meter meters metre metres"},
        {1e3, "km kilometer kilometers kilometre kilometres"},
    }};
    for (const std::string_view word : wordsOfTitle(title)) {
        if (const auto unit = parseUnit(word); unit == Unit::Nanometre || unit == Unit::Micrometre) {
            return unit == Unit::Nanometre ? 1e-9 : 1e-6;
        }
        for (const auto& [metres, spellings] : kLengths) {
            if (io::isOneOf(io::lowerCase(word), spellings)) {
                return metres;
            }
        }
    }
    return std::nullopt;
}

}  // namespace bandscope
