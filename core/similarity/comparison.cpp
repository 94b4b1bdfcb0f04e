#include "core/similarity/comparison.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/components/fit_domain.h"
#include "core/similarity/kernels.h"

namespace bandscope {
namespace {

using Values = std::vector<double>;

/// How far the running mean moves towards the band at this place.
double meanGainAt(std::size_t place, Likeness measure) {
    return measure == Likeness::Correlation ? 1 / static_cast<double>(place + 1) : 0;
}

/// Of spectra that have lost their running mean: a band counts with 1 less the mean's gain.
double dotProduct(const Values& a, const Values& b, Likeness measure) {
    double sum = 0;
    for (std::size_t place = 0; place < a.size(); ++place) {
        sum += (1 - meanGainAt(place, measure)) * a[place] * b[place];
    }
    return sum;
}

/// What the kernel does to each spectrum, done to a reference, which is then brought to length 1.
Values directionOf(const Spectrum& reference, std::span<const int> bands, Likeness measure) {
    Values values;
    double mean = 0;
    for (const int band : bands) {
        const double gain = meanGainAt(values.size(), measure);
        mean += gain * values.emplace_back(reference.values[band] - mean);
    }
    const double length = std::sqrt(dotProduct(values, values, measure));
    if (length == 0) {
        throw Error{"The spectrum of {} is {} in all the compared bands, so nothing can be like it.", reference.name,
                    measure == Likeness::Angle ? "zero" : "the same"};
    }
    std::ranges::transform(values, values.begin(), [&](double value) { return value / length; });
    return values;
}

/// An orthonormal basis of the references' span, and their coordinates in it.
template <int Size>
struct Basis {
    std::vector<Values> vectors;
    std::array<std::array<float, Size>, Size> coordinates{};
};

template <int Size>
Basis<Size> basisOf(std::span<const int> bands, std::span<const Spectrum> references, Likeness measure) {
    constexpr double kNothingNew = 1e-8;  // An angle that a float does not show.
    Basis<Size> basis;
    for (std::size_t i = 0; i < references.size(); ++i) {
        Values rest = directionOf(references[i], bands, measure);
        // Twice, since the first pass leaves rounding errors that matter beside a small rest.
        for (std::size_t step = 0; step < 2 * basis.vectors.size(); ++step) {
            const std::size_t earlier = step % basis.vectors.size();
            const double along = dotProduct(rest, basis.vectors[earlier], measure);
            std::ranges::transform(rest, basis.vectors[earlier], rest.begin(),
                                   [&](double own, double other) { return own - (along * other); });
            basis.coordinates[i][earlier] += static_cast<float>(along);
        }
        if (const double length = std::sqrt(dotProduct(rest, rest, measure)); length > kNothingNew) {
            std::ranges::transform(rest, rest.begin(), [&](double value) { return value / length; });
            basis.coordinates[i][basis.vectors.size()] = static_cast<float>(length);
            basis.vectors.push_back(std::move(rest));
        }
    }
    return basis;
}

/// Puts the basis itself through the kernel's fit, in double precision, and notes each step's factors.
template <int Size>
std::vector<similarity::FitStep<Size>> planFit(const std::vector<Values>& basis, Likeness measure) {
    // Keeps the factors within a float's range while a vector has gathered next to nothing. Its root is the most that
    // it adds to an angle.
    constexpr double kFirstSquares = 1e-16;
    const std::size_t bands = basis.front().size();
    std::vector<similarity::FitStep<Size>> steps(divideRoundingUp<std::size_t>(bands, kGroupBands));
    std::array<std::array<double, Size>, Size> products{};
    for (std::size_t place = 0; place < bands; ++place) {
        similarity::FitStep<Size>& step = steps[place / kGroupBands];
        const std::size_t band = place % kGroupBands;
        std::array<double, Size> misfits{};
        std::ranges::transform(basis, misfits.begin(), [&](const Values& vector) { return vector[place]; });
        double weight = 1 - meanGainAt(place, measure);
        for (std::size_t i = 0; i < basis.size(); ++i) {
            const double squares = kFirstSquares + products[i][i];
            const double forecast = misfits[i] / squares;
            const double reference = weight * misfits[i];
            for (std::size_t j = i; j < basis.size(); ++j) {
                const double misfit = misfits[j] - (products[i][j] * forecast);
                products[i][j] += reference * std::exchange(misfits[j], misfit);
            }
            weight *= squares / (kFirstSquares + products[i][i]);
            step.reference[i].of[band] = static_cast<float>(reference);
            step.forecast[i].of[band] = static_cast<float>(forecast);
        }
        step.meanGain.of[band] = static_cast<float>(meanGainAt(place, measure));
        step.weight.of[band] = static_cast<float>(weight);
    }
    return steps;
}

template <int Size>
std::vector<Map> compareWithUpTo(const Cube& cube, std::span<const int> bands, std::span<const Spectrum> references,
                                 Likeness measure) {
    Executor& executor = cube.executor();
    const Basis<Size> basis = basisOf<Size>(bands, references, measure);
    const auto steps = executor.upload(planFit<Size>(basis.vectors, measure));
    std::vector<Map> maps(references.size());
    std::ranges::generate(maps, [&] { return executor.allocateImage<float>(cube.extent()); });
    cube.forEachSlab(bands, cube.allRows(), [&](const Slab& slab) {
        const Array<Plane> planes = executor.upload(paddedPlanes(slab.planes, kGroupBands));
        similarity::CompareSpectra<Size> kernel{.planes = planes.data(),
                                                .groups = static_cast<int>(steps.size()),
                                                .steps = steps.data(),
                                                .count = static_cast<int>(references.size()),
                                                .references = basis.coordinates,
                                                .givesCosine = measure == Likeness::Correlation};
        std::ranges::transform(maps, kernel.maps.begin(), [&](const Map& map) { return map.data() + slab.firstPixel; });
        executor.forEachRun(slab.pixels, kernel);
    });
    return maps;
}

}  // namespace

std::vector<Map> compareSpectra(const Cube& cube, std::span<const int> bands, std::span<const Spectrum> references,
                                Likeness measure) {
    return references.size() == 1 ? compareWithUpTo<1>(cube, bands, references, measure)
                                  : compareWithUpTo<similarity::kMostReferences>(cube, bands, references, measure);
}

}  // namespace bandscope
