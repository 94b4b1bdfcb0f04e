#include "app/plot/spectrum_import.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>

#include "app/document/document.h"
#include "app/theme/plain_text.h"
#include "core/base/text.h"
#include "core/io/spectra_file.h"

namespace bandscope {
namespace {

void addOverlays(Document& document, const std::string& file, const QStringList& names) {
    document.edit(QObject::tr("Import spectra"), [&](Recipe& recipe) {
        std::vector<SpectrumOverlay>& overlays = recipe.view.overlays;
        for (const QString& name : names) {
            if (const SpectrumOverlay overlay{file, name.toStdString()}; std::ranges::count(overlays, overlay) == 0) {
                overlays.push_back(overlay);
            }
        }
    });
}

void pickFromLibrary(Document& document, const std::string& file, const QStringList& names, QWidget& parent) {
    auto* dialog = new QDialog{&parent};
    dialog->setObjectName("library-picker");
    dialog->setWindowTitle(QObject::tr("Choose spectra"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(QObject::tr("Search %1 spectra").arg(names.size()));
    filter->setClearButtonEnabled(true);
    filter->setToolTip(QObject::tr("List only the spectra whose names hold this text."));
    auto* list = new QListWidget;
    list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list->setUniformItemSizes(true);
    list->addItems(names);
    list->setToolTip(QObject::tr("Ctrl and Shift choose several."));
    auto* buttons = new QDialogButtonBox{QDialogButtonBox::Ok | QDialogButtonBox::Cancel};
    QPushButton* accept = buttons->button(QDialogButtonBox::Ok);
    accept->setText(QObject::tr("Add to the plot"));
    accept->setEnabled(false);
    auto* layout = new QVBoxLayout{dialog};
    layout->addWidget(filter);
    layout->addWidget(list);
    layout->addWidget(buttons);

    QObject::connect(filter, &QLineEdit::textChanged, list, [list](const QString& text) {
        for (int row = 0; row < list->count(); ++row) {
            list->setRowHidden(row, !list->item(row)->text().contains(text.trimmed(), Qt::CaseInsensitive));
        }
    });
    QObject::connect(list, &QListWidget::itemSelectionChanged, accept,
                     [list, accept] { accept->setEnabled(!list->selectedItems().isEmpty()); });
    QObject::connect(list, &QListWidget::itemDoubleClicked, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &document, [&document, file, list] {
        QStringList chosen;
        for (const QListWidgetItem* item : list->selectedItems()) {
            chosen.append(item->text());
        }
        addOverlays(document, file, chosen);
    });
    dialog->resize(420, 460);
    dialog->open();
}

}  // namespace

void importSpectra(Document& document, const std::filesystem::path& file, QWidget& parent) {
    const std::string path = toText(std::filesystem::absolute(file).lexically_normal());
    const auto readNames = [file](Engine& /*engine*/) {
        QStringList names;
        for (const Spectrum& spectrum : readSpectra(file)) {
            names.append(toQt(spectrum.name));
        }
        return names;
    };
    const auto choose = [&document, path, &parent](const QStringList& names) {
        names.size() == 1 ? addOverlays(document, path, {QString{}}) : pickFromLibrary(document, path, names, parent);
    };
    document.query(&parent, {}, readNames, choose, [&document](const QString& why) { document.complain(why); });
}

}  // namespace bandscope
