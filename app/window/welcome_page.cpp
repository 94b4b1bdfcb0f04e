#include "app/window/welcome_page.h"

#include <QDir>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/window/file_keeper.h"
#include "core/recipe/project_file.h"

namespace bandscope {
namespace {

constexpr int kColumnWidth = 480;

QWidget* makeHeading() {
    auto* heading = new QWidget;
    auto* logo = new QLabel;
    logo->setPixmap(themedIcon("bandscope").pixmap(QSize{60, 60}, heading->devicePixelRatio()));
    QLabel* name = makePlainLabel("Bandscope");
    QFont large = name->font();
    large.setPointSizeF(large.pointSizeF() * 2.4);
    name->setFont(large);
    auto* grid = new QGridLayout{heading};
    grid->setContentsMargins(0, 0, 0, 16);
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(0);
    grid->setColumnStretch(1, 1);
    grid->addWidget(logo, 0, 0, 2, 1);
    grid->addWidget(name, 0, 1);
    QLabel* motto = makeNote(QObject::tr("Maps, masks and spectra from hyperspectral cubes"));
    motto->setWordWrap(false);
    grid->addWidget(motto, 1, 1, Qt::AlignTop);
    return heading;
}

QPushButton* makeBigButton(const QString& icon, const QString& text, const QString& help) {
    auto* button = new QPushButton{themedIcon(icon), ' ' + text};
    button->setObjectName("welcome-" + icon);
    button->setIconSize({22, 22});
    button->setMinimumHeight(44);
    button->setToolTip(help);
    return button;
}

QLayout* makeRecentRow(const QFileInfo& file, FileKeeper& files) {
    QToolButton* button =
        makeIconButton(isProjectFile(pathFromQt(file.fileName())) ? "metric" : "cube", plainToolTip(file.filePath()));
    const QFontMetrics metrics = button->fontMetrics();
    button->setText(plainMenuText(metrics.elidedText(file.fileName(), Qt::ElideMiddle, kColumnWidth * 3 / 5)));
    button->setAccessibleName(file.fileName());
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QObject::connect(button, &QToolButton::clicked, &files,
                     [&files, file] { files.open(pathFromQt(file.filePath())); });
    QLabel* folder = makeNote(metrics.elidedText(QDir::toNativeSeparators(file.path()), Qt::ElideLeft,
                                                 kColumnWidth - button->sizeHint().width() - 16));
    folder->setWordWrap(false);
    auto* row = new QHBoxLayout;
    row->addWidget(button);
    row->addWidget(folder, 1, Qt::AlignRight);
    return row;
}

}  // namespace

WelcomePage::WelcomePage(FileKeeper& files) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    QPushButton* open = makeBigButton("open", tr("Open a cube or project…"), tr("Choose a file"));
    QPushButton* demo = makeBigButton("cube", tr("Try the demo"), tr("A synthetic infrared image of a tissue section"));
    connect(open, &QPushButton::clicked, &files, &FileKeeper::askAndOpen);
    connect(demo, &QPushButton::clicked, &files, &FileKeeper::openDemo);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(open, 3);
    buttons->addWidget(demo, 2);

    auto* card = new QWidget;
    card->setFixedWidth(kColumnWidth);
    auto* column = new QVBoxLayout{card};
    column->setContentsMargins({});
    column->addWidget(makeHeading());
    column->addLayout(buttons);
    column->addWidget(
        makeNote(tr("Or drop a file on this window: ENVI, NumPy, Agilent, Renishaw, OMNIC, MATLAB, HDF5, "
                    "netCDF, GeoTIFF or a text map.")));
    if (const QStringList recent = FileKeeper::recentFiles(); !recent.isEmpty()) {
        column->addSpacing(18);
        column->addWidget(makeHeadingLabel(tr("Recent")));
        for (const QString& file : recent) {
            column->addLayout(makeRecentRow(QFileInfo{file}, files));
        }
    }
    // Merely aligned, it would get the height that its text needs at the page's width, which is too little.
    auto* centred = new QHBoxLayout;
    centred->addStretch();
    centred->addWidget(card);
    centred->addStretch();
    auto* page = new QVBoxLayout{this};
    page->addStretch(2);
    page->addLayout(centred);
    page->addStretch(3);
}

}  // namespace bandscope
