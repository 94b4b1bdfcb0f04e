#include "core/cube/plane_store.h"

#include <algorithm>
#include <utility>

#include "core/cube/plane_cache.h"
#include "core/cube/row_sample.h"

namespace bandscope {
namespace {

std::vector<Plane> planesOf(const CubeInfo& info) {
    const SampleType type = planeTypeOf(info.storedType);
    const bool keepsNoData = info.noData && type == info.storedType;
    std::vector<Plane> planes(info.bands.size());
    std::ranges::transform(info.bands, planes.begin(), [&](const BandInfo& band) {
        return Plane{.type = type,
                     .noData = keepsNoData ? static_cast<float>(*info.noData) : kUndefined,
                     .gain = static_cast<float>(band.gain),
                     .offset = static_cast<float>(band.offset)};
    });
    return planes;
}

}  // namespace

PlaneStore::PlaneStore(std::shared_ptr<Executor> executor, Extent extent, std::vector<Plane> planes, Origin origin)
    : m_executor(std::move(executor)),
      m_extent(extent),
      m_planes(std::move(planes)),
      m_layout(*m_executor, extent, planeCount(), type(), origin.computed),
      m_supply(std::make_unique<PlaneSupply>(*m_executor, m_layout, std::move(origin))),
      m_mostSlots(planeCount()) {}

PlaneStore::~PlaneStore() = default;

void PlaneStore::forEachSlab(std::span<const int> planes, IndexRange rows, const SlabVisitor& visit) {
    visitRows(planes, rows, false, visit);
}

void PlaneStore::visitSlab(std::span<const int> planes, IndexRange rows, const SlabVisitor& visit) {
    visitRows(planes, rows, true, visit);
}

void PlaneStore::visitRows(std::span<const int> planes, IndexRange rows, bool atOnce, const SlabVisitor& visit) {
    request(planes, rows);
    const std::shared_ptr<const PlaneCache> cache = m_cache;
    std::vector<const std::byte*> kept(planes.size());
    if (cache) {
        std::ranges::transform(planes, kept.begin(), [&](int plane) { return cache->find(plane, rows.end); });
        if (cache->fillsTogether() && std::ranges::count(kept, nullptr) > 0) {
            std::ranges::fill(kept,
                              nullptr);  // A correction makes neighbouring planes fastest when it is asked for all.
        }
    }
    std::vector<int> missing;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (kept[i] == nullptr) {
            missing.push_back(planes[i]);
        }
    }

    const int step =
        missing.empty() || atOnce ? rows.count() : std::min(m_layout.rowsPerSlab(missing.size()), rows.count());
    const std::size_t pitch = m_layout.pitchFor(step);
    const auto block = missing.empty()
                           ? Array<std::byte>{}
                           : m_executor->allocate<std::byte>(static_cast<std::int64_t>(pitch * missing.size()));
    std::vector<Plane> views(planes.size());
    for (int row = rows.first; row < rows.end; row += step) {
        const IndexRange part{.first = row, .end = std::min(row + step, rows.end)};
        if (step < rows.count()) {
            m_executor->progress().report("Reading", static_cast<double>(row - rows.first) / rows.count());
        }
        if (!missing.empty()) {
            const PitchedBlock out{.data = block.data(), .pitchBytes = pitch};
            // One row is a pixel's spectrum, which is quick to read exactly.
            isPreview() && rows.count() > 1 ? m_sample->produce(missing, part, out)
                                            : m_supply->produce(missing, part, out);
        }
        for (std::size_t i = 0, streamed = 0; i < planes.size(); ++i) {
            views[i] = m_planes[planes[i]];
            views[i].data =
                kept[i] != nullptr ? kept[i] + (row * m_layout.rowBytes) : block.data() + (streamed++ * pitch);
        }
        visit({.rows = part,
               .firstPixel = std::int64_t{row} * m_extent.width,
               .pixels = std::int64_t{part.count()} * m_extent.width,
               .planes = views});
    }
}

void PlaneStore::visitRowNear(std::span<const int> planes, int row, const SlabVisitor& visit) {
    const IndexRange rows{.first = row, .end = row + 1};
    focusOn(planes);
    if (!m_supply->startsFromWholeSpectra()) {
        visitSlab(planes, rows, visit);
        return;
    }
    std::vector<Plane> views(planes.size());
    std::ranges::transform(planes, views.begin(), [&](int plane) {
        Plane view = m_planes[plane];
        view.data = m_sample->rowFor(plane, row);
        return view;
    });
    visit({.rows = rows, .firstPixel = std::int64_t{row} * m_extent.width, .pixels = m_extent.width, .planes = views});
}

void PlaneStore::focusOn(std::span<const int> planes) {
    if (planes.size() < m_planes.size()) {
        m_focus.assign(planes.begin(), planes.end());
    }
}

/// Notes that these rows are being asked for, and reads the planes in whole if they are worth keeping.
void PlaneStore::request(std::span<const int> planes, IndexRange rows) {
    const bool isBeingVisited = m_cache.use_count() > 1;
    if (!m_residency || (m_cache && m_cache->use(planes)) || isBeingVisited) {
        return;
    }
    const bool wholePlanes = rows.count() == m_extent.height;
    if (wholePlanes) {
        focusOn(planes);
    }
    if (m_residency == Residency::Stream && !m_cache) {
        // Rent or buy: loading costs about one and a half readings.
        const auto cost = static_cast<double>(givesWholeSpectra() ? m_planes.size() : planes.size());
        m_planesStreamed += cost * rows.count() / m_extent.height;
        if (m_planesStreamed <= 1.5 * planeCount() || !fitsWhole()) {
            return;
        }
    }
    makeCache();
    if (m_cache && wholePlanes && !isPreview()) {
        m_cache->fill(m_cache->admit(planes), m_task);
    }
}

int PlaneStore::slotsThatFit() const {
    return m_cache ? m_cache->slotCount() : std::min(m_layout.slotsIn(m_executor->memory().freeBytes()), m_mostSlots);
}

void PlaneStore::makeCache() {
    if (m_cache) {
        return;
    }
    const int slotCount = slotsThatFit();
    try {
        m_cache = std::make_shared<PlaneCache>(*m_executor, m_layout, *m_supply, slotCount);
    } catch (const MemoryError&) {
        m_mostSlots = slotCount / 2;  // Another program has taken memory that the budget counted on.
    }
    if (!fitsWhole() && m_residency != Residency::Stream) {
        m_supply->keepCopyByBand();
    }
}

void PlaneStore::keep(Residency residency, std::string_view task) {
    m_residency = residency;
    m_task = task;
    m_mostSlots = planeCount();
    if (residency != Residency::Stream) {
        makeCache();
    }
    if (residency == Residency::Load && m_cache && m_cache->holdsAll()) {
        m_cache->fill(m_cache->admitted(), m_task);
    }
}

bool PlaneStore::givesWholeSpectra() const {
    return m_supply->givesWholeSpectra();
}

bool PlaneStore::fitsWhole() const {
    return slotsThatFit() == planeCount();
}

double PlaneStore::loadedFraction() const {
    return m_cache ? m_cache->filledFraction() : 0;
}

std::vector<int> PlaneStore::planesToLoadAhead() {
    if (!m_cache || isLoaded()) {
        return {};
    }
    if (m_residency == Residency::Lazy && m_cache->holdsAll()) {
        return m_cache->fillsTogether() ? m_cache->admitted() : m_cache->incompleteRunNear(m_focus);
    }
    if (!isPreview()) {
        return {};
    }
    // What an earlier call has begun is finished first, or a drag would keep the preview from ever ending.
    const std::vector<int> begun = m_cache->admitted();
    const auto fitting = std::min<std::size_t>(m_focus.size(), m_cache->slotCount());
    return begun.empty() && loadedFraction() == 0 ? m_cache->admit(std::span{m_focus}.first(fitting)) : begun;
}

bool PlaneStore::loadAhead() {
    const std::vector<int> next = planesToLoadAhead();
    // Where planes come one by one, a preview need not wait for those that nobody looks at.
    if (next.empty() || (isPreview() && !m_focus.empty() && m_cache->use(m_focus))) {
        return std::exchange(m_sample, nullptr) != nullptr;
    }
    m_cache->fillOneSlab(next);
    return true;
}

void PlaneStore::giveWay() {
    if (m_cache) {
        m_mostSlots = m_cache->slotCount() / 2;
        m_cache.reset();
    }
}

void PlaneStore::setPreview(bool on) {
    m_sample.reset();
    if (on) {
        m_sample = std::make_unique<RowSample>(*m_executor, m_layout, *m_supply);
    }
}

std::shared_ptr<PlaneStore> makePlaneStore(const std::shared_ptr<Executor>& executor,
                                           const std::shared_ptr<const CubeSource>& source) {
    const CubeInfo& info = source->info();
    return std::make_shared<PlaneStore>(executor, info.extent, planesOf(info),
                                        PlaneStore::Origin{.produce = std::bind_front(&CubeSource::read, source),
                                                           .wholeSpectra = info.storesWholeSpectra});
}

}  // namespace bandscope
