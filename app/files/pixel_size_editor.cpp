#include "app/files/pixel_size_editor.h"

#include <QLabel>
#include <cmath>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/form/form.h"
#include "app/theme/plain_text.h"

namespace bandscope {

PixelSizeEditor::PixelSizeEditor(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_width(new LiveEdit{std::bind_front(&PixelSizeEditor::commit, this, true)}),
      m_height(new LiveEdit{std::bind_front(&PixelSizeEditor::commit, this, false)}),
      m_unit(new QComboBox) {
    m_width->setObjectName("pixel-width");
    m_width->setAccessibleName(tr("Pixel width"));
    m_height->setObjectName("pixel-height");
    m_height->setAccessibleName(tr("Pixel height"));
    m_unit->setAccessibleName(tr("Unit of the pixel size"));
    m_width->setPlaceholderText(tr("width"));
    m_height->setPlaceholderText(tr("height"));
    m_unit->addItem("µm", 1e-6);
    m_unit->addItem("mm", 1e-3);
    m_unit->addItem("m", 1.0);
    ignoreWheelUnlessFocused(m_unit);
    setToolTip(tr("The size of a pixel, for scale bars and objects. Clear the width to go back to the file's."));
    QHBoxLayout* row = layOutInRow(this, {m_width, makePlainLabel("×"), m_height, m_unit});
    row->setSpacing(2);
    row->insertWidget(0, makeFormLabel(tr("Pixel size"), this));
    row->insertSpacing(1, 4);

    connect(m_unit, &QComboBox::currentIndexChanged, this, &PixelSizeEditor::showSize);
    connect(&document, &Document::cubeChanged, this, &PixelSizeEditor::showSize);
    connect(&document, &Document::opened, this, [this] {
        const double metres = m_document.snapshot()->fileShape.ground.pixelSize.value_or(PixelSize{}).xMetres;
        m_unit->setCurrentIndex(metres < 1e-3 ? 0 : metres < 0.1 ? 1 : 2);
    });
}

void PixelSizeEditor::showSize() {
    if (!m_document.isOpen()) {
        return;
    }
    const auto& size = m_document.snapshot()->fileShape.ground.pixelSize;
    const double unit = m_unit->currentData().toDouble();
    m_width->showText(size ? QString::number(size->xMetres / unit) : QString{});
    m_height->showText(size ? QString::number(size->yMetres / unit) : QString{});
}

void PixelSizeEditor::commit(bool isWidth, const QString& typed) {
    const std::optional<PixelSize> before = m_document.snapshot()->fileShape.ground.pixelSize;
    const bool accepted = m_document.edit(tr("Set pixel size"), [&](Recipe& recipe) {
        std::optional<double> metres = parseNumber(typed);
        metres = metres ? std::optional{*metres * m_unit->currentData().toDouble()} : metres;
        if (metres && *metres < 1e-12) {
            throw Error{"A pixel's size must be more than zero."};
        }
        CubeOverrides& overrides = recipe.overrides;
        if (isWidth) {
            const bool keepsHeight = metres && before && std::abs((before->xMetres / before->yMetres) - 1) > 1e-6;
            overrides.pixelWidthMetres = metres;
            overrides.pixelHeightMetres = keepsHeight ? std::optional{before->yMetres} : std::nullopt;
        } else {
            overrides.pixelWidthMetres = before ? before->xMetres : metres;
            overrides.pixelHeightMetres = metres;
        }
    });
    if (!accepted || typed.isEmpty()) {
        showSize();
    }
}

}  // namespace bandscope
