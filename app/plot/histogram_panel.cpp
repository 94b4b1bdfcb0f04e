#include "app/plot/histogram_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <algorithm>
#include <cmath>

#include "app/document/quick_engine.h"
#include "app/form/form.h"
#include "app/plot/plot_view.h"
#include "core/recipe/references.h"

namespace bandscope {

HistogramPanel::HistogramPanel(Document& document, QWidget* parent) : PlotPanel(document, Qt::Horizontal, parent) {
    addTools();
    connect(&document, &Document::opened, this, [this] { m_data = {}; });
    redraw();
}

void HistogramPanel::addTools() {
    m_automatic = addTool({.id = "histogram-automatic",
                           .text = tr("&Auto"),
                           .help = tr("Colour limits at the 2nd and 98th percentiles. A mask starts at the valley, or "
                                      "else at the tail or the mean."),
                           .run = [this](bool) { useAutomaticRange(); }});
    m_full = addTool({.id = "histogram-full",
                      .text = tr("F&ull"),
                      .help = tr("From the least value to the greatest."),
                      .run = [this](bool) { useFullRange(); }});
    m_valley = addTool({.id = "histogram-valley",
                        .text = tr("&Valley"),
                        .help = tr("Start at the lowest point between the two main peaks."),
                        .run = [this](bool) { useThreshold(*m_data.landmarks->valley); }});
    m_tail = addTool({.id = "histogram-tail",
                      .text = tr("&Tail"),
                      .help = tr("Start where the upper tail parts from a normal density."),
                      .run = [this](bool) { useThreshold(*m_data.landmarks->tail); }});
    bar().addStretch();
    m_logarithmic = addTool({.id = "histogram-logarithmic",
                             .text = tr("&Log"),
                             .help = tr("A logarithmic axis, which leaves out values that are not above 0."),
                             .checkable = true,
                             .run = [this](bool on) {
                                 editSettings(tr("Change axis"),
                                              [on](DensitySettings& settings) { settings = withAxis(settings, on); });
                             }});
    m_outliers = addTool({.id = "histogram-outliers",
                          .text = tr("Show &outliers"),
                          .help = tr("Widen the histogram to the least and the greatest value."),
                          .checkable = true,
                          .onBar = false,
                          .run = [this](bool on) {
                              const Percentiles values = m_data.distribution->percentiles;
                              editSettings(tr("Change range"), [&](DensitySettings& settings) {
                                  settings.range = on ? Bounds{values.least, values.greatest} : Bounds{};
                                  if (settings.logarithmic && values.least <= 0) {
                                      settings.range.low.reset();
                                  }
                              });
                          }});
    addFitTool("histogram-fit", false);
    addSettingsButton(new Form{document(), FieldsOf{[this](Recipe& recipe) {
                                   DensitySettings* settings = subject().settingsIn(recipe);
                                   return settings != nullptr ? settings->fields() : Fields{};
                               }}});
}

HistogramSubject HistogramPanel::subject() const {
    return histogramSubjectOf(document().recipe(), focus(), m_function);
}

Plot HistogramPanel::plotIn(const PlotColours& colours) const {
    return histogramPlotOf(m_data, document().recipe(), view().zoom(), colours);
}

SheetMaker HistogramPanel::sheetMaker() const {
    return [of = subject(), zoom = view().zoom()](Engine& engine, bool overlays) {
        return histogramSheetOf(engine, of, zoom, overlays);
    };
}

void HistogramPanel::ask() {
    fetch([of = subject()](Engine& engine) { return histogramDataOf(*QuickEngine{engine}, of); },
          [this](HistogramData data) {
              const bool sameAxis = data.subject.source == m_data.subject.source && data.landmarks &&
                                    m_data.landmarks &&
                                    data.distribution->logarithmic == m_data.distribution->logarithmic;
              m_data = std::move(data);
              if (!sameAxis) {
                  view().setZoom({});
              }
          });
}

void HistogramPanel::showState() {
    const bool drawn = m_data.landmarks && view().plot().message.isEmpty();
    const Layer* source = document().recipe().find(parseReference(subject().source).layer);
    const DensitySettings settings = source != nullptr ? source->appearance.density : DensitySettings{};
    m_automatic->setEnabled(drawn);
    m_full->setEnabled(drawn);
    m_valley->setEnabled(drawn && m_data.landmarks->valley);
    m_tail->setEnabled(drawn && m_data.landmarks->tail);
    m_logarithmic->setEnabled(source != nullptr);
    m_logarithmic->setChecked(settings.logarithmic);
    m_outliers->setEnabled(m_data.distribution &&
                           m_data.distribution->percentiles.least < m_data.distribution->percentiles.greatest);
    m_outliers->setChecked(settings.range != Bounds{});
}

QString HistogramPanel::handlesName() const {
    return m_data.subject.kind == HistogramSubject::Kind::ColourLimits ? tr("colour limits") : tr("range");
}

void HistogramPanel::setBounds(Bounds bounds) {
    document().edit(tr("Set %1").arg(handlesName()), [&](Recipe& recipe) {
        if (Bounds* held = m_data.subject.boundsIn(recipe)) {
            *held = bounds;
        }
    });
}

void HistogramPanel::editSettings(const QString& text, const std::function<void(DensitySettings&)>& change) {
    document().edit(text, [&](Recipe& recipe) {
        if (DensitySettings* settings = subject().settingsIn(recipe)) {
            change(*settings);
        }
    });
}

void HistogramPanel::useThreshold(double value, bool asHigh) {
    const Distribution& distribution = *m_data.distribution;
    const double cell = distribution.cellWidth() * (distribution.logarithmic ? value : 1);
    Bounds bounds = m_data.subject.bounds(document().recipe());
    (asHigh ? bounds.high : bounds.low) = roundedTo(value, cell / 10);
    if (const Interval handles = m_data.handlesOf(bounds); handles.low >= handles.high) {
        const bool open = m_data.subject.kind != HistogramSubject::Kind::ColourLimits;
        const double farthest = asHigh ? distribution.percentiles.least : distribution.percentiles.greatest;
        (asHigh ? bounds.low : bounds.high) = open ? std::nullopt : std::optional{farthest};
    }
    setBounds(bounds);
}

void HistogramPanel::useAutomaticRange() {
    if (m_data.subject.kind == HistogramSubject::Kind::ColourLimits) {
        setBounds({});
        return;
    }
    if (m_data.subject.kind == HistogramSubject::Kind::TransferRange) {
        const Interval limits = m_data.distribution->automaticLimits();
        setBounds({.low = limits.low, .high = limits.high});
        return;
    }
    const Landmarks landmarks = *m_data.landmarks;
    document().beginGesture();
    setBounds({});
    useThreshold(landmarks.valley.value_or(landmarks.tail.value_or(landmarks.mean)));
    document().endGesture();
}

void HistogramPanel::useFullRange() {
    const Percentiles& values = m_data.distribution->percentiles;
    const bool open = m_data.subject.kind != HistogramSubject::Kind::ColourLimits || values.least == values.greatest;
    setBounds(open ? Bounds{} : Bounds{.low = values.least, .high = values.greatest});
}

void HistogramPanel::useNextShape() {
    document().editLayer(tr("Change shape"), m_data.subject.layer, [index = m_data.subject.function](Layer& layer) {
        if (auto* blend = layer.operation.as<BlendLayer>(); blend != nullptr && index < std::ssize(blend->functions)) {
            TransferShape& shape = blend->functions[index].shape;
            shape = shape == TransferShape::Gaussian ? TransferShape::Constant
                                                     : static_cast<TransferShape>(static_cast<int>(shape) + 1);
        }
    });
}

Grip HistogramPanel::keyGrip(const PlotFrame& frame, const Pointer& pointer) {
    const auto key = std::ranges::find_if(frame.keys, [&](const QRectF& box) { return box.contains(pointer.pixel); });
    if (key == frame.keys.end() || m_data.subject.kind != HistogramSubject::Kind::TransferRange) {
        return {};
    }
    return {.cursor = Qt::PointingHandCursor,
            .hint = tr("Click to edit this transfer function"),
            .click = [this, function = static_cast<int>(key - frame.keys.begin())] {
                m_function = function;
                refresh();
            }};
}

Grip HistogramPanel::handleGrip(const PlotFrame& frame, bool high) {
    const Bounds before = m_data.subject.bounds(document().recipe());
    const Interval handles = m_data.handlesOf(before);
    const bool opens = m_data.subject.kind != HistogramSubject::Kind::ColourLimits;
    const auto set = [this, before, high](std::optional<double> value) {
        Bounds bounds = before;
        (high ? bounds.high : bounds.low) = value;
        setBounds(bounds);
    };
    const auto move = [=](QPointF pixel) {
        if (opens && (high ? pixel.x() >= frame.area.right() : pixel.x() <= frame.area.left())) {
            set({});
            return;
        }
        // The handles stay a pixel apart.
        const double other = frame.pixelOfX(high ? handles.low : handles.high);
        const double x = frame.clamped(pixel).x();
        set(frame.valueAt({high ? std::max(x, other + 1) : std::min(x, other - 1), 0}).x());
    };
    return {.cursor = Qt::SplitHCursor,
            .hint = tr("Drag to set the %1; right-click to leave this end %2")
                        .arg(handlesName(), opens ? tr("open") : tr("automatic")),
            .drag = move,
            .rightClick = [set] { set({}); }};
}

Grip HistogramPanel::rangeGrip(const PlotFrame& frame, const Pointer& pointer) {
    const Interval handles = m_data.handlesOf(m_data.subject.bounds(document().recipe()));
    const double start = pointer.pixel.x();
    const auto setBetween = [this, frame](double from, double to) {
        const Interval range = rising({.low = frame.valueAt({from, 0}).x(), .high = frame.valueAt({to, 0}).x()});
        if (range.length() > 0) {
            setBounds({.low = range.low, .high = range.high});
        }
    };
    const bool bothInSight = frame.x.range.contains(handles.low) && frame.x.range.contains(handles.high);
    const double low = frame.pixelOfX(handles.low);
    const double high = frame.pixelOfX(handles.high);
    if (bothInSight && start > low && start < high && !pointer.keys.testFlag(Qt::ShiftModifier)) {
        return {.cursor = Qt::OpenHandCursor,
                .hint = tr("Drag to shift the %1, or with Shift to draw anew").arg(handlesName()),
                .drag = [=](QPointF pixel) { setBetween(low + pixel.x() - start, high + pixel.x() - start); }};
    }
    return {.cursor = Qt::CrossCursor,
            .hint = tr("Drag across the values to set the %1").arg(handlesName()),
            .drag = [=](QPointF pixel) { setBetween(start, frame.clamped(pixel).x()); }};
}

Grip HistogramPanel::gripAt(const PlotFrame& frame, const Pointer& pointer) {
    if (!m_data.landmarks || pointer.pixel.y() < frame.area.top()) {
        return keyGrip(frame, pointer);
    }
    const Interval handles = m_data.handlesOf(m_data.subject.bounds(document().recipe()));
    const double toLow = pointer.pixel.x() - frame.pixelOfHandle(handles.low);
    const double toHigh = pointer.pixel.x() - frame.pixelOfHandle(handles.high);
    const bool onHandle = std::min(std::abs(toLow), std::abs(toHigh)) <= PlotFrame::kReach;
    // Of two handles that lie at the same edge, only the inner one can move.
    const bool high =
        toLow == toHigh && !frame.x.range.contains(handles.low) ? handles.high < frame.x.range.low : toLow + toHigh > 0;
    Grip grip = onHandle ? handleGrip(frame, high) : rangeGrip(frame, pointer);
    if (m_data.subject.kind == HistogramSubject::Kind::TransferRange && !onHandle) {
        grip.hint += tr("; click for the next shape");
        grip.click = [this] { useNextShape(); };
    }
    for (const Marker& marker : markersOf(*m_data.landmarks)) {
        if (std::abs(frame.pixelOfX(marker.value) - pointer.pixel.x()) <= PlotFrame::kReach - 2) {
            const bool asHigh = pointer.keys.testFlag(Qt::ShiftModifier);
            grip.click = [this, marker, asHigh] { useThreshold(marker.value, asHigh); };
            if (!onHandle) {
                grip.cursor = Qt::PointingHandCursor;
                grip.hint = tr("Click to start the %1 at the %2, %3; Shift-click to end there")
                                .arg(handlesName(), marker.name, formatNumber(marker.value));
            }
        }
    }
    return grip;
}

}  // namespace bandscope
