#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/base/geometry.h"
#include "core/base/vector_math.h"
#include "core/cube/band_groups.h"
#include "core/cube/plane.h"

/// Baselines as kernels walk them. Both kinds have
///     forEach(group, use)     use(lane, BaselineSamples) for each pixel, at a group of the window's bands
/// which takes the groups in any order, and is fastest from one to the next.
namespace bandscope {

/// A run of one pixel, for the parts of a kernel where each pixel goes its own way.
struct PixelRun {
    static constexpr int kLanes = 1;

    std::int64_t pixel;

    template <class F>
    HOST_DEVICE void forEach(const F& body) const {
        body(0, pixel);
    }
};

struct WindowBand {
    Plane plane;
    float x = 0;  ///< From the window's middle.
    float weight = 0;
    float fraction = 0;    ///< Of the way from the lower knot to the upper.
    IndexRange lowerKnot;  ///< The knot planes whose mean is the knot's value. Empty without a baseline.
    IndexRange upperKnot;  ///< May be empty where it has no weight.
    IndexRange stretch;    ///< The bands around it that have the same knots.
    int before = -1;       ///< Its neighbours for a parabola, or -1.
    int after = -1;
};

/// Up to kGroupBands bands of one stretch.
struct BandGroup : IndexRange {
    /// The last band is repeated to fill the group.
    HOST_DEVICE int operator[](int place) const { return std::min(first + place, last()); }
};

/// A window of a slab, with all that its baseline needs.
struct WindowView {
    const WindowBand* bands = nullptr;
    int count = 0;
    const Plane* knotPlanes = nullptr;
    bool divide = false;
    bool hasOverlaps = false;  ///< Some band's neighbour for a parabola is not the next band.

    [[nodiscard]] HOST_DEVICE BandGroup groupFrom(int band) const {
        return {{band, std::min(band + kGroupBands, bands[band].stretch.end)}};
    }
    [[nodiscard]] HOST_DEVICE BandGroup groupUpTo(int band) const {
        return {{std::max(band + 1 - kGroupBands, bands[band].stretch.first), band + 1}};
    }

    template <class Visit>
    HOST_DEVICE void forEachGroup(const Visit& visit) const {
        for (int band = 0; band < count;) {
            const BandGroup group = groupFrom(band);
            visit(group);
            band = group.end;
        }
    }
};

/// Value and baseline are both less `origin`, which keeps their difference exact on a large offset. A value that is
/// undefined may be infinite.
struct BaselineSample {
    float value;
    float baseline;
    float origin;

    [[nodiscard]] HOST_DEVICE float subtracted() const { return value - baseline; }
    [[nodiscard]] HOST_DEVICE float divided() const {
        const float whole = baseline + origin;
        return quickQuotient(baseline - value, whole > 1e-37F && whole < 1e37F ? whole : kUndefined);
    }
    [[nodiscard]] HOST_DEVICE float corrected(bool divide) const { return divide ? divided() : subtracted(); }
};

using BaselineSamples = std::array<BaselineSample, kGroupBands>;

/// Straight lines between knots, or no baseline at all.
template <class Run>
class KnotBaseline {
public:
    HOST_DEVICE KnotBaseline(const WindowView& window, const Run& run) : m_window(window), m_run(run) {
        m_origin = {};
        m_lower = {};
        m_upper = {};
        if (const IndexRange first = window.bands[0].lowerKnot; first.count() > 0) {
            const Plane plane = window.knotPlanes[first.first];
            plane.forEach(run, [&](int lane, float value) { m_origin[lane] = isDefined(value) ? value : 0.0F; });
        }
    }

    template <class Use>
    HOST_DEVICE void forEach(BandGroup group, const Use& use) {
        std::array<Plane, kGroupBands> planes;
        PerBand fractions;
        unrolled<kGroupBands>([&](int i) {
            planes[i] = m_window.bands[group[i]].plane;
            fractions.of[i] = m_window.bands[group[i]].fraction;
        });
        // The loads have a loop of their own, since one with the arithmetic would be compiled for every stored type.
        LaneRows<kGroupBands, Run> stored;
        withKnownType(planes.data(), [&](const auto& planeAt) {
            m_run.forEach([&](int lane, std::int64_t pixel) {
                unrolled<kGroupBands>([&](int i) { stored[i][lane] = planeAt(i).sampleAt(pixel); });
            });
        });
        if (planes[0].hasNoData()) {
            m_run.forEach([&](int lane, std::int64_t /*pixel*/) {
                unrolled<kGroupBands>([&](int i) { stored[i][lane] = planes[i].unlessNoData(stored[i][lane]); });
            });
        }
        if (const WindowBand& band = m_window.bands[group.first];
            band.lowerKnot.end != m_lowerEnd || band.upperKnot.end != m_upperEnd) {
            holdKnotsOf(band);
        }
        m_run.forEach([&](int lane, std::int64_t /*pixel*/) {
            BaselineSamples samples;
            unrolled<kGroupBands>([&](int i) {
                samples[i] = {.value = planes[i].scaled(stored[i][lane], m_origin[lane]),
                              .baseline = blend(m_lower[lane], m_upper[lane], fractions.of[i]),
                              .origin = m_origin[lane]};
            });
            use(lane, samples);
        });
    }

private:
    /// Exact at both ends, and between equal ones.
    HOST_DEVICE static float blend(float from, float to, float fraction) {
        return fmaf(fraction, to, fmaf(-fraction, from, from));
    }

    HOST_DEVICE void holdKnotsOf(const WindowBand& band) {
        if (band.lowerKnot.end != m_lowerEnd) {
            average(band.lowerKnot, m_lower);
        }
        average(band.upperKnot, m_upper);
        m_lowerEnd = band.lowerKnot.end;
        m_upperEnd = band.upperKnot.end;
    }

    HOST_DEVICE void average(IndexRange knot, Lanes<float, Run>& values) const {
        values = {};
        const float share = 1.0F / static_cast<float>(knot.count());
        for (int i = knot.first; i < knot.end; ++i) {
            const Plane plane = m_window.knotPlanes[i];
            plane.forEachStored(m_run, [&](int lane, float stored) {
                values[lane] = fmaf(share, plane.scaled(stored, m_origin[lane]), values[lane]);
            });
        }
    }

    WindowView m_window;
    Run m_run;
    int m_lowerEnd = 0;  ///< Of the planes of the knots that are held; 0 for none.
    int m_upperEnd = 0;
    Lanes<float, Run> m_origin;
    Lanes<float, Run> m_lower;
    Lanes<float, Run> m_upper;
};

/// Room for the vertices of every pixel's hull: a bit for each band of the window.
struct HullScratch {
    static constexpr int kBandsPerWord = 32;

    std::uint32_t* words = nullptr;
    std::int64_t pixels = 0;

    [[nodiscard]] static std::int64_t wordsFor(int bands, std::int64_t pixelCount) {
        return divideRoundingUp(bands, kBandsPerWord) * pixelCount;
    }
};

/// The convex hull of one pixel's window: from below when subtracting, from above when dividing.
class HullBaseline {
public:
    /// What an undefined value does to the hull.
    enum class NoData { Spoils, IsLeftOut };

    HOST_DEVICE HullBaseline(const WindowView& window, const HullScratch& scratch, std::int64_t pixel,
                             NoData noData = NoData::Spoils)
        : m_window(window),
          m_words(scratch.words + pixel),
          m_wordStride(scratch.pixels),
          m_pixel(pixel),
          m_origin(window.bands[0].plane[pixel]) {
        m_origin = isDefined(m_origin) ? m_origin : 0.0F;
        findVertices();
        m_defined = m_defined || noData == NoData::IsLeftOut;
    }

    template <class Use>
    HOST_DEVICE void forEach(BandGroup group, const Use& use) {
        BaselineSamples samples;
        for (int i = 0; i < kGroupBands; ++i) {
            samples[i] = at(group[i]);
        }
        use(0, samples);
    }

    [[nodiscard]] HOST_DEVICE BaselineSample at(int band) {
        if (band < m_left.band || band > m_right.band) {
            const int left = vertexUpTo(band);
            const int right = vertexFrom(band);
            m_left = pointAt(left >= 0 ? left : right);
            m_right = pointAt(right >= 0 ? right : left);
        }
        const Vertex here = pointAt(band);
        const float fraction = m_right.x > m_left.x ? (here.x - m_left.x) / (m_right.x - m_left.x) : 0;
        const float baseline = band == m_right.band ? here.y : fmaf(fraction, m_right.y - m_left.y, m_left.y);
        return {.value = here.y, .baseline = m_defined ? baseline : kUndefined, .origin = m_origin};
    }

private:
    static constexpr int kBits = HullScratch::kBandsPerWord;

    struct Vertex {
        int band = -1;
        float x = 0;
        float y = 0;
    };

    [[nodiscard]] HOST_DEVICE Vertex pointAt(int band) const {
        if (band < 0) {
            return {};
        }
        const WindowBand& at = m_window.bands[band];
        return {.band = band, .x = at.x, .y = at.plane.scaled(at.plane.storedAt(m_pixel), m_origin)};
    }

    [[nodiscard]] HOST_DEVICE std::uint32_t& word(int index) const { return m_words[index * m_wordStride]; }
    HOST_DEVICE void toggle(int band) const { word(band / kBits) ^= 1U << (band % kBits); }

    [[nodiscard]] HOST_DEVICE int vertexUpTo(int band) const {
        for (; band >= 0; band -= (band % kBits) + 1) {
            if (const std::uint32_t bits = word(band / kBits) << (kBits - 1 - (band % kBits)); bits != 0) {
                return band - leadingZeros(bits);
            }
        }
        return -1;
    }

    [[nodiscard]] HOST_DEVICE int vertexFrom(int band) const {
        for (; band < m_window.count; band += kBits - (band % kBits)) {
            if (const std::uint32_t bits = word(band / kBits) >> (band % kBits); bits != 0) {
                return band + trailingZeros(bits);
            }
        }
        return -1;
    }

    /// Andrew's monotone chain, with the stack kept as bits.
    HOST_DEVICE void findVertices() {
        const float side = m_window.divide ? -1.0F : 1.0F;
        Vertex second;
        Vertex top;
        for (int band = 0; band < m_window.count; ++band) {
            if (band % kBits == 0) {
                word(band / kBits) = 0;
            }
            const Vertex next = pointAt(band);
            m_defined = m_defined && isDefined(next.y);
            if (!isDefined(next.y) || (top.band >= 0 && next.x == top.x && side * next.y >= side * top.y)) {
                continue;
            }
            const auto hidesTop = [&] {
                const float turn =
                    ((top.x - second.x) * (next.y - second.y)) - ((top.y - second.y) * (next.x - second.x));
                return next.x == top.x || (second.band >= 0 && side * turn <= 0);
            };
            while (top.band >= 0 && hidesTop()) {
                toggle(top.band);
                top = second;
                second = pointAt(vertexUpTo(top.band - 1));
            }
            toggle(band);
            second = top;
            top = next;
        }
    }

    WindowView m_window;
    std::uint32_t* m_words;
    std::int64_t m_wordStride;
    std::int64_t m_pixel;
    float m_origin;
    bool m_defined = true;
    Vertex m_left;
    Vertex m_right;
};

}  // namespace bandscope
