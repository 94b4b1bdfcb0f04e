#include "core/interpolation/interpolator.h"

#include <numbers>

#include "core/compute/executor.h"
#include "core/interpolation/kernels.h"

namespace bandscope {
namespace {

constexpr int kDefaultTableValues = 2048;
constexpr int kDefaultCoefficients = 16;
constexpr double kWidestKernel = 1024;

/// A run of one, for the host.
struct OnePosition {
    static constexpr int kLanes = 1;

    template <class F>
    void forEach(const F& body) const {
        body(0, 0);
    }
};

template <class Kernel>
std::vector<double> tabulate(const Kernel& kernel, int count) {
    std::vector<double> values(count);
    for (int i = 0; i < count; ++i) {
        values[i] = kernel(kernel.width / 2 * (static_cast<double>(i) / (count - 1)));
    }
    return values;
}

template <class Kernel>
std::vector<double> fitChebyshev(const Kernel& kernel, int count) {
    std::vector<double> coefficients(count);
    for (int node = 0; node < count; ++node) {
        const double angle = std::numbers::pi * (node + 0.5) / count;
        const double value = kernel(kernel.width / 4 * (1 + std::cos(angle)));
        for (int i = 0; i < count; ++i) {
            coefficients[i] += 2.0 / count * value * std::cos(i * angle);
        }
    }
    coefficients.front() /= 2;
    return coefficients;
}

}  // namespace

template <class Real, class Use>
auto Interpolator::visit(KernelForm form, const Real* terms, const Use& use) const {
    const auto width = static_cast<Real>(m_settings.width);
    const auto count = static_cast<int>(m_terms.size());
    if (form == KernelForm::Tabulated) {
        return use(interpolation::Tabulated<Real>{.width = width, .values = terms, .count = count});
    }
    if (form == KernelForm::Chebyshev) {
        return use(interpolation::Chebyshev<Real>{.width = width, .coefficients = terms, .count = count});
    }
    if (m_settings.shape == KernelShape::Bartlett) {
        return use(interpolation::Bartlett<Real>{.width = width});
    }
    return use(interpolation::Knab<Real>{.width = width, .bandwidth = static_cast<Real>(m_settings.bandwidth)});
}

Interpolator::Interpolator(const KernelSettings& settings) : m_settings(settings) {
    if (std::isnan(settings.width) || settings.width <= 0 || settings.width > kWidestKernel) {
        throw Error{"A kernel's width must be above 0 and at most {}, not {}.", kWidestKernel, settings.width};
    }
    if (std::isnan(settings.bandwidth) || settings.bandwidth <= 0 || settings.bandwidth >= 1) {
        throw Error{"A kernel's bandwidth must lie between 0 and 1, not {}.", settings.bandwidth};
    }
    if (settings.terms.value_or(2) < 2) {
        throw Error{"A kernel's table or series needs at least 2 terms, not {}.", *settings.terms};
    }
    if (settings.form != KernelForm::Direct) {
        m_terms = visit<double>(KernelForm::Direct, nullptr, [&](const auto& kernel) {
            return settings.form == KernelForm::Tabulated
                       ? tabulate(kernel, settings.terms.value_or(kDefaultTableValues))
                       : fitChebyshev(kernel, settings.terms.value_or(kDefaultCoefficients));
        });
    }
}

const Interpolator& Interpolator::linear() {
    static const Interpolator kernel{{.shape = KernelShape::Bartlett, .width = 2}};
    return kernel;
}

const Interpolator& Interpolator::forImages() {
    static const Interpolator kernel{{.form = KernelForm::Tabulated}};
    return kernel;
}

const Interpolator& Interpolator::forSpectra() {
    // Spectra are smooth, and the ripple of the kernel for images would triple their second derivative.
    static const Interpolator kernel{{.width = 8, .bandwidth = 0.5, .form = KernelForm::Tabulated}};
    return kernel;
}

bool Interpolator::reproducesSamples() const {
    return m_settings.shape == KernelShape::Knab || m_settings.width <= 2;
}

double Interpolator::operator()(double t) const {
    return visit(m_settings.form, m_terms.data(), [&](const auto& kernel) { return kernel(t); });
}

double Interpolator::at(std::span<const double> samples, double t, interpolation::SumRule rule) const {
    const interpolation::Signal<double> signal{samples.data(), static_cast<int>(samples.size()), rule.edge};
    double value = 0;
    visit(m_settings.form, m_terms.data(), [&]<class Kernel>(const Kernel& kernel) {
        const interpolation::InterpolateAt<Kernel, double> interpolate{
            kernel, reproducesSamples(), rule.normalised, signal, &t, &value};
        interpolate(OnePosition{});
    });
    return value;
}

Array<float> Interpolator::at(Executor& executor, const Array<float>& samples, const Array<float>& positions,
                              interpolation::SumRule rule) const {
    const Array<float> terms =
        m_terms.empty() ? Array<float>{} : executor.upload(std::vector<float>(m_terms.begin(), m_terms.end()));
    Array<float> values = executor.allocate<float>(positions.size());
    visit<float>(m_settings.form, terms.data(), [&]<class Kernel>(const Kernel& kernel) {
        executor.forEachRun(positions.size(),
                            interpolation::InterpolateAt<Kernel>{
                                .kernel = kernel,
                                .reproduces = reproducesSamples(),
                                .normalised = rule.normalised,
                                .signal = {samples.data(), static_cast<int>(samples.size()), rule.edge},
                                .positions = positions.data(),
                                .out = values.data()});
    });
    return values;
}

}  // namespace bandscope
