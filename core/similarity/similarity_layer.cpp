#include "core/similarity/similarity_layer.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/components/fit_domain.h"
#include "core/cube/on_axis.h"
#include "core/engine/engine.h"
#include "core/interpolation/resample.h"
#include "core/io/spectra_file.h"
#include "core/region/region_spectra.h"
#include "core/similarity/comparison.h"
#include "core/similarity/kernels.h"

namespace bandscope {
namespace {

constexpr std::array<Option, 2> kLikenesses{{{"angle", "Spectral angle"}, {"correlation", "Correlation"}}};

Spectrum pixelReference(const Cube& cube, Point point) {
    const auto whole = [](double place) { return static_cast<int>(std::floor(std::clamp(place, -2e9, 2e9))); };
    const int thinning = cube.shape().thinning;
    const std::vector<float> values = cube.spectrumAt(whole(point.x / thinning), whole(point.y / thinning));
    return onAxis(cube.axis(), fmt::format("pixel {},{}", whole(point.x), whole(point.y)),
                  {values.begin(), values.end()});
}

Spectrum regionReference(Engine& engine, const std::string& name) {
    const Mask mask = engine.mask(name);
    MeanSpectrum found = meanSpectrum(engine.cube(), &mask);
    if (found.pixels == 0) {
        throw Error{"The mask \"{}\" holds no pixels.", name};
    }
    return onAxis(engine.cube().axis(), name, std::move(found.mean));
}

/// Without positions, only a spectrum with a value for each of the file's bands can be laid beside the cube's.
std::vector<double> bandByBand(const Spectrum& spectrum, const Engine& engine) {
    if (spectrum.values.size() != engine.fileInfo().bands.size()) {
        throw Error{
            "\"{}\" has {} values, but the cube has {} bands and no axis to resample them to. Give the cube an axis.",
            spectrum.name, spectrum.values.size(), engine.fileInfo().bands.size()};
    }
    Spectrum numbered{.name = spectrum.name, .values = spectrum.values};
    for (const BandInfo& band : engine.fileInfo().bands) {
        numbered.positions.push_back(band.position);
    }
    return resample(numbered, engine.cube().axis());
}

Spectrum importedReference(const Engine& engine, const SpectrumOverlay& source) {
    if (source.file.empty()) {
        throw Error{"Choose a file for the imported spectrum."};
    }
    const std::vector<Spectrum> library = readSpectra(toPath(source.file));
    const Spectrum& spectrum = spectrumNamed(library, source.spectrum);
    const CubeShape& shape = engine.cube().shape();
    Spectrum resampled = onAxis(shape.axis, spectrum.name,
                                shape.hasAxis ? resample(spectrum, shape.axis) : bandByBand(spectrum, engine));
    if (std::ranges::none_of(resampled.values, [](double value) { return std::isfinite(value); })) {
        const Axis own{spectrum.positions, spectrum.unit};
        throw Error{"\"{}\" runs from {} to {}, and has no value at the cube's bands from {} to {}.",
                    spectrum.name,
                    own.format(own.span().low),
                    own.format(own.span().high),
                    shape.axis.format(shape.axis.span().low),
                    shape.axis.format(shape.axis.span().high)};
    }
    return resampled;
}

std::vector<Spectrum> referencesOf(Engine& engine, const SimilarityLayer& layer) {
    if (layer.referenceCount() == 0) {
        throw Error{"Choose a reference: a pixel, a region or an imported spectrum."};
    }
    if (layer.referenceCount() > similarity::kMostReferences) {
        throw Error{"There are {} references; a layer takes up to {}.", layer.referenceCount(),
                    similarity::kMostReferences};
    }
    std::vector<Spectrum> references;
    references.reserve(layer.referenceCount());
    for (const Point pixel : layer.pixels) {
        references.push_back(pixelReference(engine.cube(), pixel));
    }
    for (const std::string& region : layer.regions) {
        references.push_back(regionReference(engine, region));
    }
    for (const SpectrumOverlay& source : layer.spectra) {
        references.push_back(importedReference(engine, source));
    }
    return references;
}

}  // namespace

Fields SimilarityLayer::fields() {
    return {
        {"measure", "Measure", "The angle ignores a spectrum's scale; the correlation also ignores its offset.",
         slot::choice(measure, kLikenesses)},
        {"pixels", "Pixels", "Pixels whose spectra are references.", slot::Points{&pixels}},
        {"regions", "Regions", "Regions or masks whose mean spectra are references.",
         slot::Inputs{&regions, Content::Mask}},
        {"spectra", "Imported", "Spectra from files, which are resampled to the cube's bands.", slot::list(spectra)},
        {"range", "Spectral range", "Only the bands between these positions are compared.",
         slot::Range{.value = &range, .whenEmpty = "open", .onAxis = true}},
    };
}

LayerResult SimilarityLayer::evaluate(Engine& engine) const {
    const Cube& cube = engine.cube();
    std::vector<int> bands = bandsWithin(cube.axis(), range);
    const std::size_t inRange = bands.size();
    if (inRange < 2) {
        throw Error{"Spectra can be compared in two bands or more, but the spectral range holds one."};
    }
    std::vector<Spectrum> references = referencesOf(engine, *this);
    if (pixels.empty() && regions.empty()) {
        bands = bandsWithData(cube, std::move(bands));  // A reference from the cube would lack the others itself.
    }
    for (const Spectrum& reference : references) {
        std::erase_if(bands, [&](int band) { return !std::isfinite(reference.values[band]); });
        if (bands.size() < 2) {
            throw Error{"The spectrum of {} has data in {} of the bands to compare, but needs two or more.",
                        reference.name, bands.size()};
        }
    }
    std::vector<Map> maps = compareSpectra(cube, bands, references, measure);
    return {.maps = std::move(maps),
            .unit = measure == Likeness::Angle ? "rad" : "",
            .spectra = std::move(references),
            .remark = bands.size() == inRange
                          ? fmt::format("Compared in {} bands.", inRange)
                          : fmt::format("Compared in the {} of {} bands where the cube and every reference have data.",
                                        bands.size(), inRange)};
}

}  // namespace bandscope
