#pragma once

#include <vector>

#include "core/scene/sampling.h"

namespace bandscope {

/// Memory for the levels of one Pyramid, which writes to it again and again.
struct PyramidRoom {
    Array<float> values;
    Array<Rgba> colours;

    /// A twelfth of the scene's pixels in each. 0 for a scene so small that it is as quickly read whole.
    [[nodiscard]] static std::int64_t sizeFor(const Scene& scene);
    bool operator==(const PyramidRoom&) const = default;
};

/// Samples a scene for a screen at a cost that follows the screen's size, not the scene's. It keeps means over squares
/// of 4, 8, 16... pixels. Each level is made when it is first needed, and serves until the scene's pixels change.
class Pyramid {
public:
    /// Without enough room, the scene is sampled as it is.
    void setScene(const Scene& scene, const PyramidRoom& room);
    [[nodiscard]] const Scene& scene() const { return m_scene; }

    /// As the sampler's, by area.
    [[nodiscard]] Map map(Sampler& sampler, const Viewport& viewport);
    [[nodiscard]] Picture overlay(Sampler& sampler, const Viewport& viewport);

private:
    template <class T, class SampleScene>
    [[nodiscard]] Image<T> sample(Sampler& sampler, const Viewport& viewport, std::vector<Image<T>>& levels,
                                  const Array<T>& room, const SampleScene& sampleScene) const;

    Scene m_scene;
    PyramidRoom m_room;
    std::vector<Map> m_values;
    std::vector<Picture> m_colours;
};

}  // namespace bandscope
