#pragma once

#include <memory>

#include "core/recipe/field.h"

namespace bandscope {

class Cube;

/// Keeps a rectangle of the image and a range of the axis.
struct Crop {
    static constexpr Option kType{"crop", "Crop", "Keep a part of the image or of the axis."};

    bool enabled = true;
    Bounds columns;
    Bounds rows;
    Bounds range;

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    bool operator==(const Crop&) const = default;
};

/// Averages blocks of columns, rows and bands.
struct Bin {
    static constexpr Option kType{"bin", "Bin", "Average blocks of pixels or of bands."};

    bool enabled = true;
    int columns = 1;
    int rows = 1;
    int bands = 1;

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    bool operator==(const Bin&) const = default;
};

}  // namespace bandscope
