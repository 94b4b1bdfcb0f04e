#include "core/metric/scanned_metric.h"

#include "core/metric/scan_kernels.h"
#include "core/metric/window_table.h"

namespace bandscope {
namespace {

template <Measure Kind>
void launchScan(Executor& executor, const metric::WindowScan& scan, std::int64_t pixels, bool overHull) {
    if (overHull) {
        const auto vertices = executor.allocate<std::uint32_t>(HullScratch::wordsFor(scan.window.count, pixels));
        executor.forEach(pixels, metric::ScanOverHull<Kind>{scan, {.words = vertices.data(), .pixels = pixels}});
    } else {
        executor.forEachRun(pixels, metric::ScanOverKnots<Kind>{scan});
    }
}

auto scannerOf(Measure measure) {
    switch (measure) {
        case Measure::Height:
            return &launchScan<Measure::Height>;
        case Measure::Position:
            return &launchScan<Measure::Position>;
        case Measure::Width:
            return &launchScan<Measure::Width>;
        default:
            return &launchScan<Measure::Mean>;
    }
}

}  // namespace

Map scannedMetric(const Cube& cube, const MetricPlan& plan, const ReferenceRule& reference) {
    Executor& executor = cube.executor();
    Map map = executor.allocateImage<float>(cube.extent());
    WindowTable table{plan, cube.axis()};
    table.joinStretches();
    cube.forEachSlab(table.bands(), cube.allRows(), [&](const Slab& slab) {
        const metric::WindowScan scan{.window = table.uploadFor(executor, slab),
                                      .measure = plan.measure,
                                      .centroid = centroidRuleOf(cube.axis(), plan.window),
                                      .reference = reference.from(slab.firstPixel),
                                      .out = map.data() + slab.firstPixel};
        scannerOf(plan.measure)(executor, scan, slab.pixels, plan.hull);
    });
    return map;
}

}  // namespace bandscope
