#include <QAction>
#include <QPushButton>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/statistics/statistics.h"
#include "app/window/workbench.h"
#include "core/classes/class_file.h"
#include "core/classes/classifier.h"
#include "core/colour/palette.h"
#include "core/components/component_layers.h"
#include "core/engine/engine.h"
#include "core/formula/formula_layer.h"
#include "core/metric/band_layer.h"
#include "core/metric/metric.h"
#include "core/region/region_layer.h"

namespace bandscope {
namespace {

template <class... Kinds>
std::vector<std::string> namesOfKinds(const Recipe& recipe) {
    std::vector<std::string> names;
    for (const Layer& layer : recipe.layers) {
        if ((... || (layer.operation.as<Kinds>() != nullptr))) {
            names.push_back(layer.name);
        }
    }
    return names;
}

/// Maps of one sort: components beside the metrics of the same spectra would be nearly singular.
std::vector<std::string> likelyFeatures(const Recipe& recipe) {
    for (const auto namesOf : {&namesOfKinds<Metric, FormulaLayer>, &namesOfKinds<MnfLayer>, &namesOfKinds<PcaLayer>}) {
        if (std::vector<std::string> names = namesOf(recipe); !names.empty()) {
            return names;
        }
    }
    return namesOfKinds<BandLayer>(recipe);
}

Classifier likelyClassifier(const Document& document) {
    const Layer* current = document.currentLayer();
    const bool onClassMap = current != nullptr && current->operation.as<ClassFile>() != nullptr;
    return {.training = onClassMap ? std::vector{current->name} : namesOfKinds<RegionLayer>(document.recipe()),
            .features = likelyFeatures(document.recipe())};
}

/// A region in this colour is known for its class's, and still shows on it.
Rgba shadeOf(Rgba colour) {
    const auto darker = [](int level) { return static_cast<std::uint8_t>(level * 7 / 10); };
    return {.red = darker(colour.red), .green = darker(colour.green), .blue = darker(colour.blue)};
}

class ClassCommands final : public QWidget {
public:
    explicit ClassCommands(Workbench& workbench) : m_document(workbench.document()) {
        workbench.addCommand(
            {.id = "train-classes",
             .text = tr("Train c&lasses on the regions"),
             .help = tr("Take each region as a class and the metrics as features, and paint the whole image."),
             .icon = "classes",
             .run = [this] { trainOnRegions(); }});
        m_freeze = workbench.addCommand(
            {.id = "freeze-model",
             .text = tr("&Freeze the trained model"),
             .help = tr("Keep what has been learnt in the project, so that it applies to other cubes."),
             .checkable = true,
             .needsCube = false,
             .run = [this] { toggleFrozen(); }});
        m_button->setToolTip(m_freeze->toolTip());
        layOutInRow(this, {m_button})->addStretch();
        connect(m_button, &QPushButton::clicked, this, &ClassCommands::toggleFrozen);
        connect(&m_document, &Document::recipeChanged, this, &ClassCommands::refresh);
        connect(&m_document, &Document::currentChanged, this, &ClassCommands::refresh);
        refresh();
    }

private:
    [[nodiscard]] const Classifier* current() const {
        return m_document.currentLayer() != nullptr ? m_document.currentLayer()->operation.as<Classifier>() : nullptr;
    }

    void refresh() {
        const bool frozen = current() != nullptr && current()->isFrozen();
        m_freeze->setEnabled(current() != nullptr);
        m_freeze->setChecked(frozen);
        m_button->setText(frozen ? tr("Train again") : tr("Freeze for other cubes"));
    }

    /// The classes stay beside the map, so that they can be watched while a metric is dragged.
    void trainOnRegions() {
        const Classifier classifier = likelyClassifier(m_document);
        if (classifier.training.empty()) {
            m_document.complain(tr("Draw a region on the map for each class first."));
            return;
        }
        m_document.beginGesture();
        const std::string name = m_document.addLayer("Classes", classifier);
        m_document.edit(tr("Train classes"), [&](Recipe& recipe) {
            if (recipe.view.beside.empty() && !name.empty()) {
                recipe.view.beside = {name};
            }
            for (int index = 0; index < std::ssize(classifier.training); ++index) {
                if (Layer& marks = *recipe.find(classifier.training[index]); marks.content() == Content::Mask) {
                    marks.appearance.colour = shadeOf(categoricalColour(index));
                }
            }
        });
        m_document.endGesture();
    }

    void toggleFrozen() {
        const std::string name = m_document.currentName();
        if (current()->isFrozen()) {
            replace(tr("Train again"), name, thawedClassifier(*current(), m_document.recipe()));
            return;
        }
        m_document.query(
            this, "freeze", [name](Engine& engine) { return frozenClassifier(engine, name); },
            [this, name](const Classifier& frozen) { replace(tr("Freeze the model"), name, frozen); },
            [this](const QString& why) {
                if (!why.isEmpty()) {
                    m_document.complain(why);
                }
            });
        refresh();  // The menu's tick waits for the outcome.
    }

    void replace(const QString& text, const std::string& name, const Classifier& classifier) {
        m_document.editLayer(text, name, [&](Layer& layer) { layer.operation = classifier; });
    }

    Document& m_document;
    QAction* m_freeze = nullptr;
    QPushButton* m_button = new QPushButton;
};

}  // namespace

void installClasses(Workbench& workbench) {
    workbench.addLayerSection(Classifier::kType.key, new ClassCommands{workbench});
    workbench.setLayerStarter(Classifier::kType.key, [&document = workbench.document()](Layer& layer) {
        layer.operation = likelyClassifier(document);
    });
}

}  // namespace bandscope
