#pragma once

#include "core/compute/unrolled.h"
#include "core/correction/slab_views.h"

/// Corrections that depend on a pixel's column. A team takes a row, or a piece of it, of one band.
namespace bandscope::correction {

/// Adds up a reference scan along its columns. A tile is a band.
struct SumColumns {
    const Plane* planes;
    Extent extent;
    double* sums;
    int* counts;

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t band) const {
        const Plane plane = planes[band];
        double* sum = sums + (band * extent.width);
        int* count = counts + (band * extent.width);
        for (std::int64_t row = 0; row < extent.height; ++row) {
            team.forEach(extent.width, [&](int x) {
                const float value = plane[(row * extent.width) + x];
                sum[x] += isDefined(value) ? value : 0.0F;
                count[x] += isDefined(value) ? 1 : 0;
            });
        }
    }
};

/// (value - dark) * gain, with both given for each band of the cube and each column. A tile is a few rows, which share
/// the loads of those two.
struct Calibrate {
    static constexpr int kTileRows = 8;

    SlabViews slab;
    const int* bands;
    FloatPlanes dark;
    FloatPlanes gain;

    [[nodiscard]] HOST_DEVICE int tilesPerBand() const {
        return divideRoundingUp(slab.outExtent.height, int{kTileRows});
    }
    [[nodiscard]] std::int64_t tiles() const { return std::int64_t{slab.outCount} * tilesPerBand(); }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const int width = slab.outExtent.width;
        const int band = static_cast<int>(tile) / tilesPerBand();
        const int top = static_cast<int>(tile) % tilesPerBand() * kTileRows;
        const int last = slab.outExtent.height - 1;
        const Plane plane = slab.in[band];
        float* out = slab.out[band];
        const float* darks = dark[bands[band]];
        const float* gains = gain[bands[band]];
        plane.withStored([&](const auto& storedAt) {
            team.forEachCell(1, width, [&](int /*row*/, int x) {
                // Rows past the last repeat it.
                const auto pixelOf = [&](int row) { return (std::int64_t{std::min(top + row, last)} * width) + x; };
                const float level = darks[x];
                const float factor = gains[x];
                std::array<float, kTileRows> values;
                unrolled<kTileRows>([&](int row) { values[row] = plane.scaled(storedAt(pixelOf(row))); });
                unrolled<kTileRows>([&](int row) { out[pixelOf(row)] = (values[row] - level) * factor; });
            });
        });
    }
};

/// The mean of the defined values in each block of columns, rows and bands. Blocks of one value make a crop.
struct AverageBlocks {
    static constexpr int kGpuThreads = 128;
    static constexpr int kColumnsAtOnce = 2048;
    static constexpr int kScratchBytes = 2 * ScratchSpace::bytesFor<float>(kColumnsAtOnce);

    SlabViews slab;
    const IndexRange* planesOfBand;
    int inputWidth;
    int firstColumn;
    Extent block;

    [[nodiscard]] HOST_DEVICE int blocksAtOnce() const { return kColumnsAtOnce / block.width; }
    [[nodiscard]] HOST_DEVICE int piecesPerRow() const {
        return divideRoundingUp(slab.outExtent.width, blocksAtOnce());
    }
    [[nodiscard]] std::int64_t tiles() const {
        return std::int64_t{slab.outCount} * slab.outExtent.height * piecesPerRow();
    }

    template <class Team>
    HOST_DEVICE void operator()(Team& team, std::int64_t tile) const {
        const int line = static_cast<int>(tile) / piecesPerRow();
        const int x = (static_cast<int>(tile) % piecesPerRow()) * blocksAtOnce();
        const int y = line % slab.outExtent.height;
        const int band = line / slab.outExtent.height;
        const int left = slab.outExtent.width - x;
        const int blocks = left < blocksAtOnce() ? left : blocksAtOnce();
        const IndexRange planes = planesOfBand[band];
        const auto readRow = [&](int plane, int row, const auto& use) {
            const std::int64_t start = ((std::int64_t{y} * block.height) + row) * inputWidth;
            slab.read(plane, team, start + firstColumn + (std::int64_t{x} * block.width), blocks * block.width, use);
        };
        float* out = slab.out[band] + (std::int64_t{y} * slab.outExtent.width) + x;
        if (block.pixels() * planes.count() == 1) {
            readRow(planes.first, 0, [&](int column, float value) { out[column] = value; });
            return;
        }
        auto* sums = team.template scratch<float>(kColumnsAtOnce);
        auto* counts = team.template scratch<float>(kColumnsAtOnce);
        team.forEach(blocks * block.width, [&](int column) { sums[column] = counts[column] = 0; });
        for (int index = planes.first; index < planes.end; ++index) {
            for (int row = 0; row < block.height; ++row) {
                readRow(index, row, [&](int column, float value) {
                    sums[column] += isDefined(value) ? value : 0.0F;
                    counts[column] += isDefined(value) ? 1.0F : 0.0F;
                });
            }
        }
        // The usual widths are spelt out, so that the compiler vectorises them.
        if (block.width == 1) {
            joinColumns(team, blocks, 1, sums, counts, out);
        } else if (block.width == 2) {
            joinColumns(team, blocks, 2, sums, counts, out);
        } else {
            joinColumns(team, blocks, block.width, sums, counts, out);
        }
    }

private:
    template <class Team>
    HOST_DEVICE static void joinColumns(Team& team, int blocks, int width, const float* sums, const float* counts,
                                        float* out) {
        team.forEach(blocks, [&](int index) {
            float sum = 0;
            float count = 0;
            for (int column = 0; column < width; ++column) {
                sum += sums[(index * width) + column];
                count += counts[(index * width) + column];
            }
            out[index] = sum / count;  // 0 / 0 is undefined, as it should be.
        });
    }
};

}  // namespace bandscope::correction
