#include "app/figure/figure_dialog.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

#include "app/document/document.h"
#include "app/theme/plain_text.h"
#include "app/window/file_dialog.h"
#include "core/base/text.h"
#include "core/engine/engine.h"

namespace bandscope {
namespace {

/// A number that may be left open is so at the least value of its box, just below its range.
std::optional<double> unlessAutomatic(const QDoubleSpinBox& box) {
    return box.value() == box.minimum() ? std::nullopt : std::optional{box.value()};
}

QPixmap overChequerboard(const QImage& image) {
    QImage tile{2, 2, QImage::Format_RGB32};
    tile.fill(Qt::white);
    tile.setPixelColor(0, 0, {0xd8, 0xda, 0xde});
    tile.setPixelColor(1, 1, {0xd8, 0xda, 0xde});
    QPixmap shown{image.size()};
    QPainter painter{&shown};
    painter.fillRect(shown.rect(), QBrush{tile.scaled(16, 16)});
    painter.drawImage(0, 0, image);
    return shown;
}

}  // namespace

FigureDialog::FigureDialog(Document& document, std::vector<FigureSubject> subjects, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_subjects(std::move(subjects)),
      m_form(new QFormLayout),
      m_preview(makeNote()),
      m_caption(makeNote()),
      m_subject(new QComboBox) {
    setWindowTitle(tr("Export a figure"));
    m_preview->setObjectName("preview");
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setFrameShape(QFrame::StyledPanel);
    m_preview->setMinimumSize(320, 240);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_caption->setObjectName("caption");

    m_subject->setObjectName("subject");
    m_subject->setToolTip(tr("The map, or one of the plots."));
    m_form->setVerticalSpacing(6);
    for (const FigureSubject& subject : m_subjects) {
        m_subject->addItem(subject.title);
    }
    m_form->addRow(tr("Figure of"), m_subject);
    addPageControls();
    addMapControls();

    auto* buttons = new QDialogButtonBox{QDialogButtonBox::Close};
    m_copy = buttons->addButton(tr("&Copy"), QDialogButtonBox::ActionRole);
    m_copy->setObjectName("copy");
    m_copy->setToolTip(tr("Put the figure on the clipboard, at its full resolution."));
    m_save = buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
    m_save->setObjectName("save");
    m_save->setToolTip(tr("Write the figure as PNG, TIFF, SVG or PDF."));

    auto* layout = new QGridLayout{this};
    layout->setSpacing(12);
    layout->addWidget(m_preview, 0, 0);
    layout->addLayout(m_form, 0, 1);
    layout->addWidget(m_caption, 1, 0);
    layout->addWidget(buttons, 1, 1);
    layout->setColumnStretch(0, 1);
    layout->setRowStretch(0, 1);
    resize(900, 540);

    connect(m_subject, &QComboBox::currentIndexChanged, this, &FigureDialog::refresh);
    connect(&document, &Document::resultsChanged, this, &FigureDialog::refresh);
    connect(m_copy, &QPushButton::clicked, this, &FigureDialog::copy);
    connect(buttons, &QDialogButtonBox::accepted, this, &FigureDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QDoubleSpinBox* FigureDialog::addNumber(const QString& id, const QString& label, const QString& help,
                                        const QString& suffix, Interval range, double value, int decimals) {
    auto* box = new QDoubleSpinBox;
    box->setObjectName(id);
    box->setToolTip(help);
    box->setDecimals(decimals);
    box->setRange(range.low, range.high);
    box->setValue(value);
    box->setSuffix(' ' + suffix);
    if (value == range.low) {
        box->setSpecialValueText(tr("automatic"));
    }
    m_form->addRow(label, box);
    connect(box, &QDoubleSpinBox::valueChanged, this, &FigureDialog::refresh);
    return box;
}

QCheckBox* FigureDialog::addTick(const QString& id, const QString& text, const QString& help, bool checked) {
    auto* tick = new QCheckBox{text};
    tick->setObjectName(id);
    tick->setToolTip(help);
    tick->setChecked(checked);
    m_form->addRow(tick);
    connect(tick, &QCheckBox::toggled, this, &FigureDialog::refresh);
    return tick;
}

void FigureDialog::addPageControls() {
    const PageOptions page;
    const Interval heights{.low = kPageSidesMm.low - 1, .high = kPageSidesMm.high};
    m_width = addNumber("width", tr("Width"), tr("Of the whole page, as it will be printed."), tr("mm"), kPageSidesMm,
                        page.widthMm, 0);
    m_height = addNumber("height", tr("Height"), tr("Of the whole page. Automatic keeps the content's shape."),
                         tr("mm"), heights, heights.low, 0);
    m_dpi = addNumber("dpi", tr("Resolution"), tr("Of a PNG or TIFF, and of the map inside an SVG or PDF."), tr("dpi"),
                      kPageDpi, page.dpi, 0);
    m_dpi->setSingleStep(50);
    m_font = addNumber("font-size", tr("Font size"), tr("Of all text, at the printed size."), tr("pt"), kFontPoints,
                       page.fontPoints, 1);
    m_transparent =
        addTick("transparent", tr("Transparent background"), tr("Leave the page clear instead of white."), false);
}

void FigureDialog::addMapControls() {
    constexpr Interval kBarePixels{.low = 0, .high = 100'000};
    m_keys = {
        {addTick("title", tr("Title"), tr("The layer's name, above its map."), true), &MapFigureOptions::title},
        {addTick("colour-bar", tr("Colour bar"), tr("The values of the colours."), true), &MapFigureOptions::colourBar},
        {addTick("scale-bar", tr("Scale bar"), tr("A round length, under the map."), true),
         &MapFigureOptions::scaleBar},
        {addTick("legend", tr("Legend"), tr("The names of masks, classes and colours."), true),
         &MapFigureOptions::legend},
    };
    m_overlays = addTick("overlays", tr("Masks and pins"), tr("Draw them as the window does."), true);
    m_inView = addTick("in-view", tr("Only the part in view"), tr("Crop the map as the window does."), false);
    m_bare = addTick("bare", tr("Bare picture"), tr("The map's pixels alone, with no page around them."), false);
    m_barePixels = addNumber("pixels", tr("Bare width"), tr("Automatic gives one pixel for each of the map's."),
                             tr("pixels"), kBarePixels, kBarePixels.low, 0);
}

FigureRequest FigureDialog::request() const {
    FigureRequest wanted{.page = {.widthMm = m_width->value(),
                                  .heightMm = unlessAutomatic(*m_height),
                                  .dpi = static_cast<int>(m_dpi->value()),
                                  .fontPoints = m_font->value(),
                                  .transparent = m_transparent->isChecked()},
                         .map = {.overlays = m_overlays->isChecked()},
                         .barePixels = unlessAutomatic(*m_barePixels)};
    m_subjects.at(m_subject->currentIndex()).describe(wanted);
    for (const auto& [tick, option] : m_keys) {
        wanted.map.*option = tick->isChecked();
    }
    if (!m_inView->isChecked()) {
        wanted.map.part.reset();
    }
    wanted.bare = m_bare->isChecked() && !wanted.plot;
    return wanted;
}

void FigureDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    refresh();
}

void FigureDialog::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    refresh();
}

void FigureDialog::refresh() {
    constexpr int kFrame = 24;
    if (!isVisible() || !m_document.isOpen()) {
        return;
    }
    const FigureRequest wanted = request();
    for (QWidget* control : std::initializer_list<QWidget*>{m_width, m_height, m_dpi, m_font, m_transparent}) {
        control->setEnabled(!wanted.bare);
    }
    for (const auto& [tick, option] : m_keys) {
        tick->setEnabled(!wanted.bare && !wanted.plot);
    }
    for (QCheckBox* tick : {m_inView, m_bare}) {
        tick->setEnabled(!wanted.plot);
    }
    m_overlays->setText(wanted.plot ? tr("Windows, handles and gates") : tr("Masks and pins"));
    m_barePixels->setEnabled(wanted.bare);

    const QSize room = (m_preview->size() - QSize{kFrame, kFrame}) * devicePixelRatio();
    m_document.query(
        this, "preview", [wanted, room](Engine& engine) { return previewOf(engine, wanted, room); },
        [this](const FigurePreview& preview) { showPreview(preview); },
        [this](const QString& message) { showFailure(message); });
}

void FigureDialog::showPreview(const FigurePreview& preview) {
    QPixmap shown = overChequerboard(preview.image);
    shown.setDevicePixelRatio(devicePixelRatio());
    m_preview->setPixmap(shown);
    m_caption->setText(tr("%1 × %2 pixels").arg(preview.fullSize.width()).arg(preview.fullSize.height()));
    m_copy->setEnabled(true);
    m_save->setEnabled(true);
}

void FigureDialog::showFailure(const QString& message) {
    if (!message.isEmpty()) {
        m_preview->setText(message);
        m_caption->clear();
        m_copy->setEnabled(false);
        m_save->setEnabled(false);
    }
}

void FigureDialog::copy() {
    m_document.query(
        this, "copy",
        [wanted = request()](Engine& engine) {
            engine.endPreview();
            return imageOf(engine, wanted);
        },
        [this](const QImage& image) {
            QGuiApplication::clipboard()->setImage(image);
            m_caption->setText(tr("Copied %1 × %2 pixels to the clipboard.").arg(image.width()).arg(image.height()));
        },
        [this](const QString& message) { showFailure(message); });
}

void FigureDialog::save() {
    const FigureRequest wanted = request();
    QStringList filters{tr("PNG (*.png)"), tr("TIFF (*.tif *.tiff)")};
    if (!wanted.bare) {
        filters << tr("SVG (*.svg)") << tr("PDF (*.pdf)");
    }
    const std::string name =
        wanted.layers.empty() ? m_subject->currentText().toLower().toStdString() : wanted.layers.front();
    askFileToSave(*this, tr("Save the figure"), exportSuggestion(m_document, name), filters,
                  [this, wanted](const std::filesystem::path& file) {
                      saveFigure(m_document, wanted, file);
                      accept();
                  });
}

void saveFigure(Document& document, const FigureRequest& request, const std::filesystem::path& file) {
    document.perform([request, file](Engine& engine) {
        exportFigure(engine, request, file);
        return fmt::format("Wrote {}.", toText(file.filename()));
    });
}

}  // namespace bandscope
