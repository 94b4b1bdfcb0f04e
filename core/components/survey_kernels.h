#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <limits>

#include "core/components/bins.h"
#include "core/cube/band_groups.h"
#include "core/mask/mask.h"

namespace bandscope::components {

/// An item is a pixel. Without a mask, all are selected.
struct SelectPixels {
    MaskView mask;
    std::uint8_t* selected;

    HOST_DEVICE void operator()(std::int64_t pixel) const {
        selected[pixel] = mask.words == nullptr || mask.at(pixel) ? 1 : 0;
    }
};

/// Of some values of one band.
struct Tally {
    float count;
    float sum;
    float least;
    float most;

    HOST_DEVICE static Tally none() {
        return {0, 0, std::numeric_limits<float>::infinity(), -std::numeric_limits<float>::infinity()};
    }
    /// NaN changes nothing.
    HOST_DEVICE void add(float value) {
        const bool defined = !std::isnan(value);
        count += defined ? 1.0F : 0.0F;
        sum += defined ? value : 0.0F;
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    HOST_DEVICE Tally operator+(const Tally& other) const {
        return {count + other.count, sum + other.sum, other.least < least ? other.least : least,
                other.most > most ? other.most : most};
    }
};

/// Tallies the selected pixels of each tile of each band. The bands of a tile are consecutive.
struct TallyBands {
    static constexpr int kTilePixels = 65'536;
    static constexpr int kAtOnce = 8;  ///< Values that are joined in registers.
    static constexpr int kColumns = 512;

    /// Running tallies side by side, as vector instructions need them.
    struct Columns {
        std::array<float, kColumns> count, sum, least, most;

        [[nodiscard]] HOST_DEVICE Tally at(int i) const { return {count[i], sum[i], least[i], most[i]}; }
        HOST_DEVICE void set(int i, Tally tally) {
            count[i] = tally.count;
            sum[i] = tally.sum;
            least[i] = tally.least;
            most[i] = tally.most;
        }
    };
    static constexpr int kScratchBytes = ScratchSpace::bytesFor<Columns>(1);

    const Plane* planes;
    int bands;
    PixelTiles tiles;
    const std::uint8_t* selected;
    Tally* tallies;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t task) const {
        const int tile = static_cast<int>(task) / bands;
        const std::int64_t first = tiles.firstOf(tile);
        const int size = tiles.sizeOf(tile);
        const int stride = size / kAtOnce;
        const Plane plane = planes[static_cast<int>(task) % bands];
        const auto ifSelected = [&](int i, float value) {
            return value + (selected[first + i] != 0 ? 0.0F : kUndefined);
        };
        Columns& columns = *team.template scratch<Columns>(1);
        team.forEach(kColumns, [&](int column) { columns.set(column, Tally::none()); });
        plane.withStored([&](const auto& storedAt) {
            for (int left = 0; left < stride; left += kColumns) {
                team.forEachCell(1, std::min(int{kColumns}, stride - left), [&](int /*row*/, int column) {
                    Tally tally = columns.at(column);
                    unrolled<kAtOnce>([&](int k) {
                        const int i = left + column + (k * stride);
                        tally.add(ifSelected(i, plane.scaled(storedAt(first + i))));
                    });
                    columns.set(column, tally);
                });
            }
        });
        Tally total = team.reduce(kColumns, Tally::none(), [&](int column) { return columns.at(column); }, std::plus{});
        team.once([&] {
            for (int i = stride * kAtOnce; i < size; ++i) {
                total.add(ifSelected(i, plane[first + i]));
            }
            tallies[task] = total;
        });
    }
};

/// Unselects the pixels that lack a value in any band.
struct KeepComplete {
    const Plane* planes;
    int bands;
    std::uint8_t* selected;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<float, Run> spoilt{};
        forEachGroup(planes, {.end = bands}, [&](int /*first*/, const auto& valuesAt) {
            run.forEach([&](int lane, std::int64_t pixel) {
                const PerBand values = valuesAt(pixel);
                unrolled<kGroupBands>([&](int band) { spoilt[lane] = fmaf(values.of[band], 0.0F, spoilt[lane]); });
            });
        });
        run.forEach([&](int lane, std::int64_t pixel) { selected[pixel] &= isDefined(spoilt[lane]) ? 1U : 0U; });
    }
};

/// Gives a count for each tile.
struct CountSelected {
    PixelTiles tiles;
    const std::uint8_t* selected;
    std::uint32_t* counts;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const std::uint8_t* own = selected + tiles.firstOf(tile);
        const std::uint32_t found = team.reduce(
            tiles.sizeOf(tile), 0U, [&](int i) { return std::uint32_t{own[i]}; },
            [](std::uint32_t a, std::uint32_t b) { return a + b; });
        team.once([&] { counts[tile] = found; });
    }
};

}  // namespace bandscope::components
