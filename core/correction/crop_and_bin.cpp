#include "core/correction/crop_and_bin.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/correction/derived_cube.h"
#include "core/correction/row_kernels.h"

namespace bandscope {
namespace {

constexpr int kLargestBin = 256;

/// Which of the input's pixels make a new image: `extent` blocks, from a corner.
struct BlockGrid {
    int column = 0;
    int row = 0;
    Extent block{1, 1};
    Extent extent;
};

/// Gives the shape the grid's pixels, in the place where they lie on the ground.
void layOut(CubeShape& shape, const BlockGrid& grid) {
    const auto [across, down] = grid.block;
    shape.extent = grid.extent;
    shape.cornerInFile.x += grid.column * shape.pixelInFile.x;
    shape.cornerInFile.y += grid.row * shape.pixelInFile.y;
    shape.pixelInFile = {.x = shape.pixelInFile.x * across, .y = shape.pixelInFile.y * down};
    if (auto& size = shape.ground.pixelSize) {
        size = {.xMetres = size->xMetres * across, .yMetres = size->yMetres * down};
    }
    if (auto& georeference = shape.ground.georeference) {
        std::array<double, 6>& transform = georeference->transform;
        for (const std::size_t origin : {0U, 3U}) {
            transform[origin] += (grid.column * transform[origin + 1]) + (grid.row * transform[origin + 2]);
            transform[origin + 1] *= across;
            transform[origin + 2] *= down;
        }
    }
}

/// Band b of the new cube is the mean of groups[b].
SharedCube averageBlocks(const SharedCube& input, CubeShape shape, const BlockGrid& grid,
                         std::vector<IndexRange> groups) {
    layOut(shape, grid);
    auto derivationOf = [grid, width = input->extent().width, groups = std::move(groups)](Executor& executor,
                                                                                          std::span<const int> bands) {
        std::vector<int> inputs;
        std::vector<IndexRange> planes;
        for (const int band : bands) {
            const auto first = static_cast<int>(inputs.size());
            std::ranges::copy(indicesOf(groups[band]), std::back_inserter(inputs));
            planes.push_back({.first = first, .end = static_cast<int>(inputs.size())});
        }
        // A crop needs no scratch memory, and without it more teams fit a GPU.
        const bool crops = grid.block.pixels() == 1 && inputs.size() == planes.size();
        const auto launch = [grid, width, crops, table = executor.upload(planes)](Executor& on, const SlabViews& slab) {
            const correction::AverageBlocks kernel{.slab = slab,
                                                   .planesOfBand = table.data(),
                                                   .inputWidth = width,
                                                   .firstColumn = grid.column,
                                                   .block = grid.block};
            on.forEachTile(kernel.tiles(), crops ? 0 : correction::AverageBlocks::kScratchBytes, kernel);
        };
        return Derivation{.inputBands = std::move(inputs), .launch = launch};
    };
    return deriveCube(input, std::move(shape), std::move(derivationOf), {.first = grid.row, .step = grid.block.height});
}

IndexRange linesWithin(const Bounds& bounds, int count, std::string_view lines) {
    const Interval ends = bounds.orElse({.low = -slot::kUnbounded, .high = slot::kUnbounded});
    const double first = std::max(std::ceil(std::min(ends.low, ends.high)), 0.0);
    const double last = std::min(std::floor(std::max(ends.low, ends.high)), count - 1.0);
    if (first > last) {
        throw Error{"The crop holds none of the image's {}, which run from 0 to {}.", lines, count - 1};
    }
    return {.first = static_cast<int>(first), .end = static_cast<int>(last) + 1};
}

}  // namespace

Fields Crop::fields() {
    return {enabledField(enabled),
            {"columns", "Columns", "The first and last column that are kept, from 0.", slot::Range{&columns, "edge"}},
            {"rows", "Rows", "The first and last row that are kept, from 0.", slot::Range{&rows, "edge"}},
            {"range", "Spectral range", "The part of the axis that is kept.", slot::Range{&range, "end", true}}};
}

SharedCube Crop::apply(const SharedCube& input) const {
    const Axis& axis = input->axis();
    const IndexRange across = linesWithin(columns, input->extent().width, "columns");
    const IndexRange down = linesWithin(rows, input->extent().height, "rows");
    const IndexRange kept = bandsWithin(axis, range);
    const Extent extent{.width = across.count(), .height = down.count()};

    CubeShape shape = input->shape();
    const std::span<const double> positions = axis.positions().subspan(kept.first, kept.count());
    shape.axis = Axis{{positions.begin(), positions.end()}, axis.unit()};
    std::erase_if(shape.badPositions, [&](double position) {
        return position < range.low.value_or(position) || position > range.high.value_or(position);
    });
    std::vector<int> planes;
    std::vector<IndexRange> groups;
    for (const int band : indicesOf(kept)) {
        planes.push_back(input->planeOf(band));
        groups.push_back({.first = band, .end = band + 1});
    }
    if (extent == input->extent()) {  // Bands alone are dropped without a copy.
        return std::make_shared<const Cube>(std::move(shape), std::shared_ptr<PlaneStore>{input, &input->store()},
                                            std::move(planes));
    }
    return averageBlocks(input, std::move(shape), {.column = across.first, .row = down.first, .extent = extent},
                         std::move(groups));
}

Fields Bin::fields() {
    return {enabledField(enabled),
            {"columns", "Columns", "How many columns are averaged into one.", slot::Integer{&columns, 1, kLargestBin}},
            {"rows", "Rows", "How many rows are averaged into one.", slot::Integer{&rows, 1, kLargestBin}},
            {"bands", "Bands", "How many bands are averaged into one.", slot::Integer{&bands, 1, kLargestBin}}};
}

SharedCube Bin::apply(const SharedCube& input) const {
    if (columns * rows * bands == 1) {
        return input;
    }
    const auto [width, height] = input->extent();
    if (columns > width || rows > height) {
        throw Error{"A bin of {} x {} pixels is larger than the image of {} x {}.", columns, rows, width, height};
    }
    const Axis& axis = input->axis();
    std::vector<IndexRange> groups;
    std::vector<double> positions;
    for (const IndexRange stretch : stretchesOf(axis)) {
        for (int first = stretch.first; first < stretch.end; first += bands) {
            groups.push_back({.first = first, .end = std::min(first + bands, stretch.end)});
            const std::span<const double> members = axis.positions().subspan(first, groups.back().count());
            positions.push_back(std::reduce(members.begin(), members.end()) / groups.back().count());
        }
    }
    CubeShape shape = input->shape();
    shape.axis = Axis{std::move(positions), axis.unit()};
    return averageBlocks(input, std::move(shape),
                         {.block = {columns, rows}, .extent = {width / columns, height / rows}}, std::move(groups));
}

}  // namespace bandscope
