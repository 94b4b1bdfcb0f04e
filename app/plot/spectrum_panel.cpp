#include "app/plot/spectrum_panel.h"

#include <QAction>
#include <QBoxLayout>

#include "app/plot/plot_view.h"
#include "app/plot/spectrum_grips.h"
#include "app/plot/spectrum_import.h"
#include "app/theme/plain_text.h"
#include "app/window/file_dialog.h"

namespace bandscope {

SpectrumPanel::SpectrumPanel(Document& document, QWidget* parent) : PlotPanel(document, Qt::Horizontal, parent) {
    addTools();
    connect(&document, &Document::opened, this, [this] {
        m_reader = std::make_shared<SpectrumReader>();
        m_data.reset();
        m_hidden.clear();
    });
    connect(&document, &Document::hoverChanged, this, &SpectrumPanel::refresh);
    connect(&document, &Document::extraSpectraChanged, this, &SpectrumPanel::redraw);
    connect(&document, &Document::cubeChanged, this, [this] { m_amplitudesUnderCursor.reset(); });
    connect(&document, &Document::loadedAhead, this, [this](int percent) {
        if (percent == 100) {
            refresh();
        }
    });
    redraw();
}

void SpectrumPanel::addTools() {
    standBarUpright();
    addFitTool("spectrum-fit", true);
    m_falling = addTool({.id = "spectrum-falling",
                         .text = tr("&High to low"),
                         .help = tr("Run the spectral axis from high to low, as is usual in the infrared."),
                         .icon = "plot-reverse",
                         .checkable = true,
                         .run = [this](bool on) {
                             editView(tr("Reverse axis"), [on](ViewSettings& view) {
                                 view.axisDirection = on ? AxisDirection::Falling : AxisDirection::Rising;
                             });
                         }});
    const auto addSwitch = [this](const QString& id, const QString& text, const QString& help,
                                  bool ViewSettings::* flag) {
        return addTool({.id = id,
                        .text = text,
                        .help = help,
                        .icon = id,
                        .checkable = true,
                        .run = [this, flag, text = QString{text}.remove(u'&')](bool on) {
                            editView(text, [&](ViewSettings& view) { view.*flag = on; });
                        }});
    };
    m_corrected = addSwitch("spectrum-corrected", tr("&Corrected spectra"),
                            tr("Plot spectra less the metric's baseline, and divided by its reference."),
                            &ViewSettings::correctedSpectra);
    m_derivative = addSwitch("spectrum-derivative", tr("&Second derivative"),
                             tr("Plot second derivatives, which part overlapping peaks. The maps stay as they are."),
                             &ViewSettings::secondDerivative);
    m_distribution =
        addSwitch("spectrum-distribution", tr("Spectral &distribution"),
                  tr("Shade the plot with all spectra of the current mask, or of those around the cursor."),
                  &ViewSettings::spectralDistribution);
    m_badBands = addTool({.id = "spectrum-bad-bands",
                          .text = tr("Edit &bad bands"),
                          .help = tr("Drag to leave bands out, or to use bad ones again. Holding Ctrl does the same."),
                          .icon = "spectrum-bad-bands",
                          .checkable = true,
                          .run = [](bool) {}});
    addTool({.id = "import-spectra",
             .text = tr("&Import spectra…"),
             .help = tr("Draw a spectrum from a file, or some from a spectral library, on the plot."),
             .icon = "import",
             .run = [this](bool) {
                 askFileToOpen(
                     *this, tr("Import spectra"), document().workFile().parent_path(),
                     {tr("Spectra (*.txt *.csv *.tsv *.dat *.dpt *.asc *.sli *.hdr *.wdf)"), tr("All files (*)")},
                     [this](const std::filesystem::path& file) { importSpectra(document(), file, *this); });
             }});
    m_clear = addTool({.id = "spectrum-clear",
                       .text = tr("&Remove pins and imported spectra"),
                       .help = tr("Take all pins and imported spectra off the plot."),
                       .icon = "delete",
                       .run = [this](bool) {
                           editView(tr("Remove spectra"), [](ViewSettings& view) {
                               view.pins.clear();
                               view.overlays.clear();
                           });
                       }});
    bar().addStretch();
}

void SpectrumPanel::editView(const QString& text, const std::function<void(ViewSettings&)>& change) {
    m_amplitudesUnderCursor.reset();
    document().edit(text, [&](Recipe& recipe) { change(recipe.view); });
}

SpectrumLook SpectrumPanel::look() const {
    SpectrumLook look{.focus = focus(), .zoom = view().zoom(), .hidden = m_hidden};
    for (const auto& [key, extras] : document().extraSpectra()) {
        for (const ExtraSpectrum& extra : extras) {
            look.extras.push_back({.spectrum = extra.spectrum,
                                   .deviation = extra.deviation,
                                   .colour = extra.colour,
                                   .dashed = extra.dashed,
                                   .family = key});
        }
    }
    return look;
}

Plot SpectrumPanel::plotIn(const PlotColours& colours) const {
    if (!m_data) {
        return {.message = tr("Reading the spectra…")};
    }
    SpectrumLook now = look();
    now.leastAmplitudes = document().hoveredPixel() ? m_amplitudesUnderCursor : std::nullopt;
    return spectrumPlotOf(*m_data, document().recipe(), now, colours);
}

SheetMaker SpectrumPanel::sheetMaker() const {
    return [now = look()](Engine& engine, bool overlays) { return spectrumSheetOf(engine, now, overlays); };
}

void SpectrumPanel::ask() {
    const SpectrumRequest request{
        .focus = focus(), .cursor = document().hoveredPixel(), .live = true, .inGesture = document().inGesture()};
    m_amplitudesAsked = m_data ? std::optional{view().plot().y.range} : std::nullopt;
    fetch(
        [reader = m_reader, request, amplitudes = m_amplitudesAsked](Engine& engine) {
            if (engine.previewThinning() > 1) {
                return reader->readWithoutLayers(engine, request);
            }
            SpectrumData data = reader->read(engine, request);
            data.distribution = amplitudes ? reader->readDistribution(engine, request, *amplitudes) : std::nullopt;
            return data;
        },
        [this](SpectrumData data) { m_data = std::move(data); });
}

void SpectrumPanel::showState() {
    const ViewSettings& settings = document().recipe().view;
    m_falling->setChecked(axisFalls(settings, document().shape().axis.unit()));
    m_corrected->setChecked(settings.correctedSpectra);
    m_derivative->setChecked(settings.secondDerivative);
    m_distribution->setChecked(settings.spectralDistribution);
    m_distribution->setEnabled(!settings.secondDerivative);
    m_clear->setEnabled(!settings.pins.empty() || !settings.overlays.empty());

    const Plot& plot = view().plot();
    const bool follows = m_data && plot.message.isEmpty() && document().hoveredPixel() && !view().zoom().y;
    m_amplitudesUnderCursor = follows ? std::optional{plot.y.range} : std::nullopt;
    if (settings.spectralDistribution && m_data && plot.message.isEmpty() && m_amplitudesAsked != plot.y.range) {
        refresh();
    }
}

Grip SpectrumPanel::keyGrip(std::size_t key) {
    std::vector<PlottedSpectrum> spectra = m_data->spectra;
    std::ranges::move(look().extras, std::back_inserter(spectra));
    if (key >= spectra.size()) {
        return {.hint = view().plot().legend[key].label};
    }
    const PlottedSpectrum& plotted = spectra[key];
    const std::string name = plotted.spectrum.name;
    Grip grip{.cursor = Qt::PointingHandCursor, .hint = tr("Click to hide or show %1").arg(toQt(name))};
    grip.click = [this, name] {
        if (m_hidden.erase(name) == 0) {
            m_hidden.insert(name);
        }
        redraw();
    };
    if (plotted.remove) {
        grip.hint += tr("; right-click to remove it");
        grip.rightClick = [this, remove = plotted.remove] { editView(tr("Remove spectrum"), remove); };
    }
    return grip;
}

Grip SpectrumPanel::gripAt(const PlotFrame& frame, const Pointer& pointer) {
    for (std::size_t key = 0; m_data && key < frame.keys.size(); ++key) {
        if (frame.keys[key].contains(pointer.pixel)) {
            return keyGrip(key);
        }
    }
    if (pointer.pixel.y() < frame.area.top()) {
        return {};
    }
    if (m_badBands->isChecked() || pointer.keys.testFlag(Qt::ControlModifier)) {
        return badBandGripAt(document(), frame, pointer);
    }
    return measurementGripAt(document(), view().plot(), frame, pointer);
}

}  // namespace bandscope
