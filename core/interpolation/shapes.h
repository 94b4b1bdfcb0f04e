#pragma once

#include <cmath>
#include <numbers>

#include "core/base/vector_math.h"

/// Interpolation kernels, for host and device. Each is an even function of the distance t from a sample, 0 beyond half
/// its `width`, and undefined where t is.

namespace bandscope::interpolation {

/// A triangle. With a width of 2 it interpolates linearly; wider ones smooth.
template <class Real>
struct Bartlett {
    Real width = 2;

    HOST_DEVICE Real operator()(Real t) const {
        const Real share = std::abs(t) / (width / 2);
        return share > 1 ? 0 : 1 - share;
    }
};

/// A sinc under Knab's window, for a signal that fills the fraction `bandwidth` of the sampling rate.
template <class Real>
struct Knab {
    Real width = 9;
    Real bandwidth = static_cast<Real>(0.8);
    // These follow from the above.
    Real gamma = std::numbers::pi_v<Real> * (width / 2) * (1 - bandwidth);
    Real gain = 1 / (1 + std::exp(-2 * gamma));

    HOST_DEVICE Real operator()(Real t) const {
        const Real share = std::abs(t) / (width / 2);
        const Real q = std::sqrt(1 - (share * share));
        // cosh(gamma q) / cosh(gamma), in a form that cannot overflow.
        const Real window = (expOf(gamma * (q - 1)) + expOf(-gamma * (q + 1))) * gain;
        const Real weight = sinc(t) * window;
        return share > 1 ? 0 : weight;
    }

private:
    static constexpr Real kPi = std::numbers::pi_v<Real>;

    /// Taken from the nearest integer, so that it is exactly 0 there.
    HOST_DEVICE static Real sinc(Real t) {
        const Real whole = std::rint(t);
        const Real sign = whole == 2 * std::rint(whole / 2) ? 1 : -1;
        const Real quotient = sign * sineOf(kPi * (t - whole)) / (kPi * t);
        return t == 0 ? 1 : quotient;
    }

    // For floats, forms that compilers vectorise.
    HOST_DEVICE static double expOf(double x) { return std::exp(x); }
    HOST_DEVICE static float expOf(float x) { return exponential(x); }
    HOST_DEVICE static double sineOf(double x) { return std::sin(x); }
    /// Taylor's series, for at most a right angle.
    HOST_DEVICE static float sineOf(float x) {
        const float square = x * x;
        const float tail = fmaf(fmaf(-1.0F / 39'916'800, square, 1.0F / 362'880), square, -1.0F / 5040);
        return fmaf(x * square, fmaf(fmaf(tail, square, 1.0F / 120), square, -1.0F / 6), x);
    }
};

/// Straight lines between `count` values of another kernel, from its centre to its edge.
template <class Real>
struct Tabulated {
    Real width;
    const Real* values;
    int count;

    HOST_DEVICE Real operator()(Real t) const {
        const Real share = std::abs(t) / (width / 2);
        const Real place = (share <= 1 ? share : 0) * static_cast<Real>(count - 1);
        const int below = static_cast<int>(place) < count - 2 ? static_cast<int>(place) : count - 2;
        const Real weight = values[below] + ((place - static_cast<Real>(below)) * (values[below + 1] - values[below]));
        return share <= 1 ? weight : (share > 1 ? 0 : t);
    }
};

/// A Chebyshev series for another kernel, from its centre to its edge, summed by Clenshaw's recurrence.
template <class Real>
struct Chebyshev {
    Real width;
    const Real* coefficients;
    int count;

    HOST_DEVICE Real operator()(Real t) const {
        const Real z = placeOf(t);
        Real next = 0;
        Real afterNext = 0;
        for (int i = count - 1; i >= 1; --i) {
            takeIn(coefficients[i], z, next, afterNext);
        }
        return sumOf(z, next, afterNext);
    }

    // The steps of the above.
    [[nodiscard]] HOST_DEVICE Real placeOf(Real t) const { return (4 * std::abs(t) / width) - 1; }
    HOST_DEVICE static void takeIn(Real coefficient, Real z, Real& next, Real& afterNext) {
        const Real current = (coefficient - afterNext) + (2 * z * next);
        afterNext = next;
        next = current;
    }
    [[nodiscard]] HOST_DEVICE Real sumOf(Real z, Real next, Real afterNext) const {
        const Real sum = coefficients[0] + (z * next) - afterNext;
        return z > 1 ? 0 : sum;
    }
};

}  // namespace bandscope::interpolation
