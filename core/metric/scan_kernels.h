#pragma once

#include <type_traits>

#include "core/metric/baselines.h"
#include "core/metric/centroid_rule.h"
#include "core/metric/measure.h"
#include "core/metric/reference_rule.h"

/// The metrics that must look at every band of their window.
namespace bandscope::metric {

/// Each lane's first greatest value. An undefined value makes it NaN, and nothing takes over from it.
template <class Run>
struct Peaks {
    Lanes<float, Run> height;
    Lanes<int, Run> band;

    HOST_DEVICE explicit Peaks(const Run& run) {
        run.forEach([&](int lane, std::int64_t /*pixel*/) {
            height[lane] = -std::numeric_limits<float>::infinity();
            band[lane] = 0;
        });
    }

    /// True if the value is the new peak.
    HOST_DEVICE bool take(int lane, int at, float value) {
        const float best = height[lane];
        band[lane] = value > best ? at : band[lane];
        height[lane] = fmaf(value, 0, value > best ? value : best);
        return value > best;
    }
};

/// Measures a window over a baseline of either kind.
struct WindowScan {
    WindowView window;
    Measure measure;
    CentroidRule centroid;
    ReferenceRule reference;
    float* out;

    /// `Kind` is the measure, but Mean for all that are sums.
    template <Measure Kind, class Run, class Baseline>
    HOST_DEVICE void write(const Run& run, Baseline& baseline) const {
        if constexpr (Kind == Measure::Height) {
            const Peaks<Run> peaks = findPeaks(run, baseline);
            reference.write(run, out, [&](int lane) { return peaks.height[lane]; });
        } else if constexpr (Kind == Measure::Position) {
            writePosition(run, baseline);
        } else if constexpr (Kind == Measure::Width) {
            const Peaks<Run> peaks = findPeaks(run, baseline);
            const Lanes<float, Run> left = halfHeightPlaces<-1>(run, baseline, peaks);
            const Lanes<float, Run> right = halfHeightPlaces<1>(run, baseline, peaks);
            reference.write(run, out, [&](int lane) { return right[lane] - left[lane]; });
        } else {
            writeSum(run, baseline);
        }
    }

private:
    static constexpr int kNoBand = -1;

    /// Calls use(lane, values) with the corrected values of a group.
    template <class Baseline, class Use>
    HOST_DEVICE void forEachCorrected(Baseline& baseline, BandGroup group, const Use& use) const {
        const auto correct = [&](auto divides) {
            baseline.forEach(group, [&](int lane, const BaselineSamples& samples) {
                std::array<float, kGroupBands> values;
                unrolled<kGroupBands>([&](int i) { values[i] = samples[i].corrected(divides); });
                use(lane, values);
            });
        };
        window.divide ? correct(std::true_type{}) : correct(std::false_type{});
    }

    template <class Run, class Baseline>
    HOST_DEVICE void writeSum(const Run& run, Baseline& baseline) const {
        Lanes<float, Run> total{};
        Lanes<float, Run> moment{};
        window.forEachGroup([&](BandGroup group) {
            PerBand weights;
            PerBand xs;
            unrolled<kGroupBands>([&](int i) {
                weights.of[i] = i < group.count() ? window.bands[group[i]].weight : 0;
                xs.of[i] = i < group.count() ? window.bands[group[i]].x : 0;
            });
            forEachCorrected(baseline, group, [&](int lane, const auto& values) {
                unrolled<kGroupBands>([&](int i) {
                    total[lane] = fmaf(weights.of[i], values[i], total[lane]);
                    moment[lane] = fmaf(xs.of[i], values[i], moment[lane]);
                });
            });
        });
        reference.write(run, out, [&](int lane) {
            return measure == Measure::Centroid ? centroid(total[lane], moment[lane]) : total[lane];
        });
    }

    template <class Run, class Baseline>
    HOST_DEVICE Peaks<Run> findPeaks(const Run& run, Baseline& baseline) const {
        Peaks<Run> peaks{run};
        window.forEachGroup([&](BandGroup group) {
            forEachCorrected(baseline, group, [&](int lane, const auto& values) {
                unrolled<kGroupBands>([&](int i) { peaks.take(lane, group[i], values[i]); });
            });
        });
        return peaks;
    }

    /// The peak's neighbours are noted in passing, so that the window is read once.
    template <class Run, class Baseline>
    HOST_DEVICE void writePosition(const Run& run, Baseline& baseline) const {
        Peaks<Run> peaks{run};
        Lanes<float, Run> previous{};
        Lanes<float, Run> before{};
        Lanes<float, Run> after{};
        window.forEachGroup([&](BandGroup group) {
            forEachCorrected(baseline, group, [&](int lane, const auto& values) {
                unrolled<kGroupBands>([&](int i) {
                    after[lane] = peaks.band[lane] == group[i] - 1 ? values[i] : after[lane];
                    before[lane] = peaks.take(lane, group[i], values[i]) ? previous[lane] : before[lane];
                    previous[lane] = values[i];
                });
            });
        });
        if (window.hasOverlaps) {
            readFartherNeighbours(baseline, peaks, before, after);
        }
        reference.write(run, out, [&](int lane) {
            const float height = peaks.height[lane];
            const float place = vertexOf(window.bands[peaks.band[lane]], height - before[lane], height - after[lane]);
            return height > 0 ? centroid.middle + place : kUndefined;
        });
    }

    /// Only where spectrometers overlap is a neighbour not the next band.
    template <class Run, class Baseline>
    HOST_DEVICE void readFartherNeighbours(Baseline& baseline, const Peaks<Run>& peaks, Lanes<float, Run>& before,
                                           Lanes<float, Run>& after) const {
        for (int turn = 0; turn < 2 * window.count; ++turn) {
            const int band = turn / 2;
            const bool isAfter = turn % 2 == 1;
            const int neighbour = isAfter ? window.bands[band].after : window.bands[band].before;
            if (neighbour >= 0 && abs(neighbour - band) > 1) {
                forEachCorrected(baseline, {{neighbour, neighbour + 1}}, [&](int lane, const auto& values) {
                    const bool isPeak = peaks.band[lane] == band;
                    before[lane] = isPeak & !isAfter ? values[0] : before[lane];
                    after[lane] = isPeak & isAfter ? values[0] : after[lane];
                });
            }
        }
    }

    /// Of the parabola through a peak and its neighbours, which lie this much lower.
    [[nodiscard]] HOST_DEVICE float vertexOf(const WindowBand& top, float dropBefore, float dropAfter) const {
        if (top.before < 0 || top.after < 0) {
            return top.x;
        }
        const float left = top.x - window.bands[top.before].x;
        const float right = window.bands[top.after].x - top.x;
        const float rise = right * dropBefore;
        const float fall = left * dropAfter;
        return top.x + (((right * rise) - (left * fall)) / (2 * (rise + fall)));
    }

    /// Where each spectrum first falls to half its height, on one side of its peak. All lanes go through the bands in
    /// that direction together; each joins at its peak, and a group that none needs is not read again.
    template <int Side, class Run, class Baseline>
    HOST_DEVICE Lanes<float, Run> halfHeightPlaces(const Run& run, Baseline& baseline, const Peaks<Run>& peaks) const {
        Lanes<int, Run> next;
        Lanes<float, Run> inner = peaks.height;
        Lanes<float, Run> outer = peaks.height;
        run.forEach([&](int lane, std::int64_t /*pixel*/) {
            next[lane] = peaks.height[lane] > 0 ? peaks.band[lane] + Side : kNoBand;
        });
        for (int band = Side > 0 ? 1 : window.count - 2; band >= 0 && band < window.count;) {
            const BandGroup group = Side > 0 ? window.groupFrom(band) : window.groupUpTo(band);
            band += Side * group.count();
            int waiting = 0;
            run.forEach([&](int lane, std::int64_t /*pixel*/) {
                waiting |= (next[lane] >= group.first) & (next[lane] < group.end) ? 1 : 0;
            });
            if (waiting == 0) {
                continue;
            }
            forEachCorrected(baseline, group, [&](int lane, const auto& values) {
                unrolled<kGroupBands>([&](int step) {
                    const int i = Side > 0 ? step : kGroupBands - 1 - step;
                    const bool here = next[lane] == group[i];
                    const bool goesOn = here & (values[i] > peaks.height[lane] / 2);
                    outer[lane] = here ? values[i] : outer[lane];
                    inner[lane] = goesOn ? values[i] : inner[lane];
                    next[lane] += goesOn ? Side : 0;
                });
            });
        }
        Lanes<float, Run> places;
        run.forEach([&](int lane, std::int64_t /*pixel*/) {
            const int band = next[lane];
            places[lane] = kUndefined;
            if (band >= 0 && band < window.count) {
                const float from = window.bands[band - Side].x;
                const float share = (inner[lane] - (peaks.height[lane] / 2)) / (inner[lane] - outer[lane]);
                places[lane] = fmaf(share, window.bands[band].x - from, from);
            }
        });
        return places;
    }
};

template <Measure Kind>
struct ScanOverKnots {
    static constexpr int kGpuBlocks = Kind == Measure::Height || Kind == Measure::Position ? 4 : 3;

    WindowScan scan;

    template <class Run>
    HOST_DEVICE void operator()(const Run& run) const {
        KnotBaseline baseline{scan.window, run};
        scan.write<Kind>(run, baseline);
    }
};

/// An item is a pixel.
template <Measure Kind>
struct ScanOverHull {
    WindowScan scan;
    HullScratch scratch;

    HOST_DEVICE void operator()(std::int64_t pixel) const {
        HullBaseline baseline{scan.window, scratch, pixel};
        scan.write<Kind>(PixelRun{pixel}, baseline);
    }
};

}  // namespace bandscope::metric
