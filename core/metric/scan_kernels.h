#pragma once

#include "core/metric/baselines.h"
#include "core/metric/centroid_rule.h"
#include "core/metric/measure.h"
#include "core/metric/reference_rule.h"

/// The metrics that must look at every band of their window.
namespace bandscope::metric {

/// Each lane's first greatest value. A NaN takes over, and nothing takes over from it.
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
        height[lane] = value > best ? value : (isDefined(value) ? best : value);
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
            const Lanes<float, Run> left = halfHeightPlaces(run, baseline, peaks, -1);
            const Lanes<float, Run> right = halfHeightPlaces(run, baseline, peaks, 1);
            reference.write(run, out, [&](int lane) { return right[lane] - left[lane]; });
        } else {
            writeSum(run, baseline);
        }
    }

private:
    static constexpr int kNoBand = -1;

    template <class Baseline, class Use>
    HOST_DEVICE void forEachCorrected(Baseline& baseline, int band, const Use& use) const {
        if (window.divide) {
            baseline.forEach(band, [&](int lane, BaselineSample sample) { use(lane, sample.divided()); });
        } else {
            baseline.forEach(band, [&](int lane, BaselineSample sample) { use(lane, sample.subtracted()); });
        }
    }

    template <class Run, class Baseline>
    HOST_DEVICE void writeSum(const Run& run, Baseline& baseline) const {
        Lanes<float, Run> total{};
        Lanes<float, Run> moment{};
        for (int band = 0; band < window.count; ++band) {
            const float weight = window.bands[band].weight;
            const float x = window.bands[band].x;
            forEachCorrected(baseline, band, [&](int lane, float value) {
                total[lane] = fmaf(weight, value, total[lane]);
                moment[lane] = fmaf(x, value, moment[lane]);
            });
        }
        reference.write(run, out, [&](int lane) {
            return measure == Measure::Centroid ? centroid(total[lane], moment[lane]) : total[lane];
        });
    }

    template <class Run, class Baseline>
    HOST_DEVICE Peaks<Run> findPeaks(const Run& run, Baseline& baseline) const {
        Peaks<Run> peaks{run};
        for (int band = 0; band < window.count; ++band) {
            forEachCorrected(baseline, band, [&](int lane, float value) { peaks.take(lane, band, value); });
        }
        return peaks;
    }

    /// The peak's neighbours are noted in passing, so that the window is read once.
    template <class Run, class Baseline>
    HOST_DEVICE void writePosition(const Run& run, Baseline& baseline) const {
        Peaks<Run> peaks{run};
        Lanes<float, Run> previous{};
        Lanes<float, Run> before{};
        Lanes<float, Run> after{};
        for (int band = 0; band < window.count; ++band) {
            // Only where spectrometers overlap is a neighbour not the next band.
            if (const int neighbour = window.bands[band].before; neighbour >= 0 && neighbour != band - 1) {
                forEachCorrected(baseline, neighbour, [&](int lane, float value) { previous[lane] = value; });
            }
            const int lastServed = window.bands[band].before;
            const int firstServed = band > 0 ? window.bands[band - 1].before + 1 : 0;
            forEachCorrected(baseline, band, [&](int lane, float value) {
                const bool served = (peaks.band[lane] >= firstServed) & (peaks.band[lane] <= lastServed);
                after[lane] = served ? value : after[lane];
                before[lane] = peaks.take(lane, band, value) ? previous[lane] : before[lane];
                previous[lane] = value;
            });
        }
        reference.write(run, out, [&](int lane) {
            const float height = peaks.height[lane];
            const float place = vertexOf(window.bands[peaks.band[lane]], height - before[lane], height - after[lane]);
            return height > 0 ? centroid.middle + place : kUndefined;
        });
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
    /// that direction together; each joins at its peak, and a band that none needs is not read again.
    template <class Run, class Baseline>
    HOST_DEVICE Lanes<float, Run> halfHeightPlaces(const Run& run, Baseline& baseline, const Peaks<Run>& peaks,
                                                   int side) const {
        Lanes<int, Run> next;
        Lanes<float, Run> inner = peaks.height;
        Lanes<float, Run> outer = peaks.height;
        run.forEach([&](int lane, std::int64_t /*pixel*/) {
            next[lane] = peaks.height[lane] > 0 ? peaks.band[lane] + side : kNoBand;
        });
        for (int band = side > 0 ? 1 : window.count - 2; band >= 0 && band < window.count; band += side) {
            int waiting = 0;
            run.forEach([&](int lane, std::int64_t /*pixel*/) { waiting |= next[lane] == band ? 1 : 0; });
            if (waiting != 0) {
                forEachCorrected(baseline, band, [&](int lane, float value) {
                    const bool here = next[lane] == band;
                    const bool goesOn = here & (value > peaks.height[lane] / 2);
                    outer[lane] = here ? value : outer[lane];
                    inner[lane] = goesOn ? value : inner[lane];
                    next[lane] += goesOn ? side : 0;
                });
            }
        }
        Lanes<float, Run> places;
        run.forEach([&](int lane, std::int64_t /*pixel*/) {
            const int band = next[lane];
            places[lane] = kUndefined;
            if (band >= 0 && band < window.count) {
                const float from = window.bands[band - side].x;
                const float share = (inner[lane] - (peaks.height[lane] / 2)) / (inner[lane] - outer[lane]);
                places[lane] = fmaf(share, window.bands[band].x - from, from);
            }
        });
        return places;
    }
};

template <Measure Kind>
struct ScanOverKnots {
    static constexpr int kGpuLanes = Kind <= Measure::Height ? 8 : 4;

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
