#include "core/correction/normalisation.h"

#include <array>

#include "core/correction/derived_cube.h"
#include "core/correction/spectrum_kernels.h"
#include "core/metric/metric_plan.h"

namespace bandscope {
namespace {

constexpr std::array<Option, 3> kNorms{{{"vector", "Vector"}, {"area", "Area"}, {"snv", "Standard normal variate"}}};

}  // namespace

Fields Normalisation::fields() {
    return {enabledField(enabled),
            {"method", "Method", "Gives each spectrum a length of 1, an area of 1, or mean 0 and standard deviation 1.",
             slot::choice(method, kNorms)},
            {"range", "Measured over", "The part of the axis that is measured. The whole spectrum is scaled.",
             slot::Range{&range, "end", true}}};
}

SharedCube Normalisation::apply(const SharedCube& input) const {
    const Axis& axis = input->axis();
    const IndexRange measured = bandsWithin(axis, range);
    if (method != Norm::Vector && measured.count() < 2) {
        throw Error{"An area or a standard deviation needs two bands, but the spectral range holds only one."};
    }
    CubeShape shape = input->shape();
    shape.quantity = "Normalised";
    if (method == Norm::Snv) {
        return correctSpectra(input, std::move(shape), [measured](Executor& executor, const SlabViews& slab) {
            executor.forEachRun(
                slab.outExtent.pixels(),
                correction::Standardise{.slab = slab, .shares = Shares{slab.inCount}, .measured = measured});
        });
    }
    Array<float> weights;
    if (method == Norm::Area) {
        std::vector<float> widths(axis.size());
        for (const int band : indicesOf(measured)) {
            widths[band] = static_cast<float>(trapezoidWeight(axis, measured, band));
        }
        weights = input->executor().upload(widths);
    }
    return correctSpectra(input, std::move(shape), [measured, weights](Executor& executor, const SlabViews& slab) {
        executor.forEachRun(
            slab.outExtent.pixels(),
            correction::DivideByNorm{
                .slab = slab, .shares = Shares{slab.inCount}, .measured = measured, .weights = weights.data()});
    });
}

}  // namespace bandscope
