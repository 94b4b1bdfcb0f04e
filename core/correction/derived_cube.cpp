#include "core/correction/derived_cube.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/correction/band_kernels.h"
#include "core/cube/kernels.h"

namespace bandscope {
namespace {

/// So many rows of the new cube need no more than a slab of the input, nor of the kernels' own scratch planes.
int rowsAtOnce(const Cube& input, std::size_t planes, int inputRowsEach) {
    const std::size_t rowBytes = std::max<std::size_t>(planes, 1) * input.extent().width * sizeof(float);
    std::size_t rows = computedSlabBytes(input.executor()) / rowBytes;
    if (!input.store().isLoaded()) {
        rows = std::min<std::size_t>(rows, input.store().rowsPerSlab(planes));
    }
    return static_cast<int>(std::clamp<std::size_t>(rows / inputRowsEach, 1, input.extent().height));
}

bool isPlain(const Plane& plane) {
    return plane.type == SampleType::Float32 && std::isnan(plane.noData) && plane.gain == 1 && plane.offset == 0;
}

/// Converts planes that are not plain first, and so once, where a kernel would do it for every tap.
void launchOnPlainPlanes(Executor& executor, correction::MixBands kernel) {
    SlabViews& slab = kernel.slab;
    const std::int64_t pixels = slab.outExtent.pixels();
    if (slab.inIsPlain) {
        executor.forEachRun(pixels, kernel);
        return;
    }
    const ScratchPlanes converted{executor, slab.inCount, slab.outExtent};
    executor.forEachRun(
        pixels,
        cube::CopyValues{
            .planes = slab.in, .bands = slab.inCount, .pixels = converted.view.pitch, .out = converted.view.data});
    std::vector<Plane> planes;
    for (const int plane : indicesOf({.end = slab.inCount})) {
        planes.push_back({.data = converted.view[plane]});
    }
    const Array<Plane> table = executor.upload(planes);
    slab.in = table.data();
    executor.forEachRun(pixels, kernel);
}

Derivation mixing(Executor& executor, std::span<const BandMix> mixes, std::span<const int> bands, int inputBands) {
    Derivation derivation;
    std::vector<int> planeOfBand(inputBands, -1);
    const auto planeOf = [&](int band) {
        if (planeOfBand.at(band) < 0) {
            planeOfBand[band] = static_cast<int>(derivation.inputBands.size());
            derivation.inputBands.push_back(band);
        }
        return planeOfBand[band];
    };
    std::vector<correction::TapGroup> groups;
    std::vector<correction::Mix> sums;
    for (const int band : bands) {
        correction::Mix& mix = sums.emplace_back();
        mix.groups.first = static_cast<int>(groups.size());
        double total = 0;
        int taps = 0;
        for (const auto& [source, weight] : mixes[band]) {
            total += weight;
            if (weight != 0 && mix.origin < 0) {
                mix.origin = planeOf(source);
            } else if (weight != 0) {
                if (taps % correction::kTapsAtOnce == 0) {
                    groups.emplace_back().fill({.plane = mix.origin, .weight = 0});
                }
                groups.back()[taps++ % correction::kTapsAtOnce] = {planeOf(source), static_cast<float>(weight)};
            }
        }
        mix.totalWeight = static_cast<float>(total);
        mix.groups.end = static_cast<int>(groups.size());
    }
    derivation.launch = [groupTable = executor.upload(groups), mixTable = executor.upload(sums)](
                            Executor& on, const SlabViews& slab) {
        launchOnPlainPlanes(on, {.slab = slab, .mixes = mixTable.data(), .groups = groupTable.data()});
    };
    return derivation;
}

}  // namespace

SharedCube deriveCube(const SharedCube& input, CubeShape shape, DerivationOf derivationOf, InputRows inputRows) {
    const int width = shape.extent.width;
    const int bandCount = shape.axis.size();
    const bool wholeSpectra =
        input->store().givesWholeSpectra() ||
        4 * std::ssize(derivationOf(input->executor(), std::array{bandCount / 2}).inputBands) > input->axis().size();
    auto produce = [input, width, inputRows, derivationOf = std::move(derivationOf)](
                       std::span<const int> bands, IndexRange rows, PitchedBlock out) {
        Executor& executor = input->executor();
        const Derivation derivation = derivationOf(executor, bands);
        std::vector<int> planes = derivation.inputBands;
        std::ranges::transform(planes, planes.begin(), [&](int band) { return input->planeOf(band); });
        const int step = rowsAtOnce(*input, planes.size(), inputRows.step);
        for (int row = rows.first; row < rows.end; row += step) {
            executor.progress().throwIfCancelled();
            const int height = std::min(step, rows.end - row);
            const int from = inputRows.first + (row * inputRows.step);
            const FloatPlanes part{
                .data = reinterpret_cast<float*>(out.data) + (std::int64_t{row - rows.first} * width),
                .pitch = static_cast<std::int64_t>(out.pitchBytes / sizeof(float))};
            input->store().visitSlab(planes, {from, from + (height * inputRows.step)}, [&](const Slab& slab) {
                const Array<Plane> in = executor.upload(slab.planes);
                derivation.launch(executor, {.in = in.data(),
                                             .inCount = static_cast<int>(in.size()),
                                             .inIsPlain = std::ranges::all_of(slab.planes, isPlain),
                                             .out = part,
                                             .outCount = static_cast<int>(bands.size()),
                                             .outExtent = {.width = width, .height = height}});
            });
        }
    };
    // The input's store keeps the executor alive.
    auto store = std::make_shared<PlaneStore>(
        std::shared_ptr<Executor>{input, &input->executor()}, shape.extent, std::vector<Plane>(bandCount),
        PlaneStore::Origin{.produce = std::move(produce), .wholeSpectra = wholeSpectra, .computed = true});
    return std::make_shared<const Cube>(std::move(shape), std::move(store), indicesOf({.end = bandCount}));
}

SharedCube mixBands(const SharedCube& input, CubeShape shape, std::vector<BandMix> mixes) {
    const int inputBands = input->axis().size();
    return deriveCube(input, std::move(shape),
                      [inputBands, mixes = std::move(mixes)](Executor& executor, std::span<const int> bands) {
                          return mixing(executor, mixes, bands, inputBands);
                      });
}

SharedCube correctSpectra(const SharedCube& input, CubeShape shape, SlabLaunch launch) {
    auto derivationOf = [all = indicesOf(input->allBands()), launch = std::move(launch)](
                            Executor& executor, std::span<const int> bands) -> Derivation {
        if (std::ranges::equal(bands, all)) {
            return {.inputBands = all, .launch = launch};
        }
        const auto launchAndPick = [&launch, wanted = executor.upload(bands)](Executor& on, const SlabViews& slab) {
            const ScratchPlanes every{on, slab.inCount, slab.outExtent};
            SlabViews whole = slab;
            whole.out = every.view;
            whole.outCount = slab.inCount;
            launch(on, whole);
            on.forEachRun(slab.outExtent.pixels(),
                          correction::PickBands{.slab = slab, .from = every.view, .bands = wanted.data()});
        };
        return {.inputBands = all, .launch = launchAndPick};
    };
    return deriveCube(input, std::move(shape), std::move(derivationOf));
}

ScratchPlanes::ScratchPlanes(Executor& executor, int count, Extent extent) {
    // An odd number of a warp's loads: planes a power of two apart would fall into the same sets of a CPU's caches.
    constexpr std::int64_t kAlignment = 32;
    const std::int64_t pitch = (divideRoundingUp(extent.pixels(), kAlignment) | 1) * kAlignment;
    values = executor.allocate<float>(pitch * count);
    view = {.data = values.data(), .pitch = pitch};
}

Field enabledField(bool& enabled) {
    return {"enabled", "On", "A correction that is off stays in the list, and changes nothing.", slot::Flag{&enabled}};
}

std::vector<IndexRange> stretchesOf(const Axis& axis) {
    std::vector<IndexRange> stretches(1);
    for (int band = 0; band < axis.size(); ++band) {
        stretches.back().end = band + 1;
        if (axis.gapFollows(band)) {
            stretches.push_back({.first = band + 1});
        }
    }
    return stretches;
}

IndexRange bandsWithin(const Axis& axis, const Bounds& bounds) {
    const Interval ends = bounds.orElse({.low = -slot::kUnbounded, .high = slot::kUnbounded});
    const auto [low, high] = std::minmax(ends.low, ends.high);
    const std::span<const double> positions = axis.positions();
    const IndexRange bands{.first = static_cast<int>(std::ranges::lower_bound(positions, low) - positions.begin()),
                           .end = static_cast<int>(std::ranges::upper_bound(positions, high) - positions.begin())};
    if (bands.count() == 0) {
        throw Error{"No band lies in the spectral range. The bands run from {} to {}.", axis.format(axis.span().low),
                    axis.format(axis.span().high)};
    }
    return bands;
}

std::vector<int> indicesOf(IndexRange range) {
    std::vector<int> indices(range.count());
    std::iota(indices.begin(), indices.end(), range.first);
    return indices;
}

}  // namespace bandscope
