#pragma once

#include "core/components/fit_domain.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

inline constexpr int kMostComponents = 256;

/// Principal components: the directions in which the spectra vary most. Scores are centred and not whitened.
struct PcaLayer {
    static constexpr Option kType{"pca", "Principal components", "Find the few maps that hold most of the variance."};
    static constexpr Content kContent = Content::Map;

    int components = 3;
    FitScope scope;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const PcaLayer&) const = default;
};

/// Minimum noise fraction: the directions with the best ratio of signal to noise. The noise is taken from the
/// differences between diagonal neighbours, and has a variance of 1 in each score.
struct MnfLayer {
    static constexpr Option kType{"mnf", "Minimum noise fraction",
                                  "Find the few maps with the most signal over noise."};
    static constexpr Content kContent = Content::Map;

    int components = 3;
    FitScope scope;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const MnfLayer&) const = default;
};

}  // namespace bandscope
