#pragma once

#include <array>
#include <cstdint>

#include "core/base/portable.h"

/// A kernel is a small, trivially copyable struct of pointers and parameters with a HOST_DEVICE call operator. It
/// owns nothing and never throws. It has one of three shapes, which decides how each processor runs it.
///
/// Items: `operator()(std::int64_t item)`, once for each item.
///
/// Runs: `template <class Run> operator()(const Run& run)`, for loops over bands. A run is a few pixels on the GPU and
/// a thousand on the CPU; the loop over it goes innermost, where it fills vector registers or memory queues.
///     run.forEach([&](int lane, std::int64_t pixel) {...})    the lanes must not depend on each other
///     Lanes<float, Run> sums;                                 a local value for each pixel of the run
///
/// Teams: `template <class Team> operator()(Team& team, std::int64_t tile)`, for work that shares fast scratch memory.
/// A team is a thread block on the GPU and one thread on the CPU. All members run the body and must make the same
/// calls, so writes belong inside them. Each call has ended for all members when it returns.
///     team.template scratch<T>(n)          n values, not cleared, from the bytes asked for at launch
///     team.forEach(n, f)                   f(i) for 0 <= i < n, in any order
///     team.forEachCell(rows, columns, f)   f(row, column) for cells that do not depend on each other or call add()
///     team.stream(n, load, use)            use(load(i)), with the loads batched or vectorised
///     team.reduce(n, none, load, join)     joins the load(i) and gives the result to all members
///     team.reduceAt(list, n, ..., where)   the same for the i in a rising list, where load(i) reads from where(i)
///     team.histogram(bins, n, binOf)       counts binOf(i), but not bins and above, in histogramBytes(bins) of scratch
///     team.scan(values, n)                 inclusive running sum, in place
///     team.pack(n, isOn, words)            sets bit i % 32 of words[i / 32] to isOn(i), which has no side effects
///     team.once(f)                         f() on one member
///     team.add(cell, value)                inside the calls above: adds to scratch that other members add to
///     team.joinOwn(value, join)            joins a local value that each member has kept during the calls above
///     team.finishesLast(finished, teams)   counts this team in `finished`. If it is the last, it sees what all have
///                                          written and has its scratch afresh, which saves a launch to sum up.
///
/// A kernel may tune its launch with the constants that each launcher explains, such as `kGpuLanes` and `kCpuLanes`, or
/// split its bands with `Shares`. Its family's kernels.h names it in a KernelList.
/// nvcc cannot compile fmt, so a header with kernels includes neither error.h nor executor.h.

namespace bandscope {

template <class T, class Run>
using Lanes = std::array<T, Run::kLanes>;

template <class... K>
struct Items {};
template <class... K>
struct Runs {};
template <class... K>
struct Teams {};

/// Takes any of Items<...>, Runs<...> and Teams<...>.
template <class... Groups>
struct KernelList {};

/// The scratch memory that a team can count on, on every card.
inline constexpr int kMostScratchBytes = 44 * 1024;

/// Hands out a team's scratch memory. Each piece is rounded up to 16 bytes.
class ScratchSpace {
public:
    HOST_DEVICE explicit ScratchSpace(void* bytes) : m_first(static_cast<unsigned char*>(bytes)), m_next(m_first) {}

    template <class T>
    HOST_DEVICE static constexpr int bytesFor(int count) {
        return divideRoundingUp(count * static_cast<int>(sizeof(T)), 16) * 16;
    }

    /// With a spare bin for what is left out.
    HOST_DEVICE static constexpr int histogramBytes(int bins) { return bytesFor<std::uint32_t>(bins + 1); }

    template <class T>
    HOST_DEVICE T* scratch(int count) {
        T* piece = reinterpret_cast<T*>(m_next);
        m_next += bytesFor<T>(count);
        return piece;
    }

protected:
    HOST_DEVICE void takeBackScratch() { m_next = m_first; }

private:
    unsigned char* m_first;
    unsigned char* m_next;
};

}  // namespace bandscope
