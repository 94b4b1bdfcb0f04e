#pragma once

#include <any>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/engine/working_cube.h"
#include "core/recipe/references.h"

namespace bandscope {

struct Distribution;
class RunningSums;

/// Evaluates a recipe on one cube. A layer is computed when it is first asked for, and again only after an edit that
/// reaches it. Kernels may still be running when a call returns: finish the executor before another thread reads a
/// result. One thread at a time uses an engine.
///
/// Wherever a layer is named, "name[2]" means the second of its maps.
class Engine {
public:
    Engine(std::shared_ptr<Executor> executor, std::shared_ptr<const CubeSource> source, Residency residency);
    /// Evaluates the recipe of `whole`, which is in a preview, on one pixel from each square of `step` by `step`. Drop
    /// it before `whole` is used again.
    Engine(const Engine& whole, int step);
    ~Engine();

    /// Takes all of the recipe but its cube and open options. If it throws, the recipe before stays in force.
    void setRecipe(Recipe recipe);

    [[nodiscard]] const Recipe& recipe() const { return m_recipe; }
    [[nodiscard]] Executor& executor() const { return *m_executor; }
    [[nodiscard]] const CubeInfo& fileInfo() const { return m_working.source().info(); }
    /// The cube before corrections, and after.
    [[nodiscard]] const std::shared_ptr<const Cube>& fileCube() const { return m_working.beforeCorrections(); }
    [[nodiscard]] const Cube& cube() const { return *m_working.cube(); }
    [[nodiscard]] RunningSums& runningSums();
    /// For the layer that is being evaluated: what it left here the last time, on the same cube. It is a cache, which
    /// outlives edits and gives way when memory is short.
    [[nodiscard]] std::any& groundwork();

    /// Throws Error if there is none of that name.
    [[nodiscard]] const Layer& layer(std::string_view name) const;

    /// A layer that fails gives a result that says why. The same pointer means that nothing has changed.
    [[nodiscard]] std::shared_ptr<const LayerResult> result(std::string_view name);
    /// The result confined to the mask of its appearance: what is drawn and exported.
    [[nodiscard]] std::shared_ptr<const LayerResult> shown(std::string_view name);

    /// A layer's pixels, as the input of another. These throw Error if it has failed.
    [[nodiscard]] Map map(std::string_view name);
    [[nodiscard]] Mask mask(std::string_view name);
    [[nodiscard]] Labels labels(std::string_view name);

    /// Of all of a map's pixels, with the default settings. Computed once for each result.
    [[nodiscard]] std::shared_ptr<const Distribution> distribution(std::string_view name);
    /// The map that is drawn, and its distribution with the layer's own settings. A plain name means the component
    /// that the appearance chooses.
    [[nodiscard]] Map shownMap(std::string_view name);
    [[nodiscard]] std::shared_ptr<const Distribution> shownDistribution(std::string_view name);

    /// Calls `visit` for each name, and frees each result once no later call needs it.
    void forEachOnce(std::span<const std::string> names, const std::function<void(const Layer&)>& visit);

    /// Does a few milliseconds of work that makes later edits faster. False if there is none left.
    bool prepareAhead();

    /// Whether results are coarse for now, because a lazy cube is slow to read. They are all dropped when the preview
    /// ends: in prepareAhead(), or in endPreview(), which must come before anything is exported.
    [[nodiscard]] bool isPreview() const { return cube().store().isPreview(); }
    void endPreview();
    /// The `step` of a coarser engine for the first picture; 1 if this one is quick enough.
    [[nodiscard]] int previewThinning() const { return m_working.previewThinning(); }

private:
    struct Node;

    [[nodiscard]] int indexOf(std::string_view name) const;
    void forgetResults();
    void markWithInputs(std::vector<bool>& wanted) const;
    [[nodiscard]] LayerResult evaluateMakingRoom(const Operation& operation);
    void evaluate(int layer);
    [[nodiscard]] std::shared_ptr<const LayerResult> soundResult(std::string_view name);
    [[nodiscard]] std::shared_ptr<const Distribution> distributionIn(Node& node, const Map& map,
                                                                     const DensitySettings& settings);

    std::shared_ptr<Executor> m_executor;
    WorkingCube m_working;
    std::unique_ptr<RunningSums> m_sums;
    Recipe m_recipe;
    LayerGraph m_graph;
    std::unordered_map<std::string, int> m_indexOf;
    std::vector<Node> m_nodes;
    int m_evaluating = 0;
};

}  // namespace bandscope
