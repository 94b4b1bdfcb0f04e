#include "app/window/viewpoint_keeper.h"

#include <cmath>

#include "app/document/document.h"
#include "app/plot/plot_view.h"
#include "app/plot/spectrum_panel.h"
#include "app/view/map_stage.h"
#include "app/window/workbench.h"

namespace bandscope {
namespace {

void restoreViewpoint(const Viewpoint& saved, MapStage& stage, PlotView& spectrum) {
    if (saved.zoom) {
        stage.moveCamera([&](Camera& camera) {
            camera.centreOn(saved.centre);
            camera.zoomBy(*saved.zoom / camera.zoom(), camera.centre());
        });
    }
    if (const Interval range = saved.spectralRange.orElse({.low = NAN, .high = NAN});
        std::isnormal(static_cast<float>(range.length()))) {
        spectrum.setZoom({.x = range});
    }
}

}  // namespace

void installViewpointKeeper(Workbench& bench) {
    Document& document = bench.document();
    MapStage& stage = *bench.mainWindow().findChild<MapStage*>();
    PlotView& spectrum = bench.mainWindow().findChild<SpectrumPanel*>()->view();
    QObject::connect(&stage, &MapStage::changed, &document, [&] {
        const Camera& camera = stage.camera();
        document.editViewpoint([&](Viewpoint& viewpoint) {
            viewpoint.zoom = camera.isFitted() ? std::nullopt : std::optional{camera.zoom()};
            viewpoint.centre = camera.isFitted() ? Point{} : camera.centre();
        });
    });
    QObject::connect(&spectrum, &PlotView::outdated, &document, [&] {
        const std::optional<Interval> range = spectrum.zoom().x;
        document.editViewpoint([&](Viewpoint& viewpoint) {
            viewpoint.spectralRange = range ? Bounds{.low = range->low, .high = range->high} : Bounds{};
        });
    });
    // The stage learns the size of the image with the first results.
    QObject::connect(&document, &Document::opened, &stage, [&] {
        QObject::connect(
            &document, &Document::resultsChanged, &stage,
            [&] { restoreViewpoint(document.origin().viewpoint, stage, spectrum); }, Qt::SingleShotConnection);
    });
}

}  // namespace bandscope
