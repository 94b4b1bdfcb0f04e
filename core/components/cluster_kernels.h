#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "core/components/bins.h"
#include "core/cube/band_groups.h"

/// Each pixel's distances are summed in the same order on both processors, and the sums over pixels are integers, so
/// k-means finds the very same classes on any device and in any number of slabs.

namespace bandscope::components {

inline constexpr int kMostClusters = 64;

/// Copies some pixels of a slab into a cube of one row. An item is one of them in one band.
struct GatherPixels {
    const Plane* planes;
    std::int64_t firstPixel;
    const std::int32_t* pixels;
    int count;
    float* out;
    std::int64_t pitch;

    HOST_DEVICE void operator()(std::int64_t item) const {
        const std::int64_t band = item / count;
        const std::int64_t i = item % count;
        out[(band * pitch) + i] = planes[band][pixels[i] - firstPixel];
    }
};

/// The nearest centre, from 1, and the square of its distance. A pixel that is not selected or lacks a value gets 0.
struct AssignNearest {
    static constexpr int kGpuFewPixels = 8192;  ///< The sample that starts are tried on.
    static constexpr int kAtOnce = 8;
    using Centres = std::array<PerBand, kAtOnce>;

    const Plane* planes;
    int groups;
    const Centres* centres;  ///< For each kAtOnce centres, one for each group.
    int count;
    const std::uint8_t* selected;  ///< Null for all.
    std::uint8_t* classes;
    float* distances;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<float, Run> least;
        Lanes<int, Run> nearest{};
        run.forEach([&](int lane, std::int64_t /*pixel*/) { least[lane] = std::numeric_limits<float>::infinity(); });
        for (int first = 0; first < count; first += kAtOnce) {
            alignas(64) LaneRows<kAtOnce, Run> squares{};
            forEachGroup(planes, {.end = groups * kGroupBands}, [&](int firstBand, const auto& valuesAt) {
                const Centres some = centres[(first / kAtOnce * groups) + (firstBand / kGroupBands)];
                run.forEach([&](int lane, std::int64_t pixel) {
                    const PerBand values = valuesAt(pixel);
                    unrolled<kAtOnce>([&](int i) {
                        float square = squares[i][lane];
                        unrolled<kGroupBands>([&](int band) {
                            const float apart = values.of[band] - some[i].of[band];
                            square = fmaf(apart, apart, square);
                        });
                        squares[i][lane] = square;
                    });
                });
            });
            run.forEach([&](int lane, std::int64_t /*pixel*/) {
                unrolled<kAtOnce>([&](int i) {
                    const float square = first + i < count ? squares[i][lane] : kUndefined;
                    nearest[lane] = square < least[lane] ? first + i + 1 : nearest[lane];
                    least[lane] = square < least[lane] ? square : least[lane];
                });
            });
        }
        run.forEach([&](int lane, std::int64_t pixel) {
            const bool wanted = nearest[lane] != 0 && (selected == nullptr || selected[pixel] != 0);
            classes[pixel] = static_cast<std::uint8_t>(wanted ? nearest[lane] : 0);
            distances[pixel] = wanted ? least[lane] : 0.0F;
        });
    }
};

/// Moves the pixels whose class has changed from one class's sums to another's. Integers lose nothing that way, and
/// after the first round few pixels move.
struct MovePixels {
    static constexpr int kMostTilePixels = 4096;

    const Plane* planes;
    const float* scales;  ///< For each band: takes its values to whole numbers of up to 30 bits.
    int bands;
    int count;
    PixelTiles tiles;
    const std::uint8_t* before;
    const std::uint8_t* after;
    std::int64_t* sums;  ///< For each class, one for each band and then its size.

    [[nodiscard]] int scratchBytes() const { return Bins::scratchBytes(2 * count, 2 * tiles.size); }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const std::int64_t first = tiles.firstOf(tile);
        // Each pixel appears twice: an even number joins a class, in an even bin, and an odd one leaves a class.
        const Bins moves{team, 2 * count, 2 * tiles.sizeOf(tile), [&](int move) {
                             const int from = before[first + (move / 2)];
                             const int to = after[first + (move / 2)];
                             const int touched = move % 2 == 0 ? to : from;
                             return from == to || touched == 0 ? 2 * count : (2 * (touched - 1)) + (move % 2);
                         }};
        if (moves.empty()) {
            return;
        }
        team.forEach(bands + 1, [&](int band) {
            for (int label = 0; label < count; ++label) {
                const std::int64_t change =
                    sumOver(moves, 2 * label, first, band) - sumOver(moves, (2 * label) + 1, first, band);
                if (change != 0) {
                    atomics::add(sums[(label * (bands + 1)) + band], change);
                }
            }
        });
    }

private:
    [[nodiscard]] HOST_DEVICE std::int64_t sumOver(const Bins& moves, int bin, std::int64_t first, int band) const {
        if (band == bands) {
            return moves.sizeOf(bin);
        }
        const float scale = scales[band];
        std::int64_t sum = 0;
        withKnownType(planes + band, [&](const auto& planeAt) {
            const Plane plane = planeAt(0);
            moves.forEachIn(bin,
                            [&](int move) { sum += static_cast<std::int32_t>(plane[first + (move / 2)] * scale); });
        });
        return sum;
    }
};

/// An item is a pixel.
struct NumberClasses {
    const std::uint8_t* classes;
    std::array<std::uint8_t, kMostClusters + 1> numbers;
    std::int32_t* labels;

    HOST_DEVICE void operator()(std::int64_t pixel) const { labels[pixel] = numbers[classes[pixel]]; }
};

}  // namespace bandscope::components
