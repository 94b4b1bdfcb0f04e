#include "app/batch/batch_dialog.h"

#include <QCheckBox>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>
#include <QUrl>

#include "app/batch/cube_list.h"
#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/panels/new_layer.h"
#include "app/theme/callout.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/window/file_dialog.h"
#include "core/engine/engine.h"

namespace bandscope {
namespace {

constexpr int kFileColumn = 0;
constexpr int kObjectsColumn = 1;

}  // namespace

BatchDialog::BatchDialog(Document& document, const DeviceOptions& device, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_device(device),
      m_cubes(new CubeList{document}),
      m_choices(new QWidget),
      m_layers(new QTreeWidget),
      m_format(new QComboBox),
      m_sameLimits(new QCheckBox{tr("Same &colour limits as in the open cube")}),
      m_folder(new QLineEdit{pathToQt(exportSuggestion(document, "results"))}),
      m_replaces(makeNote(tr("Earlier results of the same names are replaced."))),
      m_outcome(new Callout),
      m_progress(new QProgressBar),
      m_run(makePushButton("run", tr("&Run"), tr("Write each cube's layers, and a summary of all."))),
      m_close(makePushButton("close", {}, tr("A batch that is running stops, and keeps what it has written."))),
      m_showResults(makePushButton("show-results", tr("&Show the results"), tr("Open their folder."))) {
    setWindowTitle(tr("Apply the layers to many cubes"));
    m_layers->setObjectName("layers");
    m_layers->setHeaderLabels({tr("Layers to write"), tr("Objects")});
    m_layers->headerItem()->setToolTip(kFileColumn, tr("A file for each cube and layer, and rows in the summary."));
    m_layers->headerItem()->setToolTip(kObjectsColumn, tr("One table of a mask's objects in all the cubes."));
    m_layers->setRootIsDecorated(false);
    m_layers->setSelectionMode(QAbstractItemView::NoSelection);
    m_layers->header()->setStretchLastSection(false);
    m_layers->header()->setSectionResizeMode(kFileColumn, QHeaderView::Stretch);
    m_format->setObjectName("format");
    m_format->setToolTip(tr("Values are for further analysis. Figures have a colour bar and a scale bar."));
    for (const Option& format : kBatchFormats) {
        m_format->addItem(toQt(format.label));
    }
    m_format->setCurrentIndex(static_cast<int>(BatchFormat::Tif));
    m_sameLimits->setToolTip(
        tr("Otherwise each cube gets automatic limits of its own. This is for maps and RGB layers; "
           "blends and true colour keep to their own settings."));
    m_sameLimits->setChecked(true);
    m_folder->setObjectName("folder");
    m_folder->setToolTip(tr("It gets a folder for each cube, and summary.csv."));
    layOut();
    followRunner();

    connect(m_cubes, &CubeList::changed, this, [this] {
        m_outcome->showText({}, false);
        refresh();
    });
    connect(m_cubes, &CubeList::foundNothing, this, [this](const QString& why) { m_outcome->showText(why, true); });
    connect(m_layers, &QTreeWidget::itemChanged, this, &BatchDialog::refresh);
    connect(m_format, &QComboBox::currentIndexChanged, this, &BatchDialog::refresh);
    connect(m_folder, &QLineEdit::textChanged, this, &BatchDialog::refresh);
    connect(m_run, &QPushButton::clicked, this, &BatchDialog::start);
    connect(m_close, &QPushButton::clicked, this, &BatchDialog::reject);
    connect(m_showResults, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(pathToQt(request().folder))); });
    m_cubes->add({document.recipe().cube});
}

void BatchDialog::layOut() {
    QToolButton* browse = makeIconButton("open", tr("Choose the folder"));
    connect(browse, &QToolButton::clicked, this, [this] {
        askFolder(*this, tr("Folder for the results"), request().folder.parent_path(),
                  [this](const std::filesystem::path& folder) { m_folder->setText(pathToQt(folder)); });
    });
    auto* folderRow = new QWidget;
    layOutInRow(folderRow, {m_folder, browse});
    auto* form = new QFormLayout{m_choices};
    form->setContentsMargins({});
    form->addRow(m_layers);
    form->addRow(tr("Write"), m_format);
    form->addRow(m_sameLimits);
    form->addRow(tr("Into"), folderRow);
    form->addRow(m_replaces);

    auto* buttons = new QDialogButtonBox;
    buttons->addButton(m_run, QDialogButtonBox::AcceptRole);
    buttons->addButton(m_showResults, QDialogButtonBox::ActionRole);
    buttons->addButton(m_close, QDialogButtonBox::RejectRole);
    m_run->setDefault(true);
    m_progress->setFormat(tr("%v of %m"));

    auto* grid = new QGridLayout{this};
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(10);
    grid->addWidget(m_cubes, 0, 0);
    grid->addWidget(m_choices, 0, 1);
    grid->addWidget(m_outcome, 1, 0, 1, 2);
    grid->addWidget(m_progress, 2, 0);
    grid->addWidget(buttons, 2, 1);
    grid->setColumnStretch(0, 4);
    grid->setColumnStretch(1, 3);
    grid->setRowStretch(0, 1);
    resize(860, 480);
}

void BatchDialog::followRunner() {
    connect(&m_runner, &BatchRunner::cubeBegan, this, [this](int index) { m_cubes->showState(index, tr("Running…")); });
    connect(&m_runner, &BatchRunner::cubeEnded, this, [this](int index, const QString& failure) {
        m_cubes->showState(index, failure.isEmpty() ? tr("Done") : failure, !failure.isEmpty());
        m_failures += failure.isEmpty() ? 0 : 1;
        m_progress->setValue(index + 1);
    });
    connect(&m_runner, &BatchRunner::finished, this, &BatchDialog::end);
}

void BatchDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    listLayers();
    refresh();
}

/// Layers that were listed before keep their ticks.
void BatchDialog::listLayers() {
    const QSignalBlocker quiet{m_layers};
    const QList<QTreeWidgetItem*> before = m_layers->invisibleRootItem()->takeChildren();
    for (const Layer& layer : m_document.recipe().layers) {
        if (layer.content() == Content::Baseline) {
            continue;
        }
        const auto known =
            std::ranges::find(before, toQt(layer.name), [](const auto* item) { return item->text(kFileColumn); });
        const Qt::CheckState atFirst = comesWithCube(layer) ? Qt::Unchecked : Qt::Checked;
        auto* item = new QTreeWidgetItem{m_layers, QStringList{toQt(layer.name)}};
        item->setIcon(kFileColumn, themedIcon(iconOf(layer.operation)));
        item->setCheckState(kFileColumn, known != before.end() ? (*known)->checkState(kFileColumn) : atFirst);
        if (layer.content() == Content::Mask) {
            item->setCheckState(kObjectsColumn,
                                known != before.end() ? (*known)->checkState(kObjectsColumn) : Qt::Unchecked);
        }
    }
    qDeleteAll(before);
}

BatchRequest BatchDialog::request() const {
    BatchRequest wanted{
        .recipe = m_document.recipe(),
        .cubes = m_cubes->cubes(),
        .folder = pathFromQt(QDir{pathToQt(workStem(m_document).parent_path())}.absoluteFilePath(m_folder->text())),
        .format = static_cast<BatchFormat>(m_format->currentIndex())};
    for (int row = 0; row < m_layers->topLevelItemCount(); ++row) {
        const QTreeWidgetItem& item = *m_layers->topLevelItem(row);
        for (const auto& [column, names] :
             {std::pair{kFileColumn, &wanted.layers}, {kObjectsColumn, &wanted.objectsOf}}) {
            if (item.checkState(column) == Qt::Checked) {
                names->push_back(item.text(kFileColumn).toStdString());
            }
        }
    }
    return wanted;
}

DeviceOptions BatchDialog::deviceForBatch() const {
    const Executor& windows = *m_document.snapshot()->executor;
    DeviceOptions device{.device = windows.isGpu() ? Device::Auto : Device::Cpu};
    if (const std::optional<std::size_t> budget = m_device.memoryBytes) {
        device.memoryBytes = std::max(*budget - std::min(*budget, windows.memory().usedBytes()), *budget / 8);
    }
    return device;
}

void BatchDialog::refresh() {
    const BatchRequest wanted = request();
    const bool hasResults = QFileInfo::exists(pathToQt(Batch::summaryFileIn(wanted.folder)));
    m_cubes->setLocked(m_running);
    m_choices->setEnabled(!m_running);
    m_sameLimits->setEnabled(wanted.format >= BatchFormat::Png);
    m_replaces->setVisible(hasResults && m_outcome->isHidden() && !m_running);
    m_progress->setVisible(m_running);
    m_showResults->setEnabled(hasResults);
    m_run->setEnabled(!m_running && !wanted.cubes.empty() && !m_folder->text().trimmed().isEmpty() &&
                      !(wanted.layers.empty() && wanted.objectsOf.empty()));
    m_close->setText(m_running ? tr("Stop") : tr("Close"));
}

void BatchDialog::start() {
    BatchRequest wanted = request();
    const bool fixesLimits = m_sameLimits->isEnabled() && m_sameLimits->isChecked();
    m_running = true;
    m_stopping = false;
    m_failures = 0;
    m_progress->setMaximum(static_cast<int>(wanted.cubes.size()));
    m_progress->setValue(0);
    m_outcome->showText({}, false);
    for (int index = 0; index < m_progress->maximum(); ++index) {
        m_cubes->showState(index, {});
    }
    refresh();
    if (!fixesLimits) {
        m_runner.start(std::move(wanted), deviceForBatch());
        return;
    }
    m_document.query(
        this, {},
        [](Engine& engine) {
            engine.endPreview();
            return withFixedLimits(engine);
        },
        [this, wanted](Recipe fixed) {
            BatchRequest withLimits = wanted;
            withLimits.recipe = std::move(fixed);
            m_stopping ? end({}) : m_runner.start(std::move(withLimits), deviceForBatch());
        },
        [this](const QString& why) { end(why); });
}

void BatchDialog::stop() {
    m_stopping = true;
    m_document.cancel();
    m_runner.stop();
}

void BatchDialog::end(const QString& failure) {
    const int ended = m_progress->value();
    QString outcome = tr("%1 of %2 cubes are done.").arg(ended - m_failures).arg(m_progress->maximum());
    if (ended < m_progress->maximum()) {
        m_cubes->showState(ended, tr("Stopped"));
    }
    if (ended > 0) {
        outcome +=
            ' ' + (m_failures > 0 ? tr("The list and %1 say why others failed.") : tr("%1 has their statistics."))
                      .arg(pathToQt(Batch::summaryFileIn(request().folder)));
    }
    m_outcome->showText(failure.isEmpty() ? outcome : failure, m_failures > 0 || !failure.isEmpty());
    m_running = false;
    refresh();
    emit batchEnded();
}

void BatchDialog::reject() {
    m_running ? stop() : QDialog::reject();
}

}  // namespace bandscope
