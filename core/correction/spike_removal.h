#pragma once

#include <memory>

#include "core/recipe/field.h"

namespace bandscope {

class Cube;

/// Replaces cosmic-ray spikes by the median of the bands around them.
struct SpikeRemoval {
    static constexpr Option kType{"spikes", "Spike removal", "Replace narrow spikes, such as those of cosmic rays."};

    bool enabled = true;
    int width = 2;  ///< Of the widest spike, in bands.
    double threshold = 6;
    bool dips = false;

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    bool operator==(const SpikeRemoval&) const = default;
};

}  // namespace bandscope
