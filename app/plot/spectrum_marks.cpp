#include "app/plot/spectrum_marks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/theme/plain_text.h"

namespace bandscope {
namespace {

bool lineBreaksAfter(const CubeShape& shape, int band) {
    const auto bad = std::ranges::upper_bound(shape.badPositions, shape.axis[band]);
    return band + 1 < shape.axis.size() &&
           (shape.axis.gapFollows(band) || (bad != shape.badPositions.end() && *bad < shape.axis[band + 1]));
}

QPolygonF lineOverBands(const Axis& axis, IndexRange bands, const std::vector<double>& values) {
    QPolygonF line;
    for (int band = bands.first; band < bands.end; ++band) {
        line.append({axis[band], values[band]});
    }
    return line;
}

}  // namespace

BaselineTrace traceOf(const MetricPlan& plan, const Axis& axis, std::span<const double> values) {
    return traceBaseline(plan, axis, std::vector<float>{values.begin(), values.end()});
}

std::vector<Interval> badStretchesOf(const CubeShape& shape) {
    const std::span<const double> good = shape.axis.positions();
    std::vector<Interval> stretches;
    std::ptrdiff_t goodBefore = -1;
    for (const double position : shape.badPositions) {
        const auto next = std::ranges::lower_bound(good, position);
        const double half = shape.axis.medianSpacing() / 2;
        if (std::exchange(goodBefore, next - good.begin()) != next - good.begin()) {
            stretches.push_back(
                {.low =
                     std::max(position - half, next == good.begin() ? -INFINITY : std::midpoint(next[-1], position))});
        }
        stretches.back().high =
            std::min(position + half, next == good.end() ? INFINITY : std::midpoint(position, *next));
    }
    return stretches;
}

SpectrumMarks::SpectrumMarks(Plot& plot, const CubeShape& shape, const PlotColours& colours)
    : m_plot(plot), m_shape(shape), m_colours(colours) {
    for (int band = 0; band < shape.axis.size(); ++band) {
        if (lineBreaksAfter(shape, band)) {
            m_breaks.push_back(band);
        }
    }
}

void SpectrumMarks::addDistribution(const AmplitudeDistribution& distribution) {
    const std::uint32_t largest = std::ranges::max(distribution.counts);
    if (largest == 0) {
        return;
    }
    // Bands may be uneven, so each column of the image takes the band that is nearest to it.
    constexpr int kColumns = 1600;
    QImage image{kColumns, kAmplitudeBins, QImage::Format_ARGB32};
    image.fill(Qt::transparent);
    const Interval positions = m_plot.x.range;
    const float opacityPerLog = 200 / std::log1p(static_cast<float>(largest));
    const QRgb ink = m_colours.ink(0.7).rgb() & RGB_MASK;
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    for (int column = 0, before = -1; column < kColumns; ++column) {
        const double position = std::lerp(positions.low, positions.high, (column + 0.5) / kColumns);
        const int band = m_shape.axis.reaches(position) ? m_shape.axis.nearestBand(position) : -1;
        const bool repeats = std::exchange(before, band) == band;
        for (int bin = 0; distribution.bands.contains(band) && bin < kAmplitudeBins; ++bin) {
            QRgb* pixel = pixels + (std::ptrdiff_t{bin} * kColumns) + column;
            const auto count = static_cast<float>(distribution.at(band, bin));
            *pixel = repeats ? pixel[-1] : ink | (static_cast<QRgb>(opacityPerLog * std::log1p(count)) << 24U);
        }
    }
    m_plot.marks.emplace_back(mark::Raster{.image = image, .x = positions, .y = distribution.amplitudes});
}

void SpectrumMarks::addBadBands() {
    for (const Interval stretch : badStretchesOf(m_shape)) {
        m_plot.marks.emplace_back(mark::Span{stretch, withOpacity(m_colours.text, 0.09), mark::Span::Look::Hatched});
    }
}

void SpectrumMarks::addOtherWindows(const Recipe& recipe, const std::string& drawn) {
    for (const Layer& layer : recipe.layers) {
        if (const auto* metric = layer.operation.as<Metric>(); metric != nullptr && layer.name != drawn) {
            m_plot.marks.emplace_back(
                mark::Span{rising(metric->window), withOpacity(m_colours.accent, 0.45), mark::Span::Look::Bar});
        }
    }
}

void SpectrumMarks::addBaseline(const Measurement& measured, const std::vector<double>& values, bool corrected) {
    const Axis& axis = m_shape.axis;
    m_baseline = values;
    if (measured.window) {
        m_plot.marks.emplace_back(mark::Span{*measured.window, withOpacity(m_colours.accent, 0.09)});
    }
    if (!measured.plan) {
        return;
    }
    const MetricPlan& plan = *measured.plan;
    const std::vector<float> traced =
        corrected ? std::vector<float>(values.size()) : traceOf(plan, axis, values).baseline;
    m_baseline.assign(traced.begin(), traced.end());
    if (measured.window) {
        m_plot.marks.emplace_back(mark::Area{.upper = lineOverBands(axis, plan.window, values),
                                             .lower = lineOverBands(axis, plan.window, m_baseline),
                                             .colour = withOpacity(m_colours.accent, 0.35)});
    }
    if (plan.hull) {
        m_plot.marks.emplace_back(mark::Curve{lineOverBands(axis, plan.window, m_baseline), m_colours.accent, 1.3});
    } else if (!plan.knots.empty()) {
        const IndexRange window = measured.window ? plan.window : IndexRange{.first = axis.size()};
        const IndexRange reach{.first = std::min(window.first, plan.knots.front().band),
                               .end = std::max(window.end, plan.knots.back().band + 1)};
        m_plot.marks.emplace_back(mark::Curve{lineOverBands(axis, reach, m_baseline), m_colours.accent, 1.3});
    }
}

void SpectrumMarks::addSpectrum(const PlottedSpectrum& plotted, const QColor& colour, SecondScale scale) {
    const Spectrum& spectrum = plotted.spectrum;
    const bool onBands = std::ranges::equal(spectrum.positions, m_shape.axis.positions());
    const auto lineAt = [&, shrink = 1 / scale.gain](double deviations) {
        QPolygonF line(std::ssize(spectrum.values) + (onBands ? std::ssize(m_breaks) : 0));
        auto point = line.begin();
        auto nextBreak = onBands ? m_breaks.begin() : m_breaks.end();
        for (int i = 0; i < std::ssize(spectrum.values); ++i) {
            const double shift = deviations != 0 ? deviations * plotted.deviation[i] : 0;
            *point++ = {spectrum.positions[i], (spectrum.values[i] + shift - scale.offset) * shrink};
            if (nextBreak != m_breaks.end() && *nextBreak == i) {
                *point++ = {spectrum.positions[i], NAN};
                ++nextBreak;
            }
        }
        return line;
    };
    if (!plotted.deviation.empty()) {
        m_plot.marks.emplace_back(
            mark::Area{.upper = lineAt(1), .lower = lineAt(-1), .colour = withOpacity(colour, 0.18)});
    }
    m_plot.marks.emplace_back(
        mark::Curve{.points = lineAt(0), .colour = colour, .style = plotted.dashed ? Qt::DashLine : Qt::SolidLine});
}

void SpectrumMarks::addHandles(const Measurement& measured) {
    const Axis& axis = m_shape.axis;
    const auto addRule = [&](double position, const QString& label) {
        if (m_plot.x.range.contains(position)) {
            m_plot.marks.emplace_back(mark::Rule{.x = position, .colour = m_colours.accent, .label = label});
        }
    };
    if (measured.band) {
        const double position = axis[axis.nearestBand(*measured.band)];
        addRule(position, toQt(axis.format(position)));
    }
    if (measured.window) {
        addRule(measured.window->low, {});
        addRule(measured.window->high, {});
    }
    // A point must stay in reach of the mouse, whatever the spectrum holds there.
    const auto heightAt = [&](int band) {
        const Interval shown = m_plot.y.range;
        return std::isfinite(m_baseline[band]) ? std::clamp(m_baseline[band], shown.low, shown.high) : shown.middle();
    };
    for (const Knot& knot : measured.plan ? measured.plan->knots : std::vector<Knot>{}) {
        if (const double y = heightAt(knot.band); knot.averaged.count() > 1) {
            m_plot.marks.emplace_back(
                mark::Curve{QPolygonF{{QPointF{axis[knot.averaged.first], y}, QPointF{axis[knot.averaged.last()], y}}},
                            m_colours.accent, 3});
        }
    }
    mark::Dots dots{.colour = m_colours.accent};
    for (const double point : measured.points) {
        const int band = axis.nearestBand(point);
        dots.points.append({axis[band], heightAt(band)});
    }
    m_plot.marks.emplace_back(std::move(dots));
}

}  // namespace bandscope
