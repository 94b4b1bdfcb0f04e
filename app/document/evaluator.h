#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "app/document/snapshot.h"
#include "core/engine/engine.h"
#include "gpu/devices.h"

namespace bandscope {

/// What the window wants to show.
struct Request {
    std::shared_ptr<const Recipe> recipe;
    std::string current;
    std::string base;
    bool inGesture = false;
};

/// What is known about a layer, whether it is shown or not.
struct LayerState {
    std::string error;
    int mapCount = 0;

    bool operator==(const LayerState&) const = default;
};
using LayerStates = std::map<std::string, LayerState>;

/// A layer that fails gives a result that says why.
[[nodiscard]] ShownLayer shownLayerOf(Engine& engine, const std::string& name);

/// The document's side on the worker thread: it owns the executor and the engine. Whenever a method throws, the cube
/// that was open stays open.
class Evaluator {
public:
    Evaluator(const DeviceOptions& device, Progress::Listener listener);

    /// Reads the recipe's cube, unless `source` is given.
    [[nodiscard]] Snapshot open(Recipe recipe, std::shared_ptr<const CubeSource> source);
    [[nodiscard]] Snapshot show(const Request& request);
    /// Moves the open cube to the CPU. False if that has been done before.
    bool abandonGpu(const std::string& why);

    [[nodiscard]] bool usesGpu() const { return m_executor && m_executor->isGpu(); }
    [[nodiscard]] bool isOpen() const { return m_engine != nullptr; }
    [[nodiscard]] Engine& engine() const { return *m_engine; }
    [[nodiscard]] const Request& lastRequest() const { return m_request; }
    /// Whether the last snapshot was a preview, and a true one can now be had.
    [[nodiscard]] bool hasOutgrownPreview() const { return m_showsPreview && !m_engine->isPreview(); }

    /// Does a little of the work that nobody waits for. False if none is left.
    bool prepareAhead();
    [[nodiscard]] const LayerStates& states() const { return m_states; }

private:
    [[nodiscard]] std::unique_ptr<Engine> makeEngine(const std::shared_ptr<const CubeSource>& source,
                                                     const Recipe& recipe);
    [[nodiscard]] Snapshot replaceEngine(std::unique_ptr<Engine> engine, std::shared_ptr<const CubeSource> source,
                                         const Request& request);
    [[nodiscard]] Snapshot snapshotOf(Engine& engine, const std::shared_ptr<const CubeSource>& source,
                                      const Request& request) const;
    void remember(const Request& request, const Snapshot& snapshot);
    /// Computes one more of the layers that are not shown, to learn whether it fails. False if none is left.
    bool checkNextLayer();
    void stockPool();

    DeviceOptions m_device;
    Progress::Listener m_listener;
    std::string m_whyCpu;
    bool m_gpuAbandoned = false;
    std::shared_ptr<Executor> m_executor;  ///< Made on first use, since CUDA is slow to start.
    std::shared_ptr<const CubeSource> m_source;
    std::unique_ptr<Engine> m_engine;
    Request m_request;
    LayerStates m_states;
    bool m_showsPreview = false;
    std::size_t m_checkedLayers = 0;
    std::vector<std::size_t> m_shownBytes;  ///< Of each image of the last snapshot, until the pool has been stocked.
};

}  // namespace bandscope
