#pragma once

#include "core/base/portable.h"

/// Functions that compilers vectorise, as they do not the C library's, and that round alike on CPU and GPU. All are
/// good to three units in the last place.
namespace bandscope {

inline constexpr float kLog10OfE = 0.434294482F;
inline constexpr float kLog2OfE = 1.44269504F;

/// ln 2 in two parts, of which the first times a small whole number is exact.
inline constexpr float kLn2High = 0.693359375F;
inline constexpr float kLn2Low = -2.12194440e-4F;

/// a / b, for a `b` between 1e-37 and 1e37 in size. A GPU's own division looks out for other cases, and the branch for
/// them keeps it from working on several values at once.
HOST_DEVICE inline float quickQuotient(float a, float b) {
#ifdef __CUDA_ARCH__
    float inverse = 0;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(b));
    inverse = fmaf(inverse, fmaf(-b, inverse, 1), inverse);
    const float rough = a * inverse;
    return fmaf(fmaf(-b, rough, a), inverse, rough);
#else
    return a / b;
#endif
}

/// Undefined unless the value is positive and finite.
HOST_DEVICE inline float naturalLog(float value) {
    constexpr std::int32_t kRootOfHalf = 0x3F35'04F3;
    const bool subnormal = value < std::numeric_limits<float>::min();
    const auto bits = bitCast<std::uint32_t>(subnormal ? value * 0x1p24F : value);
    const std::int32_t twos = static_cast<std::int32_t>(bits - kRootOfHalf) >> 23;
    const auto mantissa = bitCast<float>(bits - (static_cast<std::uint32_t>(twos) << 23U));  // From √½ to √2.
    // ln m = 2 artanh s.
    const float s = quickQuotient(mantissa - 1, mantissa + 1);
    const float square = s * s;
    const float series = fmaf(fmaf(fmaf(2.0F / 9, square, 2.0F / 7), square, 2.0F / 5), square, 2.0F / 3);
    const float shift = value > 0 && isDefined(value) ? (subnormal ? 24.0F : 0.0F) : kUndefined;
    const float exponent = static_cast<float>(twos) - shift;
    return fmaf(exponent, kLn2High, fmaf(exponent, kLn2Low, fmaf(s * square, series, 2 * s)));
}

/// Infinite where it overflows.
HOST_DEVICE inline float exponential(float value) {
    const float bounded = value > -105.0F ? (value < 90.0F ? value : 90.0F) : -105.0F;
    const float twos = rintf(bounded * kLog2OfE);
    const float rest = fmaf(twos, -kLn2Low, fmaf(twos, -kLn2High, bounded));
    float series = fmaf(fmaf(fmaf(1.0F / 5040, rest, 1.0F / 720), rest, 1.0F / 120), rest, 1.0F / 24);
    series = fmaf(fmaf(fmaf(fmaf(series, rest, 1.0F / 6), rest, 0.5F), rest, 1.0F), rest, 1.0F);
    // In two factors, since 2 to the whole power may itself be out of range.
    const auto powerOfTwo = [](int power) { return bitCast<float>((power + 127) << 23); };
    const int half = static_cast<int>(twos) >> 1;
    const float result = series * powerOfTwo(half) * powerOfTwo(static_cast<int>(twos) - half);
    return std::isnan(value) ? value : result;
}

}  // namespace bandscope
