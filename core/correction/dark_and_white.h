#pragma once

#include <memory>
#include <string>

#include "core/recipe/field.h"

namespace bandscope {

class Cube;

/// (value - dark) / (white - dark), where each reference is a scan averaged along its columns.
struct DarkAndWhite {
    static constexpr Option kType{"dark-white", "Dark and white reference",
                                  "Turn raw counts into reflectance with a dark and a white scan."};

    bool enabled = true;
    std::string dark;   ///< Without it, 0.
    std::string white;  ///< Without it, the dark scan is only subtracted.
    double whiteReflectance = 1;

    Fields fields();
    [[nodiscard]] std::shared_ptr<const Cube> apply(const std::shared_ptr<const Cube>& input) const;
    bool operator==(const DarkAndWhite&) const = default;
};

}  // namespace bandscope
