#include "app/view/photo_painter.h"

#include <QImage>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/error.h"
#include "core/cube/cube.h"
#include "core/cube/cube_source.h"

namespace bandscope {
namespace {

constexpr double kMostPhotoPixels = 16e6;

/// From the photograph's pixels to the working cube's.
QTransform placementOf(const Photo& photo, QSize size, const CubeShape& shape) {
    return QTransform::fromScale((photo.bottomRight.x - photo.topLeft.x) / size.width(),
                                 (photo.bottomRight.y - photo.topLeft.y) / size.height()) *
           QTransform::fromTranslate(photo.topLeft.x - shape.cornerInFile.x, photo.topLeft.y - shape.cornerInFile.y) *
           QTransform::fromScale(1 / (shape.pixelInFile.x * shape.thinning),
                                 1 / (shape.pixelInFile.y * shape.thinning));
}

}  // namespace

PlacedPhoto paintPhoto(const Photo& photo, const CubeShape& shape) {
    const QImage decoded = QImage::fromData(QByteArrayView{photo.encoded});
    if (decoded.isNull()) {
        throw FormatError{"The visible-light picture is damaged, or too large."};
    }
    const QTransform placement = placementOf(photo, decoded.size(), shape);
    const double ownDetail = std::round(1 / std::min(std::abs(placement.m11()), std::abs(placement.m22())));
    const double mostDetail = std::sqrt(kMostPhotoPixels / static_cast<double>(shape.extent.pixels()));
    const auto detail = static_cast<int>(std::fmax(1, std::fmin(ownDetail, mostDetail)));

    const Extent extent{.width = shape.extent.width * detail, .height = shape.extent.height * detail};
    std::vector<Rgba> colours(extent.pixels(), Rgba{.alpha = 0});
    QImage placed{reinterpret_cast<uchar*>(colours.data()), extent.width, extent.height, QImage::Format_RGBA8888};
    {
        QPainter painter{&placed};
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.setTransform(placement * QTransform::fromScale(detail, detail));
        painter.drawImage(QPointF{}, decoded);
    }
    return {.extent = extent, .colours = std::move(colours)};
}

}  // namespace bandscope
