#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/geometry.h"
#include "core/compute/kernel.h"

namespace bandscope {

/// For run kernels that go over each spectrum twice, as their member `shares`. On the GPU a pixel then gets a thread
/// for each share of its bands, so few spectra are under way at a time, and the second pass finds them in the cache.
/// The CPU takes the shares in turn, and so rounds alike.
class Shares {
public:
    explicit Shares(int bands)
        : m_count(std::min(static_cast<int>(std::bit_ceil<unsigned>(divideRoundingUp(bands, kBandsEach))), kMost)) {}

    /// A power of two.
    [[nodiscard]] HOST_DEVICE int count() const { return m_count; }

    /// Calls body(part) for parts that cover `bands`. The same bands always go to the same thread.
    template <class Run, class Body>
    HOST_DEVICE void forEach(const Run& run, IndexRange bands, const Body& body) const {
        const int size = divideRoundingUp(bands.count(), m_count * kMultiple) * kMultiple;
        const auto take = [&](int share) {
            if (const int first = bands.first + (share * size); first < bands.end) {
                body(IndexRange{.first = first, .end = std::min(first + size, bands.end)});
            }
        };
        if constexpr (kHasOneShare<Run>) {
            if (run.hasPixels()) {
                take(run.share());
            }
        } else {
            for (int share = 0; share < m_count; ++share) {
                take(share);
            }
        }
    }

    /// Calls add(part, sums) with `Count` sums of zero for each pixel, and gives their totals. All threads must call
    /// it.
    template <int Count, class Run, class Add>
    HOST_DEVICE auto sum(const Run& run, IndexRange bands, const Add& add) const {
        using Sums = std::array<Lanes<float, Run>, Count>;
        Sums totals{};
        forEach(run, bands, [&](IndexRange part) {
            Sums sums{};
            add(part, sums);
            for (int i = 0; i < Count; ++i) {
                run.forEach([&](int lane, std::int64_t /*pixel*/) { totals[i][lane] += sums[i][lane]; });
            }
        });
        if constexpr (kHasOneShare<Run>) {
            run.addUp(totals);
        }
        return totals;
    }

private:
    static constexpr int kBandsEach = 16;
    static constexpr int kMost = 32;
    static constexpr int kMultiple = 4;  ///< Kernels take so many bands at a time.

    template <class Run>
    static constexpr bool kHasOneShare = requires(Run run) { run.share(); };

    int m_count;
};

}  // namespace bandscope
