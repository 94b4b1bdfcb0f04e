#pragma once

#include <memory>

#include "core/recipe/field.h"

namespace bandscope {

class Cube;

enum class Norm { Vector, Area, Snv };

/// Brings every spectrum to the same size.
struct Normalisation {
    static constexpr Option kType{"normalise", "Normalisation", "Scale each spectrum to a standard size."};

    bool enabled = true;
    Norm method = Norm::Vector;
    Bounds range;  ///< Where the size is measured.

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    bool operator==(const Normalisation&) const = default;
};

}  // namespace bandscope
