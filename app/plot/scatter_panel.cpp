#include "app/plot/scatter_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>

#include "app/document/quick_engine.h"
#include "app/form/form.h"
#include "app/plot/gate_grips.h"
#include "app/plot/histogram_subject.h"
#include "app/plot/plot_view.h"
#include "app/theme/plain_text.h"

namespace bandscope {

ScatterPanel::ScatterPanel(Document& document, QWidget* parent)
    : PlotPanel(document, Qt::Horizontal | Qt::Vertical, parent) {
    addMapChoices();
    addTools();
    connect(&document, &Document::opened, this, [this] { m_data = {}; });
    connect(&document, &Document::currentChanged, this, [this] {
        if (!std::exchange(m_followsGate, true)) {
            refresh();
        }
    });
    connect(&document, &Document::layerErrorsChanged, this, &ScatterPanel::showState);
    redraw();
}

void ScatterPanel::addMapChoices() {
    const FieldsOf fieldsOf = [this](Recipe& recipe) { return settingsIn(recipe).fields(); };
    const Fields fields = m_shown.fields();
    for (const char* key : {"x", "y"}) {
        const Field& field = *findField(fields, key);
        FieldEditor* choice = makeFieldEditor(field, {&document(), fieldsOf, key, toQt(field.label), {}});
        choice->setObjectName(QStringLiteral("scatter-") + key);
        choice->setToolTip(plainToolTip(toQt(field.help)));
        choice->setAccessibleName(toQt(field.label));
        bar().addWidget(makePlainLabel(QStringLiteral(" %1 ").arg(key), this));
        bar().addWidget(choice, 1);
        m_choices.push_back(choice);
    }
}

void ScatterPanel::addTools() {
    m_lasso = addTool({.id = "scatter-lasso",
                       .text = tr("Draw with a &lasso"),
                       .help = tr("Draw gates freehand. While this is off, they are rectangles."),
                       .icon = "gate-lasso",
                       .checkable = true,
                       .run = [](bool) {}});
    const auto addAxisSwitch = [this](const QString& id, const QString& text, DensitySettings ScatterSettings::* axis) {
        return addTool({.id = id,
                        .text = text,
                        .help = tr("A logarithmic axis, which leaves out values that are not above 0."),
                        .checkable = true,
                        .onBar = false,
                        .run = [this, axis](bool on) {
                            document().edit(tr("Change axis"), [&](Recipe& recipe) {
                                DensitySettings& density = settingsIn(recipe).*axis;
                                density = withAxis(density, on);
                            });
                        }});
    };
    m_xLogarithmic = addAxisSwitch("scatter-x-logarithmic", tr("Logarithmic &across"), &ScatterSettings::xDensity);
    m_yLogarithmic = addAxisSwitch("scatter-y-logarithmic", tr("Logarithmic &up"), &ScatterSettings::yDensity);
    addFitTool("scatter-fit", false);
    addSettingsButton(new Form{document(), FieldsOf{[this](Recipe& recipe) {
                                   Fields fields = settingsIn(recipe).fields();
                                   std::erase_if(
                                       fields, [](const Field& field) { return field.key == "x" || field.key == "y"; });
                                   return fields;
                               }}});
}

ScatterSettings ScatterPanel::settings() const {
    ScatterSettings chosen = scatterSettingsOf(document().recipe());
    const Layer* layer = document().currentLayer();
    const auto* gate = layer != nullptr && m_followsGate ? layer->operation.as<GateLayer>() : nullptr;
    if (gate == nullptr || gateOn(chosen, layer) != nullptr) {
        return chosen;
    }
    return {.x = gate->x,
            .y = gate->y,
            .within = gate->among,
            .xDensity = withAxis(chosen.xDensity, gate->xLogarithmic),
            .yDensity = withAxis(chosen.yDensity, gate->yLogarithmic)};
}

ScatterSettings& ScatterPanel::settingsIn(Recipe& recipe) {
    const bool edits = &recipe != &document().recipe();
    ScatterSettings& scatter = edits ? recipe.view.scatter : m_shown;
    scatter = settings();
    m_followsGate = m_followsGate && !edits;
    return scatter;
}

Plot ScatterPanel::plotIn(const PlotColours& colours) const {
    return scatterPlotOf(m_data, document().recipe(), view().zoom(), colours, GateLook::Handles);
}

SheetMaker ScatterPanel::sheetMaker() const {
    return [of = settings(), current = document().currentName(), zoom = view().zoom()](Engine& engine, bool overlays) {
        return scatterSheetOf(engine, of, current, zoom, overlays);
    };
}

void ScatterPanel::ask() {
    fetch([reader = m_reader, of = settings(), current = document().currentName()](
              Engine& engine) { return reader->read(*QuickEngine{engine}, of, current); },
          [this](ScatterData data) {
              const bool sameAxes = data.settings == m_data.settings;
              m_data = std::move(data);
              if (!sameAxes) {
                  view().setZoom({});
              }
          });
}

void ScatterPanel::showState() {
    m_shown = settings();
    const Fields fields = m_shown.fields();
    m_choices[0]->showField(*findField(fields, "x"));
    m_choices[1]->showField(*findField(fields, "y"));
    m_xLogarithmic->setChecked(m_shown.xDensity.logarithmic);
    m_yLogarithmic->setChecked(m_shown.yDensity.logarithmic);
}

Grip ScatterPanel::gripAt(const PlotFrame& frame, const Pointer& pointer) {
    if (pointer.pixel.y() < frame.area.top() - PlotFrame::kReach) {
        return {};
    }
    return gateGripAt(document(), m_data.settings, m_lasso->isChecked() ? GateShape::Lasso : GateShape::Rectangle,
                      frame, pointer);
}

}  // namespace bandscope
