#include "core/correction/absorbance.h"

#include "core/correction/band_kernels.h"
#include "core/correction/derived_cube.h"

namespace bandscope {

Fields Absorbance::fields() {
    return {enabledField(enabled),
            {"percent", "From percent", "The transmittance or reflectance runs to 100, and not to 1.",
             slot::Flag{&percent}}};
}

SharedCube Absorbance::apply(const SharedCube& input) const {
    CubeShape shape = input->shape();
    shape.quantity = "Absorbance";
    const SlabLaunch launch = [ofNoLoss = percent ? 2.0F : 0.0F](Executor& executor, const SlabViews& slab) {
        const correction::ToAbsorbance kernel{.slab = slab, .ofNoLoss = ofNoLoss};
        executor.forEachTile(kernel.tasks(), 0, kernel);
    };
    return deriveCube(input, std::move(shape), [launch](Executor& /*executor*/, std::span<const int> bands) {
        return Derivation{.inputBands = {bands.begin(), bands.end()}, .launch = launch};
    });
}

}  // namespace bandscope
