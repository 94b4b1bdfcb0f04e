#include "core/cube/thinned_cube.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/cube/kernels.h"

namespace bandscope {

std::shared_ptr<const Cube> thinOut(const std::shared_ptr<const Cube>& whole, int step) {
    CubeShape shape = whole->shape();
    shape.extent = thinnedExtent(shape.extent, step);
    shape.thinning = step;
    const auto produce = [whole, step, width = shape.extent.width](std::span<const int> bands, IndexRange rows,
                                                                   PitchedBlock out) {
        Executor& executor = whole->executor();
        std::vector<int> planes(bands.size());
        std::ranges::transform(bands, planes.begin(), [&](int band) { return whole->planeOf(band); });
        for (int row = rows.first; row < rows.end; ++row) {
            executor.progress().throwIfCancelled();
            const int middle = cube::middleOfStep(row, step, whole->extent().height);
            whole->store().visitRowNear(planes, middle, [&](const Slab& slab) {
                const Array<Plane> views = executor.upload(slab.planes);
                executor.forEachTile(
                    views.size(), 0,
                    cube::ThinRow{.planes = views.data(),
                                  .width = whole->extent().width,
                                  .step = step,
                                  .out = reinterpret_cast<float*>(out.data) + (std::int64_t{row - rows.first} * width),
                                  .pitch = static_cast<std::int64_t>(out.pitchBytes / sizeof(float))});
            });
        }
    };
    std::vector<int> planeOfBand(shape.axis.size());
    std::iota(planeOfBand.begin(), planeOfBand.end(), 0);
    auto store = std::make_shared<PlaneStore>(
        std::shared_ptr<Executor>{whole, &whole->executor()}, shape.extent, std::vector<Plane>(planeOfBand.size()),
        PlaneStore::Origin{.produce = produce, .wholeSpectra = false, .computed = true});
    return std::make_shared<const Cube>(std::move(shape), std::move(store), std::move(planeOfBand));
}

}  // namespace bandscope
