#pragma once

#include <algorithm>
#include <cstddef>

#include "core/cube/plane.h"

namespace bandscope::cube {

/// The middle of the `index`th `step` places along a side.
HOST_DEVICE inline int middleOfStep(int index, int step, int side) {
    return std::min((index * step) + (step / 2), side - 1);
}

/// An item is a band.
struct GatherSpectrum {
    const Plane* planes;
    std::int64_t pixel;
    float* out;

    HOST_DEVICE void operator()(std::int64_t band) const { out[band] = planes[band][pixel]; }
};

/// A tile is a row, which is copied from the sampled row that stands for it.
struct RepeatRows {
    const std::byte* sample;
    int step;
    int firstRow;
    int rowBytes;
    std::byte* out;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t row) const {
        const std::byte* from = sample + ((firstRow + row) / step * rowBytes);
        std::byte* to = out + (row * rowBytes);
        team.forEach(rowBytes, [=](int i) { to[i] = from[i]; });
    }
};

/// The middle one of every `step` values in a row. A tile is a band.
struct ThinRow {
    const Plane* planes;
    int width;
    int step;
    float* out;
    std::int64_t pitch;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t band) const {
        const Plane plane = planes[band];
        team.forEach(divideRoundingUp(width, step),
                     [&](int x) { out[(band * pitch) + x] = plane[middleOfStep(x, step, width)]; });
    }
};

/// A slab's values as floats, one band after the other.
struct CopyValues {
    const Plane* planes;
    int bands;
    std::int64_t pixels;
    float* out;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        for (int band = 0; band < bands; ++band) {
            const Plane plane = planes[band];
            Lanes<float, Run> values;
            plane.forEach(run, [&](int lane, float value) { values[lane] = value; });
            run.forEach([&](int lane, std::int64_t pixel) { out[(band * pixels) + pixel] = values[lane]; });
        }
    }
};

/// The same row after row, each with its bands one after the other. A tile is one band of one row.
struct CopyLines {
    const Plane* planes;
    int bands;
    int width;
    float* out;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t line) const {
        const Plane plane = planes[line % bands];
        const std::int64_t first = line / bands * width;
        float* to = out + (line * width);
        plane.withStored([&](const auto& storedAt) {
            team.forEach(width, [&](int x) { to[x] = plane.scaled(storedAt(first + x)); });
        });
    }
};

using Kernels = KernelList<Items<GatherSpectrum>, Runs<CopyValues>, Teams<CopyLines, RepeatRows, ThinRow>>;

}  // namespace bandscope::cube
