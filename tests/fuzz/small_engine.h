#pragma once

#include <cmath>
#include <memory>

#include "core/cpu/cpu_executor.h"
#include "tests/support/cubes.h"

namespace bandscope::fuzz {

/// On 9 x 7 pixels with 12 bands from 400 to 950 nm, of which one value is undefined.
inline Engine smallEngine() {
    static const std::shared_ptr<Executor> executor = makeCpuExecutor(std::size_t{256} << 20U);
    CubeInfo info = test::infoOf({9, 7}, {400, 450, 500, 550, 600, 650, 700, 750, 800, 850, 900, 950});
    info.unit = Unit::Nanometre;
    const auto valueAt = [](int x, int y, int band) {
        return x == 1 && y == 1 && band == 5 ? NAN : 1 + (x / 9.0) + test::noiseAt(x, y, band);
    };
    return {executor, test::computedCube(std::move(info), valueAt), Residency::Load};
}

}  // namespace bandscope::fuzz
