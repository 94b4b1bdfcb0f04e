#pragma once

#include "core/components/fit_domain.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

/// Classes of similar spectra, by Euclidean distance, numbered from the largest.
struct KMeansLayer {
    static constexpr Option kType{"k-means", "k-means classes",
                                  "Sort the pixels into classes of like spectra, without training."};
    static constexpr Content kContent = Content::Labels;

    int classes = 5;
    int seed = 0;
    int rounds = 100;
    FitScope scope;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const KMeansLayer&) const = default;
};

}  // namespace bandscope
