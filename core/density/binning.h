#pragma once

#include <algorithm>

#include "core/base/geometry.h"
#include "core/base/portable.h"

namespace bandscope {

/// Equal bins over a range whose ends are both included. Every histogram, in one dimension or two, bins by this rule.
class Binning {
public:
    Binning() = default;
    HOST_DEVICE Binning(Interval range, int bins)
        : m_low(static_cast<float>(range.low)),
          m_high(static_cast<float>(range.high)),
          m_lowResidue(static_cast<float>(range.low - m_low)),
          m_binsPerUnit(static_cast<float>(bins / range.length())),
          m_bins(bins) {}

    [[nodiscard]] HOST_DEVICE int bins() const { return m_bins; }

    /// bins() for a value that is undefined or outside the range.
    [[nodiscard]] HOST_DEVICE int binOf(float value) const {
        const float place = ((value - m_low) - m_lowResidue) * m_binsPerUnit;
        // As integers, floats of one sign keep their order and all negative ones lie below 0. This needs no branch.
        const int clamped = std::min(std::max(bitCast<int>(place), 0), bitCast<int>(static_cast<float>(m_bins - 1)));
        // A choice between the two would be a branch on a GPU, which would then wait for each value in turn.
        const int least = value >= m_low && value <= m_high ? 0 : int{m_bins};
        return std::max(static_cast<int>(bitCast<float>(clamped)), least);
    }

private:
    float m_low = 0;
    float m_high = 0;
    float m_lowResidue = 0;  ///< Keeps narrow bins in place far from zero, without double precision.
    float m_binsPerUnit = 0;
    int m_bins = 0;
};

}  // namespace bandscope
