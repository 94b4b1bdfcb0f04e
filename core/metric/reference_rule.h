#pragma once

#include <cstdint>

#include "core/compute/kernel.h"

namespace bandscope {

/// How a reference map acts on a metric, inside the metric's kernel.
struct ReferenceRule {
    const float* values = nullptr;  ///< Null for no reference.
    float epsilon = 0;
    float sign = 0;  ///< 1 or -1 to reject references of the other sign; 0 to take both.
    bool divides = false;

    [[nodiscard]] HOST_DEVICE bool accepts(float reference) const {
        return fabsf(reference) > epsilon && reference * sign >= 0;
    }

    /// For a slab that starts at this pixel.
    [[nodiscard]] ReferenceRule from(std::int64_t firstPixel) const {
        ReferenceRule rule = *this;
        rule.values = values != nullptr ? values + firstPixel : nullptr;
        return rule;
    }

    /// Writes measured(lane) to `out`, after the reference has had its say.
    template <class Run, class Measured>
    HOST_DEVICE void write(const Run& run, float* out, const Measured& measured) const {
        if (values == nullptr) {
            run.forEach([&](int lane, std::int64_t pixel) { out[pixel] = definedOrNan(measured(lane)); });
            return;
        }
        Lanes<float, Run> references;  // A GPU would start no load until it had made the store before.
        run.forEach([&](int lane, std::int64_t pixel) { references[lane] = values[pixel]; });
        run.forEach([&](int lane, std::int64_t pixel) {
            const float reference = references[lane];
            const float value = measured(lane) / (divides ? reference : 1.0F);
            out[pixel] = accepts(reference) ? definedOrNan(value) : kUndefined;
        });
    }
};

}  // namespace bandscope
