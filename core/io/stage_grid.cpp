#include "core/io/stage_grid.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/error.h"
#include "core/cpu/parallel.h"

namespace bandscope::io {
namespace {

constexpr double kMostJitterInSteps = 0.4;

bool isFilled(std::int64_t width, std::int64_t height, std::int64_t spectra) {
    constexpr std::int64_t kMostPixelsForOneSpectrum = 1000;
    return width <= std::min(kMostPixelsForOneSpectrum * std::max<std::int64_t>(spectra, 100), kMostPixels) /
                        std::max<std::int64_t>(height, 1);
}

/// Evenly spaced places along x or y.
struct Ruler {
    double origin = 0;
    double step = 0;  ///< None for a single place.
    std::int64_t count = 1;
    double jitter = 0;

    [[nodiscard]] std::int64_t placeOf(double value) const {
        return count == 1 ? 0 : std::llround((value - origin) / step);
    }
};

/// Takes values no further apart than `tolerance` for the same place.
std::optional<Ruler> rulerThrough(const std::vector<double>& sorted, double tolerance) {
    std::vector<double> centres;
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto last =
            std::adjacent_find(first, sorted.end(), [&](double a, double b) { return b - a > tolerance; });
        const auto end = last == sorted.end() ? last : last + 1;
        centres.push_back(std::reduce(first, end) / static_cast<double>(end - first));
        first = end;
    }
    std::vector<double> gaps(centres.size());
    std::adjacent_difference(centres.begin(), centres.end(), gaps.begin());
    gaps.erase(gaps.begin());
    std::ranges::sort(gaps);
    const auto single = std::ranges::lower_bound(gaps, 1.7 * gaps.front());
    const double rough = std::reduce(gaps.begin(), single) / static_cast<double>(single - gaps.begin());
    const double steps = std::transform_reduce(gaps.begin(), gaps.end(), 0.0, std::plus{},
                                               [&](double gap) { return std::round(gap / rough); });
    if (!(steps < kMostPixels)) {
        return std::nullopt;
    }
    Ruler ruler{.origin = centres.front(),
                .step = (centres.back() - centres.front()) / steps,
                .count = static_cast<std::int64_t>(steps) + 1};
    for (const double value : sorted) {
        const auto place = static_cast<double>(std::clamp<std::int64_t>(ruler.placeOf(value), 0, ruler.count - 1));
        ruler.jitter = std::max(ruler.jitter, std::abs(value - ruler.origin - (place * ruler.step)));
    }
    return ruler.jitter <= kMostJitterInSteps * ruler.step ? std::optional{ruler} : std::nullopt;
}

/// All that fit, from a single place to the finest.
std::vector<Ruler> rulersFor(std::span<const Point> positions, double Point::* coordinate) {
    std::vector<double> sorted(positions.size());
    std::ranges::transform(positions, sorted.begin(), coordinate);
    std::ranges::sort(sorted);
    const double spread = sorted.back() - sorted.front();
    std::vector<Ruler> rulers{{.origin = sorted.front() + (spread / 2), .jitter = spread / 2}};
    constexpr int kMostTrials = 32;
    double tolerance = spread;
    for (int trial = 0; trial < kMostTrials; ++trial) {
        double widest = 0;
        for (std::size_t i = 1; i < sorted.size(); ++i) {
            const double gap = sorted[i] - sorted[i - 1];
            widest = gap <= tolerance ? std::max(widest, gap) : widest;
        }
        if (!std::isnormal(widest)) {
            break;
        }
        tolerance = 0.55 * widest;
        if (const auto ruler = rulerThrough(sorted, tolerance)) {
            rulers.push_back(*ruler);
        }
    }
    return rulers;
}

/// Empty if two positions share a pixel.
std::optional<StageGrid> gridOf(std::span<const Point> positions, const Ruler& across, const Ruler& down) {
    StageGrid grid{.extent = {static_cast<int>(across.count), static_cast<int>(down.count)},
                   .origin = {across.origin, down.origin},
                   .step = {across.count > 1 ? across.step : down.step, down.count > 1 ? down.step : across.step}};
    if (across.jitter > kMostJitterInSteps * grid.step.x || down.jitter > kMostJitterInSteps * grid.step.y) {
        return std::nullopt;
    }
    grid.spectrumOfPixel.assign(grid.extent.pixels(), StageGrid::kNoSpectrum);
    for (int i = 0; i < std::ssize(positions); ++i) {
        int& spectrum =
            grid.spectrumOfPixel[(down.placeOf(positions[i].y) * across.count) + across.placeOf(positions[i].x)];
        if (std::exchange(spectrum, i) != StageGrid::kNoSpectrum) {
            return std::nullopt;
        }
    }
    return grid;
}

void requireDistinct(std::span<const Point> positions) {
    std::vector<Point> sorted{positions.begin(), positions.end()};
    std::ranges::sort(sorted, {}, [](Point at) { return std::pair{at.y, at.x}; });
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
        throw FormatError{"It has more than one spectrum at x = {}, y = {}, so it is not a single map.", twice->x,
                          twice->y};
    }
}

/// Reads each row as runs of spectra that lie evenly in the list.
class PlacedSamples final : public Samples {
public:
    PlacedSamples(std::shared_ptr<const ByteSource> bytes, const RawLayout& list, int width,
                  std::vector<int> spectrumOfPixel)
        : m_bytes(std::move(bytes)), m_list(list), m_width(width), m_spectrumOfPixel(std::move(spectrumOfPixel)) {}

    void read(std::span<const int> bands, Area area, const Destination& out) const override {
        cpu::parallelFor(area.rows.count(), 1, [&](std::int64_t first, std::int64_t end) {
            for (std::int64_t y = first; y < end; ++y) {
                const auto row = std::span{m_spectrumOfPixel}.subspan(
                    ((area.rows.first + y) * m_width) + area.columns.first, area.columns.count());
                readRow(bands, row, out.from(0, 0, static_cast<int>(y)));
            }
        });
    }

private:
    void readRow(std::span<const int> bands, std::span<const int> spectra, const Destination& out) const {
        for (int x = 0, count = 1; x < std::ssize(spectra); x += count) {
            const bool gap = spectra[x] < 0;
            const int step = x + 1 < std::ssize(spectra) && spectra[x + 1] >= 0 ? spectra[x + 1] - spectra[x] : 1;
            for (count = 1; x + count < std::ssize(spectra); ++count) {
                const int next = spectra[x + count];
                if (gap ? next >= 0 : next < 0 || next - spectra[x + count - 1] != step) {
                    break;
                }
            }
            RawLayout run = m_list;
            run.offset = m_list.offsetOf(spectra[x], 0, 0);
            run.xBytes *= step;
            gap ? fillUndefined(std::ssize(bands), {count, 1}, out.from(0, x, 0))
                : readRaw(*m_bytes, run, bands, {.columns = {.end = count}, .rows = {.end = 1}}, out.from(0, x, 0));
        }
    }

    std::shared_ptr<const ByteSource> m_bytes;
    RawLayout m_list;
    int m_width;
    std::vector<int> m_spectrumOfPixel;
};

}  // namespace

std::optional<Photo> StageGrid::photoBetween(std::string_view encoded, Point topLeft, Point bottomRight) const {
    const auto inPixels = [&](Point at) {
        return Point{((at.x - origin.x) / step.x) + 0.5, ((at.y - origin.y) / step.y) + 0.5};
    };
    const auto bytes = std::as_bytes(std::span{encoded});
    Photo photo{
        .encoded = {bytes.begin(), bytes.end()}, .topLeft = inPixels(topLeft), .bottomRight = inPixels(bottomRight)};
    const double width = photo.bottomRight.x - photo.topLeft.x;
    const double height = photo.bottomRight.y - photo.topLeft.y;
    return width > 0 && height > 0 && std::isfinite(width * height) ? std::optional{std::move(photo)} : std::nullopt;
}

void requireFilled(std::int64_t width, std::int64_t height, std::int64_t spectra) {
    if (!isFilled(width, height, spectra)) {
        throw FormatError{"Its {} spectra are too few for a map of {} x {} pixels.", spectra, width, height};
    }
}

StageGrid fitStageGrid(std::span<const Point> positions) {
    const auto lost =
        std::ranges::find_if(positions, [](Point at) { return !(std::abs(at.x) + std::abs(at.y) < 1e30); });
    if (lost != positions.end() || positions.empty()) {
        throw FormatError{"Spectrum {} has no position.", lost - positions.begin() + 1};
    }
    std::vector<std::pair<Ruler, Ruler>> pairs;
    const std::vector<Ruler> downs = rulersFor(positions, &Point::y);
    for (const Ruler& across : rulersFor(positions, &Point::x)) {
        for (const Ruler& down : downs) {
            if (across.count * down.count >= std::ssize(positions) &&
                isFilled(across.count, down.count, std::ssize(positions))) {
                pairs.emplace_back(across, down);
            }
        }
    }
    std::ranges::sort(pairs, {}, [](const auto& pair) { return pair.first.count * pair.second.count; });
    for (const auto& [across, down] : pairs) {
        // Only positions that are exact may leave a grid mostly empty: any scatter fits one that is fine enough.
        const bool exact = across.jitter <= 0.05 * across.step && down.jitter <= 0.05 * down.step;
        if (exact || across.count * down.count <= 4 * std::ssize(positions)) {
            if (std::optional<StageGrid> grid = gridOf(positions, across, down)) {
                return std::move(*grid);
            }
        }
    }
    requireDistinct(positions);
    throw FormatError{"The positions of its {} spectra do not lie on a regular grid, so it is not a map.",
                      positions.size()};
}

OpenedCube placeSpectra(CubeInfo info, std::shared_ptr<const ByteSource> bytes, const RawLayout& list,
                        std::vector<int> spectrumOfPixel) {
    const auto [width, height] = info.extent;
    const std::int64_t first = spectrumOfPixel[0];
    const std::int64_t across = width > 1 ? spectrumOfPixel[1] - first : 1;
    const std::int64_t down = height > 1 ? spectrumOfPixel[width] - first : width;
    const bool hasGaps = std::ranges::count(spectrumOfPixel, StageGrid::kNoSpectrum) > 0;
    bool regular = !hasGaps;
    for (int pixel = 0; regular && pixel < std::ssize(spectrumOfPixel); ++pixel) {
        regular = spectrumOfPixel[pixel] == first + (pixel % width * across) + (pixel / width * down);
    }
    if (regular) {
        RawLayout layout = list;
        layout.offset += first * list.xBytes;
        layout.xBytes = across * list.xBytes;
        layout.yBytes = down * list.xBytes;
        return rawCube(std::move(info), std::move(bytes), layout);
    }
    if (hasGaps && planeTypeOf(info.storedType) != SampleType::Float32) {
        info.storedType = SampleType::Float32;  // A gap needs NaN.
    }
    return {.info = std::move(info),
            .samples = std::make_shared<PlacedSamples>(std::move(bytes), list, width, std::move(spectrumOfPixel))};
}

}  // namespace bandscope::io
