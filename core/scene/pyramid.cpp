#include "core/scene/pyramid.h"

#include <algorithm>

namespace bandscope {
namespace {

constexpr int kFirstLevelSide = 4;

Extent shrunk(Extent extent, int side) {
    return {.width = divideRoundingUp(extent.width, side), .height = divideRoundingUp(extent.height, side)};
}

std::vector<Extent> levelExtentsOf(const Scene& scene) {
    constexpr std::int64_t kMostReadWhole = std::int64_t{2048} * 2048;
    constexpr std::int64_t kSmallEnough = std::int64_t{512} * 512;
    const Extent finest{.width = scene.extent.width * scene.detail(), .height = scene.extent.height * scene.detail()};
    if (finest.pixels() <= kMostReadWhole) {
        return {};
    }
    std::vector<Extent> extents{shrunk(finest, kFirstLevelSide)};
    while (extents.back().pixels() > kSmallEnough) {
        extents.push_back(shrunk(extents.back(), 2));
    }
    return extents;
}

Viewport squaresOf(Extent count, double side) {
    return {.x = {.count = count.width, .step = side}, .y = {.count = count.height, .step = side}};
}

}  // namespace

std::int64_t PyramidRoom::sizeFor(const Scene& scene) {
    std::int64_t size = 0;
    for (const Extent extent : levelExtentsOf(scene)) {
        size += extent.pixels();
    }
    return size;
}

void Pyramid::setScene(const Scene& scene, const PyramidRoom& room) {
    const bool sameLevels = room == m_room && scene.detail() == m_scene.detail();
    if (!sameLevels || scene.map != m_scene.map) {
        m_values.clear();
    }
    if (!sameLevels || scene.overlay != m_scene.overlay) {
        m_colours.clear();
    }
    m_scene = scene;
    m_room = room;
}

template <class T, class SampleScene>
Image<T> Pyramid::sample(Sampler& sampler, const Viewport& viewport, std::vector<Image<T>>& levels,
                         const Array<T>& room, const SampleScene& sampleScene) const {
    // Squares of nearly the screen's pixels would beat against them.
    constexpr double kFewestSquaresPerPixel = 1.25;
    const double widest = std::min(viewport.x.step, viewport.y.step) / kFewestSquaresPerPixel;
    const std::vector<Extent> extents = levelExtentsOf(m_scene);
    double side = static_cast<double>(kFirstLevelSide) / m_scene.detail();
    if (extents.empty() || side > widest || room.size() < PyramidRoom::sizeFor(m_scene)) {
        return sampleScene(viewport, Array<T>{});
    }
    std::int64_t used = 0;
    for (std::size_t level = 0;; ++level, side *= 2) {
        const Extent extent = extents[level];
        if (level == levels.size()) {
            const Array<T> piece = room.slice(used, extent.pixels());
            levels.push_back(level == 0 ? sampleScene(squaresOf(extent, side), piece)
                                        : sampler.average(levels.back(), squaresOf(extent, 2), piece));
        }
        if (level + 1 == extents.size() || 2 * side > widest) {
            return sampler.average(levels[level], overFinerImage(viewport, 1 / side));
        }
        used += extent.pixels();
    }
}

Map Pyramid::map(Sampler& sampler, const Viewport& viewport) {
    return sample(sampler, viewport, m_values, m_room.values, [&](const Viewport& view, const Array<float>& room) {
        return sampler.map(m_scene, view, Reduction::Area, room);
    });
}

Picture Pyramid::overlay(Sampler& sampler, const Viewport& viewport) {
    return sample(sampler, viewport, m_colours, m_room.colours, [&](const Viewport& view, const Array<Rgba>& room) {
        return sampler.overlay(m_scene, view, Reduction::Area, room);
    });
}

}  // namespace bandscope
