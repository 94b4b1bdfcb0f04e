#include "core/engine/engine.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/density/distribution.h"
#include "core/engine/confine.h"
#include "core/metric/running_sums.h"
#include "core/recipe/masks_around.h"

namespace bandscope {

/// What has been computed for one layer.
struct Engine::Node {
    struct KnownDistribution {
        Map map;
        DensitySettings settings;
        std::shared_ptr<const Distribution> distribution;
    };

    std::shared_ptr<const LayerResult> result;
    bool ranOutOfMemory = false;  ///< Unlike other failures, this one may pass.
    std::shared_ptr<const LayerResult> confined;
    std::vector<Mask> confinedTo;
    std::vector<KnownDistribution> distributions;
    std::any groundwork;
};

namespace {

std::shared_ptr<const LayerResult> failure(std::string why) {
    return std::make_shared<const LayerResult>(LayerResult{.error = std::move(why)});
}

Map componentOf(const LayerResult& result, std::string_view name, int component) {
    if (result.maps.empty()) {
        throw Error{"\"{}\" is not a map.", name};
    }
    if (component < 1 || component > std::ssize(result.maps)) {
        throw Error{"\"{}\" has no map {}: its maps are numbered from 1 to {}.", parseReference(name).layer, component,
                    result.maps.size()};
    }
    return result.maps[component - 1];
}

}  // namespace

Engine::Engine(std::shared_ptr<Executor> executor, std::shared_ptr<const CubeSource> source, Residency residency)
    : m_executor(std::move(executor)), m_working(m_executor, std::move(source), residency) {}

Engine::Engine(const Engine& whole, int step)
    : m_executor(whole.m_executor), m_working(whole.m_working.thinnedOut(step)) {
    setRecipe(whole.m_recipe);
}

Engine::~Engine() = default;

void Engine::setRecipe(Recipe recipe) {
    LayerGraph graph = haveSameReferences(m_recipe, recipe) ? m_graph : checkReferences(recipe);
    if (!m_working.matches(recipe.overrides, recipe.corrections)) {
        forgetResults();  // They are of no use on the new cube, which may need their memory.
        m_working.update(recipe.overrides, recipe.corrections);
    }
    std::vector<Node> nodes(recipe.layers.size());
    std::unordered_map<std::string, int> indexOf;
    for (const int index : graph.order) {
        const Layer& next = recipe.layers[index];
        indexOf.emplace(next.name, index);
        const auto before = m_indexOf.find(next.name);
        if (before == m_indexOf.end()) {
            continue;
        }
        Node& known = m_nodes[before->second];
        if (m_recipe.layers[before->second].operation == next.operation && !known.ranOutOfMemory &&
            std::ranges::all_of(graph.inputs[index], [&](int input) { return nodes[input].result != nullptr; })) {
            nodes[index] = std::move(known);
        } else {
            nodes[index].groundwork = std::move(known.groundwork);
        }
    }
    m_recipe = std::move(recipe);
    m_graph = std::move(graph);
    m_indexOf = std::move(indexOf);
    m_nodes = std::move(nodes);
}

void Engine::forgetResults() {
    m_sums.reset();
    std::ranges::fill(m_nodes, Node{});
}

RunningSums& Engine::runningSums() {
    if (!m_sums) {
        m_sums = std::make_unique<RunningSums>(m_working.cube());
    }
    return *m_sums;
}

std::any& Engine::groundwork() {
    return m_nodes[m_evaluating].groundwork;
}

int Engine::indexOf(std::string_view name) const {
    const auto found = m_indexOf.find(parseReference(name).layer);
    if (found == m_indexOf.end()) {
        throw name.empty() ? Error{"No layer has been chosen as the source."}
                           : Error{"There is no layer called \"{}\".", name};
    }
    return found->second;
}

const Layer& Engine::layer(std::string_view name) const {
    return m_recipe.layers[indexOf(name)];
}

void Engine::markWithInputs(std::vector<bool>& wanted) const {
    for (const int index : m_graph.order | std::views::reverse) {
        if (wanted[index] && !m_nodes[index].result) {
            for (const int input : m_graph.inputs[index]) {
                wanted[input] = true;
            }
        }
    }
}

/// The caches give way one by one: the sums and the layers' groundwork, then a cube kept only for its corrections, then
/// the working cube. A GPU that is still too full has failed, since the host may well have the room.
LayerResult Engine::evaluateMakingRoom(const Operation& operation) {
    const bool corrected = &fileCube()->store() != &cube().store();
    for (int failures = 0;; ++failures) {
        try {
            return operation->evaluate(*this);
        } catch (const MemoryError& error) {
            if (failures == 0) {
                runningSums().giveWay();
                std::ranges::for_each(m_nodes, [](Node& node) { node.groundwork.reset(); });
            } else if (failures == 1) {
                fileCube()->store().giveWay();
            } else if (failures == 2 && corrected) {
                cube().store().giveWay();
            } else if (m_executor->isGpu()) {
                throw DeviceError{error.what()};
            } else {
                throw;
            }
        }
    }
}

void Engine::evaluate(int layer) {
    Node& node = m_nodes[layer];
    if (node.result) {
        return;
    }
    for (const int input : m_graph.inputs[layer]) {
        if (const auto& given = m_nodes[input].result; !given->error.empty()) {
            node.result = given;  // The first cause is the one worth reading.
            return;
        }
    }
    const Layer& wanted = m_recipe.layers[layer];
    m_evaluating = layer;
    try {
        node.result = std::make_shared<const LayerResult>(evaluateMakingRoom(wanted.operation));
    } catch (const DeviceError&) {
        throw;
    } catch (const Error& error) {
        node.ranOutOfMemory = dynamic_cast<const MemoryError*>(&error) != nullptr;
        node.result = failure(fmt::format("Layer \"{}\": {}", wanted.name, error.what()));
    }
}

std::shared_ptr<const LayerResult> Engine::result(std::string_view name) {
    const int target = indexOf(name);
    if (!m_nodes[target].result) {
        std::vector<bool> wanted(m_nodes.size());
        wanted[target] = true;
        markWithInputs(wanted);
        for (const int index : m_graph.order) {
            if (wanted[index]) {
                evaluate(index);
            }
        }
    }
    return m_nodes[target].result;
}

std::shared_ptr<const LayerResult> Engine::shown(std::string_view name) {
    std::shared_ptr<const LayerResult> whole = result(name);
    if (!whole->error.empty()) {
        return whole;
    }
    std::vector<Mask> masks;
    for (const std::string& within : masksAround(m_recipe, layer(name))) {
        std::shared_ptr<const LayerResult> region = result(within);
        if (!region->error.empty()) {
            return region;
        }
        masks.push_back(region->mask);
    }
    if (masks.empty()) {
        return whole;
    }
    Node& node = m_nodes[indexOf(name)];
    if (!node.confined || node.confinedTo != masks) {
        LayerResult confined = *whole;
        for (const Mask& mask : masks) {
            confined = confine(*m_executor, std::move(confined), mask);
        }
        node.confined = std::make_shared<const LayerResult>(std::move(confined));
        node.confinedTo = std::move(masks);
    }
    return node.confined;
}

std::shared_ptr<const LayerResult> Engine::soundResult(std::string_view name) {
    std::shared_ptr<const LayerResult> found = result(name);
    if (!found->error.empty()) {
        throw Error{found->error};
    }
    return found;
}

Map Engine::map(std::string_view name) {
    return componentOf(*soundResult(name), name, parseReference(name).component);
}

Mask Engine::mask(std::string_view name) {
    if (layer(name).content() != Content::Mask) {
        throw Error{"\"{}\" is not a mask.", name};
    }
    return soundResult(name)->mask;
}

Labels Engine::labels(std::string_view name) {
    if (layer(name).content() != Content::Labels) {
        throw Error{"\"{}\" is not a class map.", name};
    }
    return soundResult(name)->labels;
}

Map Engine::shownMap(std::string_view name) {
    const std::shared_ptr<const LayerResult> found = shown(name);
    if (!found->error.empty()) {
        throw Error{found->error};
    }
    const LayerReference reference = parseReference(name);
    const int chosen = std::min(layer(name).appearance.component, static_cast<int>(found->maps.size()));
    return componentOf(*found, name, reference.layer == name ? chosen : reference.component);
}

std::shared_ptr<const Distribution> Engine::distributionIn(Node& node, const Map& map,
                                                           const DensitySettings& settings) {
    // Each entry keeps a map alive, so those of maps that the layer no longer has must go.
    const auto holds = [](const std::shared_ptr<const LayerResult>& result, const Map& candidate) {
        return result && std::ranges::count(result->maps, candidate) > 0;
    };
    std::erase_if(node.distributions, [&](const Node::KnownDistribution& known) {
        const bool current = holds(node.result, known.map) || holds(node.confined, known.map);
        return !current ||
               (known.settings != settings && known.settings != DensitySettings{} && settings != DensitySettings{});
    });
    for (const Node::KnownDistribution& known : node.distributions) {
        if (known.map == map && known.settings == settings) {
            return known.distribution;
        }
    }
    auto distribution = std::make_shared<const Distribution>(distributionOf(*m_executor, map, settings));
    node.distributions.push_back({.map = map, .settings = settings, .distribution = distribution});
    return distribution;
}

std::shared_ptr<const Distribution> Engine::distribution(std::string_view name) {
    return distributionIn(m_nodes[indexOf(name)], map(name), {});
}

std::shared_ptr<const Distribution> Engine::shownDistribution(std::string_view name) {
    return distributionIn(m_nodes[indexOf(name)], shownMap(name), layer(name).appearance.density);
}

void Engine::forEachOnce(std::span<const std::string> names, const std::function<void(const Layer&)>& visit) {
    std::vector<bool> named(m_nodes.size());
    std::vector<bool> confining(m_nodes.size());
    for (const std::string& name : names) {
        named[indexOf(name)] = true;
        for (const std::string& within : masksAround(m_recipe, layer(name))) {
            confining[indexOf(within)] = true;
        }
    }
    std::vector<bool> wanted = named;
    markWithInputs(wanted);
    std::vector<int> usesLeft(m_nodes.size());
    for (const int index : m_graph.order) {
        for (const int input : m_graph.inputs[index]) {
            usesLeft[input] += wanted[index] ? 1 : 0;
        }
    }
    const auto freeIfUnused = [&](int index) {
        if (usesLeft[index] == 0 && !confining[index]) {
            m_nodes[index] = {};
        }
    };
    for (const int index : m_graph.order) {
        if (!wanted[index]) {
            continue;
        }
        std::ignore = result(m_recipe.layers[index].name);
        if (named[index]) {
            visit(m_recipe.layers[index]);
        }
        for (const int input : m_graph.inputs[index]) {
            --usesLeft[input];
            freeIfUnused(input);
        }
        freeIfUnused(index);
    }
}

bool Engine::prepareAhead() {
    const bool wasPreview = isPreview();
    const bool loaded = m_working.loadAhead();
    if (wasPreview && !isPreview()) {
        forgetResults();
    }
    return loaded || runningSums().growAhead();
}

void Engine::endPreview() {
    if (isPreview()) {
        cube().store().setPreview(false);
        forgetResults();
    }
}

}  // namespace bandscope
