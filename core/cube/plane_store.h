#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/compute/executor.h"
#include "core/cube/cube_source.h"
#include "core/cube/plane.h"
#include "core/cube/plane_layout.h"

namespace bandscope {

class PlaneCache;
class PlaneSupply;
class RowSample;

/// Some whole rows of some bands, in the executor's memory. Kernels count a slab's pixels from 0, so a map's pointer
/// is advanced by `firstPixel`.
struct Slab {
    IndexRange rows;
    std::int64_t firstPixel = 0;
    std::int64_t pixels = 0;
    std::span<const Plane> planes;  ///< On the host, in the order asked for. Upload them, or pass a few by value.
};

using SlabVisitor = std::function<void(const Slab&)>;

/// How much of a cube stays in memory. Where not all of it fits, Load and Lazy keep the planes used last, and
/// copy a cube that comes as whole spectra to a BandFile.
enum class Residency {
    Load,    ///< All, read at once.
    Lazy,    ///< All, read when first needed or when there is nothing else to do: for the window.
    Stream,  ///< None, until reading it again and again has cost more than keeping it: for a command.
};

/// The planes of a cube, wherever they come from: a file, or a correction of another cube. They are made slab by slab
/// whenever they are asked for, unless the store has been told to keep them.
class PlaneStore {
public:
    /// Writes `rows` of planes[i] to piece i of `out`.
    using Producer = std::function<void(std::span<const int> planes, IndexRange rows, PitchedBlock out)>;

    struct Origin {
        Producer produce;
        bool wholeSpectra = true;  ///< Whether one plane costs about as much to make as all of them.
        bool computed = false;     ///< By kernels, into executor memory. Otherwise it is read, into the host's.
    };

    /// `planes` describes each plane, all of one type; their data pointers are not used.
    PlaneStore(std::shared_ptr<Executor> executor, Extent extent, std::vector<Plane> planes, Origin origin);
    ~PlaneStore();

    [[nodiscard]] Executor& executor() const { return *m_executor; }
    [[nodiscard]] Extent extent() const { return m_extent; }
    [[nodiscard]] int planeCount() const { return static_cast<int>(m_planes.size()); }
    [[nodiscard]] SampleType type() const { return m_planes.front().type; }

    /// Visits slabs that cover `rows`, from the top. Planes that are all in memory come as one slab.
    void forEachSlab(std::span<const int> planes, IndexRange rows, const SlabVisitor& visit);
    /// For one store that is made from another: the height of a slab of so many planes, and `rows` as a single slab.
    [[nodiscard]] int rowsPerSlab(std::size_t planes) const { return m_layout.rowsPerSlab(planes); }
    void visitSlab(std::span<const int> planes, IndexRange rows, const SlabVisitor& visit);

    /// Whether one plane that is not in memory costs about as much as all of them.
    [[nodiscard]] bool givesWholeSpectra() const;

    /// Progress is reported under `task`.
    void keep(Residency residency, std::string_view task);
    /// Whether all planes fit in the budget, with room to work.
    [[nodiscard]] bool fitsWhole() const;
    [[nodiscard]] bool isLoaded() const { return loadedFraction() == 1; }
    [[nodiscard]] double loadedFraction() const;
    /// Reads one more slab of a lazy cube, near the planes used last. False if there is none to read.
    bool loadAhead();
    /// Frees what is kept, and from then on keeps half as much.
    void giveWay();

    /// While this is on, rows that are not in memory yet are stood in for by a few that were sampled, so that a cube
    /// which takes long to read can be looked at meanwhile. loadAhead() turns it off when it has caught up.
    void setPreview(bool on);
    [[nodiscard]] bool isPreview() const { return m_sample != nullptr; }
    /// During a preview: the row itself if single planes are quick to read, and else the sampled one that stands for
    /// it.
    void visitRowNear(std::span<const int> planes, int row, const SlabVisitor& visit);

private:
    void visitRows(std::span<const int> planes, IndexRange rows, bool atOnce, const SlabVisitor& visit);
    void request(std::span<const int> planes, IndexRange rows);
    void focusOn(std::span<const int> planes);
    [[nodiscard]] int slotsThatFit() const;
    void makeCache();
    [[nodiscard]] std::vector<int> planesToLoadAhead();

    std::shared_ptr<Executor> m_executor;
    Extent m_extent;
    std::vector<Plane> m_planes;
    PlaneLayout m_layout;
    std::unique_ptr<PlaneSupply> m_supply;
    std::shared_ptr<PlaneCache> m_cache;  ///< Null while nothing is kept. Shared with the visits that are under way.
    std::unique_ptr<RowSample> m_sample;
    std::optional<Residency> m_residency;
    std::string m_task;
    int m_mostSlots;
    std::vector<int> m_focus;  ///< The planes asked for last.
    double m_planesStreamed = 0;
};

/// A file's bands, in the file's order.
[[nodiscard]] std::shared_ptr<PlaneStore> makePlaneStore(const std::shared_ptr<Executor>& executor,
                                                         const std::shared_ptr<const CubeSource>& source);

}  // namespace bandscope
