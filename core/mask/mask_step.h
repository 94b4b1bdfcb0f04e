#pragma once

#include <string>
#include <vector>

#include "core/morphology/element.h"
#include "core/recipe/field.h"

namespace bandscope {

enum class MaskOp {
    Erode,
    Dilate,
    Open,
    Close,
    Median,
    FillHoles,
    DropBySize,
    DropOnBorder,
    Thin,
    Prune,
    Skeleton,
    HitOrMiss,
    RemoveMatches,
    Match,
    And,
    Or,
    Subtract,
    Xor,
    Not,
};

/// In the order of MaskOp.
[[nodiscard]] std::span<const Option> maskOps();

inline constexpr int kMostRepeats = 100'000;

/// One entry in a mask's list of steps. Each operation has only some of the settings.
struct MaskStep {
    MaskOp op = MaskOp::Open;
    bool enabled = true;
    int times = 1;

    ElementShape shape = ElementShape::Square;
    int size = 3;
    std::vector<std::string> rows;  ///< If given, the element in place of shape and size.
    int threshold = 1;              ///< How many cells must agree.
    int sweepElement = 0;           ///< One of the thinning or pruning elements, from 1; or 0 for the sweep of all.

    Bounds pixels{.low = 10};  ///< The sizes of the objects that stay.
    bool diagonalsConnect = true;
    std::string other;  ///< The mask to combine with.

    /// Throws Error if the rows make no element.
    [[nodiscard]] Element element() const;
    [[nodiscard]] std::string title() const;
    /// Whether what it does depends on the size of a pixel.
    [[nodiscard]] bool countsPixels() const;
    Fields fields();
    bool operator==(const MaskStep&) const = default;
};

}  // namespace bandscope
