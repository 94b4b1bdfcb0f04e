#pragma once

#include <QDialog>
#include <vector>

#include "app/figure/figure_request.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QPushButton;

namespace bandscope {

class Document;

/// What a figure can be made of.
struct FigureSubject {
    QString title;
    /// Sets the request's layers, with the part of them that is in view, or its plot.
    std::function<void(FigureRequest&)> describe;
};

/// Size, resolution and keys of a figure, with a preview that follows the document.
class FigureDialog : public QDialog {
    Q_OBJECT

public:
    FigureDialog(Document& document, std::vector<FigureSubject> subjects, QWidget* parent);

    [[nodiscard]] FigureRequest request() const;

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addPageControls();
    void addMapControls();
    QDoubleSpinBox* addNumber(const QString& id, const QString& label, const QString& help, const QString& suffix,
                              Interval range, double value, int decimals);
    QCheckBox* addTick(const QString& id, const QString& text, const QString& help, bool checked);

    void refresh();
    void showPreview(const FigurePreview& preview);
    void showFailure(const QString& message);
    void copy();
    void save();

    Document& m_document;
    std::vector<FigureSubject> m_subjects;
    QFormLayout* m_form;
    QLabel* m_preview;
    QLabel* m_caption;
    QComboBox* m_subject;
    QDoubleSpinBox* m_width = nullptr;
    QDoubleSpinBox* m_height = nullptr;
    QDoubleSpinBox* m_dpi = nullptr;
    QDoubleSpinBox* m_font = nullptr;
    QCheckBox* m_transparent = nullptr;
    QCheckBox* m_overlays = nullptr;
    QCheckBox* m_inView = nullptr;
    QCheckBox* m_bare = nullptr;
    QDoubleSpinBox* m_barePixels = nullptr;
    std::vector<std::pair<QCheckBox*, bool MapFigureOptions::*>> m_keys;
    QPushButton* m_copy = nullptr;
    QPushButton* m_save = nullptr;
};

/// Writes the figure on the document's worker. The outcome becomes a message.
void saveFigure(Document& document, const FigureRequest& request, const std::filesystem::path& file);

}  // namespace bandscope
