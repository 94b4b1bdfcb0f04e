#pragma once

#include <memory>
#include <vector>

#include "core/cube/cube.h"
#include "core/recipe/correction.h"

namespace bandscope {

/// A file's cube after the user's overrides and corrections.
class WorkingCube {
public:
    WorkingCube(const std::shared_ptr<Executor>& executor, std::shared_ptr<const CubeSource> source,
                Residency residency);

    [[nodiscard]] bool matches(const CubeOverrides& overrides, const std::vector<Correction>& corrections) const;
    /// If it throws, the cube stays as it was.
    void update(const CubeOverrides& overrides, const std::vector<Correction>& corrections);

    /// Reads or corrects one more slab of a lazy cube. False if there is none left.
    bool loadAhead() { return m_cube->store().loadAhead() || m_fileStore->loadAhead(); }

    /// Over 1 during the preview of an image so large that even one map of it would keep the user waiting: the side of
    /// the squares from which a first picture should take just one pixel.
    [[nodiscard]] int previewThinning() const;
    /// The same cube with those pixels alone, for as long as the preview lasts. It takes no update.
    [[nodiscard]] WorkingCube thinnedOut(int step) const;

    [[nodiscard]] const CubeSource& source() const { return *m_source; }
    /// Both are null until the first update.
    [[nodiscard]] const std::shared_ptr<const Cube>& beforeCorrections() const { return m_fileCube; }
    [[nodiscard]] const std::shared_ptr<const Cube>& cube() const { return m_cube; }

private:
    [[nodiscard]] bool isSlowToShow(const PlaneStore& working) const;
    void keepInMemory(PlaneStore& working);
    void startPreview(PlaneStore& working);

    std::shared_ptr<const CubeSource> m_source;
    std::shared_ptr<PlaneStore> m_fileStore;
    Residency m_residency;
    CubeOverrides m_overrides;
    std::vector<Correction> m_corrections;
    std::shared_ptr<const Cube> m_fileCube;
    std::shared_ptr<const Cube> m_cube;
};

}  // namespace bandscope
