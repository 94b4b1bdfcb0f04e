#pragma once

#include <initializer_list>

#include "core/base/geometry.h"

namespace bandscope {

/// A row of pixels laid over an image: pixel j covers origin + j * step to origin + (j + 1) * step of the image's.
struct ViewAxis {
    int count = 0;
    double origin = 0;
    double step = 1;

    [[nodiscard]] constexpr double toImage(double place) const { return origin + (place * step); }
    [[nodiscard]] constexpr double toView(double place) const { return (place - origin) / step; }
    bool operator==(const ViewAxis&) const = default;
};

/// The pixels of a screen or a file, laid over an image.
struct Viewport {
    ViewAxis x;
    ViewAxis y;

    /// All of `image`, in `size` pixels.
    static constexpr Viewport whole(Extent image, Extent size) {
        return {.x = {.count = size.width, .step = static_cast<double>(image.width) / size.width},
                .y = {.count = size.height, .step = static_cast<double>(image.height) / size.height}};
    }

    [[nodiscard]] constexpr Extent extent() const { return {.width = x.count, .height = y.count}; }
    bool operator==(const Viewport&) const = default;
};

/// The same pixels, over an image that is `detail` times finer.
constexpr Viewport overFinerImage(Viewport viewport, double detail) {
    for (ViewAxis* axis : {&viewport.x, &viewport.y}) {
        axis->origin *= detail;
        axis->step *= detail;
    }
    return viewport;
}

}  // namespace bandscope
