#include "app/panels/settings_panel.h"

#include <QLabel>
#include <QScrollArea>
#include <QTabBar>
#include <QVBoxLayout>
#include <algorithm>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/form/form.h"
#include "app/panels/new_layer.h"
#include "app/theme/callout.h"
#include "app/theme/plain_text.h"
#include "core/engine/engine.h"
#include "core/mask/mask_layer.h"
#include "core/metric/reference.h"

namespace bandscope {
namespace {

Fields operationFields(Layer& layer, const Recipe& recipe) {
    Fields fields = layer.operation.fields();
    if (const auto* mask = layer.operation.as<MaskLayer>()) {
        const Layer* source = recipe.find(mask->source);
        std::ranges::find(fields, "range", &Field::key)->relevant =
            source == nullptr || source->content() != Content::Mask;
    }
    return fields;
}

Fields appearanceFields(Layer& layer, int mapCount) {
    Fields fields = layer.appearance.fields(layer.content());
    const auto component = std::ranges::find(fields, "component", &Field::key);
    if (component != fields.end() && mapCount > 1) {
        component->relevant = true;
        std::get<slot::Integer>(component->slot).most = mapCount;
        std::rotate(fields.begin(), component, component + 1);
    }
    return fields;
}

std::string describeReference(Engine& engine, const std::string& layer) {
    const auto* metric = engine.layer(layer).operation.as<Metric>();
    if (metric == nullptr || metric->reference.empty()) {
        return {};
    }
    const Reference reference = referenceOf(engine, *metric);
    const std::int64_t rejected = countRejected(engine.executor(), reference);
    return fmt::format("ε = {:.3g} leaves {} pixel{} ({:.1f} % of the image) without a value.", reference.rule.epsilon,
                       rejected, rejected == 1 ? "" : "s",
                       100.0 * static_cast<double>(rejected) / static_cast<double>(reference.map.extent.pixels()));
}

QScrollArea* makeScrollingPage(QWidget* page) {
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout{sheet};
    column->setContentsMargins(10, 8, 10, 6);
    column->addWidget(page);
    column->addStretch();
    if (page->layout() != nullptr) {
        page->layout()->setContentsMargins({});
    }
    auto* scroll = new QScrollArea;
    scroll->setWidget(sheet);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    return scroll;
}

void showNote(QLabel* label, std::string_view text) {
    label->setText(toQt(text));
    label->setVisible(!text.empty());
}

}  // namespace

SettingsPanel::SettingsPanel(Document& document)
    : m_document(document),
      m_error(new Callout),
      m_remark(makeNote()),
      m_reference(makeNote()),
      m_firstStep(new Callout),
      m_foot(new QWidget),
      m_appearanceHeading(makeHeadingLabel(tr("Appearance"))),
      m_appearance(new Form{
          document, [&document](Layer& layer) { return appearanceFields(layer, document.mapCountOf(layer.name)); }}) {
    setDocumentMode(true);
    tabBar()->setExpanding(false);
    m_error->setObjectName("layer-error");
    m_firstStep->setObjectName("first-step");
    m_remark->setObjectName("remark");
    m_reference->setObjectName("rejected");
    m_reference->hide();
    m_appearanceHeading->setContentsMargins(0, 8, 0, 0);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout{page};
    column->setContentsMargins({});
    column->addWidget(
        new Form{document, [&document](Layer& layer) { return operationFields(layer, document.recipe()); }});
    // Under the fields, so that these do not move when a message comes or goes.
    column->addWidget(m_error);
    column->addWidget(m_reference);
    column->addWidget(m_remark);
    column->addWidget(m_appearanceHeading);
    column->addWidget(m_appearance);
    column->addSpacing(4);
    column->addWidget(m_firstStep);

    // The sections do not scroll, so that a mask's count can be watched however many steps it has.
    auto* line = new QFrame;
    line->setFrameStyle(int{QFrame::HLine} | QFrame::Plain);
    line->setForegroundRole(QPalette::Mid);
    line->setFixedHeight(1);
    QHBoxLayout* sections = layOutInRow(m_foot, {line});
    sections->setDirection(QBoxLayout::TopToBottom);
    sections->setContentsMargins(10, 0, 10, 6);
    auto* tab = new QWidget;
    layOutInRow(tab, {makeScrollingPage(page), m_foot})->setDirection(QBoxLayout::TopToBottom);
    addTab(tab, tr("Layer"));

    connect(&document, &Document::currentChanged, this, &SettingsPanel::showLayer);
    connect(&document, &Document::resultsChanged, this, &SettingsPanel::showOutcome);
    showLayer();
}

void SettingsPanel::addPage(const QString& title, QWidget* page) {
    addTab(makeScrollingPage(page), title);
}

void SettingsPanel::addLayerSection(std::string_view type, QWidget* section) {
    m_foot->layout()->addWidget(section);
    m_sections.emplace_back(type, section);
    showLayer();
}

void SettingsPanel::showLayer() {
    const Layer* layer = m_document.currentLayer();
    const bool hasBegun = !std::ranges::all_of(m_document.recipe().layers, comesWithCube);
    m_firstStep->showText(hasBegun ? QString{} : tr("To make a map, drag across a peak in the spectrum."), false);
    m_appearanceHeading->setVisible(m_appearance->showsAny());
    bool hasSection = false;
    for (const auto& [type, section] : m_sections) {
        section->setVisible(layer != nullptr && layer->operation.type().key == type);
        hasSection = hasSection || !section->isHidden();
    }
    m_foot->setVisible(hasSection);
    if (std::exchange(m_shownLayer, m_document.currentName()) != m_document.currentName()) {
        setCurrentIndex(0);
        m_reference->hide();
    }
    showOutcome();
}

void SettingsPanel::showOutcome() {
    const ShownLayer* shown = m_document.isOpen() ? m_document.snapshot()->find(m_document.currentName()) : nullptr;
    m_error->showText(shown != nullptr ? toQt(shown->result->error) : QString{}, true);
    showNote(m_remark, shown != nullptr ? shown->result->remark : "");
    showReference();
}

void SettingsPanel::showReference() {
    const Layer* layer = m_document.currentLayer();
    const Metric* metric = layer != nullptr ? layer->operation.as<Metric>() : nullptr;
    if (metric == nullptr || metric->reference.empty() || m_document.snapshot()->thinning > 1) {
        m_reference->hide();
        return;
    }
    m_document.query(
        this, "reference", [name = layer->name](Engine& engine) { return describeReference(engine, name); },
        [this, name = layer->name](const std::string& text) {
            showNote(m_reference, name == m_document.currentName() ? text : "");
        },
        [this](const QString& /*why*/) { m_reference->hide(); });
}

}  // namespace bandscope
