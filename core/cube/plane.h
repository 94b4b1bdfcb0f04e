#pragma once

#include <cstdint>
#include <type_traits>

#include "core/compute/kernel.h"
#include "core/cube/sample_type.h"

namespace bandscope {

/// One band of a slab, as kernels read it. This is the one place that applies type, no-data, gain and offset.
struct Plane {
    const void* data = nullptr;
    SampleType type = SampleType::Float32;
    float noData = kUndefined;
    float gain = 1;
    float offset = 0;

    /// Calls use(lane, value) for each pixel of the run.
    template <class Run, class Use>
    HOST_DEVICE void forEach(const Run& run, const Use& use) const {
        forEachStored(run, [&](int lane, float stored) { use(lane, scaled(stored)); });
    }

    /// The same with stored values, NaN for no data, for callers that scale them with more care.
    template <class Run, class Use>
    HOST_DEVICE void forEachStored(const Run& run, const Use& use) const {
        visit([&](const auto* samples) {
            run.forEach([&](int lane, std::int64_t pixel) { use(lane, checked(samples[pixel])); });
        });
    }

    [[nodiscard]] HOST_DEVICE float operator[](std::int64_t pixel) const { return scaled(storedAt(pixel)); }

    [[nodiscard]] HOST_DEVICE float storedAt(std::int64_t pixel) const {
        float stored = 0;
        visit([&](const auto* samples) { stored = checked(samples[pixel]); });
        return stored;
    }

    /// Calls body(storedAt), where storedAt(pixel) knows the type, so that a loop in `body` has no branch.
    template <class Body>
    HOST_DEVICE void withStored(const Body& body) const {
        visit([&](const auto* samples) { body([&](std::int64_t pixel) { return checked(samples[pixel]); }); });
    }

    /// storedAt in two steps, for kernels to which an infinity is as good as NaN. They skip the second step unless the
    /// cube hasNoData().
    [[nodiscard]] HOST_DEVICE float sampleAt(std::int64_t pixel) const {
        float sample = 0;
        visit([&](const auto* samples) { sample = static_cast<float>(samples[pixel]); });
        return sample;
    }
    [[nodiscard]] HOST_DEVICE float unlessNoData(float sample) const { return sample != noData ? sample : kUndefined; }
    [[nodiscard]] HOST_DEVICE bool hasNoData() const { return !std::isnan(noData); }

    /// The value less `origin`, rounded only once, so that a weak peak survives a large offset.
    [[nodiscard]] HOST_DEVICE float scaled(float stored, float origin = 0) const {
        return fmaf(stored, gain, offset - origin);
    }

    [[nodiscard]] HOST_DEVICE double exact(float stored) const {
        return fma(double{stored}, double{gain}, double{offset});
    }

private:
    template <class T>
    [[nodiscard]] HOST_DEVICE float checked(T sample) const {
        const auto stored = static_cast<float>(sample);
        return (std::is_integral_v<T> || isDefined(stored)) && stored != noData ? stored : kUndefined;
    }

    template <class F>
    HOST_DEVICE void visit(const F& body) const {
        if (type == SampleType::Float32) {
            body(static_cast<const float*>(data));
        } else if (type == SampleType::UInt16) {
            body(static_cast<const std::uint16_t*>(data));
        } else if (type == SampleType::Int16) {
            body(static_cast<const std::int16_t*>(data));
        } else {
            body(static_cast<const std::uint8_t*>(data));
        }
    }
};

}  // namespace bandscope
