#include "core/recipe/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "core/base/error.h"

namespace bandscope {
namespace {

constexpr Content kAnyPixels = Content::Map | Content::Mask | Content::Labels | Content::Picture;

using NameVisitor = std::function<void(std::string& name, Content accepts)>;

void forEachName(const Fields& fields, const NameVisitor& visit) {
    const auto visitIfSet = [&](std::string& name, Content accepts) {
        if (!name.empty()) {
            visit(name, accepts);
        }
    };
    forEachLeaf(fields, [&](const Field& field) {
        if (const auto* input = std::get_if<slot::Input>(&field.slot)) {
            visitIfSet(*input->name, input->accepts);
        } else if (const auto* inputs = std::get_if<slot::Inputs>(&field.slot)) {
            for (std::string& name : *inputs->names) {
                visitIfSet(name, inputs->accepts);
            }
        } else if (const auto* baseline = std::get_if<slot::Baseline>(&field.slot);
                   baseline != nullptr && *baseline->name != kHull) {
            visitIfSet(*baseline->name, Content::Baseline);
        }
    });
}

/// The layers that an operation is computed from, and what each must hold.
std::vector<std::pair<std::string, Content>> inputsOf(Operation operation) {
    std::vector<std::pair<std::string, Content>> inputs;
    forEachName(operation.fields(),
                [&](const std::string& name, Content accepts) { inputs.emplace_back(name, accepts); });
    for (std::string& name : operation->mentions()) {
        inputs.emplace_back(std::move(name), kAnyPixels);
    }
    return inputs;
}

/// References that decide only what is shown.
void forEachShownName(Recipe& recipe, const NameVisitor& visit) {
    for (Layer& layer : recipe.layers) {
        if (!layer.appearance.within.empty()) {
            visit(layer.appearance.within, Content::Mask);
        }
    }
    forEachName(recipe.view.fields(), visit);
}

std::string describeContent(Content content) {
    std::vector<std::string_view> words;
    for (const auto& [flag, word] : {std::pair{Content::Map, "a map"},
                                     {Content::Mask, "a mask"},
                                     {Content::Labels, "a class map"},
                                     {Content::Picture, "a picture"},
                                     {Content::Baseline, "a baseline"}}) {
        if (includes(content, flag)) {
            words.emplace_back(word);
        }
    }
    return fmt::format("{}", fmt::join(words, " or "));
}

void checkLayerName(const std::string& name) {
    if (name.empty()) {
        throw Error{"A layer needs a name."};
    }
    if (parseReference(name).layer != name) {
        throw Error{"A layer cannot be called \"{}\": a number in brackets picks one of a layer's maps.", name};
    }
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; })) {
        throw Error{"A layer's name cannot hold line breaks or other control characters."};
    }
}

class LayerIndex {
public:
    explicit LayerIndex(const std::vector<Layer>& layers) : m_layers(layers) {
        if (std::ssize(layers) > kMostLayers) {
            throw Error{"The project has {} layers; the limit is {}.", layers.size(), kMostLayers};
        }
        for (const Layer& layer : layers) {
            checkLayerName(layer.name);
            if (!m_indexOf.emplace(layer.name, static_cast<int>(m_indexOf.size())).second) {
                throw Error{"Two layers are called \"{}\".", layer.name};
            }
        }
    }

    /// `user` is empty for the view.
    [[nodiscard]] int resolve(std::string_view user, const std::string& reference, Content accepts) const {
        const auto who = [&] { return user.empty() ? std::string{"The view"} : fmt::format("Layer \"{}\"", user); };
        const auto found = m_indexOf.find(parseReference(reference).layer);
        if (found == m_indexOf.end()) {
            throw Error{"{} refers to \"{}\", but there is no such layer.", who(), reference};
        }
        if (const Content content = m_layers[found->second].content(); !includes(accepts, content)) {
            throw Error{"{} needs {}, but \"{}\" is {}.", who(), describeContent(accepts), reference,
                        describeContent(content)};
        }
        return found->second;
    }

private:
    const std::vector<Layer>& m_layers;
    std::unordered_map<std::string_view, int> m_indexOf;
};

/// Depth first, with a stack of its own, since a chain may be thousands of layers long.
std::vector<int> inputsFirst(const std::vector<Layer>& layers, const std::vector<std::vector<int>>& inputs) {
    enum class State { New, OnPath, Done };
    std::vector<State> states(layers.size(), State::New);
    std::vector<std::size_t> nextInput(layers.size(), 0);
    std::vector<int> order;
    std::vector<int> path;
    const auto enter = [&](int layer) {
        if (states[layer] == State::OnPath) {
            std::string cycle;
            constexpr std::size_t kLongestListBytes = 500;
            auto step = std::ranges::find(path, layer);
            for (; step != path.end() && cycle.size() < kLongestListBytes; ++step) {
                cycle += fmt::format("\"{}\" needs ", layers[*step].name);
            }
            cycle += step == path.end() ? "" : "others, which need ";
            throw Error{"The layers refer to each other in a cycle: {}\"{}\".", cycle, layers[layer].name};
        }
        if (states[layer] == State::New) {
            states[layer] = State::OnPath;
            path.push_back(layer);
        }
    };
    for (int start = 0; start < std::ssize(layers); ++start) {
        for (enter(start); !path.empty();) {
            if (const int layer = path.back(); nextInput[layer] < inputs[layer].size()) {
                enter(inputs[layer][nextInput[layer]++]);
            } else {
                states[layer] = State::Done;
                order.push_back(layer);
                path.pop_back();
            }
        }
    }
    return order;
}

}  // namespace

LayerReference parseReference(std::string_view reference) {
    if (const auto bracket = reference.rfind('['); bracket != std::string_view::npos && reference.ends_with(']')) {
        int component = 0;
        const char* end = &reference.back();
        const auto parsed = std::from_chars(&reference[bracket + 1], end, component);
        if (parsed.ec == std::errc{} && parsed.ptr == end) {
            return {.layer = std::string{reference.substr(0, bracket)}, .component = component};
        }
    }
    return {.layer = std::string{reference}};
}

LayerGraph checkReferences(const Recipe& recipe) {
    const LayerIndex index{recipe.layers};
    LayerGraph graph;
    for (const Layer& layer : recipe.layers) {
        std::vector<int>& inputs = graph.inputs.emplace_back();
        for (const auto& [name, accepts] : inputsOf(layer.operation)) {
            inputs.push_back(index.resolve(layer.name, name, accepts));
        }
        if (!layer.appearance.within.empty()) {
            std::ignore = index.resolve(layer.name, layer.appearance.within, Content::Mask);
        }
    }
    ViewSettings view = recipe.view;
    forEachName(view.fields(),
                [&](const std::string& name, Content accepts) { std::ignore = index.resolve({}, name, accepts); });
    graph.order = inputsFirst(recipe.layers, graph.inputs);
    return graph;
}

bool haveSameReferences(const Recipe& first, const Recipe& second) {
    return first.view == second.view &&
           std::ranges::equal(first.layers, second.layers, [](const Layer& a, const Layer& b) {
               return a.name == b.name && a.content() == b.content() && a.appearance.within == b.appearance.within &&
                      (a.operation == b.operation || inputsOf(a.operation) == inputsOf(b.operation));
           });
}

void renameLayer(Recipe& recipe, const std::string& from, const std::string& to) {
    checkLayerName(to);
    if (from != to && recipe.find(to) != nullptr) {
        throw Error{"There is already a layer called \"{}\".", to};
    }
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `from` may be the very name that is to change.
    const std::string old = from;
    const NameVisitor rename = [&](std::string& name, Content /*accepts*/) {
        if (parseReference(name).layer == old) {
            name.replace(0, old.size(), to);
        }
    };
    for (Layer& layer : recipe.layers) {
        rename(layer.name, Content::None);
        forEachName(layer.operation.fields(), rename);
        layer.operation->renameMentions(old, to);
    }
    forEachShownName(recipe, rename);
}

std::vector<std::string> dependantsOf(const Recipe& recipe, std::string_view name) {
    const LayerGraph graph = checkReferences(recipe);
    std::vector<bool> reached(recipe.layers.size());
    std::vector<std::string> dependants;
    for (const int layer : graph.order) {
        const bool depends = std::ranges::any_of(graph.inputs[layer], [&](int input) { return bool{reached[input]}; });
        reached[layer] = depends || recipe.layers[layer].name == name;
        if (depends) {
            dependants.push_back(recipe.layers[layer].name);
        }
    }
    return dependants;
}

void removeLayer(Recipe& recipe, const std::string& name) {
    std::vector<std::string> removed = dependantsOf(recipe, name);
    removed.push_back(name);
    std::ranges::sort(removed);
    std::erase_if(recipe.layers, [&](const Layer& layer) { return std::ranges::binary_search(removed, layer.name); });
    forEachShownName(recipe, [&](std::string& reference, Content /*accepts*/) {
        if (std::ranges::binary_search(removed, parseReference(reference).layer)) {
            reference.clear();
        }
    });
    std::erase(recipe.view.beside, "");
}

std::string unusedName(const Recipe& recipe, std::string_view stem) {
    std::string name{stem};
    for (int number = 2; recipe.find(name) != nullptr; ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    return name;
}

}  // namespace bandscope
