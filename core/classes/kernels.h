#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "core/components/bins.h"
#include "core/cube/band_groups.h"
#include "core/mask/mask.h"

namespace bandscope::classes {

inline constexpr int kMostClasses = 64;
inline constexpr int kMostFeatures = 64;
inline constexpr int kMostClassNumber = 255;

/// A pixel's mark is its class, from 1, or 0 for none. That of a held-out pixel is higher by this.
inline constexpr int kHeldOut = 128;

/// The maps in which classes differ. The last is repeated to fill its group.
using Features = std::array<const float*, kMostFeatures>;

/// A chessboard whose top-left square trains.
struct Split {
    int square;  ///< Its side in pixels; 0 holds nothing out.

    [[nodiscard]] HOST_DEVICE std::uint8_t markOf(int label, int x, int y) const {
        const bool heldOut = label != 0 && square > 0 && ((x / square) + (y / square)) % 2 == 1;
        return static_cast<std::uint8_t>(heldOut ? label + kHeldOut : label);
    }
};

/// Marks the pixels that lie in exactly one mask, in marks that were cleared. An item is a word.
struct MarkMasks {
    std::array<const MaskWord*, kMostClasses> masks;
    int count;
    int width;
    Split split;
    std::uint8_t* marks;

    HOST_DEVICE void operator()(std::int64_t word) const {
        MaskWord any = 0;
        MaskWord several = 0;
        for (int i = 0; i < count; ++i) {
            several |= any & masks[i][word];
            any |= masks[i][word];
        }
        const int wordsPerRow = divideRoundingUp(width, kMaskWordBits);
        const int y = static_cast<int>(word) / wordsPerRow;
        const int left = static_cast<int>(word) % wordsPerRow * kMaskWordBits;
        for (int i = 0; i < count; ++i) {
            for (MaskWord bits = masks[i][word] & ~several; bits != 0; bits &= bits - 1) {
                const int x = left + trailingZeros(bits);
                marks[(std::int64_t{y} * width) + x] = split.markOf(i + 1, x, y);
            }
        }
    }
};

/// An item is a pixel.
struct MarkLabels {
    const std::int32_t* labels;
    std::array<std::uint8_t, kMostClassNumber + 1> classOf;
    int width;
    Split split;
    std::uint8_t* marks;

    HOST_DEVICE void operator()(std::int64_t item) const {
        const auto pixel = static_cast<int>(item);
        const std::int32_t label = labels[pixel];
        marks[pixel] =
            label < 1 || label > kMostClassNumber ? 0 : split.markOf(classOf[label], pixel % width, pixel / width);
    }
};

/// Sums the products of each two features over each class's training pixels. A feature that is always 1 follows the
/// others, so the same matrix holds the sums and the count. Only pixels that are marked are read, which is why doubles
/// are affordable.
struct SumMoments {
    static constexpr int kTilePixels = 1024;

    Features features;
    int featureCount;
    int count;
    PixelTiles tiles;
    const std::uint8_t* marks;
    double* sums;  ///< For each class, the lower triangle row by row.

    [[nodiscard]] HOST_DEVICE int cells() const { return (featureCount + 1) * (featureCount + 2) / 2; }
    [[nodiscard]] int scratchBytes() const { return Bins::scratchBytes(count, kTilePixels); }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const std::int64_t first = tiles.firstOf(tile);
        const int size = tiles.sizeOf(tile);
        const auto markAt = [&](int i) { return int{marks[first + i]}; };
        if (team.reduce(size, 0, markAt, [](int a, int b) { return a | b; }) == 0) {
            return;
        }
        const Bins members{team, count, size, [&](int i) { return classAt(first + i); }};
        team.forEach(count * cells(), [&](int task) {
            const int label = task / cells();
            if (members.sizeOf(label) == 0) {
                return;
            }
            int row = 0;
            int column = task % cells();
            while (column > row) {
                column -= ++row;
            }
            double sum = 0;
            members.forEachIn(label, [&](int i) { sum += valueAt(row, first + i) * valueAt(column, first + i); });
            atomics::add(sums[task], sum);
        });
    }

private:
    /// From 0; `count` for a pixel that does not train.
    [[nodiscard]] HOST_DEVICE int classAt(std::int64_t pixel) const {
        const int mark = marks[pixel];
        bool trains = mark != 0 && mark < kHeldOut;
        for (int feature = 0; trains && feature < featureCount; ++feature) {
            trains = isDefined(features[feature][pixel]);
        }
        return trains ? mark - 1 : count;
    }

    [[nodiscard]] HOST_DEVICE double valueAt(int feature, std::int64_t pixel) const {
        return feature == featureCount ? 1.0 : double{features[feature][pixel]};
    }
};

/// Part of a class's whitening: from one group of features, less their means, to one group of whitened ones.
struct WhiteningBlock {
    PerBand mean;
    std::array<PerBand, kGroupBands> rows;
};

/// Gives each pixel the number of its likeliest class, or 0 if it lacks a feature.
struct PaintClasses {
    Features features;
    int groups;
    int count;
    const WhiteningBlock* blocks;               ///< For each class, the lower triangle row by row.
    std::array<float, kMostClasses> penalties;  ///< The logarithm of the determinant, less twice that of the prior.
    std::array<std::uint8_t, kMostClasses> numbers;
    std::int32_t* labels;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<float, Run> least;
        Lanes<std::int32_t, Run> best{};
        run.forEach([&](int lane, std::int64_t /*pixel*/) { least[lane] = std::numeric_limits<float>::infinity(); });
        const WhiteningBlock* block = blocks;
        for (int label = 0; label < count; ++label) {
            Lanes<float, Run> cost;
            run.forEach([&](int lane, std::int64_t /*pixel*/) { cost[lane] = penalties[label]; });
            for (int down = 0; down < groups; ++down) {
                alignas(64) LaneRows<kGroupBands, Run> whitened{};
                for (int across = 0; across <= down; ++across) {
                    addBlock(run, *block++, across, whitened);
                }
                run.forEach([&](int lane, std::int64_t /*pixel*/) {
                    for (const auto& row : whitened) {
                        cost[lane] = fmaf(row[lane], row[lane], cost[lane]);
                    }
                });
            }
            const std::int32_t number = numbers[label];
            run.forEach([&](int lane, std::int64_t /*pixel*/) {
                const bool likelier = cost[lane] < least[lane];
                least[lane] = likelier ? cost[lane] : least[lane];
                best[lane] = likelier ? number : best[lane];
            });
        }
        run.forEach([&](int lane, std::int64_t pixel) { labels[pixel] = best[lane]; });
    }

private:
    template <class Run>
    HOST_DEVICE void addBlock(const Run& run, const WhiteningBlock& stored, int group,
                              LaneRows<kGroupBands, Run>& whitened) const {
        const WhiteningBlock block = stored;
        const int first = group * kGroupBands;
        const std::array<const float*, kGroupBands> maps{features[first], features[first + 1], features[first + 2],
                                                         features[first + 3]};
        run.forEach([&](int lane, std::int64_t pixel) {
            UNROLLED
            for (int column = 0; column < kGroupBands; ++column) {
                const float centred = maps[column][pixel] - block.mean.of[column];
                for (int row = 0; row < kGroupBands; ++row) {
                    whitened[row][lane] = fmaf(centred, block.rows[row].of[column], whitened[row][lane]);
                }
            }
        });
    }
};

/// Counts held-out pixels by their mark and the class that they were given.
struct CountConfusion {
    static constexpr int kTilePixels = 16'384;

    PixelTiles tiles;
    const std::uint8_t* marks;
    const std::int32_t* labels;
    std::array<std::uint8_t, kMostClassNumber + 1> classOf;
    int count;
    std::uint32_t* counts;  ///< A row for each mark.

    [[nodiscard]] int scratchBytes() const { return ScratchSpace::histogramBytes(count * count); }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const std::int64_t first = tiles.firstOf(tile);
        const int cells = count * count;
        const std::uint32_t* found = team.histogram(cells, tiles.sizeOf(tile), [&](int i) {
            const int mark = marks[first + i] - kHeldOut;
            const int given = mark > 0 ? classOf[labels[first + i]] : 0;
            return given > 0 ? ((mark - 1) * count) + given - 1 : cells;
        });
        team.forEach(cells, [&](int cell) {
            if (found[cell] != 0) {
                atomics::add(counts[cell], found[cell]);
            }
        });
    }
};

using Kernels = KernelList<Items<MarkMasks, MarkLabels>, Runs<PaintClasses>, Teams<SumMoments, CountConfusion>>;

}  // namespace bandscope::classes
