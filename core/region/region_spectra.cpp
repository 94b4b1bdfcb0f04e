#include "core/region/region_spectra.h"

#include <algorithm>
#include <cmath>

#include "core/compute/roomy.h"
#include "core/mask/ranks.h"
#include "core/region/spectra_kernels.h"

namespace bandscope {
namespace {

/// A mask's on pixels in raster order.
struct PixelList {
    Array<int> pixels;
    Array<int> beforeRow;
};

/// A region's size changes with each move of a drag. Its memory follows the image's, and so is found in the pool.
std::int64_t pixelsForeseen(std::int64_t ofImage) {
    constexpr std::int64_t kMostPixels = 1 << 22;
    return std::min(ofImage, kMostPixels);
}

/// The rows that have pixels, in stretches that run across gaps of a row. `beforeRow` also has a count for the end.
std::vector<IndexRange> stretchesWithPixels(std::span<const int> beforeRow) {
    std::vector<IndexRange> found;
    for (int row = 0; row + 1 < std::ssize(beforeRow); ++row) {
        if (beforeRow[row] == beforeRow[row + 1]) {
            continue;
        }
        if (found.empty() || row - found.back().end > 1) {
            found.push_back({.first = row});
        }
        found.back().end = row + 1;
    }
    return found;
}

PixelList listPixels(Executor& executor, const Mask& mask) {
    const Ranks ranks = rankPixels(executor, mask);
    if (ranks.total == 0) {
        return {};
    }
    PixelList list{.pixels = allocateRoomy<int>(executor, ranks.total, pixelsForeseen(mask.extent.pixels())),
                   .beforeRow = executor.allocate<int>(mask.extent.height)};
    executor.forEach(
        mask.words.size(),
        region::ListPixels{.ranks = ranks.view(), .pixels = list.pixels.data(), .beforeRow = list.beforeRow.data()});
    return list;
}

void addSlab(Executor& executor, const Slab& slab, const int* pixels, int count, const Array<region::Moments>& totals) {
    if (count == 0) {
        return;
    }
    const auto bands = static_cast<int>(slab.planes.size());
    const int chunkCount = divideRoundingUp(count, region::SumChunks::kChunkPixels);
    const Array<Plane> planes = executor.upload(slab.planes);
    const std::int64_t chunksForeseen = (pixelsForeseen(slab.pixels) / region::SumChunks::kChunkPixels) + 1;
    const auto chunks =
        allocateRoomy<region::ChunkSums>(executor, std::int64_t{chunkCount} * bands, chunksForeseen * bands);
    executor.forEachTile(chunks.size(), 0,
                         region::SumChunks{.planes = planes.data(),
                                           .bands = bands,
                                           .sampleBytes = static_cast<int>(bytesOf(slab.planes.front().type)),
                                           .pixels = pixels,
                                           .firstPixel = static_cast<int>(slab.firstPixel),
                                           .count = count,
                                           .out = chunks.data()});
    executor.forEach(bands, region::MergeChunks{.planes = planes.data(),
                                                .bands = bands,
                                                .chunks = chunks.data(),
                                                .chunkCount = chunkCount,
                                                .totals = totals.data()});
}

/// Rows without pixels cost nothing in memory, but would have to be read from a file.
void addRowsWithPixels(const Cube& cube, const PixelList& list, const Array<region::Moments>& totals) {
    std::vector<int> beforeRow = cube.executor().download(list.beforeRow);
    beforeRow.push_back(static_cast<int>(list.pixels.size()));
    for (const IndexRange rows : stretchesWithPixels(beforeRow)) {
        cube.forEachSlab(cube.allBands(), rows, [&](const Slab& slab) {
            const int first = beforeRow[slab.rows.first];
            addSlab(cube.executor(), slab, list.pixels.data() + first, beforeRow[slab.rows.end] - first, totals);
        });
    }
}

}  // namespace

MeanSpectrum meanSpectrum(const Cube& cube, const Mask* within) {
    Executor& executor = cube.executor();
    const auto totals = executor.zeros<region::Moments>(cube.axis().size());
    MeanSpectrum spectrum;
    if (within == nullptr) {
        spectrum.pixels = cube.extent().pixels();
        cube.forEachSlab(cube.allBands(), cube.allRows(), [&](const Slab& slab) {
            addSlab(executor, slab, nullptr, static_cast<int>(slab.pixels), totals);
        });
    } else if (const PixelList list = listPixels(executor, *within); !list.pixels.empty()) {
        spectrum.pixels = list.pixels.size();
        if (cube.store().isLoaded()) {  // It comes as one slab.
            cube.forEachSlab(cube.allBands(), cube.allRows(), [&](const Slab& slab) {
                addSlab(executor, slab, list.pixels.data(), static_cast<int>(spectrum.pixels), totals);
            });
        } else {
            addRowsWithPixels(cube, list, totals);
        }
    }
    for (const region::Moments& band : executor.download(totals)) {
        spectrum.mean.push_back(band.count > 0 ? band.mean : NAN);
        spectrum.deviation.push_back(band.count > 0 ? std::sqrt(std::max(band.squares, 0.0) / band.count) : NAN);
    }
    return spectrum;
}

}  // namespace bandscope
