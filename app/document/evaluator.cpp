#include "app/document/evaluator.h"

#include <chrono>
#include <utility>

#include "app/document/base_layer.h"
#include "app/document/first_band.h"
#include "app/document/quick_engine.h"
#include "core/base/text.h"
#include "core/colour/photo_layer.h"
#include "core/io/open_cube.h"
#include "core/metric/band_layer.h"
#include "core/metric/running_sums.h"
#include "gpu/failure.h"

namespace bandscope {
namespace {

LayerState stateOf(const LayerResult& result) {
    return {.error = result.error, .mapCount = static_cast<int>(result.maps.size())};
}

template <class T>
std::size_t bytesIn(const Array<T>& array) {
    return array.size() * sizeof(T);
}

}  // namespace

ShownLayer shownLayerOf(Engine& engine, const std::string& name) {
    try {
        ShownLayer layer{.result = engine.shown(name)};
        if (!layer.result->maps.empty()) {
            layer.map = engine.shownMap(name);
            layer.distribution = engine.shownDistribution(name);
        }
        return layer;
    } catch (const DeviceError&) {
        throw;
    } catch (const Error& error) {
        if (engine.executor().isGpu() && isGpuFailure(error)) {
            throw DeviceError{error.what()};
        }
        return {.result = std::make_shared<const LayerResult>(LayerResult{.error = error.what()})};
    }
}

Evaluator::Evaluator(const DeviceOptions& device, Progress::Listener listener)
    : m_device(device), m_listener(std::move(listener)) {}

std::unique_ptr<Engine> Evaluator::makeEngine(const std::shared_ptr<const CubeSource>& source, const Recipe& recipe) {
    if (!m_executor) {
        m_executor = makeExecutor(m_device);
        m_executor->progress().listen(m_listener);
        if (!m_executor->isGpu() && !m_gpuAbandoned) {
            m_whyCpu = m_device.device == Device::Cpu ? "--device cpu was given" : whyNoCuda().value_or("");
        }
    }
    if (m_engine && !makePlaneStore(m_executor, source)->fitsWhole()) {
        // The open cube lives until the new one is shown, and would leave it only a few planes for good.
        m_engine->runningSums().giveWay();
        m_engine->fileCube()->store().giveWay();
        m_engine->cube().store().giveWay();
    }
    auto engine = std::make_unique<Engine>(m_executor, source, Residency::Lazy);
    engine->setRecipe(recipe);
    return engine;
}

Snapshot Evaluator::open(Recipe recipe, std::shared_ptr<const CubeSource> source) {
    if (!source) {
        source = openCube(toPath(recipe.cube), recipe.open);
    }
    std::unique_ptr<Engine> engine;
    std::vector<CorrectionFault> faults;
    try {
        engine = makeEngine(source, recipe);
    } catch (const Error&) {
        faults = switchOffFailing(recipe.corrections, makeEngine(source, {.overrides = recipe.overrides})->fileCube());
        engine = makeEngine(source, recipe);
    }
    if (recipe.layers.empty()) {
        const BandLayer band{.position = firstBandPosition(engine->cube(), source->info())};
        if (source->info().photo) {
            recipe.layers.push_back({.name = std::string{PhotoLayer::kType.label}, .operation = PhotoLayer{}});
        }
        recipe.layers.push_back({.name = std::string{BandLayer::kType.label}, .operation = band});
        engine->setRecipe(recipe);
    }
    const std::string base = baseLayerOf(recipe, {}, {});
    const std::string current = base.empty() ? recipe.layers.back().name : base;
    Snapshot first =
        replaceEngine(std::move(engine), std::move(source),
                      {.recipe = std::make_shared<const Recipe>(std::move(recipe)), .current = current, .base = base});
    first.faults = std::move(faults);
    return first;
}

Snapshot Evaluator::show(const Request& request) {
    const Recipe& recipe = *request.recipe;
    if (recipe.cube != m_engine->recipe().cube || recipe.open != m_engine->recipe().open) {
        const auto source = openCube(toPath(recipe.cube), recipe.open);
        return replaceEngine(makeEngine(source, recipe), source, request);
    }
    if (&m_engine->executor() != m_executor.get()) {
        return replaceEngine(makeEngine(m_source, recipe), m_source, request);
    }
    m_checkedLayers = recipe.layers.size() + m_engine->recipe().layers.size();  // None, unless this succeeds.
    m_engine->setRecipe(recipe);
    Snapshot snapshot = snapshotOf(*m_engine, m_source, request);
    remember(request, snapshot);
    return snapshot;
}

Snapshot Evaluator::replaceEngine(std::unique_ptr<Engine> engine, std::shared_ptr<const CubeSource> source,
                                  const Request& request) {
    // Without room for a map or two, every layer would fail, and the work that is open would be lost for nothing.
    std::ignore = m_executor->allocate<float>(2 * engine->cube().extent().pixels());
    Snapshot snapshot = snapshotOf(*engine, source, request);
    m_listener("Opening", 1);  // The last chance to cancel.
    m_engine = std::move(engine);
    m_source = std::move(source);
    m_states.clear();
    remember(request, snapshot);
    m_executor->memory().trim();
    return snapshot;
}

Snapshot Evaluator::snapshotOf(Engine& engine, const std::shared_ptr<const CubeSource>& source,
                               const Request& request) const {
    const auto start = std::chrono::steady_clock::now();
    Snapshot snapshot{.recipe = *request.recipe,
                      .current = request.current,
                      .base = request.base,
                      .info = {source, &source->info()},
                      .fileShape = engine.fileCube()->shape(),
                      .shape = engine.cube().shape(),
                      .isPreview = engine.isPreview(),
                      .thinning = engine.previewThinning(),
                      .executor = m_executor,
                      .whyCpu = m_whyCpu};
    std::vector<std::string> names = snapshot.recipe.view.beside;
    names.insert(names.end(), {request.base, request.current});
    for (const Layer& layer : snapshot.recipe.layers) {
        if (isVisibleMask(layer)) {
            names.push_back(layer.name);
        }
    }
    const QuickEngine quick{engine};
    for (const std::string& name : names) {
        if (!name.empty() && !snapshot.layers.contains(name)) {
            snapshot.layers.emplace(name, shownLayerOf(*quick, name));
        }
    }
    m_executor->finish();
    snapshot.milliseconds = std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
    return snapshot;
}

void Evaluator::remember(const Request& request, const Snapshot& snapshot) {
    m_request = request;
    m_showsPreview = snapshot.isPreview;
    m_checkedLayers = 0;
    std::erase_if(m_states, [&](const auto& entry) { return snapshot.recipe.find(entry.first) == nullptr; });
    m_shownBytes.clear();
    for (const auto& [name, layer] : snapshot.layers) {
        const LayerResult& result = *layer.result;
        m_states[name] = stateOf(result);
        m_shownBytes.insert(m_shownBytes.end(), result.maps.size(), bytesIn(layer.map.values));
        constexpr int kMasksForEach = 3;  // Objects and skeletons take many for a moment, and they are small.
        m_shownBytes.insert(m_shownBytes.end(), kMasksForEach, bytesIn(result.mask.words));
        m_shownBytes.insert(m_shownBytes.end(), {bytesIn(result.labels.values), bytesIn(result.picture.values)});
    }
    std::erase(m_shownBytes, 0);
}

bool Evaluator::prepareAhead() {
    if (checkNextLayer() || m_engine->prepareAhead()) {
        return true;
    }
    if (!m_request.inGesture) {
        stockPool();
    }
    return false;
}

/// During a drag, older results are still on their way to the screen while the next is computed. Blocks for them wait
/// in the pool, so that not even the first moves allocate.
void Evaluator::stockPool() {
    constexpr int kResultsUnderWay = 5;  // With an undivided map, should the drag be that of a reference.
    const std::vector<std::size_t> sizes = std::exchange(m_shownBytes, {});
    MemoryPool& pool = m_engine->executor().memory();
    const std::size_t leftAlone = pool.freeBytes() / 2;
    // Kernels' tables change their lengths with a window's, so each small size gets two blocks.
    constexpr std::size_t kLongestTableBytes = 128 << 10;
    for (std::size_t bytes = 256; bytes <= kLongestTableBytes && 2 * bytes < leftAlone; bytes += bytes / 16) {
        std::ignore = std::pair{pool.allocate(bytes), pool.allocate(bytes)};
    }
    std::vector<std::shared_ptr<void>> blocks;
    for (int generation = 0; generation < kResultsUnderWay; ++generation) {
        for (const std::size_t bytes : sizes) {
            if (pool.freeBytes() >= leftAlone + bytes) {
                blocks.push_back(pool.allocate(bytes));
            }
        }
    }
}

bool Evaluator::checkNextLayer() {
    const std::vector<Layer>& layers = m_engine->recipe().layers;
    if (m_request.inGesture || m_showsPreview || m_checkedLayers >= layers.size()) {
        return false;
    }
    // Counted first, so that a long layer that gave way to the user is not started again and again.
    const std::string& name = layers[m_checkedLayers++].name;
    m_states[name] = stateOf(*m_engine->shown(name));
    return true;
}

bool Evaluator::abandonGpu(const std::string& why) {
    if (std::exchange(m_gpuAbandoned, true)) {
        return false;
    }
    m_device.device = Device::Cpu;
    m_whyCpu = "the GPU failed: " + why;
    m_executor.reset();
    return true;
}

}  // namespace bandscope
