#include "core/scene/axis_filter.h"

#include "core/compute/roomy.h"
#include "core/interpolation/taps.h"

namespace bandscope {
namespace {

using Place = scene::AxisWeights::Place;

template <class T>
Array<T> uploadRoomy(Executor& executor, const std::vector<T>& values) {
    constexpr int kEnoughForScreens = 1 << 14;
    Array<T> array = allocateRoomy<T>(executor, std::ssize(values), kEnoughForScreens);
    executor.uploadBytes(array.data(), values.data(), values.size() * sizeof(T));
    return array;
}

int widestSpan(const std::vector<Place>& places, int taps, std::size_t tileWidth) {
    int widest = 0;
    for (std::size_t left = 0; left < places.size(); left += tileWidth) {
        const Place& last = places[std::min(left + tileWidth, places.size()) - 1];
        widest = std::max(widest, last.first + taps - places[left].first);
    }
    return widest;
}

}  // namespace

AxisFilter::AxisFilter(Executor& executor, int oldPixels, const ViewAxis& view, const Interpolator* kernel)
    : m_count(view.count) {
    const IndexRange present{.end = oldPixels};
    const auto positionOf = [&](int pixel) { return view.toImage(pixel + 0.5) - 0.5; };
    // Past a reduction of some hundred times, a part of each new pixel's footprint stands for the whole.
    const double spacing = std::min(view.step, kMostSpan / 2.0 / (kernel != nullptr ? kernel->width() : 1));

    // Every new pixel gets the taps that the kernel's width could reach, which makes their starts rise steadily.
    const bool straddles = spacing > 1 && (view.step != std::floor(spacing) || view.origin != std::floor(view.origin));
    const double reach = kernel != nullptr ? kernel->width() * std::max(spacing, 1.0) : spacing + (straddles ? 1 : 0);
    m_taps = std::min(static_cast<int>(std::ceil(reach)), oldPixels);

    std::vector<Place> places(m_count);
    std::vector<float> weights(static_cast<std::size_t>(m_taps) * m_count);
    Taps taps;
    int first = oldPixels - m_taps;
    for (int pixel = m_count - 1; pixel >= 0; --pixel) {
        const double t = positionOf(pixel);
        taps.assignNearest(present, t);
        places[pixel].nearest = taps.first;
        if (kernel != nullptr) {
            taps.assignKernel(*kernel, present, t, spacing);
        } else if (spacing > 1) {
            taps.assignArea(present, t, spacing);
        }
        const int earliest = kernel != nullptr ? interpolation::tapsAround(t, reach).first : taps.first;
        first = std::clamp(earliest, 0, first);
        places[pixel].first = first;
        // Rounding can add a tap of next to no weight at either end.
        const int end = std::min(first + m_taps, taps.first + static_cast<int>(taps.weights.size()));
        for (int old = std::max(first, taps.first); old < end; ++old) {
            weights[((old - first) * m_count) + pixel] = static_cast<float>(taps.weights[old - taps.first]);
        }
    }
    m_tileWidth = kMostSpan / 4;
    while ((m_tileSpan = widestSpan(places, m_taps, m_tileWidth)) > kMostSpan) {
        m_tileWidth /= 2;
    }
    m_places = uploadRoomy(executor, places);
    m_weights = uploadRoomy(executor, weights);
}

scene::AxisWeights AxisFilter::weights() const {
    return {.places = m_places.data(), .weights = m_weights.data(), .count = m_count, .taps = m_taps};
}

}  // namespace bandscope
