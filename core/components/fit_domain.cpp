#include "core/components/fit_domain.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/components/survey_kernels.h"
#include "core/engine/engine.h"

namespace bandscope {
namespace {

/// The squares of larger values, summed over the bands, would overflow a float. No instrument measures them.
constexpr float kLargestValue = 1e16F;

Array<std::uint8_t> selectPixels(Executor& executor, Extent extent, const Mask& maskOrEmpty) {
    Array<std::uint8_t> selected = executor.allocate<std::uint8_t>(extent.pixels());
    executor.forEach(selected.size(),
                     components::SelectPixels{.mask = maskOrEmpty.view(), .selected = selected.data()});
    return selected;
}

/// Sets the domain's pixels and rows from its selection.
void measureSelection(const Cube& cube, FitDomain& domain) {
    Executor& executor = cube.executor();
    const PixelTiles rows{.pixels = domain.selected.size(), .size = cube.extent().width};
    const auto found = executor.allocate<std::uint32_t>(rows.count());
    executor.forEachTile(
        rows.count(), 0,
        components::CountSelected{.tiles = rows, .selected = domain.selected.data(), .counts = found.data()});
    const std::vector<std::uint32_t> counts = executor.download(found);
    const auto hasAny = [](std::uint32_t count) { return count > 0; };
    domain.pixels = std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
    domain.rows = {.first = static_cast<int>(std::ranges::find_if(counts, hasAny) - counts.begin()),
                   .end = static_cast<int>(counts.rend() - std::find_if(counts.rbegin(), counts.rend(), hasAny))};
}

std::vector<BandSummary> summarise(const Cube& cube, const FitDomain& domain) {
    const std::vector<int>& bands = domain.bands;
    Executor& executor = cube.executor();
    std::vector<BandSummary> summaries(bands.size(), {.least = INFINITY, .most = -INFINITY});
    std::vector<double> sums(bands.size());
    cube.forEachSlab(bands, domain.rows, [&](const Slab& slab) {
        const PixelTiles tiles{.pixels = slab.pixels, .size = components::TallyBands::kTilePixels};
        const Array<Plane> planes = executor.upload(slab.planes);
        const auto tallies = executor.allocate<components::Tally>(tiles.count() * planes.size());
        executor.forEachTile(tallies.size(), components::TallyBands::kScratchBytes,
                             components::TallyBands{.planes = planes.data(),
                                                    .bands = static_cast<int>(bands.size()),
                                                    .tiles = tiles,
                                                    .selected = domain.selected.data() + slab.firstPixel,
                                                    .tallies = tallies.data()});
        std::size_t next = 0;
        for (const components::Tally& tally : executor.download(tallies)) {
            const std::size_t band = next++ % bands.size();
            sums[band] += tally.sum;
            summaries[band].count += static_cast<std::int64_t>(tally.count);
            summaries[band].least = std::min(summaries[band].least, tally.least);
            summaries[band].most = std::max(summaries[band].most, tally.most);
        }
    });
    for (std::size_t band = 0; band < bands.size(); ++band) {
        if (BandSummary& summary = summaries[band]; summary.count > 0) {
            const auto mean = static_cast<float>(sums[band] / static_cast<double>(summary.count));
            summary.typical = std::clamp(mean, summary.least, summary.most);
        }
    }
    return summaries;
}

void keepCompletePixels(const Cube& cube, const FitDomain& domain) {
    cube.forEachSlab(domain.bands, domain.rows, [&](const Slab& slab) {
        const Array<Plane> planes = cube.executor().upload(slab.planes);
        cube.executor().forEachRun(slab.pixels,
                                   components::KeepComplete{.planes = planes.data(),
                                                            .bands = static_cast<int>(planes.size()),
                                                            .selected = domain.selected.data() + slab.firstPixel});
    });
}

template <class Test>
void leaveOutBands(FitDomain& domain, const Test& unwanted) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < domain.bands.size(); ++i) {
        if (unwanted(domain.summaries[i])) {
            ++domain.bandsLeftOut;
        } else {
            domain.bands[kept] = domain.bands[i];
            domain.summaries[kept++] = domain.summaries[i];
        }
    }
    domain.bands.resize(kept);
    domain.summaries.resize(kept);
}

void refuseFillValues(const FitDomain& domain, const Axis& axis) {
    for (std::size_t i = 0; i < domain.bands.size(); ++i) {
        for (const float value : {domain.summaries[i].least, domain.summaries[i].most}) {
            if (std::abs(value) > kLargestValue) {
                throw Error{
                    "The band at {} holds {:g}, which looks like a fill value. Leave such pixels out with a mask.",
                    axis.format(axis[domain.bands[i]]), value};
            }
        }
    }
}

}  // namespace

Fields FitScope::fieldsAfter(Fields own) {
    own.push_back({"range", "Spectral range", "Only the bands between these positions are used.",
                   slot::Range{.value = &range, .whenEmpty = "open", .onAxis = true}});
    own.push_back({"mask", "Fit within", "Only the pixels of this mask are used.", slot::Input{&mask, Content::Mask}});
    own.push_back({"everywhere", "Apply everywhere", "Also give a result for the pixels outside the mask.",
                   slot::Flag{&everywhere}, !mask.empty()});
    return own;
}

void FitDomain::leaveOutConstantBands() {
    leaveOutBands(*this, [](const BandSummary& band) { return band.least == band.most; });
}

std::string FitDomain::describe() const {
    const std::string leftOut = bandsLeftOut > 0 ? fmt::format(" ({} left out)", bandsLeftOut) : "";
    return fmt::format("{} pixels and {} bands{}", pixels, bands.size(), leftOut);
}

Spectrum FitDomain::spectrumOf(std::string name, const Axis& axis, std::span<const double> values) const {
    const auto positions = axis.positions().subspan(bands.front(), bands.back() - bands.front() + 1);
    Spectrum spectrum{.name = std::move(name),
                      .unit = axis.unit(),
                      .positions = {positions.begin(), positions.end()},
                      .values = std::vector<double>(positions.size(), kUndefined)};
    for (std::size_t i = 0; i < bands.size(); ++i) {
        spectrum.values[bands[i] - bands.front()] = values[i];
    }
    return spectrum;
}

FitDomain surveyDomain(Engine& engine, const FitScope& scope) {
    const Cube& cube = engine.cube();
    Executor& executor = cube.executor();
    FitDomain domain{.bands = bandsWithin(cube.axis(), scope.range)};
    domain.selected = selectPixels(executor, cube.extent(), scope.mask.empty() ? Mask{} : engine.mask(scope.mask));
    measureSelection(cube, domain);
    if (domain.pixels == 0) {
        throw Error{"The mask \"{}\" holds no pixels.", scope.mask};
    }
    executor.progress().report("Surveying the bands", 0);
    domain.summaries = summarise(cube, domain);
    const std::int64_t best = std::ranges::max(domain.summaries, {}, &BandSummary::count).count;
    leaveOutBands(domain, [&](const BandSummary& band) { return 2 * band.count < best; });

    const auto summariesMatch = [&] {
        return std::ranges::all_of(domain.summaries,
                                   [&](const BandSummary& band) { return band.count == domain.pixels; });
    };
    if (!summariesMatch()) {
        executor.progress().report("Surveying the bands", 0.5);
        keepCompletePixels(cube, domain);
        measureSelection(cube, domain);
    }
    if (domain.pixels == 0) {
        throw Error{"No pixel{} has data in all {} bands. Narrow the spectral range.",
                    scope.mask.empty() ? "" : fmt::format(" of \"{}\"", scope.mask), domain.bands.size()};
    }
    if (!summariesMatch()) {
        domain.summaries = summarise(cube, domain);
    }
    refuseFillValues(domain, cube.axis());
    return domain;
}

std::vector<int> bandsWithin(const Axis& axis, Bounds range) {
    // An open end must not turn a limit beyond the axis into a window that reaches back to it.
    const IndexRange window =
        axis.window(range.orElse({.low = std::min(axis.span().low, range.high.value_or(INFINITY)),
                                  .high = std::max(axis.span().high, range.low.value_or(-INFINITY))}));
    std::vector<int> bands(window.count());
    std::iota(bands.begin(), bands.end(), window.first);
    return bands;
}

std::vector<int> bandsWithData(const Cube& cube, std::vector<int> bands) {
    const std::vector<float> probe = cube.spectrumAt(cube.extent().width / 2, cube.extent().height / 2);
    std::vector<int> doubtful = bands;
    std::erase_if(doubtful, [&](int band) { return isDefined(probe[band]); });
    if (doubtful.empty()) {
        return bands;
    }
    const auto summaries = summarise(
        cube,
        {.bands = doubtful, .selected = selectPixels(cube.executor(), cube.extent(), {}), .rows = cube.allRows()});
    std::erase_if(bands, [&](int band) {
        return !isDefined(probe[band]) &&
               summaries[std::ranges::lower_bound(doubtful, band) - doubtful.begin()].count == 0;
    });
    return bands;
}

float scaleToWithin(float magnitude, float limit) {
    constexpr int kLeastExponent = -90;  // Keeps the scale itself finite.
    return magnitude > 0 ? std::ldexp(limit, -1 - std::max(std::ilogb(magnitude), kLeastExponent)) : 1;
}

std::vector<Plane> paddedPlanes(std::span<const Plane> planes, int multiple) {
    std::vector<Plane> padded{planes.begin(), planes.end()};
    Plane zeros = planes.back();
    zeros.gain = zeros.offset = 0;
    padded.resize(divideRoundingUp<std::size_t>(planes.size(), multiple) * multiple, zeros);
    return padded;
}

}  // namespace bandscope
