#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/cube/axis.h"

namespace bandscope {

/// From a value for each band.
[[nodiscard]] inline Spectrum onAxis(const Axis& axis, std::string name, std::vector<double> values) {
    return {.name = std::move(name),
            .unit = axis.unit(),
            .positions = {axis.positions().begin(), axis.positions().end()},
            .values = std::move(values)};
}

}  // namespace bandscope
