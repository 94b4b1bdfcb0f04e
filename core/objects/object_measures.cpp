#include "core/objects/object_measures.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/compute/roomy.h"
#include "core/cpu/parallel.h"
#include "core/morphology/morphology.h"
#include "core/objects/measure_kernels.h"

namespace bandscope {
namespace {

std::vector<objects::SkeletonSteps> skeletonStepsOf(Executor& executor, const Components& components) {
    const Mask thin = skeleton(executor, components.mask);
    const auto steps =
        allocateRoomy<objects::SkeletonSteps>(executor, components.runs.size(), runsForeseen(components.mask));
    executor.forEach(steps.size(), objects::CountSkeletonSteps{.runs = components.runs.data(),
                                                               .mask = components.mask.view(),
                                                               .skeleton = thin.view(),
                                                               .diagonalsConnect = components.diagonalsConnect,
                                                               .out = steps.data()});
    return executor.download(steps);
}

/// The runs of each object together, in raster order.
class RunsByObject {
public:
    RunsByObject(const std::vector<RowRun>& runs, const std::vector<int>& labels, int objects)
        : m_runs(runs.size()), m_ends(objects + 2) {
        for (const int label : labels) {
            ++m_ends[label + 1];
        }
        std::partial_sum(m_ends.begin(), m_ends.end(), m_ends.begin());
        for (std::size_t run = 0; run < runs.size(); ++run) {
            m_runs[m_ends[labels[run]]++] = runs[run];
        }
    }

    [[nodiscard]] std::span<const RowRun> of(std::int64_t label) const {
        return std::span{m_runs}.subspan(m_ends[label - 1], m_ends[label] - m_ends[label - 1]);
    }

private:
    std::vector<RowRun> m_runs;
    std::vector<int> m_ends;
};

ObjectShape shapeOf(std::span<const RowRun> runs, Calipers& calipers) {
    ObjectShape shape{.diameters = calipers.measure(runs)};
    for (const RowRun& run : runs) {
        const double length = run.length();
        shape.pixels += length;
        shape.centre.x += length * (run.first + ((length - 1) / 2));
        shape.centre.y += length * run.y;
    }
    shape.centre = {.x = shape.centre.x / shape.pixels, .y = shape.centre.y / shape.pixels};
    return shape;
}

}  // namespace

ObjectMeasures::ObjectMeasures(Executor& executor, Components components)
    : m_executor(executor),
      m_components(std::move(components)),
      m_labelOfRun(executor.download(m_components.labelOfRun)) {}

std::vector<ObjectShape> ObjectMeasures::shapes(double pixelWidth, double pixelHeight) const {
    constexpr int kObjectsPerTask = 512;
    std::vector<ObjectShape> all(m_components.count);
    const RunsByObject runs{m_executor.download(m_components.runs), m_labelOfRun, m_components.count};
    cpu::parallelFor(m_components.count, kObjectsPerTask, [&](std::int64_t first, std::int64_t end) {
        Calipers calipers{pixelWidth, pixelHeight};
        for (std::int64_t object = first; object < end; ++object) {
            all[object] = shapeOf(runs.of(object + 1), calipers);
        }
    });
    const std::vector<objects::SkeletonSteps> steps = skeletonStepsOf(m_executor, m_components);
    const double diagonal = std::hypot(pixelWidth, pixelHeight);
    for (std::size_t run = 0; run < steps.size(); ++run) {
        all[m_labelOfRun[run] - 1].skeletonLength +=
            (steps[run].across * pixelWidth) + (steps[run].down * pixelHeight) + (steps[run].diagonal * diagonal);
    }
    return all;
}

std::vector<double> ObjectMeasures::means(const Map& map) const {
    const auto onDevice =
        allocateRoomy<objects::RunSum>(m_executor, m_components.runs.size(), runsForeseen(m_components.mask));
    m_executor.forEach(
        onDevice.size(),
        objects::SumOverRuns{
            .runs = m_components.runs.data(), .map = map.data(), .width = map.extent.width, .out = onDevice.data()});
    const std::vector<objects::RunSum> ofRun = m_executor.download(onDevice);
    std::vector<objects::RunSum> ofObject(m_components.count);
    for (std::size_t run = 0; run < ofRun.size(); ++run) {
        objects::RunSum& total = ofObject[m_labelOfRun[run] - 1];
        total.sum += ofRun[run].sum;
        total.count += ofRun[run].count;
    }
    std::vector<double> all;
    all.reserve(ofObject.size());
    for (const objects::RunSum& total : ofObject) {
        all.push_back(total.count > 0 ? total.sum / total.count : NAN);
    }
    return all;
}

}  // namespace bandscope
