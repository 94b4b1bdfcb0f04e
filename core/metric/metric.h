#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/metric/measure.h"
#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

enum class BaselineUse { Subtract, Divide };

inline constexpr std::array<Option, 6> kMeasures{{{"mean", "Mean"},
                                                  {"area", "Area"},
                                                  {"centroid", "Centroid"},
                                                  {"height", "Height"},
                                                  {"position", "Position"},
                                                  {"width", "Width"}}};
inline constexpr std::array<Option, 2> kBaselineUses{{{"subtract", "Subtract"}, {"divide", "Divide"}}};

inline constexpr int kLargestBaselineRadius = 1000;

/// One number from a window of each pixel's baseline-corrected spectrum.
struct Metric {
    static constexpr Option kType{"metric", "Metric",
                                  "Map one part of the spectrum. Dragging across the spectrum does the same."};
    static constexpr Content kContent = Content::Map;

    Measure measure = Measure::Mean;
    Interval window;
    std::vector<double> baseline;
    std::string baselineName;  ///< In place of points: kHull, or a SharedBaseline layer.
    int radius = 0;            ///< A baseline point is the mean of the bands within this many of it.
    BaselineUse correction = BaselineUse::Subtract;
    std::string reference;
    std::optional<double> epsilon;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const Metric&) const = default;
};

}  // namespace bandscope
