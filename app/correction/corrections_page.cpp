#include "app/correction/corrections_page.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>

#include "app/correction/correction_preview.h"
#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/form/form.h"
#include "app/theme/callout.h"
#include "app/theme/plain_text.h"
#include "app/window/file_dialog.h"
#include "app/window/workbench.h"
#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/export/cube_export.h"

namespace bandscope {
namespace {

Fields correctionFields(Recipe& recipe) {
    return {*findField(recipe.fields(), "corrections")};
}

class CorrectionsPage final : public QWidget {
public:
    CorrectionsPage(Document& document, QAction* exportAction) : m_document(document) {
        setObjectName("corrections-page");
        m_stages->setObjectName("preview-stage");
        m_stages->setToolTip(tr("What the spectrum plot shows beside the corrected spectrum."));
        layOutInRow(m_previewRow, {makeFormLabel(tr("Compare with"), this), m_stages})->setSpacing(6);
        m_export->setToolTip(exportAction->statusTip());
        auto* column = new QVBoxLayout{this};
        m_faults->setObjectName("correction-faults");
        column->addWidget(m_faults);
        column->addWidget(new Form{document, FieldsOf{correctionFields}});
        column->addWidget(m_note);
        column->addWidget(m_previewRow);
        column->addWidget(m_export, 0, Qt::AlignLeft);

        connect(m_export, &QPushButton::clicked, exportAction, &QAction::trigger);
        connect(m_stages, &QComboBox::activated, this, [this](int stage) {
            m_stage = stage;
            refresh();
        });
        connect(&document, &Document::recipeChanged, this, &CorrectionsPage::refresh);
        connect(&document, &Document::cubeChanged, this, &CorrectionsPage::refresh);
        const auto showFaults = [this] {
            if (!m_document.correctionFaults().isEmpty()) {
                bringToFront(*this);
            }
        };
        connect(&document, &Document::opened, this, showFaults, Qt::QueuedConnection);  // After the layer's page.
        refresh();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* /*event*/) override { m_preview->showBefore({}); }

private:
    /// The choices are nothing, the file, and then the input of each later correction.
    void refresh() {
        const std::vector<Correction>& corrections = m_document.recipe().corrections;
        const bool any = !corrections.empty() && m_document.isOpen();
        QStringList stages{tr("Nothing"), tr("The file")};
        for (std::size_t later = 1; later < corrections.size(); ++later) {
            stages.append(tr("Before %1. %2").arg(later + 1).arg(toQt(corrections[later].title())));
        }
        const int stage = m_stage < stages.size() ? m_stage : 1;
        m_stages->showItems(stages, stage);
        m_preview->showBefore(any && stage > 0 && isVisible() ? std::optional{stage - 1} : std::nullopt);
        m_faults->showText(m_document.correctionFaults(), true);
        m_previewRow->setVisible(any);
        m_export->setVisible(any);
        m_note->setText(any ? describeResult()
                            : tr("Corrections apply to every spectrum, in order, before any layer sees it. The file "
                                 "is never changed."));
    }

    [[nodiscard]] QString describeResult() const {
        const CubeShape& shape = m_document.shape();
        return tr("Result: %1 × %2 pixels, %3 bands.")
            .arg(shape.extent.width)
            .arg(shape.extent.height)
            .arg(shape.axis.size());
    }

    Document& m_document;
    CorrectionPreview* m_preview = new CorrectionPreview{m_document, this};
    Callout* m_faults = new Callout;
    QLabel* m_note = makeNote();
    QWidget* m_previewRow = new QWidget;
    LiveCombo* m_stages = new LiveCombo;
    QPushButton* m_export = new QPushButton{tr("Export the corrected cube…")};
    int m_stage = 1;
};

void exportCorrectedCube(Workbench& bench) {
    Document& document = bench.document();
    const auto write = [&document](const std::filesystem::path& file) {
        document.perform([file](Engine& engine) {
            exportCube(engine.cube(), file);
            return fmt::format("Wrote the corrected cube to {}", toText(file));
        });
    };
    askFileToSave(bench.mainWindow(), QObject::tr("Export the corrected cube"), exportSuggestion(document, "corrected"),
                  {"ENVI (*.hdr)", "GeoTIFF (*.tif)", "NumPy (*.npy)", "CSV (*.csv)"}, write);
}

}  // namespace

void installCorrections(Workbench& bench) {
    QAction* exportAction =
        bench.addCommand({.id = "export-cube",
                          .text = QObject::tr("Corrected c&ube…"),
                          .help = QObject::tr("Write the cube as the layers see it: corrected, and without bad bands."),
                          .menu = Menu::Export,
                          .icon = "cube",
                          .run = [&bench] { exportCorrectedCube(bench); }});
    auto* page = new CorrectionsPage{bench.document(), exportAction};
    bench.addSettingsPage(QObject::tr("Corrections"), page);
    bench.addCommand(
        {.id = "show-corrections",
         .text = QObject::tr("&Corrections"),
         .help = QObject::tr("Calibrate, crop, smooth, remove baselines from or normalise every spectrum."),
         .icon = "correction",
         .shortcut = QKeySequence{"Ctrl+K"},
         .run = [page] { bringToFront(*page); }});
}

}  // namespace bandscope
