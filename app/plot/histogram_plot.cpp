#include "app/plot/histogram_plot.h"

#include <QLocale>
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "app/plot/ticks.h"
#include "app/theme/plain_text.h"
#include "core/colour/colour_map.h"
#include "core/engine/confine.h"
#include "core/engine/engine.h"

namespace bandscope {
namespace {

using Kind = HistogramSubject::Kind;

/// Colour limits are about the pixels that are drawn; a range applies to all of its source's.
std::shared_ptr<const Distribution> distributionFor(Engine& engine, const HistogramSubject& subject) {
    if (subject.kind == Kind::ColourLimits) {
        return engine.shownDistribution(subject.source);
    }
    // A range is chosen among the pixels where it takes effect.
    const Appearance& look = engine.layer(subject.source).appearance;
    const std::string& within = engine.layer(subject.layer).appearance.within;
    const Map map = engine.map(subject.source);
    if (within == look.within && engine.result(subject.source)->maps.size() == 1) {
        return engine.shownDistribution(subject.source);
    }
    if (within.empty() && look.density == DensitySettings{}) {
        return engine.distribution(subject.source);
    }
    Executor& executor = engine.executor();
    return std::make_shared<const Distribution>(distributionOf(
        executor, within.empty() ? map : confine(executor, map, shownMask(engine, within)), look.density));
}

double valueAtFraction(const Distribution& distribution, double fraction) {
    return distribution.valueAt(std::lerp(distribution.range.low, distribution.range.high, fraction));
}

/// Sums of neighbouring fine bins.
std::vector<double> countsInBars(const Distribution& distribution, int bars) {
    const auto binsPerBar = std::ssize(distribution.histogram) / bars;
    std::vector<double> counts;
    for (auto bin = distribution.histogram.begin(); bin != distribution.histogram.end(); bin += binsPerBar) {
        counts.push_back(std::reduce(bin, bin + binsPerBar));
    }
    return counts;
}

/// On the density's scale, and the fewer the fewer values there are.
mark::Area barsOf(const Distribution& distribution) {
    const auto kept = static_cast<double>(distribution.kept);
    const auto bars = static_cast<int>(std::clamp(std::bit_floor(static_cast<unsigned>(std::sqrt(kept))), 16U, 128U));
    const std::vector<double> counts = countsInBars(distribution, bars);
    mark::Area area;
    for (int bar = 0; bar < bars; ++bar) {
        for (const double edge : {bar + 0.0, bar + 1.0}) {
            area.upper.append({valueAtFraction(distribution, edge / bars),
                               counts[bar] * bars / (kept * distribution.range.length())});
        }
    }
    area.lower = area.upper;
    std::ranges::for_each(area.lower, [](QPointF& point) { point.setY(0); });
    return area;
}

double strengthOf(const TransferFunction& function, Interval range, double value) {
    return strengthAt(function.shape, static_cast<float>((value - range.low) / range.length()));
}

/// The shapes of a blend's functions of this map, and a key for each function.
void addTransferFunctions(Plot& plot, const HistogramData& data, const BlendLayer& blend) {
    constexpr int kSteps = 48;
    plot.legend.clear();
    for (const TransferFunction& function : blend.functions) {
        const bool chosen = std::ssize(plot.legend) == data.subject.function;
        plot.legend.push_back({.label = toQt(function.title()), .colour = toQt(function.colour), .hidden = !chosen});
        const Interval range = data.handlesOf(function.range);
        if (function.source != data.subject.source || range.length() <= 0) {
            continue;
        }
        mark::Curve shape{
            .points = QPolygonF{{QPointF{range.low, 0}}}, .colour = toQt(function.colour), .width = chosen ? 2.0 : 1.0};
        for (int step = 0; step <= kSteps; ++step) {
            const float share = static_cast<float>(step) / kSteps;
            shape.points.append({std::lerp(range.low, range.high, double{share}),
                                 0.8 * plot.y.range.high * strengthAt(function.shape, share)});
        }
        shape.points.append({range.high, 0});
        plot.marks.emplace_back(std::move(shape));
    }
}

using Shades = std::vector<std::pair<double, QColor>>;

/// The bars take the colours that their values have on the map.
Shades shadesOf(const HistogramData& data, const Layer& layer, Interval handles, Interval shown,
                const PlotColours& colours) {
    const QColor off = colours.ink(0.25);
    if (data.subject.kind == Kind::MaskRange) {
        const QColor on = toQt(layer.appearance.colour);
        const double low = std::clamp(handles.low, shown.low, shown.high);
        const double high = std::clamp(handles.high, shown.low, shown.high);
        return {{shown.low, off}, {low, off}, {low, on}, {high, on}, {high, off}, {shown.high, off}};
    }
    constexpr int kShades = 128;
    const TransferFunction* function = data.subject.functionIn(layer);
    const ColourTable& table = colourTable(layer.appearance.colourMap);
    const ColourScale scale = ColourScale::between(handles);
    const PlotAxis axis{.range = shown, .logarithmic = data.distribution->logarithmic};
    Shades shades;
    for (int step = 0; step <= kShades; ++step) {
        const double value = axis.valueAt(1.0 * step / kShades);
        shades.emplace_back(value, function != nullptr
                                       ? mixed(off, toQt(function->colour), strengthOf(*function, handles, value))
                                       : toQt(table.at(scale.stepOf(static_cast<float>(value)))));
    }
    return shades;
}

/// The histogram and the density, without handles.
Plot distributionPlotOf(const HistogramData& data, const Recipe& recipe, const PlotZoom& zoom,
                        const PlotColours& colours) {
    const Layer* layer = recipe.find(data.subject.layer);
    if (!data.landmarks || layer == nullptr) {
        return {.message =
                    data.whyEmpty.empty() ? QStringLiteral("Select a map to see its histogram.") : toQt(data.whyEmpty)};
    }
    const Distribution& distribution = *data.distribution;
    const Interval whole{.low = valueAtFraction(distribution, 0), .high = valueAtFraction(distribution, 1)};
    const bool zoomFits = zoom.x && (!distribution.logarithmic || zoom.x->low > 0);
    Plot plot{.x = {.range = zoomFits ? *zoom.x : whole,
                    .logarithmic = distribution.logarithmic,
                    .title = titleWithUnit(data.subject.source, data.unit)},
              .y = {.title = distribution.logarithmic ? "Density of ln" : "Density"},
              .legend = {{.label = countNote(distribution.kept, distribution.percentiles.count - distribution.kept)}}};

    mark::Area bars = barsOf(distribution);
    bars.shades = shadesOf(data, *layer, data.handlesOf(data.subject.bounds(recipe)), plot.x.range, colours);
    mark::Curve curve{.colour = colours.text};
    for (int cell = 0; cell < std::ssize(distribution.density); ++cell) {
        curve.points.append({distribution.valueAt(distribution.cellCentre(cell)), distribution.density[cell]});
    }
    const auto highestOf = [&](const QPolygonF& line) {
        double highest = 0;
        for (const QPointF point : line) {
            highest = plot.x.range.contains(point.x()) ? std::max(highest, point.y()) : highest;
        }
        return highest > 0 ? highest : std::ranges::max(distribution.density);
    };
    // The one bar of a flat background runs off the top, or it would flatten all the rest.
    const double highest = std::clamp(highestOf(bars.upper), highestOf(curve.points), 1.5 * highestOf(curve.points));
    // The room above is for the labels.
    plot.y.range = zoom.y.value_or(Interval{.low = 0, .high = 1.25 * highest});
    plot.marks = {std::move(bars), std::move(curve)};
    return plot;
}

}  // namespace

Interval HistogramData::handlesOf(Bounds bounds) const {
    if (subject.kind == Kind::TransferRange) {
        return bounds.orElse({.low = distribution->percentiles.least, .high = distribution->percentiles.greatest});
    }
    return bounds.orElse(subject.kind == Kind::MaskRange ? Interval{.low = -INFINITY, .high = INFINITY}
                                                         : distribution->automaticLimits());
}

std::vector<Marker> markersOf(const Landmarks& landmarks) {
    std::vector<Marker> markers{{"mode", landmarks.mode}};
    for (const auto& [name, value] : {std::pair{"valley", landmarks.valley}, {"tail", landmarks.tail}}) {
        if (value) {
            markers.push_back({name, *value});
        }
    }
    return markers;
}

QString countNote(std::int64_t kept, std::int64_t leftOut) {
    const QLocale english{QLocale::English};
    const QString note = english.toString(qlonglong{kept}) + (kept == 1 ? " pixel" : " pixels");
    return leftOut == 0 ? note : note + ", " + english.toString(qlonglong{leftOut}) + " left out";
}

HistogramData histogramDataOf(Engine& engine, const HistogramSubject& subject) {
    HistogramData data{.subject = subject};
    if (subject.source.empty()) {
        return data;
    }
    data.distribution = distributionFor(engine, subject);
    data.landmarks = landmarksOf(*data.distribution);
    data.unit = engine.result(subject.source)->unit;
    if (data.distribution->percentiles.count == 0) {
        data.whyEmpty = fmt::format("No pixel of \"{}\" has a value.", subject.source);
    } else if (!data.landmarks) {
        data.whyEmpty = fmt::format("No value of \"{}\" lies in the density's range{}.", subject.source,
                                    data.distribution->logarithmic ? " and above 0, as a logarithmic axis needs" : "");
    }
    return data;
}

Plot histogramPlotOf(const HistogramData& data, const Recipe& recipe, const PlotZoom& zoom,
                     const PlotColours& colours) {
    Plot plot = distributionPlotOf(data, recipe, zoom, colours);
    if (!plot.message.isEmpty()) {
        return plot;
    }
    if (const auto* blend = recipe.find(data.subject.layer)->operation.as<BlendLayer>()) {
        addTransferFunctions(plot, data, *blend);
    }
    const Interval handles = data.handlesOf(data.subject.bounds(recipe));
    // Enough to tell the handles apart.
    const double size = std::max(std::abs(plot.x.range.low), std::abs(plot.x.range.high));
    const int digits = 3 + static_cast<int>(std::clamp(std::log10(size / plot.x.range.length()) + 0.5, 0.0, 6.0));
    bool left = true;
    for (const double value : {handles.low, handles.high}) {
        plot.marks.emplace_back(mark::Rule{.x = value,
                                           .colour = colours.accent,
                                           .label = std::isfinite(value) ? formatNumber(value, digits) : QString{},
                                           .labelLeft = std::exchange(left, false)});
    }
    for (const Marker& marker : markersOf(*data.landmarks)) {
        plot.marks.emplace_back(mark::Rule{marker.value, colours.ink(0.65), mark::Rule::Look::Marker, marker.name});
    }
    return plot;
}

PlotSheet histogramSheetOf(Engine& engine, const HistogramSubject& subject, const PlotZoom& zoom, bool overlays) {
    const HistogramData data = histogramDataOf(engine, subject);
    PlotSheet sheet{.plot = (overlays ? histogramPlotOf : distributionPlotOf)(data, engine.recipe(), zoom, {}),
                    .heightPerWidth = 0.65};
    if (!sheet.plot.message.isEmpty()) {
        throw Error{sheet.plot.message.toStdString()};
    }
    const Distribution& distribution = *data.distribution;
    std::vector<double> values;
    values.reserve(std::ssize(distribution.density));
    for (int cell = 0; cell < std::ssize(distribution.density); ++cell) {
        values.push_back(distribution.valueAt(distribution.cellCentre(cell)));
    }
    sheet.table = {.columns = {{"value", values},
                               {"density", distribution.density},
                               {"cumulative", cumulativeOf(distribution)},
                               {"count", countsInBars(distribution, kDensityCells)}}};
    return sheet;
}

}  // namespace bandscope
