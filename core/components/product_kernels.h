#pragma once

#include <array>
#include <cstdint>

#include "core/components/bins.h"
#include "core/cube/band_groups.h"

/// The covariance is a matrix times its own transpose. The matrix has a row for each band and a column for each pixel,
/// and is first copied, a chunk at a time, into the layout that both processors multiply fastest.

namespace bandscope::components {

inline constexpr int kPanelRows = 16;
inline constexpr int kRowMultiple = 2 * kPanelRows;  ///< The matrix is padded with rows of zeros to a multiple of this.

/// One pixel's values in the rows of one panel.
struct alignas(64) PanelColumn {
    static constexpr int kGroups = kPanelRows / kGroupBands;

    std::array<float, kPanelRows> of;

    // A GPU's threads take a group each, so that a warp's loads and stores are contiguous.
    [[nodiscard]] HOST_DEVICE PerBand& group(int index) { return reinterpret_cast<PerBand*>(of.data())[index]; }
};

/// A matrix cut into panels of rows, each stored pixel by pixel.
struct Panels {
    PanelColumn* columns;
    std::int64_t pitch;  ///< From one panel to the next.

    [[nodiscard]] HOST_DEVICE PanelColumn* panel(std::int64_t index) const { return columns + (index * pitch); }
    [[nodiscard]] HOST_DEVICE Panels from(std::int64_t pixel) const { return {columns + pixel, pitch}; }
};

/// Copies pixels into panels, with zeros for those that are not selected. A task is one tile of one panel.
struct PackPanels {
    static constexpr int kTilePixels = 512;
    using Group = std::array<PerBand, kTilePixels + 2>;  ///< The spare cells shift each group to other banks.
    static constexpr int kScratchBytes = ScratchSpace::bytesFor<Group>(PanelColumn::kGroups);

    const Plane* planes;  ///< One for each row.
    std::int64_t firstPixel;
    PixelTiles tiles;
    const std::uint8_t* selected;  ///< Counted like the planes' pixels.
    Panels out;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t task) const {
        const auto tileCount = static_cast<int>(tiles.count());
        const int tile = static_cast<int>(task) % tileCount;
        const int panel = static_cast<int>(task) / tileCount;
        const std::int64_t first = firstPixel + tiles.firstOf(tile);
        const int size = tiles.sizeOf(tile);
        auto* groups = team.template scratch<Group>(PanelColumn::kGroups);
        forEachGroup(
            planes + (std::int64_t{panel} * kPanelRows), {.end = kPanelRows}, [&](int row, const auto& valuesAt) {
                Group& group = groups[row / kGroupBands];
                team.forEachCell(1, size, [&](int /*row*/, int i) {
                    const PerBand values = valuesAt(first + i);
                    const bool wanted = selected[first + i] != 0;
                    unrolled<kGroupBands>([&](int band) { group[i].of[band] = wanted ? values.of[band] : 0.0F; });
                });
            });
        PanelColumn* columns = out.panel(panel) + tiles.firstOf(tile);
        team.forEachCell(size, PanelColumn::kGroups,
                         [&](int i, int group) { columns[i].group(group) = groups[group][i]; });
    }
};

/// Each pixel less its neighbour up and to the left, or zeros unless both are selected. A task is one tile of one
/// panel.
struct SubtractNeighbours {
    static constexpr int kTilePixels = 256;
    static constexpr int kScratchBytes = ScratchSpace::bytesFor<int>(kTilePixels);

    Panels ring;  ///< Holds pixel p at p % ringPixels, and reaches back to the first pixel's neighbour.
    int ringPixels;
    int firstPixel;
    PixelTiles tiles;  ///< They do not run past the ring's end.
    int width;
    const std::uint8_t* selected;
    int onesRow;  ///< Stays 1 for each pair.
    Panels out;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t task) const {
        const auto tileCount = static_cast<int>(tiles.count());
        const int tile = static_cast<int>(task) % tileCount;
        const int panel = static_cast<int>(task) / tileCount;
        const int first = firstPixel + static_cast<int>(tiles.firstOf(tile));
        const int size = tiles.sizeOf(tile);
        const int place = first % ringPixels;
        int* neighbours = team.template scratch<int>(kTilePixels);
        team.forEach(size, [&](int i) {
            const int neighbour = first + i - width - 1;
            const bool paired =
                neighbour >= 0 && (first + i) % width != 0 && selected[first + i] != 0 && selected[neighbour] != 0;
            const int back = place + i - width - 1;
            neighbours[i] = paired ? back + (back < 0 ? ringPixels : 0) : -1;
        });
        PanelColumn* columns = ring.panel(panel);
        PanelColumn* differences = out.panel(panel) + tiles.firstOf(tile);
        team.forEachCell(size, PanelColumn::kGroups, [&](int i, int group) {
            // A pixel less itself gives the zeros.
            const PerBand there = columns[neighbours[i] < 0 ? place + i : neighbours[i]].group(group);
            PerBand difference = columns[place + i].group(group);
            unrolled<kGroupBands>([&](int band) { difference.of[band] -= there.of[band]; });
            differences[i].group(group) = difference;
        });
        if (panel == onesRow / kPanelRows) {
            team.forEach(size, [&](int i) {
                differences[i].group(onesRow % kPanelRows / kGroupBands).of[onesRow % kGroupBands] =
                    neighbours[i] < 0 ? 0.0F : 1.0F;
            });
        }
    }
};

/// Adds the matrix times its transpose to `sums`, on and below the diagonal; what lands above it means nothing. The
/// pixels are split into shares, each with sums of its own, and a task is one block of one share's sums.
///
/// No value may exceed kLargest, which lets a GPU with tensor cores multiply in half precision.
struct AddProducts {
    static constexpr int kBlockRows = 128;
    static constexpr float kLargest = 32'768;

    struct Task {
        int firstRow;
        int firstColumn;
        int firstPixel;
        int endPixel;
        double* sums;
    };

    Panels matrix;
    int rows;
    PixelTiles shares;
    double* sums;  ///< Rows by rows, for each share.

    [[nodiscard]] HOST_DEVICE static int blocksFor(int rows) {
        const int side = divideRoundingUp(rows, kBlockRows);
        return side * (side + 1) / 2;
    }

    [[nodiscard]] HOST_DEVICE Task taskAt(std::int64_t index) const {
        const std::int64_t share = index / blocksFor(rows);
        int down = 0;
        auto across = static_cast<int>(index % blocksFor(rows));
        while (across > down) {
            across -= ++down;
        }
        const auto first = static_cast<int>(shares.firstOf(share));
        return {.firstRow = down * kBlockRows,
                .firstColumn = across * kBlockRows,
                .firstPixel = first,
                .endPixel = first + shares.sizeOf(share),
                .sums = sums + (share * rows * rows)};
    }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t index) const {
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__CUDACC__)
        if (__builtin_cpu_supports("avx512f")) {
            addBlock<8, 2>(team, taskAt(index));
            return;
        }
#endif
        addBlock<4, 1>(team, taskAt(index));
    }

private:
    /// A float sums this many pixels before a double takes over. Their panels also stay in the CPU's cache.
    static constexpr int kStepPixels = 256;

    /// In patches that fit the vector registers.
    template <int PatchRows, int PatchPanels, class Team>
    HOST_DEVICE void addBlock(Team& team, const Task& task) const {
        constexpr int kDown = kBlockRows / PatchRows;
        constexpr int kPatchColumns = PatchPanels * kPanelRows;
        for (int pixel = task.firstPixel; pixel < task.endPixel; pixel += kStepPixels) {
            const int pixels = task.endPixel - pixel < kStepPixels ? task.endPixel - pixel : kStepPixels;
            team.forEach(kDown * (kBlockRows / kPatchColumns), [&](int patch) {
                const int row = task.firstRow + (patch % kDown * PatchRows);
                const int column = task.firstColumn + (patch / kDown * kPatchColumns);
                if (row < rows && column <= row) {
                    addPatch<PatchRows, PatchPanels>(matrix.from(pixel), pixels, row, column, task.sums);
                }
            });
        }
    }

    template <int PatchRows, int PatchPanels>
    HOST_DEVICE void addPatch(Panels part, int pixels, int row, int column, double* total) const {
        std::array<PanelColumn, std::size_t{PatchRows} * PatchPanels> patch{};
        const PanelColumn* left = part.panel(row / kPanelRows);
        for (int pixel = 0; pixel < pixels; ++pixel) {
            UNROLLED
            for (int i = 0; i < PatchRows * PatchPanels; ++i) {
                const float factor = left[pixel].of[(row % kPanelRows) + (i / PatchPanels)];
                const PanelColumn& right = part.panel((column / kPanelRows) + (i % PatchPanels))[pixel];
                KEPT_AS_LOOP
                for (int j = 0; j < kPanelRows; ++j) {
                    patch[i].of[j] = fmaf(factor, right.of[j], patch[i].of[j]);
                }
            }
        }
        UNROLLED
        for (int i = 0; i < PatchRows * PatchPanels; ++i) {
            double* cells = total + (std::int64_t{row + (i / PatchPanels)} * rows) + column +
                            (std::int64_t{i % PatchPanels} * kPanelRows);
            KEPT_AS_LOOP
            for (int j = 0; j < kPanelRows; ++j) {
                cells[j] += patch[i].of[j];
            }
        }
    }
};

/// Adds the other shares' sums to the first's. An item is a cell.
struct JoinShares {
    double* sums;
    std::int64_t cells;
    int shares;

    HOST_DEVICE void operator()(std::int64_t cell) const {
        double total = 0;
        for (int share = 0; share < shares; ++share) {
            total += sums[(share * cells) + cell];
        }
        sums[cell] = total;
    }
};

/// Weighted sums over the bands, for a few sets of weights in one read of the cube.
struct ProjectSpectra {
    static constexpr int kGpuLanes = 2;
    static constexpr int kGpuBlocks = 4;
    static constexpr int kMostMaps = 8;
    using Weights = std::array<PerBand, kMostMaps>;

    const Plane* planes;
    int groups;
    const Weights* weights;  ///< For each group.
    int count;
    std::array<float, kMostMaps> constants;
    const std::uint8_t* selected;  ///< Null for all.
    std::array<float*, kMostMaps> maps;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        alignas(64) LaneRows<kMostMaps, Run> scores{};
        forEachGroup(planes, {.end = groups * kGroupBands}, [&](int firstBand, const auto& valuesAt) {
            const Weights own = weights[firstBand / kGroupBands];
            run.forEach([&](int lane, std::int64_t pixel) {
                const PerBand values = valuesAt(pixel);
                unrolled<kMostMaps>([&](int map) {
                    float score = scores[map][lane];
                    unrolled<kGroupBands>([&](int band) { score = fmaf(values.of[band], own[map].of[band], score); });
                    scores[map][lane] = score;
                });
            });
        });
        forEachOf<kMostMaps>(count, [&](int map) {
            run.forEach([&](int lane, std::int64_t pixel) {
                const bool wanted = selected == nullptr || selected[pixel] != 0;
                maps[map][pixel] = wanted ? definedOrNan(scores[map][lane] + constants[map]) : kUndefined;
            });
        });
    }
};

}  // namespace bandscope::components
