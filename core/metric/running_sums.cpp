#include "core/metric/running_sums.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "core/metric/kernels.h"
#include "core/metric/metric_plan.h"

namespace bandscope {
namespace {

/// Room that the sums leave for results, in maps.
constexpr std::size_t kMapsLeftFree = 8;

/// Bands from one checkpoint to the next. A checkpoint takes 10 bytes a pixel at most, so one for every 20 bytes of
/// spectrum adds half to the cube's size. Where memory is not plentiful, one for every 32 costs a window 1.5 planes
/// more.
int strideFor(const Cube& cube) {
    const std::size_t sampleBytes = bytesOf(cube.store().type());
    const std::size_t cubeBytes = sampleBytes * static_cast<std::size_t>(cube.extent().pixels() * cube.axis().size());
    const bool plentiful = cubeBytes <= cube.executor().memory().budgetBytes() / 4;
    return static_cast<int>((plentiful ? 20 : 32) / sampleBytes);
}

auto nearestIn(std::map<int, RunningSums::Checkpoint>& built, int checkpoint) {
    const auto above = built.lower_bound(checkpoint);
    if (above == built.begin()) {
        return above;
    }
    const auto below = std::prev(above);
    return above == built.end() || checkpoint - below->first < above->first - checkpoint ? below : above;
}

/// The median size of the values on a few rows, leaving out zeros and what can only be a fill value.
float typicalMagnitude(const Cube& cube) {
    constexpr int kRows = 4;
    constexpr int kSamplesPerRow = 1024;
    constexpr float kSurelyFill = 1e20F;
    Executor& executor = cube.executor();
    const Array<float> samples = executor.allocate<float>(std::int64_t{kRows} * kSamplesPerRow);
    for (std::int64_t i = 0; i < kRows; ++i) {
        const auto row = static_cast<int>(((2 * i) + 1) * cube.extent().height / (std::int64_t{2} * kRows));
        cube.forEachSlab(cube.allBands(), {.first = row, .end = row + 1}, [&](const Slab& slab) {
            const Array<Plane> planes = executor.upload(slab.planes);
            executor.forEach(kSamplesPerRow, metric::SampleMagnitudes{.planes = planes.data(),
                                                                      .bands = planes.size(),
                                                                      .pixels = slab.pixels,
                                                                      .out = samples.data() + (i * kSamplesPerRow)});
        });
    }
    std::vector<float> sizes = executor.download(samples);
    std::erase_if(sizes, [](float size) { return !isDefined(size) || size == 0 || size >= kSurelyFill; });
    if (sizes.empty()) {
        return 1;
    }
    const auto middle = sizes.begin() + (std::ssize(sizes) / 2);
    std::ranges::nth_element(sizes, middle);
    return *middle;
}

}  // namespace

RunningSums::RunningSums(std::shared_ptr<const Cube> cube) : m_cube(std::move(cube)), m_stride(strideFor(*m_cube)) {
    seriesOf(Weighting::Unit).wanted = true;
}

double RunningSums::weightOf(Weighting weighting, int band) const {
    const Axis& axis = m_cube->axis();
    if (weighting == Weighting::Trapezoid) {
        return trapezoidWeight(axis, m_cube->allBands(), band);
    }
    return weighting == Weighting::Position ? axis[band] - axis.span().middle() : 1;
}

/// Checkpoints lie in the middles of whole strides.
int RunningSums::bandOf(int checkpoint) const {
    return (checkpoint * m_stride) + (m_stride / 2);
}

int RunningSums::checkpointNear(int band) const {
    return std::max(std::min(band, m_cube->axis().size() - m_stride), 0) / m_stride;
}

int RunningSums::checkpointCount() const {
    int count = 0;
    for (const Series& series : m_series) {
        count += static_cast<int>(series.checkpoints.size());
    }
    return count;
}

bool RunningSums::hasRoom() const {
    const auto pixels = static_cast<std::size_t>(m_cube->extent().pixels());
    const std::size_t needed = pixels * (sizeof(double) + sizeof(std::uint16_t) + (kMapsLeftFree * sizeof(float)));
    const MemoryPool& memory = m_cube->executor().memory();
    return checkpointCount() < m_mostCheckpoints && needed + (memory.budgetBytes() / 16) <= memory.freeBytes();
}

/// Never at the cost of a checkpoint that the current window uses.
bool RunningSums::makeRoom() {
    while (!hasRoom()) {
        std::map<int, Checkpoint>* holder = nullptr;
        int oldest = 0;
        std::uint64_t oldestUse = m_clock;
        for (Series& series : m_series) {
            for (const auto& [index, checkpoint] : series.checkpoints) {
                if (checkpoint.lastUse < oldestUse) {
                    std::tie(holder, oldest, oldestUse) = std::tuple{&series.checkpoints, index, checkpoint.lastUse};
                }
            }
        }
        if (holder == nullptr) {
            return false;
        }
        holder->erase(oldest);
    }
    return true;
}

float RunningSums::hugeThreshold() {
    if (!m_hugeThreshold) {
        // A double has 29 bits more than a float. These leave the other values a float's precision, and 6 bits over.
        m_hugeThreshold = 0x1p23F * typicalMagnitude(*m_cube);
    }
    return *m_hugeThreshold;
}

std::optional<RunningSums::Cover> RunningSums::cover(std::span<const Weighting> weightings, IndexRange window) {
    // The window's end bands are mostly baseline points too, which are read anyway.
    const int lower = checkpointNear(window.first + 1);
    const int upper = checkpointNear(window.end - 1);
    const auto checkpointsInBands =
        static_cast<int>(2 * weightings.size() * sizeof(double) / bytesOf(m_cube->store().type()));
    const int bandsSaved = window.count() - checkpointsInBands - std::abs(bandOf(lower) - window.first) -
                           std::abs(bandOf(upper) - window.end);
    if (lower >= upper || bandsSaved <= 0 || m_cube->store().isPreview()) {
        return std::nullopt;
    }
    ++m_clock;
    const auto repaid =
        std::ranges::count_if(weightings, [&](Weighting kind) { return repays(kind, lower, upper, bandsSaved); });
    if (repaid < std::ssize(weightings)) {
        return std::nullopt;
    }
    Cover found{.bands = {.first = bandOf(lower), .end = bandOf(upper)}};
    for (std::size_t i = 0; i < weightings.size(); ++i) {
        found.lower.at(i) = reach(weightings[i], lower);
        found.upper.at(i) = found.lower.at(i) != nullptr ? reach(weightings[i], upper) : nullptr;
        if (found.upper.at(i) == nullptr) {
            return std::nullopt;
        }
    }
    return found.lower[0]->hugeBlocks == found.upper[0]->hugeBlocks ? std::optional{found} : std::nullopt;
}

int RunningSums::blocksToBuild(Weighting weighting, int lower, int upper) {
    auto& built = seriesOf(weighting).checkpoints;
    if (built.empty()) {
        return upper - lower;
    }
    const auto distanceTo = [&](int checkpoint) {
        const auto nearest = nearestIn(built, checkpoint);
        nearest->second.lastUse = m_clock;
        return std::abs(nearest->first - checkpoint);
    };
    const int toLower = distanceTo(lower);
    const int toUpper = distanceTo(upper);
    if (std::min(toLower, toUpper) > upper - lower && !hasRoom()) {
        built.clear();  // Starting afresh reads fewer bands than getting there would.
        return upper - lower;
    }
    return toLower + std::min(toUpper, upper - lower);
}

/// Rent or buy: the missing checkpoints are built once doing without them has cost as much as building them does.
/// Bands that are not in memory cost so much to read that summing them on the way is free.
bool RunningSums::repays(Weighting weighting, int lower, int upper, int bandsSaved) {
    Series& series = seriesOf(weighting);
    series.wanted = true;
    const int missingBands = blocksToBuild(weighting, lower, upper) * m_stride;
    if (missingBands == 0) {
        return true;
    }
    const int buildCostInReads = m_cube->store().isLoaded() ? 3 : 1;
    series.bandsReadInstead += bandsSaved;
    if (series.bandsReadInstead <= std::int64_t{buildCostInReads} * missingBands) {
        return false;
    }
    series.bandsReadInstead = 0;
    return true;
}

/// Steps there from the nearest checkpoint. Null if memory does not allow it.
const RunningSums::Checkpoint* RunningSums::reach(Weighting weighting, int checkpoint) try {
    auto& built = seriesOf(weighting).checkpoints;
    if (built.empty()) {
        if (!makeRoom()) {
            return nullptr;
        }
        Executor& executor = m_cube->executor();
        const std::int64_t pixels = m_cube->extent().pixels();
        built.emplace(checkpoint, Checkpoint{executor.zeros<double>(pixels), executor.zeros<std::uint16_t>(pixels)});
    }
    auto known = nearestIn(built, checkpoint);
    const int start = known->first;
    for (known->second.lastUse = m_clock; known->first != checkpoint; known->second.lastUse = m_clock) {
        if (std::abs(checkpoint - start) > 1) {
            m_cube->executor().progress().report("Summing bands",
                                                 static_cast<double>(known->first - start) / (checkpoint - start));
        }
        if (!makeRoom()) {
            return nullptr;
        }
        const int next = known->first + (checkpoint > start ? 1 : -1);
        Checkpoint made = neighbourOf(weighting, known->first, next);
        known->second.lastUse -= known->first == start ? 0 : 1;  // A stepping stone may be dropped for the next.
        known = built.emplace(next, std::move(made)).first;
    }
    return &known->second;
} catch (const MemoryError&) {
    giveWay();
    return nullptr;
}

RunningSums::Checkpoint RunningSums::neighbourOf(Weighting weighting, int from, int to) {
    using metric::AdvanceSums;
    Executor& executor = m_cube->executor();
    const Checkpoint& known = seriesOf(weighting).checkpoints.at(from);
    Checkpoint next{.sums = executor.allocate<double>(known.sums.size()),
                    .undefined = executor.allocate<std::uint16_t>(known.sums.size())};
    const Array<std::uint32_t> findings = executor.zeros<std::uint32_t>(1);
    const IndexRange block{.first = bandOf(std::min(from, to)), .end = bandOf(std::max(from, to))};
    AdvanceSums kernel{
        .bands = block.count(), .direction = to - from, .huge = hugeThreshold(), .findings = findings.data()};
    m_cube->forEachSlab(block, m_cube->allRows(), [&](const Slab& slab) {
        for (int i = 0; i < block.count(); ++i) {
            kernel.planes.at(i) = slab.planes[i];
            kernel.weights.at(i) = weightOf(weighting, block.first + i);
        }
        kernel.known = {known.sums.data() + slab.firstPixel, known.undefined.data() + slab.firstPixel};
        kernel.next = {next.sums.data() + slab.firstPixel, next.undefined.data() + slab.firstPixel};
        executor.forEachRun(slab.pixels, kernel);
    });
    const std::uint32_t found = executor.download(findings).front();
    if ((found & AdvanceSums::kFoundUndefined) == 0) {
        next.undefined = known.undefined;
    }
    next.hugeBlocks = known.hugeBlocks + ((found & AdvanceSums::kFoundHuge) != 0 ? to - from : 0);
    return next;
}

bool RunningSums::growAhead() {
    const int last = checkpointNear(m_cube->axis().size());
    if (last < 2 || !m_cube->store().isLoaded() || !hasRoom()) {
        return false;
    }
    for (const Weighting weighting : {Weighting::Trapezoid, Weighting::Unit, Weighting::Position}) {
        const Series& series = seriesOf(weighting);
        const auto& built = series.checkpoints;
        for (int checkpoint = 0; series.wanted && checkpoint <= last; ++checkpoint) {
            const bool adjoins = built.empty() || built.contains(checkpoint - 1) || built.contains(checkpoint + 1);
            if (adjoins && !built.contains(checkpoint)) {
                return reach(weighting, checkpoint) != nullptr;
            }
        }
    }
    return false;
}

void RunningSums::giveWay() {
    if (const int held = checkpointCount(); held > 0) {
        m_mostCheckpoints = held / 2;
    }
    for (Series& series : m_series) {
        series.checkpoints.clear();
    }
}

}  // namespace bandscope
