#include "core/engine/working_cube.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "core/cube/thinned_cube.h"

namespace bandscope {
namespace {

/// Two cores take about half a second over the first map of so many pixels, with its density.
bool hasTooManyPixels(const PlaneStore& store) {
    return !store.executor().isGpu() && store.extent().pixels() > 32'000'000;
}

}  // namespace

WorkingCube::WorkingCube(const std::shared_ptr<Executor>& executor, std::shared_ptr<const CubeSource> source,
                         Residency residency)
    : m_source(std::move(source)), m_fileStore(makePlaneStore(executor, m_source)), m_residency(residency) {}

bool WorkingCube::matches(const CubeOverrides& overrides, const std::vector<Correction>& corrections) const {
    return m_cube && overrides == m_overrides && corrections == m_corrections;
}

void WorkingCube::update(const CubeOverrides& overrides, const std::vector<Correction>& corrections) {
    std::shared_ptr<const Cube> fileCube = makeFileCube(m_source->info(), overrides, m_fileStore);
    const PlaneStore* exact = m_cube && !m_cube->store().isPreview() ? &m_cube->store() : nullptr;
    if (!corrections.empty()) {
        m_fileStore->setPreview(false);
    }
    std::shared_ptr<const Cube> corrected = fileCube;
    for (const Correction& correction : corrections) {
        corrected = correction->apply(corrected);
    }
    if (m_cube && &m_cube->store() != m_fileStore.get()) {
        m_cube->store().giveWay();  // Should the rest fail, the old cube makes its planes again when they are needed.
    }
    PlaneStore& working = corrected->store();
    keepInMemory(working);
    if (&working != exact && !working.isPreview() && isSlowToShow(working)) {
        startPreview(working);
    }
    m_overrides = overrides;
    m_corrections = corrections;
    m_fileCube = std::move(fileCube);
    m_cube = std::move(corrected);
}

int WorkingCube::previewThinning() const {
    constexpr double kPreviewPixels = 1e6;
    const PlaneStore& store = m_cube->store();
    return store.isPreview() && hasTooManyPixels(store)
               ? static_cast<int>(std::ceil(std::sqrt(static_cast<double>(store.extent().pixels()) / kPreviewPixels)))
               : 1;
}

WorkingCube WorkingCube::thinnedOut(int step) const {
    WorkingCube thinned = *this;
    thinned.m_cube = thinOut(m_cube, step);
    return thinned;
}

/// The working cube comes first. The file's stays beside it only if both fit, to make changing a correction quick.
void WorkingCube::keepInMemory(PlaneStore& working) {
    if (&working == m_fileStore.get()) {
        working.keep(m_residency, "Loading");
        return;
    }
    if (m_residency == Residency::Stream) {
        working.keep(Residency::Stream, "Correcting");
        return;
    }
    if (m_fileStore->fitsWhole()) {
        m_fileStore->keep(m_residency, "Loading");
    }
    if (!working.fitsWhole()) {
        m_fileStore->keep(Residency::Stream, "Loading");
        m_fileStore->giveWay();
    }
    working.keep(isSlowToShow(working) ? Residency::Lazy : Residency::Load, "Correcting");
}

/// Whether the window's first picture would take so much work that a coarse one should come before it.
bool WorkingCube::isSlowToShow(const PlaneStore& working) const {
    constexpr std::size_t kQuickBytes = std::size_t{256} << 20U;
    const CubeInfo& info = m_source->info();
    const bool corrected = &working != m_fileStore.get();
    const std::size_t sampleBytes = std::max(bytesOf(info.storedType), bytesOf(working.type()));
    const std::size_t planes = corrected || info.storesWholeSpectra ? info.bands.size() : 1;
    return m_residency == Residency::Lazy &&
           (planes * sampleBytes * info.extent.pixels() > kQuickBytes || hasTooManyPixels(working));
}

void WorkingCube::startPreview(PlaneStore& working) {
    // A GPU corrects gigabytes that it holds in a moment, and a coarse picture would only flicker.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds{100};
    while (m_fileStore->isLoaded() && std::chrono::steady_clock::now() < deadline && working.loadAhead()) {
        working.executor().finish();
    }
    working.setPreview(!working.isLoaded());
}

}  // namespace bandscope
