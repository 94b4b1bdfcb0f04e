#include "app/window/status_bar.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>
#include <chrono>
#include <utility>

#include "app/document/document.h"
#include "app/document/pixel_value.h"
#include "app/form/controls.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "core/base/text.h"
#include "core/engine/engine.h"

namespace bandscope {
namespace {

/// Nothing in a preview, whose values belong to other pixels.
QString describeLayerAt(Engine& engine, const std::string& layer, QPoint pixel) {
    if (layer.empty() || engine.isPreview() || !engine.cube().extent().contains(pixel.x(), pixel.y())) {
        return {};
    }
    const auto result = engine.shown(layer);
    return describePixel(engine.executor(), result->maps.empty() ? Map{} : engine.shownMap(layer), result->unit,
                         result->labels, result->legend, pixel);
}

}  // namespace

StatusBar::StatusBar(Document& document)
    : m_document(document),
      m_hintLabel(makePlainLabel()),
      m_pixelLabel(makePlainLabel()),
      m_deviceLabel(makePlainLabel()) {
    setSizeGripEnabled(false);
    setContentsMargins(6, 0, 8, 0);
    m_hintLabel->setObjectName("hint");
    m_hintLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_pixelLabel->setObjectName("pixel");
    m_pixelLabel->setFixedWidth(fontMetrics().horizontalAdvance("x 0000, y 0000:  -0.000000 Absorbance × cm-1"));
    m_deviceLabel->setObjectName("device");
    for (QLabel* quiet : {m_hintLabel, m_deviceLabel}) {
        quiet->setForegroundRole(QPalette::PlaceholderText);
    }
    addWidget(m_hintLabel, 1);
    addProgress();
    addPermanentWidget(m_pixelLabel);
    addPermanentWidget(m_deviceLabel);

    // Nobody can read a figure that changes with each frame.
    m_deviceDelay.setSingleShot(true);
    m_deviceDelay.setInterval(std::chrono::milliseconds{250});
    connect(&m_deviceDelay, &QTimer::timeout, this, &StatusBar::showDevice);
    const auto showDeviceSoon = [this] {
        if (!m_deviceDelay.isActive()) {
            m_deviceDelay.start();
        }
    };
    connect(&document, &Document::resultsChanged, this, [this, showDeviceSoon] {
        // The snapshot that follows the end of a drag has computed nothing.
        const auto& snapshot = m_document.snapshot();
        if (const auto before = std::exchange(m_snapshot, snapshot); !before || before->recipe != snapshot->recipe) {
            m_milliseconds = snapshot->milliseconds;
        }
        showDeviceSoon();
    });
    connect(&document, &Document::loadedAhead, this, [this, showDeviceSoon](int percent) {
        m_loadedPercent = percent;
        showDeviceSoon();
    });
    connect(&document, &Document::cubeChanged, this, &StatusBar::showDevice);
    connect(&document, &Document::resultsChanged, this, &StatusBar::showPixel);
    connect(&document, &Document::hoverChanged, this, &StatusBar::showPixel);
    connect(&document, &Document::hintChanged, this, [this](const QString& hint) {
        m_hint = hint;
        showHint();
    });
}

void StatusBar::addProgress() {
    auto* box = new QWidget;
    QLabel* task = makePlainLabel();
    auto* bar = new QProgressBar;
    QToolButton* cancel = makeIconButton("close", tr("Stop, and leave the work as it was"));
    box->setObjectName("progress");
    bar->setFixedSize(140, 10);
    bar->setTextVisible(false);
    cancel->setText(tr("Cancel"));
    cancel->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    task->setIndent(12);
    layOutInRow(box, {task, bar, cancel})->setSpacing(8);
    setMinimumHeight(box->sizeHint().height() + 5);  // So that the map does not move when this appears.
    addPermanentWidget(box);
    box->hide();

    // Short jobs would only make it flicker.
    m_progressDelay.setSingleShot(true);
    m_progressDelay.setInterval(std::chrono::milliseconds{200});
    connect(&m_progressDelay, &QTimer::timeout, box, &QWidget::show);
    connect(cancel, &QToolButton::clicked, &m_document, &Document::cancel);
    connect(&m_document, &Document::progressed, this, [this, task, bar](const QString& name, double fraction) {
        task->setText(name);
        bar->setValue(qRound(100 * fraction));
        if (!m_progressDelay.isActive()) {
            m_progressDelay.start();
        }
    });
    connect(&m_document, &Document::settled, this, [this, box] {
        m_progressDelay.stop();
        box->hide();
    });
}

void StatusBar::setDisplayPath(const QString& path) {
    m_displayPath = path;
    showDevice();
}

void StatusBar::resizeEvent(QResizeEvent* event) {
    QStatusBar::resizeEvent(event);
    showHint();
}

void StatusBar::showHint() {
    QString text = m_hint;
    if (text.isEmpty() && m_document.isOpen() && !m_document.snapshot()->whyCpu.empty()) {
        text = tr("Computing on the CPU: %1").arg(toQt(m_document.snapshot()->whyCpu));
    }
    m_hintLabel->setText(isVisible() ? fontMetrics().elidedText(text, Qt::ElideRight, m_hintLabel->width()) : text);
}

void StatusBar::showPixel() {
    const std::optional<QPoint> pixel = m_document.hoveredPixel();
    if (!pixel) {
        m_pixelLabel->clear();
        return;
    }
    m_document.query(
        this, "pixel",
        [pixel, layer = m_document.baseName()](Engine& engine) { return describeLayerAt(engine, layer, *pixel); },
        [this, pixel](const QString& value) {
            if (m_document.hoveredPixel()) {
                m_pixelLabel->setText(tr("x %1, y %2").arg(pixel->x()).arg(pixel->y()) +
                                      (value.isEmpty() ? "" : ":  " + value));
            }
        });
}

void StatusBar::showDevice() {
    if (!m_document.isOpen()) {
        return;
    }
    const Snapshot& snapshot = *m_document.snapshot();
    const MemoryPool& memory = snapshot.executor->memory();
    QStringList parts;
    if (snapshot.isPreview) {
        parts.append(tr("Coarse preview"));
    }
    if (m_loadedPercent < 100) {
        parts.append(tr("%1 % read").arg(m_loadedPercent));
    }
    parts.append(toQt(snapshot.executor->name()));
    if (snapshot.executor->isGpu() && !m_displayPath.isEmpty()) {
        parts.append(m_displayPath);
    }
    parts << toQt(formatBytes(memory.usedBytes())) << tr("%1 ms").arg(m_milliseconds, 0, 'f', 1);
    m_deviceLabel->setText(parts.join("  ·  "));

    QStringList details{tr("Display path: %1").arg(m_displayPath),
                        tr("Memory in use, of a budget of %1").arg(toQt(formatBytes(memory.budgetBytes()))),
                        tr("Time to compute the last change")};
    if (!snapshot.whyCpu.empty()) {
        details.prepend(tr("Computing on the CPU: %1").arg(toQt(snapshot.whyCpu)));
    }
    m_deviceLabel->setToolTip(plainToolTip(details.join('\n')));
    showHint();
}

}  // namespace bandscope
