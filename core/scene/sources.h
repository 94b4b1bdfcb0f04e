#pragma once

#include <array>

#include "core/base/rgba.h"
#include "core/colour/channel.h"
#include "core/mask/mask.h"

/// What can be sampled to a viewport. Each source says what a pixel adds to a weighted sum, with `at(x, y)`, and what
/// becomes of the sum, with `store`.

namespace bandscope::scene {

/// Red, green and blue from 0 to 255, already multiplied by alpha, and alpha from 0 to 1.
using Tint = std::array<float, 4>;

HOST_DEVICE inline Tint tintOf(Rgba colour, float alpha) {
    return {colour.red * alpha, colour.green * alpha, colour.blue * alpha, alpha};
}

HOST_DEVICE inline Tint tintOf(Rgba colour) {
    return tintOf(colour, colour.alpha * (1.0F / 255));
}

/// `under` is premultiplied, and so is the result.
HOST_DEVICE inline Rgba over(const Tint& tint, Rgba under = {.alpha = 0}) {
    const float through = 1 - tint[3];
    return {.red = toByte(tint[0] + (through * under.red)),
            .green = toByte(tint[1] + (through * under.green)),
            .blue = toByte(tint[2] + (through * under.blue)),
            .alpha = toByte((255 * tint[3]) + (through * under.alpha))};
}

/// Where a sum belongs.
struct Target {
    std::int64_t pixel;
    int nearestX;  ///< The source's pixel under its centre.
    int nearestY;
    bool interpolated;  ///< By a kernel, and not by area. The gaps of the source then keep their shape.
};

/// With less than this of a kernel's weight on defined pixels, its negative lobes would make the quotient wild.
inline constexpr float kLeastKernelWeight = 0.25F;

struct MapSource {
    using Sum = std::array<float, 2>;  ///< Of the defined values, and of their weights.

    const float* values;
    int width;
    float* out;

    [[nodiscard]] HOST_DEVICE float valueAt(int x, int y) const { return values[(std::int64_t{y} * width) + x]; }

    HOST_DEVICE static Sum termOf(float value) { return {isDefined(value) ? value : 0, isDefined(value) ? 1.0F : 0}; }
    [[nodiscard]] HOST_DEVICE Sum at(int x, int y) const { return termOf(valueAt(x, y)); }

    HOST_DEVICE static float interpolated(const Sum& sum, float nearest) {
        const float value = sum[0] / sum[1];
        const float sound = sum[1] > kLeastKernelWeight ? value : kUndefined;
        return isDefined(nearest) ? (isDefined(sound) ? sound : nearest) : kUndefined;
    }

    HOST_DEVICE void store(const Target& target, const Sum& sum) const {
        out[target.pixel] = target.interpolated ? interpolated(sum, valueAt(target.nearestX, target.nearestY))
                                                : definedOrNan(sum[0] / sum[1]);
    }
};

struct PictureSource {
    using Sum = Tint;

    const Rgba* colours;
    int width;
    bool isPremultiplied = false;
    Rgba* out;

    [[nodiscard]] HOST_DEVICE Sum at(int x, int y) const {
        const Rgba& colour = colours[(std::int64_t{y} * width) + x];
        const float alpha = colour.alpha * (1.0F / 255);
        const float gain = isPremultiplied ? 1 : alpha;
        return {colour.red * gain, colour.green * gain, colour.blue * gain, alpha};
    }

    HOST_DEVICE void store(const Target& target, Sum sum) const {
        if (target.interpolated) {
            const Tint nearest = at(target.nearestX, target.nearestY);
            const float gain = nearest[3] / sum[3];
            sum = sum[3] > kLeastKernelWeight ? Tint{sum[0] * gain, sum[1] * gain, sum[2] * gain, nearest[3]} : nearest;
        }
        out[target.pixel] = over(sum);
    }
};

struct LabelSource {
    using Sum = Tint;

    const std::int32_t* labels;
    int width;
    const Rgba* colours;
    int colourCount;
    Rgba* out;

    [[nodiscard]] HOST_DEVICE Sum at(int x, int y) const {
        const int label = labels[(std::int64_t{y} * width) + x];
        return label > 0 ? tintOf(colours[label <= colourCount ? label - 1 : (label - 1) % colourCount]) : Tint{};
    }

    HOST_DEVICE void store(const Target& target, const Sum& sum) const { out[target.pixel] = over(sum); }
};

/// Is read a word at a time, and drawn over what `out` holds.
struct MaskSource {
    using Sum = std::array<float, 1>;

    MaskView mask;
    Rgba colour;
    float opacity;
    Rgba* out;

    HOST_DEVICE void store(const Target& target, const Sum& sum) const {
        Rgba& pixel = out[target.pixel];
        const Rgba blended = over(tintOf(colour, opacity * sum[0]), {pixel.red, pixel.green, pixel.blue, pixel.alpha});
        pixel.red = blended.red;  // Only single channels are vectorised.
        pixel.green = blended.green;
        pixel.blue = blended.blue;
        pixel.alpha = blended.alpha;
    }
};

}  // namespace bandscope::scene
