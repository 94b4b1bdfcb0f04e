#pragma once

#include <QPoint>
#include <QString>

#include "core/base/error.h"
#include "core/compute/executor.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

/// Waits for the executor. Throws Error for a pixel outside the image.
template <class T>
[[nodiscard]] T valueAtPixel(Executor& executor, const Image<T>& image, QPoint pixel) {
    if (!image.extent.contains(pixel.x(), pixel.y())) {
        throw Error{"Pixel {},{} lies outside the image.", pixel.x(), pixel.y()};
    }
    return executor.download(image.values.slice((std::int64_t{pixel.y()} * image.extent.width) + pixel.x(), 1)).front();
}

/// What the map, or else the class map, has at a pixel. Empty if both are empty.
[[nodiscard]] QString describePixel(Executor& executor, const Map& map, const std::string& unit, const Labels& labels,
                                    const std::vector<LegendEntry>& legend, QPoint pixel);

}  // namespace bandscope
