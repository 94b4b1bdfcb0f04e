#include "core/correction/savitzky_golay.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/correction/derived_cube.h"

namespace bandscope {
namespace {

constexpr int kMostPoints = 201;
constexpr int kHighestOrder = 6;
constexpr int kHighestDerivative = 4;

/// A polynomial in the distance from the band that is being fitted.
struct Polynomial {
    std::array<double, kHighestOrder + 2> coefficients{};
    std::vector<double> values;  ///< At the bands of the window.
};

double dot(const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Takes out of `polynomial` its part along `basis`.
void orthogonalise(Polynomial& polynomial, const Polynomial& basis) {
    const double share = dot(polynomial.values, basis.values) / dot(basis.values, basis.values);
    const auto reduce = [share](double own, double other) { return own - (share * other); };
    std::ranges::transform(polynomial.values, basis.values, polynomial.values.begin(), reduce);
    std::ranges::transform(polynomial.coefficients, basis.coefficients, polynomial.coefficients.begin(), reduce);
}

/// The least-squares fit is a sum of projections on polynomials that are orthogonal over the window's own positions.
/// Empty if the window has too few positions for the derivative.
BandMix fitAt(const Axis& axis, int band, IndexRange window, int order, int derivative) {
    const double step = axis.medianSpacing();
    std::vector<double> distances;
    int positions = 0;
    for (const int other : indicesOf(window)) {
        distances.push_back((axis[other] - axis[band]) / step);
        positions += other == window.first || axis[other] > axis[other - 1] ? 1 : 0;
    }
    if (derivative >= positions) {
        return {};
    }
    std::vector<Polynomial> basis{{.coefficients = {1}, .values = std::vector(distances.size(), 1.0)}};
    while (std::ssize(basis) <= std::min(order, positions - 1)) {
        Polynomial next = basis.back();
        std::ranges::rotate(next.coefficients, next.coefficients.end() - 1);
        std::ranges::transform(next.values, distances, next.values.begin(), std::multiplies{});
        for (const Polynomial& earlier : basis) {
            orthogonalise(next, earlier);
        }
        basis.push_back(std::move(next));
    }
    BandMix mix;
    for (const int other : indicesOf(window)) {
        mix.push_back({.band = other});
    }
    const double scale = std::tgamma(derivative + 1) / std::pow(step, derivative);
    for (const Polynomial& polynomial : basis) {
        const double share = scale * polynomial.coefficients[derivative] / dot(polynomial.values, polynomial.values);
        for (std::size_t i = 0; i < mix.size(); ++i) {
            mix[i].weight += share * polynomial.values[i];
        }
    }
    return mix;
}

std::vector<BandMix> fitsAlong(const Axis& axis, const SavitzkyGolay& settings) {
    std::vector<BandMix> mixes;
    for (const IndexRange stretch : stretchesOf(axis)) {
        const int count = std::min(settings.points, stretch.count());
        for (const int band : indicesOf(stretch)) {
            const int first = std::clamp(band - (settings.points / 2), stretch.first, stretch.end - count);
            mixes.push_back(
                fitAt(axis, band, {.first = first, .end = first + count}, settings.order, settings.derivative));
        }
    }
    return mixes;
}

}  // namespace

Fields SavitzkyGolay::fields() {
    return {
        enabledField(enabled),
        {"points", "Points", "How many bands each Savitzky-Golay polynomial is fitted to.",
         slot::Integer{&points, 3, kMostPoints, true}},
        {"order", "Order", "The degree of the polynomial. A higher one follows sharp peaks, and noise, more closely.",
         slot::Integer{&order, 0, kHighestOrder}},
        {"derivative", "Derivative", "0 smooths; the others are taken along the axis, in its unit.",
         slot::Integer{&derivative, 0, kHighestDerivative}}};
}

SharedCube SavitzkyGolay::apply(const SharedCube& input) const {
    const Axis& axis = input->axis();
    if (derivative > order) {
        throw Error{"Derivative {} needs a polynomial of order {} or more.", derivative, derivative};
    }
    if (order >= points) {
        throw Error{"A polynomial of order {} needs more than {} points.", order, points};
    }
    if (points > axis.size()) {
        throw Error{"Smoothing over {} points needs as many bands, but the cube has {}.", points, axis.size()};
    }
    CubeShape shape = input->shape();
    if (derivative > 0) {
        constexpr std::array<std::string_view, kHighestDerivative> kOrdinals{"First", "Second", "Third", "Fourth"};
        shape.quantity = fmt::format("{} derivative", kOrdinals.at(derivative - 1));
    }
    return mixBands(input, std::move(shape), fitsAlong(axis, *this));
}

std::vector<double> SavitzkyGolay::filter(const Axis& axis, std::span<const double> values) const {
    std::vector<double> filtered;
    for (const BandMix& mix : fitsAlong(axis, *this)) {
        double& sum = filtered.emplace_back(mix.empty() ? NAN : 0);
        for (const auto& [band, weight] : mix) {
            sum += weight * values[band];
        }
    }
    return filtered;
}

}  // namespace bandscope
