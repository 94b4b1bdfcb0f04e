#include "app/plot/spectrum_plot.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "app/plot/spectrum_marks.h"
#include "app/plot/ticks.h"
#include "app/theme/plain_text.h"
#include "core/correction/savitzky_golay.h"
#include "core/cube/on_axis.h"
#include "core/engine/engine.h"
#include "core/export/csv.h"
#include "core/interpolation/resample.h"

namespace bandscope {
namespace {

using Role = PlottedSpectrum::Role;

/// The least range that holds some values.
struct Extremes {
    Interval range{.low = INFINITY, .high = -INFINITY};

    [[nodiscard]] bool any() const { return range.low <= range.high; }
    void add(double value) {
        if (std::isfinite(value)) {
            range = {.low = std::min(range.low, value), .high = std::max(range.high, value)};
        }
    }
    void add(Interval other) {
        add(other.low);
        add(other.high);
    }
    void add(const PlottedSpectrum& plotted, Interval positions) {
        Interval found = range;  // A local stays in registers.
        for (std::size_t i = 0; i < plotted.spectrum.values.size(); ++i) {
            const double value = plotted.spectrum.values[i];
            const double reach = plotted.deviation.empty() ? 0 : plotted.deviation[i];
            if (positions.contains(plotted.spectrum.positions[i]) && std::isfinite(value + reach)) {
                found = {.low = std::min(found.low, value - reach), .high = std::max(found.high, value + reach)};
            }
        }
        range = found;
    }
};

/// How many times the shorter range fits into a scale that takes in both.
double misfitOf(Extremes a, const Extremes& b) {
    if (!a.any() || !b.any()) {
        return 1;
    }
    const double shorter = std::min(a.range.length(), b.range.length());
    a.add(b.range);
    return a.range.length() > shorter ? a.range.length() / shorter : 1;
}

bool isCorrected(const Recipe& recipe, const Measurement& measured) {
    return recipe.view.correctedSpectra && measured.plan;
}

/// With the values that are plotted.
std::vector<PlottedSpectrum> shownSpectra(const SpectrumData& data, const Recipe& recipe, const SpectrumLook& look) {
    const Measurement measured = measurementOf(recipe, data.shape.axis, look.focus);
    std::vector<PlottedSpectrum> spectra = data.spectra;
    spectra.insert(spectra.end(), look.extras.begin(), look.extras.end());
    for (PlottedSpectrum& plotted : spectra) {
        const bool isImported = plotted.role == Role::Foreign && plotted.remove;  // And not, say, a loading.
        if ((plotted.role != Role::Foreign || isImported) && isCorrected(recipe, measured)) {
            if (isImported) {
                const Axis& axis = data.shape.axis;
                plotted.spectrum = onAxis(axis, plotted.spectrum.name, resample(plotted.spectrum, axis));
            }
            std::ranges::transform(traceOf(*measured.plan, data.shape.axis, plotted.spectrum.values).corrected,
                                   plotted.spectrum.values.begin(),
                                   [&](float value) { return value / plotted.divisor; });
            plotted.deviation.clear();
        }
        if (Spectrum& spectrum = plotted.spectrum; recipe.view.secondDerivative) {
            constexpr SavitzkyGolay kSecondDerivative{.points = 9, .order = 2, .derivative = 2};
            spectrum.values = kSecondDerivative.filter(Axis{spectrum.positions, spectrum.unit}, spectrum.values);
            plotted.deviation.clear();
        }
    }
    return spectra;
}

PlotAxis spectralAxisOf(const CubeShape& shape, const ViewSettings& view, const PlotZoom& zoom) {
    Extremes all{shape.axis.span()};
    for (const double position : shape.badPositions) {
        all.add(position);
    }
    const Unit unit = shape.axis.unit();
    std::string_view name = shape.hasAxis ? "Position" : "Band";
    if (unit != Unit::None) {
        name = unit == Unit::Wavenumber ? "Wavenumber" : unit == Unit::RamanShift ? "Raman shift" : "Wavelength";
    }
    const std::string symbol =
        fmt::format("{}{}", symbolOf(unit), shape.unitIsGuess && unit != Unit::None ? ", guessed" : "");
    return {.range = zoom.x.value_or(withMargin(all.range, 0.005)),
            .reversed = axisFalls(view, unit),
            .title = titleWithUnit(name, symbol)};
}

QString amplitudeTitleOf(const CubeShape& shape, const Recipe& recipe, const Measurement& measured) {
    if (recipe.view.secondDerivative) {
        return QStringLiteral("Second derivative");
    }
    if (!isCorrected(recipe, measured)) {
        return shape.quantity.empty() ? QStringLiteral("Value") : toQt(shape.quantity);
    }
    const auto* metric = recipe.find(measured.layer)->operation.as<Metric>();
    const QString corrected = measured.plan->divide ? QStringLiteral("Depth") : QStringLiteral("Corrected");
    return metric == nullptr || metric->reference.empty() ? corrected : corrected + " / " + toQt(metric->reference);
}

/// Sets the plot's y range. Families of foreign spectra that would flatten the cube's, or be flattened by them, get a
/// second scale. Gives those families.
std::set<std::string> scaleAmplitudes(Plot& plot, const std::vector<PlottedSpectrum>& spectra,
                                      const SpectrumLook& look) {
    // The cursor has no say in who gets the second scale, or spectra would jump to and fro.
    Extremes steady;
    Extremes left;
    std::map<std::string, Extremes> families;
    for (const PlottedSpectrum& plotted : spectra) {
        if (!look.hidden.contains(plotted.spectrum.name)) {
            Extremes& group = plotted.role == Role::Foreign  ? families[plotted.family]
                              : plotted.role == Role::Cursor ? left
                                                             : steady;
            group.add(plotted, plot.x.range);
        }
    }
    left.add(steady.range);
    Extremes right;
    std::set<std::string> onRight;
    Extremes farthest = steady;
    for (const auto& [family, extremes] : families) {
        farthest = misfitOf(steady, extremes) > misfitOf(steady, farthest) ? extremes : farthest;
    }
    for (const auto& [family, extremes] : families) {
        constexpr double kReadableMisfit = 6;
        const double misfit = misfitOf(steady, extremes);
        const bool shares = misfit <= kReadableMisfit || misfit < misfitOf(farthest, extremes);
        (shares ? left : right).add(extremes.range);
        if (!shares) {
            onRight.insert(family);
        }
    }
    const Interval fitted = left.any() ? withMargin(left.range, 0.07) : Interval{.low = 0, .high = 1};
    if (right.any()) {
        const Interval second = withMargin(right.range, 0.07);
        const Interval first = steady.any() ? withMargin(steady.range, 0.07) : fitted;
        const double gain = second.length() / first.length();
        plot.right = {.gain = gain, .offset = second.low - (gain * first.low)};
    }
    Extremes automatic{fitted};
    automatic.add(look.leastAmplitudes.value_or(fitted));
    plot.y.range = look.zoom.y.value_or(automatic.range);
    return onRight;
}

QColor colourOfSpectrum(const PlottedSpectrum& plotted, const PlotColours& colours) {
    return plotted.colour ? toQt(*plotted.colour) : colours.ink(plotted.role == Role::Cursor ? 1 : 0.55);
}

QString keyLabelOf(const PlottedSpectrum& plotted, bool onRight) {
    QString label = toQt(plotted.spectrum.name);
    if (plotted.reading) {
        label += ": " + (std::isnan(*plotted.reading) ? QStringLiteral("no value") : formatNumber(*plotted.reading));
    }
    return label + (plotted.deviation.empty() ? "" : " ± SD") + (onRight ? " (right scale)" : "");
}

/// The spectrum on which the baseline is drawn. Null if none of the cube's own is shown.
const PlottedSpectrum* carrierAmong(const std::vector<PlottedSpectrum>& spectra, const SpectrumLook& look) {
    const PlottedSpectrum* carrier = nullptr;
    for (const PlottedSpectrum& plotted : spectra) {
        const bool defined = std::ranges::any_of(plotted.spectrum.values, [](double y) { return std::isfinite(y); });
        if (plotted.role != Role::Foreign && defined && !look.hidden.contains(plotted.spectrum.name) &&
            (carrier == nullptr || plotted.role >= carrier->role)) {
            carrier = &plotted;
        }
    }
    return carrier;
}

}  // namespace

bool axisFalls(const ViewSettings& view, Unit unit) {
    return view.axisDirection == AxisDirection::Automatic ? unit == Unit::Wavenumber
                                                          : view.axisDirection == AxisDirection::Falling;
}

Plot spectrumPlotOf(const SpectrumData& data, const Recipe& recipe, const SpectrumLook& look,
                    const PlotColours& colours) {
    const Measurement measured = measurementOf(recipe, data.shape.axis, look.focus);
    const std::vector<PlottedSpectrum> spectra = shownSpectra(data, recipe, look);
    Plot plot{.x = spectralAxisOf(data.shape, recipe.view, look.zoom),
              .y = {.title = amplitudeTitleOf(data.shape, recipe, measured)}};
    const std::set<std::string> onRight = scaleAmplitudes(plot, spectra, look);

    SpectrumMarks marks{plot, data.shape, colours};
    if (data.distribution) {
        marks.addDistribution(*data.distribution);
    }
    marks.addBadBands();
    if (look.showsOtherWindows) {
        marks.addOtherWindows(recipe, measured.layer);
    }
    Measurement drawn = look.showsMeasurement ? measured : Measurement{};
    if (recipe.view.secondDerivative) {
        drawn = {.band = drawn.band, .window = drawn.window};  // The baseline is not that of these curves.
    }
    const PlottedSpectrum* carrier = carrierAmong(spectra, look);
    const std::vector<double> carried =
        carrier != nullptr ? carrier->spectrum.values : std::vector<double>(data.shape.axis.size(), NAN);
    marks.addBaseline(drawn, carried, isCorrected(recipe, measured));
    plot.steady.first = plot.steady.end = static_cast<int>(plot.marks.size());
    bool isSteady = true;
    for (const PlottedSpectrum& plotted : spectra) {
        const bool right = plotted.role == Role::Foreign && onRight.contains(plotted.family);
        const bool hidden = look.hidden.contains(plotted.spectrum.name);
        const QColor colour = colourOfSpectrum(plotted, colours);
        plot.legend.push_back({.label = keyLabelOf(plotted, right), .colour = colour, .hidden = hidden});
        if (!hidden) {
            marks.addSpectrum(plotted, colour, right ? plot.right.value_or(SecondScale{}) : SecondScale{});
        }
        isSteady = isSteady && plotted.role != Role::Cursor;
        plot.steady.end = isSteady ? static_cast<int>(plot.marks.size()) : plot.steady.end;
    }
    marks.addHandles(drawn);
    for (const std::string& note : data.notes) {
        plot.legend.push_back({.label = toQt(note)});
    }
    return plot;
}

PlotSheet spectrumSheetOf(Engine& engine, SpectrumLook look, bool overlays) {
    look.showsMeasurement = overlays;
    look.showsOtherWindows = false;
    SpectrumReader reader;
    const SpectrumRequest request{.focus = look.focus};
    SpectrumData data = reader.read(engine, request);
    data.distribution =
        reader.readDistribution(engine, request, spectrumPlotOf(data, engine.recipe(), look, {}).y.range);
    PlotSheet sheet{.plot = spectrumPlotOf(data, engine.recipe(), look, {}), .heightPerWidth = 0.55};
    std::erase_if(sheet.plot.legend, [](const PlotKey& key) { return key.hidden; });

    std::vector<Spectrum> columns;
    for (const PlottedSpectrum& plotted : shownSpectra(data, engine.recipe(), look)) {
        if (look.hidden.contains(plotted.spectrum.name)) {
            continue;
        }
        columns.push_back(plotted.spectrum);
        if (!plotted.deviation.empty()) {
            columns.push_back(plotted.spectrum);
            columns.back().name += " SD";
            columns.back().values = plotted.deviation;
        }
    }
    sheet.table = tableOfSpectra(columns);
    return sheet;
}

}  // namespace bandscope
