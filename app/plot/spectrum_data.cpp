#include "app/plot/spectrum_data.h"

#include <algorithm>
#include <cmath>

#include "app/document/pixel_value.h"
#include "core/colour/palette.h"
#include "core/cube/on_axis.h"
#include "core/engine/engine.h"
#include "core/region/rasterise.h"
#include "core/scatter/gate_layer.h"

namespace bandscope {
namespace {

using Role = PlottedSpectrum::Role;

/// The metric that is drawn, if it has a map.
const Layer* soundMetricOf(Engine& engine, const Focus& focus) {
    const Layer* layer = engine.recipe().find(measurementOf(engine.recipe(), engine.cube().axis(), focus).layer);
    const bool sound =
        layer != nullptr && layer->operation.as<Metric>() != nullptr && engine.result(layer->name)->error.empty();
    return sound ? layer : nullptr;
}

/// None unless spectra are shown corrected.
Reference shownReferenceOf(Engine& engine, const Focus& focus) {
    const Layer* layer = engine.recipe().view.correctedSpectra ? soundMetricOf(engine, focus) : nullptr;
    return layer != nullptr ? referenceOf(engine, *layer->operation.as<Metric>()) : Reference{};
}

bool isLarge(const Cube& cube) {
    constexpr std::int64_t kQuickValues = 50'000'000;
    return cube.extent().pixels() * cube.axis().size() > kQuickValues;
}

std::vector<double> meanOfSomeRows(const Cube& cube) {
    constexpr int kRows = 8;
    const Extent extent = cube.extent();
    RegionLayer rows{.shape = RegionShape::Brush};
    for (int i = 0; i < kRows; ++i) {
        const double y = std::floor((i + 0.5) * extent.height / kRows) + 0.5;
        rows.strokes.push_back({.points = {{0, y}, {static_cast<double>(extent.width), y}}, .width = 1});
    }
    const Mask mask = rasterise(cube.executor(), extent, rows);
    return meanSpectrum(cube, &mask).mean;
}

void addLayerSpectra(Engine& engine, const std::string& name, SpectrumData& data) {
    if (engine.recipe().find(name) == nullptr) {
        return;
    }
    const auto result = engine.result(name);
    const bool ofClasses = result->legend.size() == result->spectra.size();
    for (int i = 0; i < std::ssize(result->spectra); ++i) {
        data.spectra.push_back({.spectrum = result->spectra[i],
                                .colour = ofClasses ? result->legend[i].colour : categoricalColour(i),
                                .family = "layer"});
    }
}

}  // namespace

SpectrumReader::CubeKey SpectrumReader::keyOf(const Engine& engine) {
    return {engine.recipe().overrides, engine.recipe().corrections, engine.isPreview()};
}

SpectrumData SpectrumReader::read(Engine& engine, const SpectrumRequest& request) {
    SpectrumData data{.shape = engine.cube().shape()};
    const Reference reference = shownReferenceOf(engine, request.focus);
    addMean(engine, request, reference, data);
    addRegions(engine, request, reference, data);
    addLayerSpectra(engine, request.focus.current, data);
    addImports(engine.recipe().view, data);
    addPixels(engine, request, reference, data);
    return data;
}

SpectrumData SpectrumReader::readWithoutLayers(Engine& engine, SpectrumRequest request) {
    SpectrumData data{.shape = engine.cube().shape()};
    request.focus = {};
    addMean(engine, request, {}, data);
    addImports(engine.recipe().view, data);
    addPixels(engine, request, {}, data);
    return data;
}

void SpectrumReader::addMean(Engine& engine, const SpectrumRequest& request, const Reference& reference,
                             SpectrumData& data) {
    const Cube& cube = engine.cube();
    const bool hurried = request.live && isLarge(cube) && (request.inGesture || !cube.store().isLoaded());
    const bool sampled = hurried && !m_mean.holds({keyOf(engine), false});
    const std::vector<double>& mean = m_mean.get(
        {keyOf(engine), sampled}, [&] { return sampled ? meanOfSomeRows(cube) : meanSpectrum(cube, nullptr).mean; });
    if (!mean.empty()) {
        const bool whole = !sampled && !engine.isPreview();
        data.spectra.push_back({.role = Role::Mean,
                                .spectrum = onAxis(cube.axis(), whole ? "Mean" : "Mean of some rows", mean),
                                .divisor = meanDivisor(cube.executor(), reference, nullptr)});
    }
}

void SpectrumReader::addRegions(Engine& engine, const SpectrumRequest& request, const Reference& reference,
                                SpectrumData& data) {
    std::erase_if(m_regions, [&](const auto& entry) { return engine.recipe().find(entry.first) == nullptr; });
    for (const Layer& layer : engine.recipe().layers) {
        const bool drawn = layer.operation.as<RegionLayer>() != nullptr || layer.operation.as<GateLayer>() != nullptr;
        const bool current = layer.name == request.focus.current;
        if (layer.content() != Content::Mask || !(current || (drawn && layer.appearance.visible))) {
            continue;
        }
        const auto result = engine.shown(layer.name);
        if (!result->error.empty()) {
            continue;
        }
        // A threshold may take in most of a large cube, whose mean is too slow to follow a drag.
        auto& memo = m_regions[layer.name];
        const bool waits = request.inGesture && !(drawn && current) && isLarge(engine.cube());
        const MeanSpectrum& found = waits ? memo.last() : memo.get({keyOf(engine), Identity{result}}, [&] {
            return meanSpectrum(engine.cube(), &result->mask);
        });
        if (found.pixels > 0 && std::ssize(found.mean) == data.shape.axis.size()) {
            data.spectra.push_back({.role = Role::Region,
                                    .spectrum = onAxis(data.shape.axis, layer.name, found.mean),
                                    .deviation = found.deviation,
                                    .colour = layer.appearance.colour,
                                    .divisor = meanDivisor(engine.executor(), reference, &result->mask)});
        }
    }
}

void SpectrumReader::addPixels(Engine& engine, const SpectrumRequest& request, const Reference& reference,
                               SpectrumData& data) {
    const Cube& cube = engine.cube();
    const Layer* metric = soundMetricOf(engine, request.focus);
    const auto add = [&](PlottedSpectrum plotted, QPoint pixel, const std::vector<float>& values) {
        const std::string name = fmt::format("x {}, y {}", pixel.x(), pixel.y());
        plotted.spectrum = onAxis(cube.axis(), name, {values.begin(), values.end()});
        if (metric != nullptr) {
            plotted.reading = valueAtPixel(cube.executor(), engine.map(metric->name), pixel);
        }
        if (!reference.map.values.empty()) {
            const float divisor = valueAtPixel(cube.executor(), reference.map, pixel);
            plotted.divisor = reference.rule.accepts(divisor) ? divisor : kUndefined;
        }
        if (!values.empty()) {
            data.spectra.push_back(std::move(plotted));
        }
    };
    const std::vector<Point>& pins = engine.recipe().view.pins;
    m_pins.resize(pins.size());
    for (int i = 0; i < std::ssize(pins); ++i) {
        const Point pin = pins[i];
        if (pin.x >= 0 && pin.y >= 0 && pin.x < cube.extent().width && pin.y < cube.extent().height) {
            const QPoint pixel{static_cast<int>(pin.x), static_cast<int>(pin.y)};
            const auto read = [&] { return cube.spectrumAt(pixel.x(), pixel.y()); };
            const auto remove = [pin](ViewSettings& from) { std::erase(from.pins, pin); };
            add({.role = Role::Pin, .colour = categoricalColour(i), .remove = remove}, pixel,
                m_pins[i].get({keyOf(engine), pixel}, read));
        }
    }
    if (const auto cursor = request.cursor; cursor && cube.extent().contains(cursor->x(), cursor->y())) {
        add({.role = Role::Cursor}, *cursor, cube.spectrumAt(cursor->x(), cursor->y()));
    }
}

void SpectrumReader::addImports(const ViewSettings& view, SpectrumData& data) {
    m_imports.keepOnly(view.overlays);
    int colour = kCategoricalColours / 2;  // Far from those of the pins.
    for (const SpectrumOverlay& overlay : view.overlays) {
        try {
            data.spectra.push_back({.spectrum = m_imports.onAxis(overlay, data.shape.axis),
                                    .colour = categoricalColour(colour++),
                                    .dashed = true,
                                    .family = overlay.file,
                                    .remove = [overlay](ViewSettings& from) { std::erase(from.overlays, overlay); }});
        } catch (const Error& error) {
            data.notes.push_back(fmt::format("{} is not drawn. {}", overlay.title(), error.what()));
        }
    }
}

std::optional<AmplitudeDistribution> SpectrumReader::readDistribution(Engine& engine, const SpectrumRequest& request,
                                                                      Interval amplitudes) {
    const Recipe& recipe = engine.recipe();
    const Layer* current = recipe.find(request.focus.current);
    const bool ofMask = current != nullptr && current->content() == Content::Mask;
    if (!recipe.view.spectralDistribution || recipe.view.secondDerivative ||
        (ofMask ? !engine.shown(current->name)->error.empty() : !request.cursor)) {
        return std::nullopt;
    }
    const Cube& cube = engine.cube();
    const auto mask = ofMask ? engine.shown(current->name) : nullptr;
    const PixelBox box = ofMask ? PixelBox{} : squareAround(request.cursor->x(), request.cursor->y(), cube.extent());
    const Measurement measured = measurementOf(recipe, cube.axis(), request.focus);
    const bool corrected = recipe.view.correctedSpectra && measured.plan;
    const Identity metric = corrected ? Identity{engine.result(measured.layer)} : Identity{};
    return m_distribution.get({keyOf(engine), Identity{mask}, box, amplitudes, metric}, [&] {
        const SpectrumCorrection correction{corrected ? *measured.plan : MetricPlan{},
                                            shownReferenceOf(engine, request.focus)};
        return amplitudeDistributionOf(cube, ofMask ? PixelSet{mask->mask} : PixelSet{box}, amplitudes, correction);
    });
}

}  // namespace bandscope
