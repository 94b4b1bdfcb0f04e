#pragma once

#include <algorithm>
#include <functional>

#include "core/cube/plane.h"
#include "core/mask/rank_view.h"

namespace bandscope::region {

/// An item is a word. It lists its on pixels, and where its row begins in that list.
struct ListPixels {
    RankView ranks;
    int* pixels;
    int* beforeRow;

    HOST_DEVICE void operator()(std::int64_t word) const {
        const WordPlace place = placeOfWord(word, ranks.mask.wordsPerRow());
        const int first = (place.y * ranks.mask.extent.width) + (place.column * kMaskWordBits);
        int next = ranks.beforeWord(word);
        if (place.column == 0) {
            beforeRow[place.y] = next;
        }
        forEachBit(ranks.mask.words[word], [&](int bit) { pixels[next++] = first + bit; });
    }
};

/// Sums of the differences between stored values and a pivot.
struct Sums {
    float count;
    float sum;
    float squares;

    HOST_DEVICE Sums operator+(const Sums& other) const {
        return {.count = count + other.count, .sum = sum + other.sum, .squares = squares + other.squares};
    }
};

struct ChunkSums {
    float pivot;
    Sums sums;
};

/// A tile is a chunk of pixels in one band. The pivot is close to their mean, so single precision loses nothing to an
/// offset.
struct SumChunks {
    static constexpr int kChunkPixels = 32'768;
    static constexpr int kSamplePixels = 256;

    const Plane* planes;
    int bands;
    int sampleBytes;
    const int* pixels;  ///< Counted from the image's first. Null for all of the slab's.
    int firstPixel;
    int count;
    ChunkSums* out;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const Plane plane = planes[static_cast<int>(tile) % bands];
        const int first = static_cast<int>(tile) / bands * kChunkPixels;
        const int size = std::min(int{kChunkPixels}, count - first);
        const auto addressOf = [&](std::int64_t pixel) {
            return static_cast<const char*>(plane.data) + ((pixel - firstPixel) * sampleBytes);
        };
        plane.withStored([&](const auto& storedAt) {
            const auto sumFirst = [&](int taken, float pivot) {
                const auto termsAt = [&](std::int64_t pixel) {
                    const float difference = storedAt(pixel) - pivot;
                    const bool defined = difference == difference;
                    const float term = defined ? difference : 0.0F;
                    return Sums{.count = defined ? 1.0F : 0.0F, .sum = term, .squares = term * term};
                };
                const auto inOrder = [&](int i) { return termsAt(std::int64_t{first} + i); };
                const auto listed = [&](auto pixel) { return termsAt(pixel - firstPixel); };
                return pixels == nullptr ? team.reduce(taken, Sums{}, inOrder, std::plus{})
                                         : team.reduceAt(pixels + first, taken, Sums{}, listed, std::plus{}, addressOf);
            };
            sum(team, size, sumFirst, out[tile]);
        });
    }

private:
    template <class Team, class SumFirst>
    HOST_DEVICE static void sum(Team& team, int size, const SumFirst& sumFirst, ChunkSums& result) {
        float pivot = 0;
        // The mean of the first few pixels will do as the pivot, unless most of them have no data.
        int taken = std::min(int{kSamplePixels}, size);
        for (bool hasPivot = false;; taken = size) {
            const Sums sums = sumFirst(taken, pivot);
            if (hasPivot) {
                team.once([&] { result = {.pivot = pivot, .sums = sums}; });
                return;
            }
            hasPivot = taken == size || 2 * sums.count >= static_cast<float>(taken);
            pivot = hasPivot ? sums.sum / fmaxf(sums.count, 1) : 0;
        }
    }
};

struct Moments {
    double count;
    double mean;
    double squares;  ///< Of the differences from the mean.
};

/// An item is a band. It adds a slab's chunks to what the slabs before it gave.
struct MergeChunks {
    const Plane* planes;
    int bands;
    const ChunkSums* chunks;
    int chunkCount;
    Moments* totals;

    HOST_DEVICE void operator()(std::int64_t band) const {
        const Plane plane = planes[band];
        const double gain = plane.gain;
        Moments total = totals[band];
        for (int chunk = 0; chunk < chunkCount; ++chunk) {
            const ChunkSums part = chunks[(std::int64_t{chunk} * bands) + band];
            if (const double count = part.sums.count; count > 0) {
                const double shift = part.sums.sum / count;
                const double step = plane.exact(part.pivot) + (gain * shift) - total.mean;
                const double share = count / (total.count + count);
                total.squares +=
                    (gain * gain * (part.sums.squares - (shift * part.sums.sum))) + (step * step * share * total.count);
                total.mean += step * share;
                total.count += count;
            }
        }
        totals[band] = total;
    }
};

}  // namespace bandscope::region
