#pragma once

#include <memory>

#include "core/cube/cube.h"

namespace bandscope {

[[nodiscard]] inline Extent thinnedExtent(Extent whole, int step) {
    return {.width = divideRoundingUp(whole.width, step), .height = divideRoundingUp(whole.height, step)};
}

/// One pixel from the middle of each square of `step` by `step`, at a cost that follows their number. The whole cube is
/// in a preview, which must outlast this one.
[[nodiscard]] std::shared_ptr<const Cube> thinOut(const std::shared_ptr<const Cube>& whole, int step);

}  // namespace bandscope
