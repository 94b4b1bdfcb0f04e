#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "core/compute/atomics.h"
#include "core/compute/kernel.h"
#include "core/density/axis_plan.h"
#include "core/density/map_tiles.h"

/// Percentiles by radix selection: count the values' leading bits, find the bin that holds each wanted rank, and count
/// the next bits of only those bins. No outlier can spoil it, and no step waits for the host.
namespace bandscope::density {

/// Bits that sort as the value does.
HOST_DEVICE inline std::uint32_t keyOf(float value) {
    const auto bits = bitCast<std::uint32_t>(value);
    return bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) | 0x8000'0000U);
}

HOST_DEVICE inline float valueOf(std::uint32_t key) {
    return bitCast<float>((key & 0x8000'0000U) != 0 ? key ^ 0x8000'0000U : ~key);
}

inline constexpr int kPercentiles = 6;

HOST_DEVICE inline int perMilleOf(int percentile) {
    return std::array<int, kPercentiles>{1, 20, 250, 750, 980, 999}[percentile];
}

inline constexpr int kLeadingBins = 4096;  ///< The first 12 bits of a key.
inline constexpr int kDigitBins = 1024;    ///< Each of the two further 10.
inline constexpr int kDigitBits = 10;
inline constexpr int kDigits = 2;
inline constexpr int kAllDigitBins = kPercentiles * kDigitBins;

/// Below this many values, the rank of a percentile must be exact, so the values themselves are collected.
inline constexpr int kExactValues = 4096;

/// The search for one rank.
struct Search {
    std::uint32_t prefix;  ///< The bits of the key that are known.
    std::uint32_t rank;    ///< Among the values with that prefix.
    bool open;             ///< Whether they are still too many to stand for one rank.
    float value;           ///< The best estimate so far.
};

/// In a form that grows from zeros.
struct Extremes {
    std::uint32_t greatestKey;
    std::uint32_t invertedLeastKey;
    std::uint32_t anyFraction;

    /// Of both sets of values.
    HOST_DEVICE Extremes operator|(Extremes other) const {
        return {
            .greatestKey = greatestKey > other.greatestKey ? greatestKey : other.greatestKey,
            .invertedLeastKey = invertedLeastKey > other.invertedLeastKey ? invertedLeastKey : other.invertedLeastKey,
            .anyFraction = anyFraction | other.anyFraction};
    }
};

/// Starts as zeros.
struct Selection {
    std::array<std::uint32_t, kLeadingBins> leading;
    std::array<std::array<std::uint32_t, kAllDigitBins>, kDigits> digits;
    std::array<Search, kPercentiles> searches;
    std::uint32_t count;
    Extremes extremes;
    std::array<std::uint32_t, 1 + kDigits> finishedTeams;

    [[nodiscard]] HOST_DEVICE bool anyOpen() const {
        bool open = false;
        for (const Search& search : searches) {
            open |= search.open;
        }
        return open;
    }

    [[nodiscard]] HOST_DEVICE Percentiles percentiles() const {
        const float least = valueOf(~extremes.invertedLeastKey);
        const float greatest = valueOf(extremes.greatestKey);
        const auto found = [&](int i) { return fminf(fmaxf(searches[i].value, least), greatest); };
        return {count,    least,    found(0), found(1), found(2),
                found(3), found(4), found(5), greatest, extremes.anyFraction == 0};
    }
};

/// The first of the searches that share a prefix counts for all of them.
HOST_DEVICE inline int counterFor(const std::array<Search, kPercentiles>& searches, int search) {
    while (search > 0 && searches[search - 1].open && searches[search - 1].prefix == searches[search].prefix) {
        --search;
    }
    return search;
}

/// The team that finishes counting last narrows every search by those bits. Digit -1 is the leading bits.
struct Narrow {
    static constexpr int kScratchBytes =
        ScratchSpace::bytesFor<std::uint32_t>(kAllDigitBins + 1) + ScratchSpace::bytesFor<Search>(kPercentiles);

    Selection* selection;
    int digit;

    template <class Team>
    HOST_DEVICE void ifLastOf(const MapTiles& tiles, Team& team) const {
        if (!team.finishesLast(selection->finishedTeams[digit + 1], tiles.count())) {
            return;
        }
        const bool leading = digit < 0;
        const int bins = leading ? kLeadingBins : kAllDigitBins;
        const std::uint32_t* counts = leading ? selection->leading.data() : selection->digits[digit].data();
        auto* below = team.template scratch<std::uint32_t>(kAllDigitBins + 1);
        auto* narrowed = team.template scratch<Search>(kPercentiles);
        // Each member fetches several counts at once, since one after the other would be most of this kernel's time.
        team.forEach(kDigitBins, [&](int column) {
            std::array<std::uint32_t, kPercentiles> fetched;
            for (int row = 0; row < kPercentiles; ++row) {
                fetched[row] = row * kDigitBins < bins ? counts[(row * kDigitBins) + column] : 0;
            }
            for (int row = 0; row < kPercentiles; ++row) {
                below[(row * kDigitBins) + column + 1] = fetched[row];
            }
            if (column == 0) {
                below[0] = 0;
            }
        });
        team.scan(below, bins + 1);
        const std::uint32_t count = leading ? below[bins] : selection->count;
        team.forEach(kPercentiles, [&](int i) {
            narrowed[i] = selection->searches[i];
            if (leading) {
                narrowed[i] = narrow({.rank = rankOf(i, count)}, below, kLeadingBins, count);
            } else if (narrowed[i].open) {
                const int first = counterFor(selection->searches, i) * kDigitBins;
                narrowed[i] = narrow(narrowed[i], below + first, kDigitBins, count);
            }
        });
        team.forEach(kPercentiles, [&](int i) {
            selection->searches[i] = narrowed[i];
            if (i == 0) {
                selection->count = count;
            }
        });
    }

private:
    HOST_DEVICE static std::uint32_t rankOf(int percentile, std::uint32_t count) {
        const std::int64_t last = count > 0 ? count - 1 : 0;
        return static_cast<std::uint32_t>(((perMilleOf(percentile) * last) + 500) / 1000);
    }

    /// below[b] - below[0] values lie in the bins before b.
    HOST_DEVICE Search narrow(Search search, const std::uint32_t* below, int bins, std::uint32_t count) const {
        int bin = 0;
        for (int step = bins / 2; step > 0; step /= 2) {
            bin += below[bin + step] - below[0] <= search.rank ? step : 0;
        }
        const std::uint32_t inBin = below[bin + 1] - below[bin];
        const int unknownBits = (kDigits - 1 - digit) * kDigitBits;
        search.rank -= below[bin] - below[0];
        search.prefix = (search.prefix << kDigitBits) | static_cast<std::uint32_t>(bin);
        // A bin of the leading bits spans an eighth of its values' size: too coarse for a limit, however few they are.
        search.open = count > kExactValues && unknownBits > 0 && (digit < 0 || inBin > count / 3000);
        const std::uint64_t within = inBin > 0 ? (std::uint64_t{search.rank} << unknownBits) / inBin : 0;
        search.value = valueOf((search.prefix << unknownBits) | static_cast<std::uint32_t>(within));
        return search;
    }
};

struct CountLeadingBits {
    static constexpr int kGpuThreads = MapTiles::kGpuThreads;
    static constexpr int kGpuBlocks = 2;
    static constexpr int kScratchBytes = Narrow::kScratchBytes;

    MapTiles tiles;
    Selection* selection;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        tiles.countInto(team, tile, kLeadingBins, selection->leading.data(), [](float value) {
            return isDefined(value) ? static_cast<int>(keyOf(value) >> (kDigits * kDigitBits)) : kLeadingBins;
        });
        const float* values = tiles.of(tile);
        const auto extremesOf = [&](int i) {
            const float value = values[i];
            const std::uint32_t defined = isDefined(value) ? ~0U : 0U;
            return Extremes{.greatestKey = keyOf(value) & defined,
                            .invertedLeastKey = ~keyOf(value) & defined,
                            .anyFraction = value == truncf(value) ? 0U : defined};
        };
        const Extremes found = team.reduce(tiles.sizeOf(tile), Extremes{}, extremesOf, std::bit_or{});
        team.once([&] {
            atomics::max(selection->extremes.greatestKey, found.greatestKey);
            atomics::max(selection->extremes.invertedLeastKey, found.invertedLeastKey);
            atomics::bitOr(selection->extremes.anyFraction, found.anyFraction);
        });
        Narrow{.selection = selection, .digit = -1}.ifLastOf(tiles, team);
    }
};

struct CountDigit {
    static constexpr int kGpuThreads = MapTiles::kGpuThreads;
    static constexpr int kGpuBlocks = 2;
    static constexpr int kScratchBytes = Narrow::kScratchBytes;

    MapTiles tiles;
    Selection* selection;
    int digit;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        if (!selection->anyOpen()) {
            return;
        }
        constexpr std::uint32_t kNoPrefix = ~0U;
        std::array<std::uint32_t, kPercentiles> prefixes;
        for (int i = 0; i < kPercentiles; ++i) {
            prefixes[i] = selection->searches[i].open ? selection->searches[i].prefix : kNoPrefix;
        }
        const int shift = (kDigits - 1 - digit) * kDigitBits;
        tiles.countInto(team, tile, kAllDigitBins, selection->digits[digit].data(), [&](float value) {
            const std::uint32_t key = keyOf(value) >> shift;
            int first = kAllDigitBins;
            for (int i = kPercentiles - 1; i >= 0; --i) {
                first = key >> kDigitBits == prefixes[i] ? i * kDigitBins : first;
            }
            return first + static_cast<int>(key % kDigitBins);
        });
        Narrow{.selection = selection, .digit = digit}.ifLastOf(tiles, team);
    }
};

/// An item is a pixel. `found` starts at 0, and `out` has room for all defined values.
struct CollectDefined {
    const float* values;
    std::uint32_t* found;
    float* out;

    HOST_DEVICE void operator()(std::int64_t pixel) const {
        if (isDefined(values[pixel])) {
            out[atomics::add(*found, 1U)] = values[pixel];
        }
    }
};

}  // namespace bandscope::density
