#include "core/components/lloyd.h"

#include <algorithm>

#include "core/components/cluster_kernels.h"
#include "core/components/fit_domain.h"

namespace bandscope {
namespace {

using components::AssignNearest;
using components::MovePixels;

Array<AssignNearest::Centres> uploadCentres(const SpectrumSet& spectra, std::span<const Centre> centres) {
    constexpr std::size_t kAtOnce = AssignNearest::kAtOnce;
    const std::size_t groups = divideRoundingUp(spectra.bands(), kGroupBands);
    std::vector<AssignNearest::Centres> packed(divideRoundingUp(centres.size(), kAtOnce) * groups);
    for (std::size_t i = 0; i < centres.size(); ++i) {
        for (int band = 0; band < spectra.bands(); ++band) {
            const std::size_t group = (i / kAtOnce * groups) + (band / kGroupBands);
            packed[group][i % kAtOnce].of[band % kGroupBands] = static_cast<float>(centres[i][band]);
        }
    }
    return spectra.executor.upload(packed);
}

/// Calls `then` for each slab once it has been assigned, while its planes are still there.
template <class Then>
Assignment assignEachSlab(const SpectrumSet& spectra, std::span<const Centre> centres, const Then& then) {
    Executor& executor = spectra.executor;
    const auto packed = uploadCentres(spectra, centres);
    Assignment assignment{.classes = executor.allocate<std::uint8_t>(spectra.pixels),
                          .distances = executor.allocate<float>(spectra.pixels)};
    spectra.forEachSlab([&](const Slab& slab) {
        const Array<Plane> planes = executor.upload(paddedPlanes(slab.planes, kGroupBands));
        const AssignNearest kernel{
            .planes = planes.data(),
            .groups = static_cast<int>(planes.size()) / kGroupBands,
            .centres = packed.data(),
            .count = static_cast<int>(centres.size()),
            .selected = spectra.selected != nullptr ? spectra.selected + slab.firstPixel : nullptr,
            .classes = assignment.classes.data() + slab.firstPixel,
            .distances = assignment.distances.data() + slab.firstPixel};
        executor.forEachRun(slab.pixels, kernel);
        then(slab, kernel);
    });
    return assignment;
}

/// Gives the sum of the squares of the moves.
double moveCentres(Clustering& clustering, const SpectrumSet& spectra, std::span<const std::int64_t> sums) {
    double moved = 0;
    for (std::size_t i = 0; i < clustering.centres.size(); ++i) {
        const auto own = sums.subspan(i * (spectra.bands() + 1), spectra.bands() + 1);
        clustering.sizes[i] = own.back();
        for (int band = 0; band < spectra.bands() && own.back() > 0; ++band) {
            const double mean = static_cast<double>(own[band]) / static_cast<double>(own.back()) / spectra.scales[band];
            double& centre = clustering.centres[i][band];
            moved += (mean - centre) * (mean - centre);
            centre = mean;
        }
    }
    return moved;
}

}  // namespace

Array<float> SpectrumSet::gather(std::span<const std::int32_t> wanted) const {
    const Array<std::int32_t> indices = executor.upload(wanted);
    Array<float> values = executor.allocate<float>(indices.size() * bands());
    forEachSlab([&](const Slab& slab) {
        const auto first = std::ranges::lower_bound(wanted, slab.firstPixel) - wanted.begin();
        const auto end = std::ranges::lower_bound(wanted, slab.firstPixel + slab.pixels) - wanted.begin();
        const Array<Plane> planes = executor.upload(slab.planes);
        executor.forEach((end - first) * bands(), components::GatherPixels{.planes = planes.data(),
                                                                           .firstPixel = slab.firstPixel,
                                                                           .pixels = indices.data() + first,
                                                                           .count = static_cast<int>(end - first),
                                                                           .out = values.data() + first,
                                                                           .pitch = indices.size()});
    });
    return values;
}

Assignment assignToNearest(const SpectrumSet& spectra, std::span<const Centre> centres) {
    return assignEachSlab(spectra, centres, [](const Slab& /*slab*/, const AssignNearest& /*assigned*/) {});
}

Clustering refineCentres(const SpectrumSet& spectra, std::vector<Centre> centres, double tolerance, int mostRounds) {
    Executor& executor = spectra.executor;
    const Array<float> scales = executor.upload(spectra.scales);
    const auto sums = executor.zeros<std::int64_t>(std::ssize(centres) * (spectra.bands() + 1));
    Clustering clustering{.assignment = {.classes = executor.zeros<std::uint8_t>(spectra.pixels)},
                          .centres = std::move(centres)};
    clustering.sizes.resize(clustering.centres.size());
    const auto moveChangedPixels = [&](const Slab& slab, const AssignNearest& assigned) {
        const auto size =
            std::clamp<std::int64_t>(slab.pixels / executor.teamCount(), 128, MovePixels::kMostTilePixels);
        const MovePixels kernel{.planes = assigned.planes,
                                .scales = scales.data(),
                                .bands = spectra.bands(),
                                .count = assigned.count,
                                .tiles = {.pixels = slab.pixels, .size = static_cast<int>(size)},
                                .before = clustering.assignment.classes.data() + slab.firstPixel,
                                .after = assigned.classes,
                                .sums = sums.data()};
        executor.forEachTile(kernel.tiles.count(), kernel.scratchBytes(), kernel);
    };
    while (!clustering.settled && clustering.rounds < mostRounds) {
        executor.progress().report("Finding classes", static_cast<double>(clustering.rounds++) / mostRounds);
        clustering.assignment = assignEachSlab(spectra, clustering.centres, moveChangedPixels);
        clustering.settled = moveCentres(clustering, spectra, executor.download(sums)) <= tolerance;
    }
    return clustering;
}

}  // namespace bandscope
