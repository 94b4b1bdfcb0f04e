#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "core/compute/atomics.h"
#include "core/compute/kernel.h"
#include "core/compute/small_table.h"
#include "core/compute/unrolled.h"
#include "core/density/binning.h"
#include "core/density/map_tiles.h"

/// From two maps to their density: count the pairs, filter along each axis, and normalise.
namespace bandscope::scatter {

/// An item is a pixel. It keeps its value where both axes have a place for it.
struct KeepPaired {
    const float* values;
    const float* xPlaces;
    const float* yPlaces;
    float* out;

    HOST_DEVICE void operator()(std::int64_t pixel) const {
        const bool hasX = isDefined(xPlaces[pixel]);
        const bool hasY = isDefined(yPlaces[pixel]);
        const float value = values[pixel];
        out[pixel] = hasX && hasY ? value : kUndefined;
    }
};

/// The bins are too many for scratch memory, so there are several copies of them. A CPU's team has one to itself;
/// a GPU's teams, which add atomically, share a few.
struct CountPairs {
    static constexpr int kGpuThreads = density::MapTiles::kGpuThreads;
    static constexpr int kScratchBytes = ScratchSpace::bytesFor<std::uint32_t>(1);

    density::MapTiles xTiles;
    const float* yValues;
    Binning xBins;
    Binning yBins;
    int copies;
    std::uint32_t* counts;  ///< Zeros, for each copy a row of x for each y.

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const float* xs = xTiles.of(tile);
        const float* ys = yValues + (xs - xTiles.values);
        const int size = xTiles.sizeOf(tile);
        const Binning across = xBins;
        const Binning up = yBins;
        const auto binOf = [&](int i) {
            const int x = across.binOf(xs[i]);
            const int y = up.binOf(ys[i]);
            return x < across.bins() && y < up.bins() ? (y * across.bins()) + x : -1;
        };
        std::uint32_t* copy = counts + ((tile % copies) * across.bins() * up.bins());
        // A constant background would queue at one address, so the bin of one sample is counted in scratch.
        const int likeliest = binOf(size / 2);
        auto* inLikeliest = team.template scratch<std::uint32_t>(1);
        team.once([&] { *inLikeliest = 0; });
        team.stream(size, binOf, [&](int bin) {
            if (bin == likeliest) {
                team.add(*inLikeliest, 1U);
            } else if (bin >= 0) {
                team.add(copy[bin], 1U);
            }
        });
        team.once([&] {
            if (likeliest >= 0) {
                team.add(copy[likeliest], *inLikeliest);
            }
        });
    }
};

/// An item is a bin.
struct MergeCopies {
    const std::uint32_t* counts;
    int copies;
    std::int64_t bins;
    double* out;

    HOST_DEVICE void operator()(std::int64_t bin) const {
        std::uint32_t sum = 0;
        for (int copy = 0; copy < copies; ++copy) {
            sum += counts[(copy * bins) + bin];
        }
        out[bin] = sum;
    }
};

/// A row of a banded matrix: `scale` times the weights from `firstWeight` on, for `inputs` rows from `firstInput` on.
/// It is small, so that those of a density travel inside the kernel.
struct FilterRow {
    std::int16_t firstInput = 0;
    std::int16_t inputs = 0;
    int firstWeight = 0;
    float scale = 1;
};

/// Multiplies a grid by a banded matrix from the left, and transposes it, so that two launches filter both axes.
/// A tile is `tileRows` rows of the matrix.
struct FilterAndTranspose {
    static constexpr int kGpuThreads = 512;

    SmallTable<FilterRow, 256> rows;
    SmallTable<double, 100> weights;
    int tileRows;
    const double* in;
    int width;  ///< Of `in`. Scratch holds `tileRows` rows of doubles, each one longer than this.
    double* out;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const int first = static_cast<int>(tile) * tileRows;
        const int count = std::min(tileRows, rows.size() - first);
        const int pitch = width + 1;
        auto* sums = team.template scratch<double>(tileRows * pitch);
        for (int row = 0; row < count; ++row) {
            filter(team, rows[first + row], sums + (row * pitch));
        }
        team.forEachCell(width, count, [&](int column, int row) {
            out[(std::int64_t{column} * rows.size()) + first + row] = sums[(row * pitch) + column];
        });
    }

private:
    template <class Team>
    HOST_DEVICE void filter(Team& team, const FilterRow row, double* sums) const {
        constexpr int kTapsAtOnce = 8;
        team.forEach(width, [&](int column) { sums[column] = 0; });
        for (int first = 0; first < row.inputs; first += kTapsAtOnce) {
            // Taps past the last repeat it, with no weight.
            std::array<double, kTapsAtOnce> weight;
            std::array<const double*, kTapsAtOnce> input;
            unrolled<kTapsAtOnce>([&](int i) {
                const int tap = std::min(first + i, row.inputs - 1);
                weight[i] = tap == first + i ? row.scale * weights[row.firstWeight + tap] : 0;
                input[i] = in + (std::int64_t{row.firstInput + tap} * width);
            });
            team.forEachCell(1, width, [&](int /*row*/, int column) {
                double sum = sums[column];
                unrolled<kTapsAtOnce>([&](int i) { sum += weight[i] * input[i][column]; });
                sums[column] = sum;
            });
        }
    }
};

/// Adds up each row of a square grid. A tile is a row.
struct SumRows {
    const double* in;
    int side;
    double* totals;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const double total = team.reduce(side, 0.0, [&](int i) { return in[(tile * side) + i]; }, std::plus{});
        team.once([&] { totals[tile] = total; });
    }
};

/// Makes a square grid sum to 1, unless it is empty. A tile is a row.
struct NormaliseGrid {
    const double* in;
    const double* totals;  ///< One for each row.
    int side;
    float* out;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const double total = team.reduce(side, 0.0, [&](int i) { return totals[i]; }, std::plus{});
        const double scale = total > 0 ? 1 / total : 0;
        team.forEach(side, [&](int i) { out[(tile * side) + i] = static_cast<float>(in[(tile * side) + i] * scale); });
    }
};

}  // namespace bandscope::scatter
