#pragma once

#include "core/compute/executor.h"
#include "core/interpolation/interpolator.h"
#include "core/scene/kernels.h"
#include "core/scene/viewport.h"

namespace bandscope {

/// How the old pixels along one axis make the new, in an executor's memory.
class AxisFilter {
public:
    /// The most old pixels under one tile, so that the widest sums fit in a team's scratch memory.
    static constexpr int kMostSpan = 2048;

    /// Without a kernel, it magnifies by nearest pixel and reduces by area.
    AxisFilter(Executor& executor, int oldPixels, const ViewAxis& view, const Interpolator* kernel);

    [[nodiscard]] scene::AxisWeights weights() const;
    /// How many new pixels make a tile, and the most old ones under any.
    [[nodiscard]] int tileWidth() const { return m_tileWidth; }
    [[nodiscard]] int tileSpan() const { return m_tileSpan; }

private:
    int m_count;
    int m_taps = 1;
    int m_tileWidth = 0;
    int m_tileSpan = 0;
    Array<scene::AxisWeights::Place> m_places;
    Array<float> m_weights;
};

}  // namespace bandscope
