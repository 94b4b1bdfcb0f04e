#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <type_traits>

#include "core/compute/atomics.h"
#include "core/compute/kernel_table.h"
#include "core/compute/unrolled.h"
#include "core/cpu/parallel.h"

// Each kernel is inlined whole into one function, which is compiled for each level of vector instructions.
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && defined(__linux__)
#define CPU_KERNEL_LOOP __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#define INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define CPU_KERNEL_LOOP
#define INDEPENDENT_ITERATIONS
#define PREFETCH(address) static_cast<void>(address)
#endif

namespace bandscope::cpu {

/// Enough pixels to stream each band from memory, and few enough for a kernel's lanes to stay in cache. A kernel that
/// reads only a few planes sets a smaller `kCpuLanes`, with which the processor fetches ahead in all of them at once.
template <class K>
inline constexpr int kLanesOf = 1024;
template <class K>
    requires requires { K::kCpuLanes; }
inline constexpr int kLanesOf<K> = K::kCpuLanes;

/// Consecutive pixels.
template <int LaneCount>
struct Run {
    static constexpr int kLanes = LaneCount;

    std::int64_t first;
    int count;

    template <class F>
    void forEach(const F& body) const {
        INDEPENDENT_ITERATIONS
        for (int lane = 0; lane < count; ++lane) {
            body(lane, first + lane);
        }
    }
};

/// A team of one thread.
class Team : public ScratchSpace {
public:
    using ScratchSpace::ScratchSpace;

    template <class F>
    void forEach(int count, const F& body) {
        for (int i = 0; i < count; ++i) {
            body(i);
        }
    }

    template <class F>
    void forEachCell(int rows, int columns, const F& body) {
        for (int row = 0; row < rows; ++row) {
            INDEPENDENT_ITERATIONS
            for (int column = 0; column < columns; ++column) {
                body(row, column);
            }
        }
    }

    template <class Load, class Use>
    void stream(int count, const Load& load, const Use& use) {
        constexpr int kBatch = 256;
        std::array<decltype(load(0)), kBatch> loaded;
        for (int first = 0; first < count; first += kBatch) {
            const int size = std::min(kBatch, count - first);
            forEach(size, [&](int i) { loaded[i] = load(first + i); });
            forEach(size, [&](int i) { use(loaded[i]); });
        }
    }

    template <class T, class Load, class Join>
    T reduce(int count, T none, const Load& load, const Join& join) {
        if constexpr (std::has_unique_object_representations_v<T>) {
            // T holds only integers, which the compiler may reorder itself.
            for (int i = 0; i < count; ++i) {
                none = join(none, load(i));
            }
            return none;
        } else {
            std::array<T, kChains> partial;
            partial.fill(none);
            for (int first = 0; first < count; first += kChains) {
                forEach(std::min(kChains, count - first),
                        [&](int i) { partial[i] = join(partial[i], load(first + i)); });
            }
            return std::accumulate(partial.begin(), partial.end(), none, join);
        }
    }

    /// Where the list has no gaps, whole vectors are loaded. The processor cannot foresee where it goes on after one.
    template <class T, class Load, class Join, class AddressOf>
    T reduceAt(const int* list, int count, T none, const Load& load, const Join& join, const AddressOf& addressOf) {
        constexpr int kAhead = 512;
        std::array<T, kChains> partial;
        partial.fill(none);
        for (int first = 0; first < count; first += kChains) {
            PREFETCH(addressOf(list[std::min(first + kAhead, count - 1)]));
            PREFETCH(addressOf(list[std::min(first + kAhead + (kChains / 2), count - 1)]));
            const int size = std::min(kChains, count - first);
            if (const int start = list[first]; list[first + size - 1] - start == kChains - 1 && size == kChains) {
                forEach(kChains, [&](int i) { partial[i] = join(partial[i], load(std::int64_t{start} + i)); });
            } else {
                forEach(size, [&](int i) { partial[i] = join(partial[i], load(list[first + i])); });
            }
        }
        return std::accumulate(partial.begin(), partial.end(), none, join);
    }

    /// Values that are left out are skipped by a bit mask. A branch for each would be mispredicted, and sending them
    /// to a spare bin is slower still, since the processor then guesses wrong which increments depend on each other.
    template <class BinOf>
    std::uint32_t* histogram(int bins, int count, const BinOf& binOf) {
        constexpr int kBatch = 512;
        constexpr int kBits = 64;
        auto* counts = scratch<std::uint32_t>(bins);
        std::fill_n(counts, bins, 0);
        alignas(64) std::array<int, kBatch> found;
        for (int first = 0; first < count; first += kBatch) {
            const int size = std::min(kBatch, count - first);
            forEach(size, [&](int i) { found[i] = binOf(first + i); });
            std::array<std::uint32_t, kBatch / 32> halves{};
            pack(size, [&](int i) { return found[i] < bins; }, halves.data());
            const int* word = found.data();
            for (std::uint64_t inside : std::bit_cast<std::array<std::uint64_t, kBatch / kBits>>(halves)) {
                if (inside == ~std::uint64_t{0}) {
                    unrolled<kBits>([&](int i) { ++counts[word[i]]; });
                    inside = 0;
                }
                for (; inside != 0; inside &= inside - 1) {
                    ++counts[word[std::countr_zero(inside)]];
                }
                word += kBits;
            }
        }
        return counts;
    }

    template <class T>
    void scan(T* values, int count) {
        std::partial_sum(values, values + count, values);
    }

    template <class IsOn>
    void pack(int count, const IsOn& isOn, std::uint32_t* words) {
        constexpr int kBits = 32;
        const auto wordAt = [&](int first, int size) {
            std::uint32_t word = 0;
            forEach(size, [&](int bit) { word |= static_cast<std::uint32_t>(isOn(first + bit)) << bit; });
            return word;
        };
        const int whole = count / kBits;
        forEach(whole, [&](int word) { words[word] = wordAt(word * kBits, kBits); });
        if (count % kBits != 0) {
            words[whole] = wordAt(whole * kBits, count % kBits);
        }
    }

    template <class F>
    void once(const F& body) {
        body();
    }

    template <class T>
    void add(T& cell, T value) {
        cell += value;
    }

    template <class T, class Join>
    T joinOwn(T value, const Join& /*join*/) {
        return value;
    }

    bool finishesLast(std::uint32_t& finished, std::int64_t teams) {
        takeBackScratch();
        return atomics::countInOrder(finished) == teams - 1;
    }

private:
    static constexpr int kChains = 32;  ///< One chain of floating-point sums could not be vectorised.
};

// Each loop works on its own copy of the kernel, which no store can alias.

template <class K>
CPU_KERNEL_LOOP void runItems(const K& shared, std::int64_t first, std::int64_t end) {
    const K kernel = shared;
    for (std::int64_t item = first; item < end; ++item) {
        kernel(item);
    }
}

template <class K>
CPU_KERNEL_LOOP void runRuns(const K& shared, std::int64_t first, std::int64_t end) {
    const K kernel = shared;
    constexpr int kLanes = kLanesOf<K>;
    for (; first < end; first += kLanes) {
        kernel(Run<kLanes>{.first = first, .count = static_cast<int>(std::min<std::int64_t>(kLanes, end - first))});
    }
}

template <class K>
CPU_KERNEL_LOOP void runTiles(const K& shared, std::int64_t first, std::int64_t end) {
    const K kernel = shared;
    alignas(64) std::array<std::byte, kMostScratchBytes> scratch;
    for (std::int64_t tile = first; tile < end; ++tile) {
        Team team{scratch.data()};
        kernel(team, tile);
    }
}

template <class K>
void spread(const Launch& call, std::int64_t grain, void (*loop)(const K&, std::int64_t, std::int64_t)) {
    const K& kernel = *static_cast<const K*>(call.kernel);
    parallelFor(call.count, grain, [&](std::int64_t first, std::int64_t end) { loop(kernel, first, end); });
}

template <class Shape>
struct Launcher;

template <class K>
struct Launcher<Items<K>> {
    static void launch(const Launch& call) { spread<K>(call, 256, &runItems<K>); }
};

template <class K>
struct Launcher<Runs<K>> {
    static void launch(const Launch& call) { spread<K>(call, kLanesOf<K>, &runRuns<K>); }
};

template <class K>
struct Launcher<Teams<K>> {
    static void launch(const Launch& call) { spread<K>(call, 1, &runTiles<K>); }
};

}  // namespace bandscope::cpu
