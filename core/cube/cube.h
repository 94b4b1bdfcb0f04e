#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/cube/axis.h"
#include "core/cube/ground.h"
#include "core/cube/plane_store.h"

namespace bandscope {

/// All about a working cube but its values: a plain value that any thread may hold.
struct CubeShape {
    Extent extent;
    Axis axis;
    std::vector<double> badPositions;  ///< Bands that were left out, ascending, for the plot to mark.
    bool hasAxis = false;              ///< Otherwise the positions are band numbers.
    bool unitIsGuess = false;
    std::string quantity;
    Ground ground;
    Point cornerInFile;       ///< The top left corner among the file's pixels, which a crop moves.
    Point pixelInFile{1, 1};  ///< How many of the file's pixels one pixel spans, after binning.
    /// A coarse preview has just one pixel from each square of this side. Settings that are given in pixels, and the
    /// three members above, still refer to the whole cube.
    int thinning = 1;

    bool operator==(const CubeShape&) const = default;
};

/// What the user says about a file, in place of what it says itself. None of it needs the file read again.
struct CubeOverrides {
    std::optional<Unit> unit;
    std::vector<Interval> badBands;   ///< Left out, beside those that the file marks.
    std::vector<Interval> goodBands;  ///< Used although the file marks them bad.
    std::optional<double> pixelWidthMetres;
    std::optional<double> pixelHeightMetres;  ///< The width, if only that is given.

    bool operator==(const CubeOverrides&) const = default;
};

/// The cube that layers see. Its bands are numbered along the axis; bad bands are absent.
class Cube {
public:
    /// Band b is plane planeOfBand[b] of the store.
    Cube(CubeShape shape, std::shared_ptr<PlaneStore> store, std::vector<int> planeOfBand);

    [[nodiscard]] const CubeShape& shape() const { return m_shape; }
    [[nodiscard]] Extent extent() const { return m_shape.extent; }
    [[nodiscard]] const Axis& axis() const { return m_shape.axis; }
    [[nodiscard]] IndexRange allBands() const { return {.end = axis().size()}; }
    [[nodiscard]] IndexRange allRows() const { return {.end = extent().height}; }
    [[nodiscard]] PlaneStore& store() const { return *m_store; }
    [[nodiscard]] int planeOf(int band) const { return m_planeOfBand.at(band); }
    [[nodiscard]] Executor& executor() const { return m_store->executor(); }

    /// The only way to the values: never assume that there is just one slab.
    void forEachSlab(std::span<const int> bands, IndexRange rows, const SlabVisitor& visit) const;
    void forEachSlab(IndexRange bands, IndexRange rows, const SlabVisitor& visit) const;

    /// One value for each band; NaN for no data.
    [[nodiscard]] std::vector<float> spectrumAt(int x, int y) const;

private:
    CubeShape m_shape;
    std::shared_ptr<PlaneStore> m_store;
    std::vector<int> m_planeOfBand;
};

/// A file's bands in ascending order of position; equal positions keep the file's order.
[[nodiscard]] std::vector<int> ascendingOrder(const CubeInfo& info);

/// The file's cube over `store`, which holds the file's bands. Throws Error if no band is left.
[[nodiscard]] std::shared_ptr<const Cube> makeFileCube(const CubeInfo& info, const CubeOverrides& overrides,
                                                       std::shared_ptr<PlaneStore> store);

}  // namespace bandscope
