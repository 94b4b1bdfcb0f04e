#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>

#include "core/colour/colour_scale.h"
#include "core/compute/kernel.h"
#include "core/compute/unrolled.h"
#include "core/scene/sources.h"

namespace bandscope::scene {

/// For each of `count` new pixels along an axis, the weights of `taps` consecutive old ones.
struct AxisWeights {
    struct Place {
        int first;  ///< It never falls from one new pixel to the next.
        int nearest;
    };

    const Place* places;
    const float* weights;  ///< Tap by tap.
    int count;
    int taps;

    [[nodiscard]] HOST_DEVICE float weight(int pixel, int tap) const { return weights[(tap * count) + pixel]; }
};

/// A tile is `tileWidth` pixels of one new row. It sums the old rows under it, and then sums along that.
template <class Source>
struct Sample {
    using Sum = typename Source::Sum;
    static constexpr bool kReadsWords = std::is_same_v<Source, MaskSource>;

    Source source;
    AxisWeights columns;
    AxisWeights rows;
    int tileWidth;
    bool interpolated;

    [[nodiscard]] HOST_DEVICE int tilesPerRow() const { return divideRoundingUp(columns.count, tileWidth); }
    /// For tiles over at most `span` old pixels.
    [[nodiscard]] int scratchBytes(int span) const {
        return ScratchSpace::bytesFor<Sum>(span + (2 * kMaskWordBits)) + ScratchSpace::bytesFor<Sum>(tileWidth);
    }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        constexpr int kGrain = kReadsWords ? kMaskWordBits : 1;
        const int y = static_cast<int>(tile) / tilesPerRow();
        const int left = static_cast<int>(tile) % tilesPerRow() * tileWidth;
        const int width = left + tileWidth < columns.count ? tileWidth : columns.count - left;
        const int from = columns.places[left].first / kGrain * kGrain;
        const int span =
            divideRoundingUp(columns.places[left + width - 1].first + columns.taps - from, kGrain) * kGrain;
        const AxisWeights::Place row = rows.places[y];

        Sum* totals = team.template scratch<Sum>(tileWidth);
        Sum* sums = team.template scratch<Sum>(span);
        team.forEach(span, [&](int i) { sums[i] = {}; });
        for (int tap = 0; tap < rows.taps; ++tap) {
            if (const float weight = rows.weight(y, tap); weight != 0) {
                addRow(team, sums, weight, {.first = from, .end = from + span}, row.first + tap);
            }
        }
        const auto sumAlong = [&](auto taps) {
            team.forEach(width, [&](int i) {
                const Sum* under = sums + (columns.places[left + i].first - from);
                Sum total{};
                for (int tap = 0; tap < taps; ++tap) {
                    add(total, columns.weight(left + i, tap), under[tap]);
                }
                totals[i] = total;
            });
        };
        withSmallConstant<kMostUnrolledTaps>(columns.taps, sumAlong);
        const std::int64_t first = (std::int64_t{y} * columns.count) + left;
        if (interpolated) {
            team.forEach(width, [&](int i) {
                source.store({first + i, columns.places[left + i].nearest, row.nearest, true}, totals[i]);
            });
        } else {
            team.forEachCell(1, width, [&](int /*row*/, int i) { source.store({first + i, 0, 0, false}, totals[i]); });
        }
    }

private:
    static constexpr int kMostUnrolledTaps = 4;

    /// Gives `use` the count as a constant, if it is from 1 to Most.
    template <int Most, class Use>
    HOST_DEVICE static void withSmallConstant(int count, const Use& use) {
        if constexpr (Most == 0) {
            use(count);
        } else if (count == Most) {
            use(std::integral_constant<int, Most>{});
        } else {
            withSmallConstant<Most - 1>(count, use);
        }
    }

    HOST_DEVICE static void add(Sum& sum, float weight, const Sum& term) {
        for (std::size_t channel = 0; channel < std::tuple_size_v<Sum>; ++channel) {
            sum[channel] += weight * term[channel];
        }
    }

    template <class Team>
    HOST_DEVICE void addRow(Team& team, Sum* sums, float weight, IndexRange old, int y) const {
        if constexpr (kReadsWords) {
            const MaskWord* words = source.mask.row(y) + (old.first / kMaskWordBits);
            team.forEachCell(old.count() / kMaskWordBits, kMaskWordBits, [&](int word, int bit) {
                sums[(word * kMaskWordBits) + bit][0] += ((words[word] >> bit) & 1U) != 0 ? weight : 0;
            });
        } else {
            team.forEachCell(1, old.count(),
                             [&](int /*row*/, int i) { add(sums[i], weight, source.at(old.first + i, y)); });
        }
    }
};

inline constexpr int kLinearTaps = 2;
inline constexpr int kSharpTaps = 9;

/// Does what Sample<MapSource> does for a map that is magnified with a kernel. It sums along the few old rows first,
/// which leaves only whole rows to be added for the many new ones.
template <int TapCount>
struct MagnifyMap {
    static constexpr int kTileWidth = TapCount > kLinearTaps ? 64 : 256;
    static constexpr int kMostOldRows = kMostScratchBytes / (3 * ScratchSpace::bytesFor<float>(kTileWidth));
    static constexpr int kScratchBytes = 3 * ScratchSpace::bytesFor<float>(kTileWidth * kMostOldRows);

    MapSource source;
    AxisWeights columns;
    AxisWeights rows;
    int tileHeight;

    [[nodiscard]] static int tileHeightFor(double step) {
        constexpr double kTallest = 128;
        return static_cast<int>(std::min((kMostOldRows - TapCount - 1) / step, kTallest));
    }
    [[nodiscard]] HOST_DEVICE int tilesPerRow() const { return divideRoundingUp(columns.count, int{kTileWidth}); }
    [[nodiscard]] int tileCount() const { return tilesPerRow() * divideRoundingUp(rows.count, tileHeight); }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const int top = static_cast<int>(tile) / tilesPerRow() * tileHeight;
        const int left = static_cast<int>(tile) % tilesPerRow() * kTileWidth;
        const Extent size{std::min(int{kTileWidth}, columns.count - left), std::min(tileHeight, rows.count - top)};
        const int from = rows.places[top].first;
        const int oldRows = rows.places[top + size.height - 1].first + TapCount - from;
        const auto oldRow = [&](int row) { return source.values + (std::int64_t{from + row} * source.width); };
        const auto sumAlong = [&](int row, int i, const auto& termOf) {
            const float* old = oldRow(row);
            const int first = columns.places[left + i].first;
            float sum = 0;
            unrolled<TapCount>(
                [&](int tap) { sum = fmaf(columns.weight(left + i, tap), termOf(old[first + tap]), sum); });
            return sum;
        };
        const auto sumDown = [&](int row, int i, const float* terms) {
            const int first = ((rows.places[top + row].first - from) * kTileWidth) + i;
            const float* under = terms + first;  // Each tap then lies at a constant offset.
            float sum = 0;
            unrolled<TapCount>([&](int tap) {
                sum = fmaf(rows.weight(top + row, tap), under[std::ptrdiff_t{tap} * kTileWidth], sum);
            });
            return sum;
        };
        const auto out = [&](int row) { return source.out + (std::int64_t{top + row} * columns.count) + left; };

        // Most tiles have no gaps, and so need neither the weights of their defined values nor the nearest.
        auto* sums = team.template scratch<float>(kTileWidth * kMostOldRows);
        unsigned ownGaps = 0;
        team.forEachCell(oldRows, size.width, [&](int row, int i) {
            const float sum = sumAlong(row, i, [](float value) { return value; });
            sums[(row * kTileWidth) + i] = sum;
            ownGaps |= isDefined(kHeadroom * sum) ? 0U : 1U;
        });
        if (team.joinOwn(ownGaps, std::bit_or{}) == 0) {
            team.forEachCell(size.height, size.width, [&](int row, int i) { out(row)[i] = sumDown(row, i, sums); });
            return;
        }
        auto* weights = team.template scratch<float>(kTileWidth * kMostOldRows);
        auto* nearest = team.template scratch<float>(kTileWidth * kMostOldRows);
        team.forEachCell(oldRows, size.width, [&](int row, int i) {
            sums[(row * kTileWidth) + i] = sumAlong(row, i, [](float value) { return MapSource::termOf(value)[0]; });
            weights[(row * kTileWidth) + i] = sumAlong(row, i, [](float value) { return MapSource::termOf(value)[1]; });
            nearest[(row * kTileWidth) + i] = oldRow(row)[columns.places[left + i].nearest];
        });
        team.forEachCell(size.height, size.width, [&](int row, int i) {
            out(row)[i] = MapSource::interpolated({sumDown(row, i, sums), sumDown(row, i, weights)},
                                                  nearest[((rows.places[top + row].nearest - from) * kTileWidth) + i]);
        });
    }

private:
    static constexpr float kHeadroom = 4;  ///< More than a kernel's negative lobes can make a value grow.
};

/// For files, what shaders/map.frag does for the screen. An item is a pixel.
struct Colourise {
    const float* values;  ///< Null for none.
    const Rgba* overlay;  ///< Premultiplied. Null for none.
    const Rgba* colours;
    ColourScale scale;
    Rgba* out;

    HOST_DEVICE void operator()(std::int64_t pixel) const {
        Rgba colour{.alpha = 0};
        if (values != nullptr && isDefined(values[pixel])) {
            colour = colours[scale.stepOf(values[pixel])];
        }
        if (overlay != nullptr && overlay[pixel].alpha != 0) {
            const Rgba top = overlay[pixel];
            colour = over({1.0F * top.red, 1.0F * top.green, 1.0F * top.blue, top.alpha / 255.0F}, colour);
            const float gain = 255.0F / colour.alpha;
            colour = {toByte(colour.red * gain), toByte(colour.green * gain), toByte(colour.blue * gain), colour.alpha};
        }
        out[pixel] = colour;
    }
};

using Kernels = KernelList<Teams<Sample<MapSource>, Sample<PictureSource>, Sample<LabelSource>, Sample<MaskSource>,
                                 MagnifyMap<kLinearTaps>, MagnifyMap<kSharpTaps>>,
                           Items<Colourise>>;

}  // namespace bandscope::scene
