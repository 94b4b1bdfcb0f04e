#include "core/mask/mask_layer.h"

#include <optional>

#include "core/engine/engine.h"
#include "core/morphology/morphology.h"
#include "core/objects/components.h"

namespace bandscope {
namespace {

Mask sourceMask(Engine& engine, const MaskLayer& layer) {
    switch (engine.layer(layer.source).content()) {
        case Content::Mask:
            return engine.mask(layer.source);
        case Content::Labels:
            return threshold(engine.executor(), engine.labels(layer.source), layer.range);
        default:
            return threshold(engine.executor(), engine.map(layer.source), layer.range);
    }
}

/// Takes a mask through steps. Neighbouring steps of morphology share one Morphology, which fuses them.
class StepRunner {
public:
    StepRunner(Engine& engine, Mask start) : m_engine(engine), m_executor(engine.executor()) {
        restart(std::move(start));
    }

    [[nodiscard]] Mask result() { return m_morphology->result(); }

    void run(const MaskStep& step) {
        using enum MaskOp;
        switch (step.op) {
            case Erode:
            case HitOrMiss:
                return apply(erosion(step.element()), step.times);
            case Dilate:
                return apply(dilation(step.element()), step.times);
            case Open:
                return apply(opening(step.element()), 1);
            case Close:
                return apply(closing(step.element()), 1);
            case Median:
                return apply(median(step.element()), step.times);
            case RemoveMatches:
                return apply(removalOfMatches(step.element()), step.times);
            case Match:
                return apply(matching(step.element(), step.threshold), step.times);
            case Thin:
                return apply(
                    step.sweepElement == 0 ? thinningSweep() : removalOfMatches(Element::thinning(step.sweepElement)),
                    step.times);
            case Prune:
                return apply(
                    step.sweepElement == 0 ? pruningSweep() : removalOfMatches(Element::pruning(step.sweepElement)),
                    step.times);
            case Skeleton:
                return restart(skeleton(m_executor, result()));
            case FillHoles:
                return restart(fillHoles(m_executor, result()));
            case DropBySize:
                return restart(objectsOfSize(m_executor, objectsFor(step), step.pixels));
            case DropOnBorder:
                return restart(objectsOffBorder(m_executor, objectsFor(step)));
            case And:
                return combineWith(step, Logic::And);
            case Or:
                return combineWith(step, Logic::Or);
            case Subtract:
                return combineWith(step, Logic::Subtract);
            case Xor:
                return step.times % 2 == 0 ? void() : combineWith(step, Logic::Xor);
            case Not:
                return step.times % 2 == 0 ? void() : restart(complement(m_executor, result()));
        }
    }

private:
    void restart(Mask mask) { m_morphology.emplace(m_executor, std::move(mask)); }
    void apply(const Filter& filter, int times) { m_morphology->apply(filter, times); }

    Components objectsFor(const MaskStep& step) { return findComponents(m_executor, result(), step.diagonalsConnect); }

    void combineWith(const MaskStep& step, Logic logic) {
        if (step.other.empty()) {
            throw Error{"Choose the other mask."};
        }
        restart(combine(m_executor, result(), logic, m_engine.mask(step.other)));
    }

    Engine& m_engine;
    Executor& m_executor;
    std::optional<Morphology> m_morphology;
};

}  // namespace

Fields MaskLayer::fields() {
    slot::List list = slot::list(steps);
    list.append = [this](int op) { steps.push_back({.op = static_cast<MaskOp>(op)}); };
    list.kinds = maskOps();
    list.kindKey = "op";
    list.kindOf = [this](int step) { return static_cast<int>(steps.at(step).op); };
    return {
        {"source", "Source", "The map or class map whose range is taken, or a mask to start from.",
         slot::Input{&source, Content::Map | Content::Mask | Content::Labels}, true, true},
        {"range", "Range", "Pixels whose values lie between these limits, or on them, are on.", slot::Range{&range}},
        {"steps", "Steps", "What is then done to the mask, from the top down.", std::move(list)},
    };
}

LayerResult MaskLayer::evaluate(Engine& engine) const {
    StepRunner runner{engine, sourceMask(engine, *this)};
    const bool isCoarse = engine.cube().shape().thinning > 1;  // A step would then reach many times too far.
    for (std::size_t index = 0; index < steps.size(); ++index) {
        try {
            if (steps[index].enabled && !(isCoarse && steps[index].countsPixels())) {
                runner.run(steps[index]);
            }
        } catch (const Error& error) {
            if (typeid(error) != typeid(Error)) {
                throw;  // The engine acts on the kinds of failure that are no fault of the step.
            }
            throw Error{"Step {} ({}): {}", index + 1, steps[index].title(), error.what()};
        }
    }
    return {.mask = runner.result()};
}

}  // namespace bandscope
