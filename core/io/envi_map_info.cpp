#include "core/io/envi_map_info.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/base/error.h"
#include "core/io/units.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// The EPSG codes that a datum's UTM zones count from, and that of its latitudes and longitudes.
struct Datum {
    std::string_view name;
    int north;
    int south;
    int zones;
    int geographic;
};

constexpr std::array<Datum, 4> kDatums{{{"WGS-84", 32600, 32700, 60, 4326},
                                        {"WGS84", 32600, 32700, 60, 4326},
                                        {"North America 1983", 26900, 0, 23, 4269},
                                        {"North America 1927", 26700, 0, 22, 4267}}};

/// What follows a word such as "units", with or without "=".
std::string_view namedItem(std::span<const std::string_view> items, std::string_view name) {
    const auto found = std::ranges::find_if(items, [&](auto item) { return lowerCase(item).starts_with(name); });
    return found == items.end() ? "" : trimmed(found->substr(name.size()), " \t=");
}

bool isGeographic(std::string_view projection) {
    return lowerCase(projection).starts_with("geographic");
}

std::string epsgCodeOf(std::span<const std::string_view> items) {
    for (const Datum& datum : kDatums) {
        if (std::ranges::none_of(items, [&](auto item) { return lowerCase(item) == lowerCase(datum.name); })) {
            continue;
        }
        if (isGeographic(items[0])) {
            return fmt::format("EPSG:{}", datum.geographic);
        }
        if (lowerCase(items[0]) == "utm" && items.size() > 8) {
            // A single letter is a band of latitude, and those before N lie south of the equator.
            const std::string half = lowerCase(items[8]);
            const int first = half == "south" || (half.size() == 1 && half < "n") ? datum.south : datum.north;
            const double zone = parseNumber(items[7]).value_or(0);
            return first > 0 && zone >= 1 && zone <= datum.zones
                       ? fmt::format("EPSG:{}", first + static_cast<int>(zone))
                       : "";
        }
    }
    return "";
}

Ground groundOfMapInfo(const EnviHeader& header) {
    const std::vector<std::string_view> items = header.items("map info");
    std::array<double, 6> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = i + 1 < items.size() ? parseNumber(items[i + 1]).value_or(NAN) : NAN;
        if (!std::isfinite(numbers[i]) || (i >= 4 && numbers[i] == 0)) {
            return {};
        }
    }
    const auto [column, row, easting, northing, width, height] = numbers;
    const double degrees = parseNumber(namedItem(items, "rotation")).value_or(0);
    const double cosine = std::cos(degrees * kRadiansPerDegree);
    const double sine = std::sin(degrees * kRadiansPerDegree);
    // As GDAL has it, so that both put a file in the same place. That includes 180 degrees for "south is up".
    Georeference place{.transform = {easting - ((column - 1) * width), cosine * width, sine * width,
                                     northing + ((row - 1) * height), sine * height, -cosine * height},
                       .coordinateSystem = std::string{header.text("coordinate system string")}};
    if (std::abs(degrees) == 180) {
        place.transform = {place.transform[0], width, 0, place.transform[3], 0, height};
    }
    if (!std::ranges::all_of(place.transform, [](double number) { return std::isfinite(number); })) {
        return {};
    }
    if (place.coordinateSystem.empty()) {
        place.coordinateSystem = epsgCodeOf(items);
    }
    Ground ground{.georeference = std::move(place)};
    const std::string units = lowerCase(namedItem(items, "units"));
    const bool inMetres = units.empty() && !isGeographic(items[0]) && lowerCase(items[0]) != "arbitrary";
    if (const auto metres = inMetres ? 1 : units == "feet" ? 0.3048 : metresInTitle(units)) {
        ground.pixelSize = {.xMetres = std::abs(width) * *metres, .yMetres = std::abs(height) * *metres};
    }
    return ground;
}

/// The name of the projection, and what follows the numbers.
std::pair<std::string, std::string> projectionOf(const std::string& system) {
    for (const Datum& datum : kDatums) {
        if (system == fmt::format("EPSG:{}", datum.geographic)) {
            return {"Geographic Lat/Lon", fmt::format(", {}", datum.name)};
        }
        const double code = system.starts_with("EPSG:") ? parseNumber(system.substr(5)).value_or(0) : 0;
        for (const int first : {datum.north, datum.south}) {
            if (first > 0 && code > first && code <= first + datum.zones) {
                return {"UTM", fmt::format(", {:.0f}, {}, {}", code - first, first == datum.north ? "North" : "South",
                                           datum.name)};
            }
        }
    }
    return {system.starts_with("GEOG") ? "Geographic Lat/Lon" : system.empty() ? "Arbitrary" : "Projected", ""};
}

std::string formatMapInfo(const Georeference& place) {
    const std::array<double, 6>& t = place.transform;
    const bool southUp = t[1] > 0 && t[5] > 0 && t[2] == 0 && t[4] == 0;
    const double width = std::hypot(t[1], t[2]);
    const double angle = std::atan2(t[2], t[1]);
    const double height = southUp ? t[5] : (t[4] * std::sin(angle)) - (t[5] * std::cos(angle));
    if (!southUp && std::abs((t[4] * std::cos(angle)) + (t[5] * std::sin(angle))) > 1e-6 * std::abs(height)) {
        throw Error{"ENVI cannot describe this image's sheared grid on the ground. Export it as GeoTIFF."};
    }
    const double degrees = southUp ? 180 : angle / kRadiansPerDegree;
    const auto [projection, details] = projectionOf(place.coordinateSystem);
    std::string lines = fmt::format("map info = {{{}, 1, 1, {}, {}, {}, {}{}{}}}\n", projection, t[0], t[3], width,
                                    height, details, degrees == 0 ? "" : fmt::format(", rotation={}", degrees));
    if (contains(place.coordinateSystem, "[")) {
        std::string system = place.coordinateSystem;
        std::erase_if(system, [](char c) { return c == '{' || c == '}' || c == '\n' || c == '\r'; });
        lines += fmt::format("coordinate system string = {{{}}}\n", system);
    }
    return lines;
}

}  // namespace

Ground readEnviGround(const EnviHeader& header) {
    Ground ground = groundOfMapInfo(header);
    const std::vector<std::string_view> items = header.items("pixel size");
    if (items.size() >= 2) {
        const double metres = metresInTitle(namedItem(items, "units")).value_or(1);
        const PixelSize size{.xMetres = parseNumber(items[0]).value_or(0) * metres,
                             .yMetres = parseNumber(items[1]).value_or(0) * metres};
        if (size.xMetres > 0 && size.yMetres > 0 && std::isfinite(size.xMetres + size.yMetres)) {
            ground.pixelSize = size;
        }
    }
    return ground;
}

std::string formatEnviGround(const Ground& ground) {
    std::string lines = ground.georeference ? formatMapInfo(*ground.georeference) : "";
    if (ground.pixelSize) {
        lines += fmt::format("pixel size = {{{}, {}, units=Meters}}\n", ground.pixelSize->xMetres,
                             ground.pixelSize->yMetres);
    }
    return lines;
}

}  // namespace bandscope::io
