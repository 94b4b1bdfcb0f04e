#include "core/formula/formula_program.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/engine/engine.h"
#include "core/formula/kernels.h"

namespace bandscope {
namespace {

static_assert(kLongestFormulaBytes / 2 < (2U << formula::kStackSize), "A value and an operator take a byte each.");

/// Turns a formula into instructions, and gathers what they read.
class Program {
public:
    Program(Engine& engine, std::string_view text) : m_engine(engine), m_text(text), m_nodes(parseFormula(text)) {
        // Sethi and Ullman's numbers: how many values must be held at once. A lone value needs no room as an operand.
        for (const FormulaNode& node : m_nodes) {
            const int left = node.left < 0 ? 0 : m_room[node.left];
            const int right = node.right < 0 ? 0 : m_room[node.right];
            m_room.push_back(node.left < 0 ? 0 : std::max(left, right) + (left == right ? 1 : 0));
        }
        compile(static_cast<int>(m_nodes.size()) - 1, formula::Op::Load);
    }

    [[nodiscard]] Map run() const {
        Executor& executor = m_engine.executor();
        const Cube& cube = m_engine.cube();
        Map map = executor.allocateImage<float>(cube.extent());
        std::vector<Plane> planes(m_inputs.size());
        cube.forEachSlab(m_bands, cube.allRows(), [&](const Slab& slab) {
            auto band = slab.planes.begin();
            std::ranges::transform(m_inputs, planes.begin(), [&](const Input& input) {
                return input.pixels == nullptr ? *band++
                                               : Plane{.data = input.pixels + (slab.firstPixel * input.bytesPerPixel)};
            });
            Array<formula::Instruction> longProgram;
            Array<Plane> manyPlanes;
            executor.forEachRun(slab.pixels, formula::Evaluate{.program = {executor, m_instructions, longProgram},
                                                               .inputs = {executor, planes, manyPlanes},
                                                               .extent = map.extent,
                                                               .width = formula::Divisor{map.extent.width},
                                                               .firstPixel = static_cast<int>(slab.firstPixel),
                                                               .thinning = cube.shape().thinning,
                                                               .out = map.data() + slab.firstPixel});
        });
        return map;
    }

private:
    /// A layer's pixels, which the engine keeps alive; or null for the next of m_bands.
    struct Input {
        const std::byte* pixels = nullptr;
        int bytesPerPixel = 0;
    };

    /// The instructions that leave the node's value. The first of them is `load`.
    void compile(int index, formula::Op load) {
        const FormulaNode& node = m_nodes[index];
        if (node.left < 0) {
            m_instructions.push_back(withOperand(load, node));
        } else if (node.right < 0) {
            compile(node.left, load);
            m_instructions.push_back({.op = node.op});
        } else {
            const bool rightFirst = m_room[node.right] > m_room[node.left];
            const int second = rightFirst ? node.left : node.right;
            compile(rightFirst ? node.right : node.left, load);
            if (m_room[second] == 0) {
                m_instructions.push_back(withOperand(node.op, m_nodes[second]));
                m_instructions.back().swapped = rightFirst;
            } else {
                compile(second, formula::Op::PushAndLoad);
                m_instructions.push_back({.op = node.op, .source = formula::Source::Stack, .swapped = !rightFirst});
            }
        }
    }

    formula::Instruction withOperand(formula::Op op, const FormulaNode& node) {
        using formula::Source;
        switch (node.kind) {
            case FormulaNode::Kind::Layer:
                return withLayer(op, node);
            case FormulaNode::Kind::Bands:
                return {.op = op, .source = Source::Planes, .inputs = inputsOfBands(node)};
            case FormulaNode::Kind::Column:
                return {.op = op, .source = Source::Column};
            case FormulaNode::Kind::Row:
                return {.op = op, .source = Source::Row};
            default:
                return {.op = op, .source = Source::Constant, .constant = static_cast<float>(node.number)};
        }
    }

    formula::Instruction withLayer(formula::Op op, const FormulaNode& node) {
        const auto from = [&](formula::Source source, const void* pixels, int bytesPerPixel) {
            m_inputs.push_back({.pixels = static_cast<const std::byte*>(pixels), .bytesPerPixel = bytesPerPixel});
            const auto count = static_cast<int>(m_inputs.size());
            return formula::Instruction{.op = op, .source = source, .inputs = {.first = count - 1, .end = count}};
        };
        try {
            const bool whole = parseReference(node.layer).layer == node.layer;
            const Content content = m_engine.layer(node.layer).content();
            if (whole && content == Content::Mask) {
                return from(formula::Source::Mask, m_engine.mask(node.layer).words.data(), 0);
            }
            if (whole && content == Content::Labels) {
                return from(formula::Source::Labels, m_engine.labels(node.layer).data(), sizeof(std::int32_t));
            }
            return from(formula::Source::Planes, m_engine.map(node.layer).data(), sizeof(float));
        } catch (const Error& error) {  // The layer has been computed, so only its name or content can be wrong.
            throw FormulaError{m_text, node.place, error.what()};
        }
    }

    /// Bands that are named again are read from the cube only once.
    IndexRange inputsOfBands(const FormulaNode& node) {
        const IndexRange bands = bandsOfNode(m_text, node, m_engine.cube().axis());
        const auto [known, isNew] =
            m_firstInputOf.try_emplace({bands.first, bands.end}, static_cast<int>(m_inputs.size()));
        for (int band = bands.first; isNew && band < bands.end; ++band) {
            m_bands.push_back(band);
            m_inputs.emplace_back();
        }
        return {.first = known->second, .end = known->second + bands.count()};
    }

    Engine& m_engine;
    std::string_view m_text;
    std::vector<FormulaNode> m_nodes;
    std::vector<int> m_room;
    std::vector<formula::Instruction> m_instructions;
    std::vector<Input> m_inputs;
    std::vector<int> m_bands;
    std::map<std::pair<int, int>, int> m_firstInputOf;
};

}  // namespace

IndexRange bandsOfNode(std::string_view formula, const FormulaNode& node, const Axis& axis) {
    try {
        if (node.bands.length() != 0) {
            return axis.window(node.bands);
        }
        const int band = axis.bandAt(node.bands.low, "The band");
        return {.first = band, .end = band + 1};
    } catch (const Error& error) {
        throw FormulaError{formula, node.place, error.what()};
    }
}

Map evaluateFormula(Engine& engine, std::string_view formula) {
    return Program{engine, formula}.run();
}

}  // namespace bandscope
