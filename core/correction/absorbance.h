#pragma once

#include <memory>

#include "core/recipe/field.h"

namespace bandscope {

class Cube;

/// -log10 of a transmittance or a reflectance.
struct Absorbance {
    static constexpr Option kType{"absorbance", "To absorbance", "Take −log₁₀ of a transmittance or a reflectance."};

    bool enabled = true;
    bool percent = false;

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    bool operator==(const Absorbance&) const = default;
};

}  // namespace bandscope
