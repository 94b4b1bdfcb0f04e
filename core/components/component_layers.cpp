#include "core/components/component_layers.h"

#include <algorithm>
#include <numeric>

#include "core/components/covariance.h"
#include "core/components/product_kernels.h"
#include "core/engine/engine.h"

namespace bandscope {
namespace {

using components::ProjectSpectra;

/// The covariance is summed from floats, whose rounding can fake an eigenvalue of up to about this in its correlations.
constexpr double kLeastNoiseEigenvalue = 1e-6;

Fields componentFields(int& count, FitScope& scope) {
    return scope.fieldsAfter({{"components", "Components", "How many maps of scores there are.",
                               slot::Integer{&count, 1, kMostComponents}}});
}

void requireRoomFor(int count, const FitDomain& domain) {
    if (std::ranges::all_of(domain.summaries, [](const BandSummary& band) { return band.least == band.most; })) {
        throw Error{"There are no components: the {} pixel(s) with data all have the same spectrum.", domain.pixels};
    }
    if (count > std::ssize(domain.bands) || count >= domain.pixels) {
        throw Error{"{} components need at least {} pixels and {} bands, but there are {}.", count, count + 1, count,
                    domain.describe()};
    }
}

/// One read of the cube, for up to kMostMaps components.
void project(const Cube& cube, const FitDomain& domain, bool everywhere, std::span<const double> mean,
             std::span<const Component> found, std::span<const Map> maps) {
    const auto bands = static_cast<int>(domain.bands.size());
    ProjectSpectra kernel{.groups = divideRoundingUp(bands, kGroupBands), .count = static_cast<int>(found.size())};
    std::vector<ProjectSpectra::Weights> weights(kernel.groups);
    for (int map = 0; map < kernel.count; ++map) {
        const std::vector<double>& own = found[map].weights;
        for (int band = 0; band < bands; ++band) {
            weights[band / kGroupBands][map].of[band % kGroupBands] = static_cast<float>(own[band]);
        }
        kernel.constants[map] = static_cast<float>(-std::inner_product(own.begin(), own.end(), mean.begin(), 0.0));
    }
    Executor& executor = cube.executor();
    const auto uploaded = executor.upload(weights);
    kernel.weights = uploaded.data();
    cube.forEachSlab(domain.bands, cube.allRows(), [&](const Slab& slab) {
        const Array<Plane> planes = executor.upload(paddedPlanes(centredPlanes(slab, domain), kGroupBands));
        kernel.planes = planes.data();
        kernel.selected = everywhere ? nullptr : domain.selected.data() + slab.firstPixel;
        std::ranges::transform(maps, kernel.maps.begin(), [&](const Map& map) { return map.data() + slab.firstPixel; });
        executor.forEachRun(slab.pixels, kernel);
    });
}

/// The scores and the loadings.
LayerResult scoresOf(const Cube& cube, const FitDomain& domain, bool everywhere, const Moments& moments,
                     std::span<const Component> found, std::string_view stem) {
    LayerResult result;
    for (const Component& component : found) {
        result.maps.push_back(cube.executor().allocateImage<float>(cube.extent()));
        result.spectra.push_back(
            domain.spectrumOf(fmt::format("{} {}", stem, result.maps.size()), cube.axis(), component.weights));
    }
    for (std::size_t first = 0; first < found.size(); first += ProjectSpectra::kMostMaps) {
        cube.executor().progress().report("Scoring the pixels",
                                          static_cast<double>(first) / static_cast<double>(found.size()));
        const std::size_t count = std::min<std::size_t>(ProjectSpectra::kMostMaps, found.size() - first);
        project(cube, domain, everywhere, moments.mean, found.subspan(first, count),
                std::span{result.maps}.subspan(first, count));
    }
    return result;
}

template <class F>
Table::Column columnOf(std::string name, std::span<const Component> found, F fromVariance) {
    std::vector<double> cells;
    for (const Component& component : found) {
        cells.push_back(fromVariance(component.variance));
    }
    return {.name = std::move(name), .cells = std::move(cells)};
}

Table varianceTable(std::string title, std::span<const Component> found) {
    return {.title = std::move(title),
            .columns = {columnOf("component", found, [number = 0](double /*variance*/) mutable { return ++number; }),
                        columnOf("variance", found, std::identity{})}};
}

Matrix noiseWhitening(Moments differences, const FitDomain& domain) {
    if (differences.count <= std::ssize(domain.bands)) {
        throw Error{
            "The noise of {} bands needs more pairs of diagonal neighbours than that, but there are {}. Use more "
            "pixels or a narrower spectral range.",
            domain.bands.size(), differences.count};
    }
    for (double& cell : differences.covariance.cells) {
        cell /= 2;  // A difference holds the noise of two pixels.
    }
    std::optional<Matrix> whitening = whiteningOf(differences.covariance, kLeastNoiseEigenvalue);
    if (!whitening) {
        throw Error{
            "The covariance of the noise is singular: some bands follow from others, as after smoothing, "
            "resampling or normalising. Bin the bands, narrow the spectral range, or use principal components."};
    }
    return std::move(*whitening);
}

}  // namespace

Fields PcaLayer::fields() {
    return componentFields(components, scope);
}

LayerResult PcaLayer::evaluate(Engine& engine) const {
    const Cube& cube = engine.cube();
    const FitDomain domain = surveyDomain(engine, scope);
    requireRoomFor(components, domain);
    const Moments moments = momentsOf(cube, domain, false).spectra;
    const auto found = leadingComponents(moments.covariance, nullptr, components, engine.executor().progress());

    double total = 0;
    for (int band = 0; band < moments.covariance.size; ++band) {
        total += moments.covariance(band, band);
    }
    double explained = 0;
    Table table = varianceTable("Explained variance", found);
    table.columns.push_back(columnOf("share", found, [&](double variance) { return variance / total; }));
    table.columns.push_back(
        columnOf("cumulative", found, [&](double variance) { return explained += variance / total; }));

    LayerResult result = scoresOf(cube, domain, scope.everywhere, moments, found, "PC");
    result.tables = {std::move(table)};
    result.remark = fmt::format("They explain {:.2f} % of the variance of {}.", 100 * explained, domain.describe());
    return result;
}

Fields MnfLayer::fields() {
    return componentFields(components, scope);
}

LayerResult MnfLayer::evaluate(Engine& engine) const {
    const Cube& cube = engine.cube();
    FitDomain domain = surveyDomain(engine, scope);
    domain.leaveOutConstantBands();  // They have no noise to divide by.
    requireRoomFor(components, domain);
    CubeMoments moments = momentsOf(cube, domain, true);
    const Matrix whitening = noiseWhitening(std::move(moments.differences), domain);
    const auto found =
        leadingComponents(moments.spectra.covariance, &whitening, components, engine.executor().progress());

    Table table = varianceTable("Signal to noise", found);
    table.columns.push_back(columnOf("signal to noise", found, [](double variance) { return variance - 1; }));

    LayerResult result = scoresOf(cube, domain, scope.everywhere, moments.spectra, found, "MNF");
    result.tables = {std::move(table)};
    result.remark = fmt::format("Fitted to {}.", domain.describe());
    return result;
}

}  // namespace bandscope
