#pragma once

#include <string>
#include <vector>

#include "core/recipe/layer_result.h"
#include "core/recipe/view_settings.h"

namespace bandscope {

class Engine;

enum class Likeness { Angle, Correlation };

/// How like some reference spectra each pixel's is: a map for each pixel, then each region, then each imported
/// spectrum.
struct SimilarityLayer {
    static constexpr Option kType{"similarity", "Similarity",
                                  "Map how like a pixel, a region or an imported spectrum each spectrum is."};
    static constexpr Content kContent = Content::Map;

    Likeness measure = Likeness::Angle;
    std::vector<Point> pixels;
    std::vector<std::string> regions;
    std::vector<SpectrumOverlay> spectra;
    Bounds range;

    [[nodiscard]] int referenceCount() const {
        return static_cast<int>(pixels.size() + regions.size() + spectra.size());
    }

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const SimilarityLayer&) const = default;
};

}  // namespace bandscope
