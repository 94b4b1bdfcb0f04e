#pragma once

#include <array>
#include <memory>

#include "core/compute/executor.h"
#include "core/scene/scene.h"
#include "core/scene/viewport.h"

/// From a scene of any size to the pixels of a screen or a file. Every viewport here has pixels, and lies on the image.

namespace bandscope {

class AxisFilter;
class Interpolator;

/// How pixels are joined when there are fewer of them. A screen takes the mean, which is quick and does not shimmer;
/// a file takes the kernel of the scene's magnification, widened, if that has one.
enum class Reduction { Area, Kernel };

/// The pixels worth sampling to fill `screen`: those that show the image, and no finer than the image's own where the
/// nearest is wanted. It has no pixels if the image is out of sight.
[[nodiscard]] Viewport samplingGrid(const Scene& scene, const Viewport& screen);

/// Keeps the weights of its last viewport, which stands still while a drag makes one map after another.
/// Each result is written to `room` if that is given, and else to new memory.
class Sampler {
public:
    explicit Sampler(Executor& executor);
    ~Sampler();

    /// Of a scene that has a map. Undefined pixels are skipped.
    [[nodiscard]] Map map(const Scene& scene, const Viewport& viewport, Reduction reduction,
                          const Array<float>& room = {});
    /// Of a scene that has an overlay, with premultiplied alpha. Masks and class maps are never interpolated.
    [[nodiscard]] Picture overlay(const Scene& scene, const Viewport& viewport, Reduction reduction,
                                  const Array<Rgba>& room = {});

    /// What the two above have given, reduced further by area.
    [[nodiscard]] Map average(const Map& values, const Viewport& viewport, const Array<float>& room = {});
    [[nodiscard]] Picture average(const Picture& premultiplied, const Viewport& viewport, const Array<Rgba>& room = {});

private:
    struct Filters;

    [[nodiscard]] const Filters& filtersFor(Extent old, const Viewport& viewport, const Interpolator* kernel);
    template <class T>
    [[nodiscard]] Image<T> imageFor(const Viewport& viewport, const Array<T>& room);

    Executor& m_executor;
    std::array<std::unique_ptr<Filters>, 2> m_filters;  ///< Without a kernel, and with one.
    std::int64_t m_mostPixels = 0;
};

/// The scene in its colours, transparent where there is no data.
[[nodiscard]] Picture renderScene(Executor& executor, const Scene& scene, const Viewport& viewport);

}  // namespace bandscope
