#include "core/components/covariance.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/components/product_kernels.h"

namespace bandscope {
namespace {

using components::AddProducts;
using components::kPanelRows;
using components::PanelColumn;
using components::Panels;

/// How the matrix of spectra is cut up. Below the bands it has a row of ones, whose products are the sums and the
/// count.
struct ProductPlan {
    int bands = 0;
    int rows = 0;
    int shares = 0;
    int chunkPixels = 0;

    [[nodiscard]] int panels() const { return rows / kPanelRows; }
    [[nodiscard]] std::int64_t cells() const { return std::int64_t{rows} * rows; }
};

ProductPlan planProducts(const Executor& executor, int bands, std::int64_t pixels) {
    ProductPlan plan{.bands = bands,
                     .rows = divideRoundingUp(bands + 1, components::kRowMultiple) * components::kRowMultiple};
    const auto room =
        static_cast<std::int64_t>(std::min<std::size_t>(executor.memory().budgetBytes() / 32, 256U << 20U));
    // A GPU is fastest with just one task for each team. Threads want a few each, to even out, and a chunk in the
    // cache.
    const int tasks = executor.teamCount() * (executor.isGpu() ? 1 : 4);
    const int sharePixels = executor.isGpu() ? 4096 : 2048;
    const std::int64_t shares = std::min({std::int64_t{tasks / AddProducts::blocksFor(plan.rows)},
                                          room / (plan.cells() * std::int64_t{sizeof(double)}), pixels / 256});
    plan.shares = static_cast<int>(std::max<std::int64_t>(shares, 1));
    const std::int64_t fitting = std::max<std::int64_t>(room / (plan.rows * std::int64_t{sizeof(float)}), 256);
    plan.chunkPixels = static_cast<int>(std::min({std::int64_t{plan.shares} * sharePixels, fitting, pixels}));
    return plan;
}

class PanelBuffer {
public:
    /// Panels a power of two apart would share the same few sets of a CPU's caches.
    PanelBuffer(Executor& executor, const ProductPlan& plan, int pixels)
        : m_pitch(pixels + 6), m_columns(executor.allocate<PanelColumn>(m_pitch * plan.panels())) {}

    [[nodiscard]] Panels view() const { return {.columns = m_columns.data(), .pitch = m_pitch}; }

private:
    std::int64_t m_pitch;
    Array<PanelColumn> m_columns;
};

class ProductSums {
public:
    ProductSums(Executor& executor, const ProductPlan& plan)
        : m_executor(executor), m_plan(plan), m_sums(executor.zeros<double>(plan.shares * plan.cells())) {}

    void add(Panels matrix, int pixels) {
        const PixelTiles shares{.pixels = pixels, .size = divideRoundingUp(pixels, m_plan.shares)};
        m_executor.forEachTile(
            shares.count() * AddProducts::blocksFor(m_plan.rows), 0,
            AddProducts{.matrix = matrix, .rows = m_plan.rows, .shares = shares, .sums = m_sums.data()});
    }

    /// Each band's values had been multiplied by its scale.
    [[nodiscard]] Moments finish(std::span<const float> scales) {
        m_executor.forEach(
            m_plan.cells(),
            components::JoinShares{.sums = m_sums.data(), .cells = m_plan.cells(), .shares = m_plan.shares});
        const Matrix sums{.size = m_plan.rows, .cells = m_executor.download(m_sums.slice(0, m_plan.cells()))};
        const int ones = m_plan.bands;
        const double count = sums(ones, ones);
        Moments moments{.count = std::llround(count), .covariance = Matrix::zeros(m_plan.bands)};
        std::vector<double> units(scales.size());
        std::ranges::transform(scales, units.begin(), [](double scale) { return 1 / scale; });
        for (int row = 0; row < m_plan.bands && count > 1; ++row) {
            const double mean = sums(ones, row) / count;
            const double factor = units[row] / (count - 1);
            moments.mean.push_back(mean * units[row]);
            for (int column = 0; column <= row; ++column) {
                moments.covariance(row, column) =
                    (sums(row, column) - (mean * sums(ones, column))) * factor * units[column];
            }
        }
        return moments;
    }

private:
    Executor& m_executor;
    ProductPlan m_plan;
    Array<double> m_sums;
};

/// Gathers slabs of any size into chunks of one size, so that streaming changes nothing in the sums. Earlier chunks
/// stay in a ring for as long as they hold a later pixel's neighbour.
class MomentsJob {
public:
    MomentsJob(const Cube& cube, const FitDomain& domain, bool withDifferences)
        : m_executor(cube.executor()),
          m_extent{.width = cube.extent().width, .height = domain.rows.count()},
          m_origin(std::int64_t{domain.rows.first} * m_extent.width),
          m_domain(domain),
          m_plan(planProducts(m_executor, static_cast<int>(domain.bands.size()), m_extent.pixels())),
          m_ringPixels(m_plan.chunkPixels *
                       (1 + (withDifferences ? divideRoundingUp(m_extent.width + 1, m_plan.chunkPixels) : 0))),
          m_ring(m_executor, m_plan, m_ringPixels),
          m_spectra(m_executor, m_plan) {
        if (withDifferences) {
            m_scratch.emplace(m_executor, m_plan, m_plan.chunkPixels);
            m_differences.emplace(m_executor, m_plan);
        }
        for (const BandSummary& band : domain.summaries) {
            // Neither a centred value nor a difference exceeds the range, but for rounding.
            m_scales.push_back(scaleToWithin(band.most - band.least, AddProducts::kLargest / 2));
        }
    }

    void add(const Slab& slab) {
        const Array<Plane> planes = m_executor.upload(rowsOf(slab));
        const std::int64_t slabFirst = slab.firstPixel - m_origin;
        const std::int64_t slabEnd = slabFirst + slab.pixels;
        for (std::int64_t pixel = slabFirst; pixel < slabEnd;) {
            m_executor.progress().report("Measuring the covariance",
                                         static_cast<double>(pixel) / static_cast<double>(m_extent.pixels()));
            const std::int64_t chunk = pixel - (pixel % m_plan.chunkPixels);
            const std::int64_t chunkEnd = std::min(chunk + m_plan.chunkPixels, m_extent.pixels());
            const PixelTiles tiles{.pixels = std::min(chunkEnd, slabEnd) - pixel,
                                   .size = components::PackPanels::kTilePixels};
            m_executor.forEachTile(tiles.count() * m_plan.panels(), components::PackPanels::kScratchBytes,
                                   components::PackPanels{.planes = planes.data(),
                                                          .firstPixel = pixel - slabFirst,
                                                          .tiles = tiles,
                                                          .selected = m_domain.selected.data() + slab.firstPixel,
                                                          .out = m_ring.view().from(pixel % m_ringPixels)});
            pixel += tiles.pixels;
            if (pixel == chunkEnd) {
                multiply(static_cast<int>(chunk), static_cast<int>(chunkEnd - chunk));
            }
        }
    }

    [[nodiscard]] CubeMoments finish() {
        return {.spectra = m_spectra.finish(m_scales),
                .differences = m_differences ? m_differences->finish(m_scales) : Moments{}};
    }

private:
    [[nodiscard]] std::vector<Plane> rowsOf(const Slab& slab) const {
        std::vector<Plane> planes = centredPlanes(slab, m_domain);
        for (std::size_t band = 0; band < planes.size(); ++band) {
            planes[band].gain *= m_scales[band];
            planes[band].offset *= m_scales[band];
        }
        Plane ones = planes.back();
        ones.gain = 0;
        ones.offset = 1;
        planes.push_back(ones);
        return paddedPlanes(planes, components::kRowMultiple);
    }

    void multiply(int firstPixel, int pixels) {
        m_spectra.add(m_ring.view().from(firstPixel % m_ringPixels), pixels);
        if (m_differences) {
            const PixelTiles tiles{.pixels = pixels, .size = components::SubtractNeighbours::kTilePixels};
            m_executor.forEachTile(tiles.count() * m_plan.panels(), components::SubtractNeighbours::kScratchBytes,
                                   components::SubtractNeighbours{.ring = m_ring.view(),
                                                                  .ringPixels = m_ringPixels,
                                                                  .firstPixel = firstPixel,
                                                                  .tiles = tiles,
                                                                  .width = m_extent.width,
                                                                  .selected = m_domain.selected.data() + m_origin,
                                                                  .onesRow = m_plan.bands,
                                                                  .out = m_scratch->view()});
            m_differences->add(m_scratch->view(), pixels);
        }
    }

    Executor& m_executor;
    Extent m_extent;  ///< Of the domain's rows, within which pixels are counted here.
    std::int64_t m_origin;
    const FitDomain& m_domain;
    ProductPlan m_plan;
    int m_ringPixels;
    PanelBuffer m_ring;
    ProductSums m_spectra;
    std::optional<PanelBuffer> m_scratch;
    std::optional<ProductSums> m_differences;
    std::vector<float> m_scales;
};

}  // namespace

CubeMoments momentsOf(const Cube& cube, const FitDomain& domain, bool withDifferences) {
    if (std::ssize(domain.bands) > kMostCovarianceBands) {
        throw Error{"Components can be found for up to {} bands, not {}. Narrow the spectral range, or bin the bands.",
                    kMostCovarianceBands, domain.bands.size()};
    }
    MomentsJob job{cube, domain, withDifferences};
    cube.forEachSlab(domain.bands, domain.rows, [&](const Slab& slab) { job.add(slab); });
    return job.finish();
}

std::vector<Plane> centredPlanes(const Slab& slab, const FitDomain& domain) {
    std::vector<Plane> planes{slab.planes.begin(), slab.planes.end()};
    for (std::size_t band = 0; band < planes.size(); ++band) {
        planes[band].offset -= domain.summaries[band].typical;
    }
    return planes;
}

}  // namespace bandscope
