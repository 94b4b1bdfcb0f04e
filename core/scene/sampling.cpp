#include "core/scene/sampling.h"

#include "core/colour/colour_map.h"
#include "core/compute/roomy.h"
#include "core/scene/axis_filter.h"

namespace bandscope {
namespace {

const Interpolator* kernelFor(Magnification magnification, const Viewport& viewport, Reduction reduction) {
    const bool reduces = viewport.x.step > 1 && viewport.y.step > 1;
    if (magnification == Magnification::Nearest || (reduces && reduction == Reduction::Area)) {
        return nullptr;
    }
    return magnification == Magnification::Bartlett ? &Interpolator::linear() : &Interpolator::forImages();
}

ViewAxis gridAxis(const ViewAxis& screen, int size, int detail, bool nearest) {
    const double from = std::max(screen.origin, 0.0);
    const double to = std::min<double>(screen.toImage(screen.count), size);
    if (!(from < to)) {
        return {};
    }
    if (nearest && screen.step * detail <= 1) {
        const double first = std::floor(from * detail);
        return {
            .count = static_cast<int>(std::ceil(to * detail) - first), .origin = first / detail, .step = 1.0 / detail};
    }
    const double first = std::round(screen.toView(from));
    return {.count = std::max(1, static_cast<int>(std::round(screen.toView(to)) - first)),
            .origin = screen.toImage(first),
            .step = screen.step};
}

}  // namespace

Viewport samplingGrid(const Scene& scene, const Viewport& screen) {
    const bool interpolable = !scene.map.values.empty() || !scene.overlay.picture.values.empty();
    const bool nearest = scene.magnification == Magnification::Nearest || !interpolable;
    return {.x = gridAxis(screen.x, scene.extent.width, scene.detail(), nearest),
            .y = gridAxis(screen.y, scene.extent.height, scene.detail(), nearest)};
}

/// Both axes of one resampling.
struct Sampler::Filters {
    Extent old;
    Viewport viewport;
    const Interpolator* kernel;
    AxisFilter columns;
    AxisFilter rows;

    template <class Source>
    void sample(Executor& executor, const Source& source) const {
        const scene::Sample<Source> sample{.source = source,
                                           .columns = columns.weights(),
                                           .rows = rows.weights(),
                                           .tileWidth = columns.tileWidth(),
                                           .interpolated = kernel != nullptr};
        executor.forEachTile(std::int64_t{viewport.y.count} * sample.tilesPerRow(),
                             sample.scratchBytes(columns.tileSpan()), sample);
    }

    /// False unless both axes are magnified with this many taps.
    template <int TapCount>
    [[nodiscard]] bool magnify(Executor& executor, const scene::MapSource& source) const {
        using Magnify = scene::MagnifyMap<TapCount>;
        if (kernel == nullptr || std::max(viewport.x.step, viewport.y.step) > 1 || columns.weights().taps != TapCount ||
            rows.weights().taps != TapCount) {
            return false;
        }
        const Magnify magnify{.source = source,
                              .columns = columns.weights(),
                              .rows = rows.weights(),
                              .tileHeight = Magnify::tileHeightFor(viewport.y.step)};
        executor.forEachTile(magnify.tileCount(), Magnify::kScratchBytes, magnify);
        return true;
    }
};

Sampler::Sampler(Executor& executor) : m_executor(executor) {}

Sampler::~Sampler() = default;

const Sampler::Filters& Sampler::filtersFor(Extent old, const Viewport& viewport, const Interpolator* kernel) {
    std::unique_ptr<Filters>& kept = m_filters.at(kernel != nullptr ? 1 : 0);
    if (!kept || kept->old != old || kept->viewport != viewport || kept->kernel != kernel) {
        kept.reset();  // First, so that its memory serves again.
        kept = std::make_unique<Filters>(Filters{.old = old,
                                                 .viewport = viewport,
                                                 .kernel = kernel,
                                                 .columns = {m_executor, old.width, viewport.x, kernel},
                                                 .rows = {m_executor, old.height, viewport.y, kernel}});
    }
    return *kept;
}

template <class T>
Image<T> Sampler::imageFor(const Viewport& viewport, const Array<T>& room) {
    const std::int64_t pixels = viewport.extent().pixels();
    if (!room.empty()) {
        return {.extent = viewport.extent(), .values = room.slice(0, pixels)};
    }
    m_mostPixels = std::max(m_mostPixels, pixels);
    return {.extent = viewport.extent(), .values = allocateRoomy<T>(m_executor, pixels, m_mostPixels)};
}

Map Sampler::map(const Scene& scene, const Viewport& viewport, Reduction reduction, const Array<float>& room) {
    Map values = imageFor(viewport, room);
    const Filters& filters = filtersFor(scene.extent, viewport, kernelFor(scene.magnification, viewport, reduction));
    const scene::MapSource source{.values = scene.map.data(), .width = scene.extent.width, .out = values.data()};
    if (!filters.magnify<scene::kLinearTaps>(m_executor, source) &&
        !filters.magnify<scene::kSharpTaps>(m_executor, source)) {
        filters.sample(m_executor, source);
    }
    return values;
}

Picture Sampler::overlay(const Scene& scene, const Viewport& viewport, Reduction reduction, const Array<Rgba>& room) {
    const Overlay& overlay = scene.overlay;
    Picture colours = imageFor(viewport, room);
    if (const Picture& picture = overlay.picture; !picture.values.empty()) {
        const Viewport finer = overFinerImage(viewport, scene.detail());
        filtersFor(picture.extent, finer, kernelFor(scene.magnification, finer, reduction))
            .sample(m_executor, scene::PictureSource{
                                    .colours = picture.data(), .width = picture.extent.width, .out = colours.data()});
    } else if (overlay.labels.values.empty()) {
        m_executor.clearBytes(colours.data(), colours.values.size() * sizeof(Rgba));
    }
    if (overlay.labels.values.empty() && overlay.masks.empty()) {
        return colours;
    }
    const Filters& filters = filtersFor(scene.extent, viewport, nullptr);
    if (!overlay.labels.values.empty()) {
        const Array<Rgba> palette = m_executor.upload(overlay.labelColours);
        filters.sample(m_executor, scene::LabelSource{.labels = overlay.labels.data(),
                                                      .width = scene.extent.width,
                                                      .colours = palette.data(),
                                                      .colourCount = static_cast<int>(palette.size()),
                                                      .out = colours.data()});
    }
    for (const TintedMask& tinted : overlay.masks) {
        filters.sample(m_executor, scene::MaskSource{.mask = tinted.mask.view(),
                                                     .colour = tinted.colour,
                                                     .opacity = static_cast<float>(tinted.opacity),
                                                     .out = colours.data()});
    }
    return colours;
}

Map Sampler::average(const Map& values, const Viewport& viewport, const Array<float>& room) {
    return map({.extent = values.extent, .map = values}, viewport, Reduction::Area, room);
}

Picture Sampler::average(const Picture& premultiplied, const Viewport& viewport, const Array<Rgba>& room) {
    Picture colours = imageFor(viewport, room);
    filtersFor(premultiplied.extent, viewport, nullptr)
        .sample(m_executor, scene::PictureSource{.colours = premultiplied.data(),
                                                 .width = premultiplied.extent.width,
                                                 .isPremultiplied = true,
                                                 .out = colours.data()});
    return colours;
}

Picture renderScene(Executor& executor, const Scene& scene, const Viewport& viewport) {
    Sampler sampler{executor};
    const Map values = scene.map.values.empty() ? Map{} : sampler.map(scene, viewport, Reduction::Kernel);
    const Picture overlay = scene.overlay.empty() ? Picture{} : sampler.overlay(scene, viewport, Reduction::Kernel);
    const Array<Rgba> colours = executor.upload(colourTable(scene.colourMap));
    Picture picture = executor.allocateImage<Rgba>(viewport.extent());
    executor.forEach(picture.values.size(), scene::Colourise{.values = values.data(),
                                                             .overlay = overlay.data(),
                                                             .colours = colours.data(),
                                                             .scale = ColourScale::between(scene.limits),
                                                             .out = picture.data()});
    return picture;
}

}  // namespace bandscope
