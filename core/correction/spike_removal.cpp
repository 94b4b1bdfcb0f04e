#include "core/correction/spike_removal.h"

#include "core/correction/derived_cube.h"
#include "core/correction/spectrum_kernels.h"

namespace bandscope {
namespace {

constexpr int kWidestSpike = 4;
/// The standard deviation of normal noise, in median absolute deviations.
constexpr double kDeviationsPerSigma = 1.4826;

template <int Radius = kWidestSpike>
SlabLaunch spikeLaunch(const SpikeRemoval& settings) {
    if constexpr (Radius > 1) {
        if (settings.width < Radius) {
            return spikeLaunch<Radius - 1>(settings);
        }
    }
    return [settings](Executor& executor, const SlabViews& slab) {
        const auto threshold = static_cast<float>(settings.threshold * kDeviationsPerSigma);
        executor.forEachRun(
            slab.outExtent.pixels(),
            correction::ReplaceSpikes<Radius>{
                .slab = slab, .shares = Shares{slab.inCount}, .threshold = threshold, .dips = settings.dips});
    };
}

}  // namespace

Fields SpikeRemoval::fields() {
    return {enabledField(enabled),
            {"width", "Widest spike", "In bands. Real peaks that are no wider may be taken for spikes.",
             slot::Integer{&width, 1, kWidestSpike}},
            {"threshold", "Threshold", "How far a spike stands out, in standard deviations of the bands around it.",
             slot::Number{&threshold, 1, 1000}},
            {"dips", "Dips too", "Also replace values far below their neighbours, as dead detector pixels give.",
             slot::Flag{&dips}}};
}

SharedCube SpikeRemoval::apply(const SharedCube& input) const {
    if (const int needed = (2 * width) + 1; input->axis().size() < needed) {
        throw Error{"Finding spikes of {} bands takes {} bands, but the cube has {}.", width, needed,
                    input->axis().size()};
    }
    return correctSpectra(input, input->shape(), spikeLaunch(*this));
}

}  // namespace bandscope
