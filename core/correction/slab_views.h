#pragma once

#include <cstdint>

#include "core/base/geometry.h"
#include "core/compute/early_loads.h"
#include "core/cube/plane.h"

namespace bandscope {

/// Planes of floats at equal distances in an executor's memory.
struct FloatPlanes {
    float* data = nullptr;
    std::int64_t pitch = 0;

    [[nodiscard]] HOST_DEVICE float* operator[](int plane) const { return data + (plane * pitch); }

    /// Sets each pixel of the run to valueOf(lane).
    template <class Run, class ValueOf>
    HOST_DEVICE void write(int plane, const Run& run, const ValueOf& valueOf) const {
        float* values = (*this)[plane];
        run.forEach([&](int lane, std::int64_t pixel) { values[pixel] = valueOf(lane); });
    }
};

/// What a correction's kernel reads and writes: some rows of some bands of two cubes.
struct SlabViews {
    const Plane* in = nullptr;
    int inCount = 0;
    bool inIsPlain = false;  ///< Floats with no gain, offset or no-data value.
    FloatPlanes out;
    int outCount = 0;
    Extent outExtent;

    /// Values have their own loop, since one that also held the arithmetic would be compiled for every stored type.
    template <class Run>
    HOST_DEVICE void read(int plane, const Run& run, Lanes<float, Run>& values) const {
        const Plane source = in[plane];
        source.forEach(run, [&](int lane, float value) { values[lane] = value; });
    }

    /// Calls use(i, value) for `count` pixels from `first`, shared among a team.
    template <class Team, class Use>
    HOST_DEVICE void read(int plane, Team& team, std::int64_t first, int count, const Use& use) const {
        const Plane source = in[plane];
        source.withStored([&](const auto& storedAt) {
            forEachLoaded(team, count, [&](int i) { return source.scaled(storedAt(first + i)); }, use);
        });
    }
};

}  // namespace bandscope
