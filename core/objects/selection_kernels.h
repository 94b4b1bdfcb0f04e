#pragma once

#include <algorithm>

#include "core/compute/atomics.h"
#include "core/mask/rank_view.h"
#include "core/mask/row_run.h"

namespace bandscope::objects {

/// A mask's objects, as kernels see them.
struct ComponentsView {
    MaskView mask;
    RankView starts;
    const RowRun* runs;
    const int* labelOfRun;

    /// Calls visit(bits, label) for each stretch of on pixels in a word.
    template <class Visit>
    HOST_DEVICE void forEachStretch(std::int64_t word, const Visit& visit) const {
        MaskWord left = mask.words[word];
        if (left == 0) {
            return;
        }
        int run = starts.beforeWord(word) - static_cast<int>(left & ~starts.mask.words[word] & 1U);
        while (left != 0) {
            const MaskWord rest = left & (left + (left & (~left + 1)));  // The carry clears the lowest stretch.
            visit(left ^ rest, labelOfRun[run++]);
            left = rest;
        }
    }
};

/// An item is a run. Sizes stop growing once they are past `enough`, which spares a large object most of its atomics.
struct AddRunLengths {
    ComponentsView objects;
    int enough;
    int* sizes;  ///< By label.

    HOST_DEVICE void operator()(std::int64_t run) const {
        if (int& size = sizes[objects.labelOfRun[run]]; atomics::load(size) <= enough) {
            atomics::add(size, objects.runs[run].length());
        }
    }
};

/// An item is a run.
struct MarkOnBorder {
    ComponentsView objects;
    int* marks;  ///< By label.

    HOST_DEVICE void operator()(std::int64_t item) const {
        const RowRun run = objects.runs[item];
        const Extent extent = objects.mask.extent;
        if (run.y == 0 || run.y == extent.height - 1 || run.first == 0 || run.end == extent.width) {
            atomics::store(marks[objects.labelOfRun[item]], 1);
        }
    }
};

/// An item is a word. It keeps the objects whose values, or else whose labels, lie in a range.
struct KeepObjects {
    ComponentsView objects;
    const int* values;  ///< By label. May be null.
    int least;
    int most;
    MaskWord* out;

    HOST_DEVICE void operator()(std::int64_t word) const {
        MaskWord kept = 0;
        objects.forEachStretch(word, [&](MaskWord bits, int label) {
            const int value = values != nullptr ? values[label] : label;
            kept |= value >= least && value <= most ? bits : 0;
        });
        out[word] = kept;
    }
};

/// A tile is some words of a row. They are unpacked in scratch memory, from where whole rows of labels are written.
struct PaintLabels {
    static constexpr int kWords = 64;
    static constexpr int kPitch = kMaskWordBits + 1;  ///< Odd, so that the members use different banks.
    static constexpr int kScratchBytes = kWords * kPitch * static_cast<int>(sizeof(std::int32_t));
    static constexpr int kGpuThreads = 128;

    ComponentsView objects;
    std::int32_t* out;

    [[nodiscard]] HOST_DEVICE int tilesPerRow() const { return divideRoundingUp(objects.mask.wordsPerRow(), kWords); }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const MaskView& mask = objects.mask;
        const WordPlace place = placeOfWord(tile, tilesPerRow());
        const int firstColumn = place.column * kWords;
        const int left = firstColumn * kMaskWordBits;
        const int pixels = std::min(kWords * kMaskWordBits, mask.extent.width - left);
        const std::int64_t firstWord = (std::int64_t{place.y} * mask.wordsPerRow()) + firstColumn;
        const int words = divideRoundingUp(pixels, kMaskWordBits);
        auto* labels = team.template scratch<std::int32_t>(kWords * kPitch);
        team.forEach(words, [&](int word) {
            std::int32_t* ofWord = labels + (word * kPitch);
            for (int bit = 0; bit < kMaskWordBits; ++bit) {
                ofWord[bit] = 0;
            }
            objects.forEachStretch(firstWord + word, [&](MaskWord bits, int label) {
                for (int bit = 0; bit < kMaskWordBits; ++bit) {
                    ofWord[bit] |= ((bits >> bit) & 1U) != 0 ? label : 0;
                }
            });
        });
        std::int32_t* row = out + (std::int64_t{place.y} * mask.extent.width) + left;
        const auto write = [&](int word, int bit) {
            row[(word * kMaskWordBits) + bit] = labels[(word * kPitch) + bit];
        };
        team.forEachCell(pixels / kMaskWordBits, kMaskWordBits, write);
        team.forEach(pixels % kMaskWordBits, [&](int bit) { write(words - 1, bit); });
    }
};

}  // namespace bandscope::objects
