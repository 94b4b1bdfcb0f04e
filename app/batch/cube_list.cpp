#include "app/batch/cube_list.h"

#include <QDir>
#include <QFileInfo>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>
#include <algorithm>

#include "app/batch/batch.h"
#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/theme/plain_text.h"
#include "app/theme/theme.h"
#include "app/window/file_dialog.h"
#include "core/base/text.h"

namespace bandscope {

CubeList::CubeList(const Document& document) : m_document(document), m_list(new QTreeWidget), m_buttons(new QWidget) {
    m_list->setObjectName("cubes");
    m_list->setHeaderLabels({tr("Cube"), tr("Outcome")});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    QPushButton* folder = makePushButton("add-folder", tr("Add a &folder…"),
                                         tr("Add the folder's files that are of the open cube's type."));
    QPushButton* files = makePushButton("add-files", tr("&Add files…"), tr("Choose cubes one by one."));
    QPushButton* remove = makePushButton("remove", tr("Re&move"), tr("Take the selected cubes off the list."));
    remove->setEnabled(false);
    layOutInRow(m_buttons, {folder, files, remove})->addStretch();
    layOutInRow(this, {m_list, m_buttons})->setDirection(QBoxLayout::TopToBottom);

    connect(folder, &QPushButton::clicked, this, &CubeList::askForFolder);
    connect(files, &QPushButton::clicked, this, &CubeList::askForFiles);
    connect(remove, &QPushButton::clicked, this, [this] {
        qDeleteAll(m_list->selectedItems());
        emit changed();
    });
    connect(m_list, &QTreeWidget::itemSelectionChanged, remove,
            [this, remove] { remove->setEnabled(!m_list->selectedItems().isEmpty()); });
}

void CubeList::add(const std::vector<std::string>& cubes) {
    const std::vector<std::string> listed = this->cubes();
    for (const std::string& cube : cubes) {
        if (std::ranges::find(listed, cube) == listed.end()) {
            const QFileInfo file{toQt(cube)};
            const bool hasNamesake = !m_list->findItems(file.fileName(), Qt::MatchExactly).isEmpty();
            auto* item = new QTreeWidgetItem{
                m_list, QStringList{(hasNamesake ? file.dir().dirName() + '/' : "") + file.fileName()}};
            item->setData(0, Qt::UserRole, toQt(cube));
            item->setToolTip(0, plainToolTip(toQt(cube)));
        }
    }
    emit changed();
}

std::vector<std::string> CubeList::cubes() const {
    std::vector<std::string> all(m_list->topLevelItemCount());
    for (int row = 0; std::string & cube : all) {
        cube = m_list->topLevelItem(row++)->data(0, Qt::UserRole).toString().toStdString();
    }
    return all;
}

void CubeList::showState(int index, const QString& state, bool isFailure) {
    QTreeWidgetItem* item = m_list->topLevelItem(index);
    // An error may begin with the path, which would leave no room for the cause.
    item->setText(1, QString{state}.remove(item->data(0, Qt::UserRole).toString() + ": "));
    item->setToolTip(1, plainToolTip(state));
    item->setData(1, Qt::ForegroundRole, isFailure ? QVariant{failureColour(palette())} : QVariant{});
    if (!state.isEmpty()) {
        m_list->scrollToItem(item);
    }
}

void CubeList::askForFiles() {
    askFilesToOpen(*this, tr("Add cubes"), toPath(m_document.recipe().cube).parent_path(),
                   [this](const std::filesystem::path& file) { add({toText(file)}); });
}

void CubeList::askForFolder() {
    const std::filesystem::path own = toPath(m_document.recipe().cube);
    askFolder(*this, tr("Add a folder of cubes"), own.parent_path(), [this, own](const std::filesystem::path& folder) {
        const std::vector<std::string> found = cubesInFolder(folder, m_document.recipe());
        add(found);
        if (found.empty()) {
            emit foundNothing(tr("%1 has no file of the same type as %2. Add files of another type one by one.")
                                  .arg(pathToQt(folder), pathToQt(own.filename())));
        }
    });
}

}  // namespace bandscope
