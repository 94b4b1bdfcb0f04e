#include "app/files/variable_dialog.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QPromise>
#include <QThreadPool>
#include <algorithm>
#include <cmath>

#include "app/theme/plain_text.h"
#include "core/cube/axis.h"
#include "core/cube/cube.h"
#include "core/cube/plane.h"

namespace bandscope {
namespace {

constexpr int kPreviewSide = 260;

/// Every n-th pixel of every n-th row of a band, in greys from its 2nd to its 98th percentile.
QImage thumbnailOf(const CubeSource& cube, int band) {
    const Extent extent = cube.info().extent;
    const int step = divideRoundingUp(std::max(extent.width, extent.height), kPreviewSide);
    QImage image{divideRoundingUp(extent.width, step), divideRoundingUp(extent.height, step), QImage::Format_ARGB32};
    std::vector<float> row(extent.width);
    const Plane plane{.data = row.data(),
                      .type = planeTypeOf(cube.info().storedType),
                      .noData = static_cast<float>(cube.info().noData.value_or(NAN))};
    std::vector<float> values;
    for (int y = 0; y < extent.height; y += step) {
        cube.read({&band, 1}, {y, y + 1}, {.data = reinterpret_cast<std::byte*>(row.data())});
        for (int x = 0; x < extent.width; x += step) {
            values.push_back(plane[x]);
        }
    }
    std::vector<float> sorted;
    std::ranges::copy_if(values, std::back_inserter(sorted), isDefined);
    std::ranges::sort(sorted);
    const double low = sorted.empty() ? 0 : sorted[sorted.size() / 50];
    const double range = sorted.empty() ? 0 : sorted[sorted.size() - 1 - (sorted.size() / 50)] - low;
    for (int i = 0; i < std::ssize(values); ++i) {
        const bool defined = isDefined(values[i]);
        const int grey =
            defined && range > 0 ? static_cast<int>(255 * std::clamp((values[i] - low) / range, 0.0, 1.0)) : 128;
        image.setPixel(i % image.width(), i / image.width(), qRgba(grey, grey, grey, defined ? 255 : 0));
    }
    return image;
}

}  // namespace

VariableDialog::VariableDialog(std::filesystem::path file, std::vector<CubeCandidate> candidates, QWidget* parent)
    : QDialog(parent),
      m_file(std::move(file)),
      m_candidates(std::move(candidates)),
      m_list(new QListWidget),
      m_picture(makePlainLabel()),
      m_caption(makeNote()) {
    setWindowTitle(tr("Which array is the cube?"));
    m_list->setToolTip(tr("Each way to take a cube from the file. Choose one to see it."));
    for (const CubeCandidate& candidate : m_candidates) {
        m_list->addItem(toQt(candidate.variable) + '\n' + toQt(candidate.description));
    }
    m_list->setAccessibleName(tr("Arrays"));
    m_list->setSpacing(3);
    m_list->setMinimumWidth(340);
    m_list->setTextElideMode(Qt::ElideLeft);
    m_picture->setObjectName("preview");
    m_picture->setFixedSize(kPreviewSide, kPreviewSide);
    m_picture->setAlignment(Qt::AlignCenter);
    m_caption->setFixedSize(kPreviewSide, 4 * fontMetrics().lineSpacing());
    m_caption->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    auto* buttons = new QDialogButtonBox{QDialogButtonBox::Open | QDialogButtonBox::Cancel};

    auto* grid = new QGridLayout{this};
    grid->setSpacing(12);
    grid->addWidget(makePlainLabel(tr("%1 can be read in more than one way.").arg(pathToQt(m_file.filename()))), 0, 0,
                    1, 2);
    grid->addWidget(m_list, 1, 0, 2, 1);
    grid->addWidget(m_picture, 1, 1);
    grid->addWidget(m_caption, 2, 1, Qt::AlignTop);
    grid->addWidget(buttons, 3, 0, 1, 2);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_list, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
    connect(m_list, &QListWidget::currentRowChanged, this, &VariableDialog::startPreview);
    connect(&m_reading, &QFutureWatcherBase::finished, this, &VariableDialog::showPreview);
    m_list->setCurrentRow(0);
}

const CubeCandidate& VariableDialog::chosen() const {
    return m_candidates.at(std::max(m_list->currentRow(), 0));
}

VariableDialog::Preview VariableDialog::previewOf(const std::filesystem::path& file,
                                                  const CubeCandidate& candidate) try {
    const auto cube = openCube(file, {.variable = candidate.variable, .order = candidate.order});
    const CubeInfo& info = cube->info();
    const std::vector<int> order = ascendingOrder(info);
    const auto positionOf = [&](int band) { return toQt(Axis{{}, info.unit}.format(info.bands[band].position)); };
    const int middle = order[order.size() / 2];
    return {
        .image = thumbnailOf(*cube, middle),
        .caption =
            info.hasAxis
                ? tr("At %1, of %2 to %3").arg(positionOf(middle), positionOf(order.front()), positionOf(order.back()))
                : tr("Band %1. It has no axis.").arg(middle)};
} catch (const std::exception& error) {
    return {.caption = toQt(error.what())};
}

void VariableDialog::startPreview() {
    m_picture->setText(tr("Reading…"));
    m_caption->clear();
    if (m_reading.isRunning()) {
        return;
    }
    const auto promise = std::make_shared<QPromise<Preview>>();
    promise->start();
    m_reading.setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, file = m_file, candidate = chosen(), row = m_list->currentRow()] {
        Preview preview = previewOf(file, candidate);
        preview.row = row;
        promise->addResult(preview);
        promise->finish();
    });
}

void VariableDialog::showPreview() {
    const Preview preview = m_reading.result();
    if (preview.row != m_list->currentRow()) {
        startPreview();
        return;
    }
    m_picture->setText(tr("No preview"));
    if (!preview.image.isNull()) {
        QPixmap picture =
            QPixmap::fromImage(preview.image.scaled(m_picture->size() * devicePixelRatioF(), Qt::KeepAspectRatio));
        picture.setDevicePixelRatio(devicePixelRatioF());
        m_picture->setPixmap(picture);
    }
    m_caption->setText(preview.caption);
    emit previewShown();
}

}  // namespace bandscope
