#pragma once

#include <array>
#include <bit>

#include "core/base/vector_math.h"
#include "core/compute/small_table.h"
#include "core/cube/plane.h"
#include "core/formula/formula_ops.h"
#include "core/mask/mask.h"

namespace bandscope::formula {

/// Enough for any formula of fewer than 2^12 values, since the operand that needs more room is computed first.
inline constexpr int kStackSize = 11;

/// One step of a machine that holds one value: value = op(value, operand).
struct Instruction {
    Op op = Op::Load;
    Source source = Source::None;
    bool swapped = false;  ///< op(operand, value)
    float constant = 0;
    IndexRange inputs;  ///< The planes whose mean is the operand, or the one input that holds a mask or labels.
};

/// Divides by a product and a shift: a division has no vector instruction.
class Divisor {
public:
    explicit Divisor(int divisor)
        : m_shift(31 + static_cast<int>(std::bit_width(static_cast<unsigned>(divisor - 1)))),
          m_factor(static_cast<std::uint32_t>(divideRoundingUp<std::uint64_t>(std::uint64_t{1} << m_shift, divisor))) {}

    /// Exact for any number that is not negative.
    [[nodiscard]] HOST_DEVICE int into(int number) const {
        return static_cast<int>((std::uint64_t{static_cast<std::uint32_t>(number)} * m_factor) >> m_shift);
    }

private:
    int m_shift;
    std::uint32_t m_factor;
};

/// Runs a program over a slab. Each instruction is decoded once for a whole run of pixels, and no value is ever
/// infinite, but for the mark that When leaves for Otherwise.
struct Evaluate {
    static constexpr int kGpuLanes = 8;
    static constexpr int kCpuLanes = 256;

    SmallTable<Instruction, 32> program;
    SmallTable<Plane, 16> inputs;  ///< Planes and labels start at the slab; masks at the top of the image.
    Extent extent;
    Divisor width;
    int firstPixel;
    int thinning;
    float* out;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        Lanes<float, Run> value;
        Lanes<float, Run> operand;
        std::array<Lanes<float, Run>, kStackSize> stack;
        int depth = 0;
        const auto copy = [&](const Lanes<float, Run>& from, Lanes<float, Run>& to) {
            run.forEach([&](int lane, std::int64_t) { to[lane] = from[lane]; });
        };
        run.forEach([&](int lane, std::int64_t) { value[lane] = operand[lane] = 0; });
        for (int step = 0; step < program.size(); ++step) {
            const Instruction instruction = program[step];
            if (instruction.op == Op::PushAndLoad) {
                copy(value, stack[depth++]);
            }
            const auto fetchInto = [&](Lanes<float, Run>& to) {
                instruction.source == Source::Stack ? copy(stack[--depth], to) : fetch(run, instruction, to);
            };
            if (instruction.swapped) {
                copy(value, operand);
            }
            instruction.swapped || instruction.op <= Op::PushAndLoad ? fetchInto(value) : fetchInto(operand);
            withFunction(instruction.op, [&](const auto& function) {
                run.forEach([&](int lane, std::int64_t) { value[lane] = function(value[lane], operand[lane]); });
            });
        }
        run.forEach([&](int lane, std::int64_t pixel) { out[pixel] = value[lane]; });
    }

private:
    /// Calls use(lane, x, y).
    template <class Run, class Use>
    HOST_DEVICE void forEachPlace(const Run& run, const Use& use) const {
        run.forEach([&](int lane, std::int64_t pixel) {
            const int index = firstPixel + static_cast<int>(pixel);
            const int y = width.into(index);
            use(lane, index - (y * extent.width), y);
        });
    }

    template <class Run>
    HOST_DEVICE void fetch(const Run& run, const Instruction& instruction, Lanes<float, Run>& operand) const {
        const IndexRange range = instruction.inputs;
        if (instruction.source == Source::Constant) {
            run.forEach([&](int lane, std::int64_t) { operand[lane] = instruction.constant; });
        } else if (instruction.source == Source::Planes) {
            inputs[range.first].forEach(run, [&](int lane, float value) { operand[lane] = value; });
            if (range.count() > 1) {
                averageWithTheRest(run, range, operand);
            }
        } else if (instruction.source == Source::Mask) {
            const auto* words = static_cast<const MaskWord*>(inputs[range.first].data);
            const int wordsPerRow = MaskView{.extent = extent}.wordsPerRow();
            forEachPlace(run, [&](int lane, int x, int y) {
                const MaskWord word = words[(y * wordsPerRow) + (x / kMaskWordBits)];
                operand[lane] = static_cast<float>(static_cast<int>((word >> (x % kMaskWordBits)) & 1U));
            });
        } else if (instruction.source == Source::Labels) {
            const auto* labels = static_cast<const std::int32_t*>(inputs[range.first].data);
            run.forEach([&](int lane, std::int64_t pixel) { operand[lane] = static_cast<float>(labels[pixel]); });
        } else if (instruction.source != Source::None) {
            const bool row = instruction.source == Source::Row;
            forEachPlace(run,
                         [&](int lane, int x, int y) { operand[lane] = static_cast<float>((row ? y : x) * thinning); });
        }
    }

    /// Sums the differences from the first plane, which `values` holds, so that a large offset costs no precision.
    template <class Run>
    HOST_DEVICE void averageWithTheRest(const Run& run, IndexRange planes, Lanes<float, Run>& values) const {
        Lanes<float, Run> sum{};
        for (int plane = planes.first + 1; plane < planes.end; ++plane) {
            inputs[plane].forEach(run, [&](int lane, float value) { sum[lane] += value - values[lane]; });
        }
        const auto count = static_cast<float>(planes.count());
        run.forEach([&](int lane, std::int64_t) { values[lane] = definedOrNan(values[lane] + (sum[lane] / count)); });
    }

    HOST_DEVICE static float truth(bool holds) { return holds ? 1.0F : 0.0F; }
    HOST_DEVICE static bool isTrue(float value) { return fabsf(value) > 0; }
    /// For the results of functions that would hide an undefined value.
    HOST_DEVICE static float given(float a, float b, float result) {
        return isDefined(a) && isDefined(b) ? result : kUndefined;
    }

    /// Calls use(function), where function(a, b) is the operation. Those of one value ignore b.
    template <class Use>
    HOST_DEVICE static void withFunction(Op op, const Use& use) {
        constexpr float kNotTaken = std::numeric_limits<float>::infinity();
        switch (op) {
                // clang-format off
            case Op::Load:
            case Op::PushAndLoad: return;
            case Op::Negate:   return use([](float a, float) { return -a; });
            case Op::Not:      return use([](float a, float) { return given(a, a, truth(a == 0)); });
            case Op::Abs:      return use([](float a, float) { return fabsf(a); });
            case Op::Sign:     return use([](float a, float) { return given(a, a, truth(a > 0) - truth(a < 0)); });
            case Op::Square:   return use([](float a, float) { return definedOrNan(a * a); });
            case Op::Sqrt:     return use([](float a, float) { return sqrtf(a); });
            case Op::Exp:      return use([](float a, float) { return definedOrNan(exponential(a)); });
            case Op::Log:      return use([](float a, float) { return naturalLog(a); });
            case Op::Log10:    return use([](float a, float) { return naturalLog(a) * kLog10OfE; });
            case Op::Log2:     return use([](float a, float) { return naturalLog(a) * kLog2OfE; });
            case Op::Sin:      return use([](float a, float) { return sinf(a); });
            case Op::Cos:      return use([](float a, float) { return cosf(a); });
            case Op::Tan:      return use([](float a, float) { return tanf(a); });
            case Op::Asin:     return use([](float a, float) { return asinf(a); });
            case Op::Acos:     return use([](float a, float) { return acosf(a); });
            case Op::Atan:     return use([](float a, float) { return atanf(a); });
            case Op::Floor:    return use([](float a, float) { return floorf(a); });
            case Op::Ceil:     return use([](float a, float) { return ceilf(a); });
            case Op::Round:    return use([](float a, float) { return rintf(a); });
            case Op::Defined:  return use([](float a, float) { return truth(isDefined(a)); });
            case Op::Add:      return use([](float a, float b) { return definedOrNan(a + b); });
            case Op::Subtract: return use([](float a, float b) { return definedOrNan(a - b); });
            case Op::Multiply: return use([](float a, float b) { return definedOrNan(a * b); });
            case Op::Divide:   return use([](float a, float b) { return definedOrNan(a / b); });
            case Op::Remainder: return use([](float a, float b) { return definedOrNan(fmaf(-floorf(a / b), b, a)); });
            case Op::Power:    return use([](float a, float b) { return given(a, b, definedOrNan(powf(a, b))); });
            case Op::Atan2:    return use([](float a, float b) { return atan2f(a, b); });
            case Op::Hypot:    return use([](float a, float b) { return definedOrNan(hypotf(a, b)); });
            case Op::Min:      return use([](float a, float b) { return given(a, b, a < b ? a : b); });
            case Op::Max:      return use([](float a, float b) { return given(a, b, a > b ? a : b); });
            case Op::Less:     return use([](float a, float b) { return given(a, b, truth(a < b)); });
            case Op::LessOrEqual: return use([](float a, float b) { return given(a, b, truth(a <= b)); });
            case Op::Greater:  return use([](float a, float b) { return given(a, b, truth(a > b)); });
            case Op::GreaterOrEqual: return use([](float a, float b) { return given(a, b, truth(a >= b)); });
            case Op::Equal:    return use([](float a, float b) { return given(a, b, truth(a == b)); });
            case Op::Unequal:  return use([](float a, float b) { return given(a, b, truth(a != b)); });
            case Op::And:      return use([](float a, float b) { return a == 0 || b == 0 ? 0.0F : given(a, b, 1); });
            case Op::Or:       return use([](float a, float b) { return isTrue(a) || isTrue(b) ? 1 : given(a, b, 0); });
            case Op::When:     return use([](float a, float b) { return a == 0 ? kNotTaken : given(a, a, b); });
            case Op::Otherwise: return use([](float a, float b) { return a == kNotTaken ? b : a; });
            case Op::Fill:     return use([](float a, float b) { return isDefined(a) ? a : b; });
                // clang-format on
        }
    }
};

using Kernels = KernelList<Runs<Evaluate>>;

}  // namespace bandscope::formula
