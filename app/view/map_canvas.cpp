#include "app/view/map_canvas.h"

#include <QBackingStore>
#include <QEvent>
#include <QPaintEngine>
#include <QPainter>
#include <utility>

#include "app/document/document.h"
#include "app/view/map_annotations.h"
#include "app/view/map_stage.h"
#include "app/view/map_surface.h"

namespace bandscope {

MapCanvas::MapCanvas(MapStage& stage, DisplayChoice choice, QWidget* parent)
    : QWidget(parent),
      m_stage(stage),
      m_surface(new MapSurface{choice}),
      m_container(createWindowContainer(m_surface, this)) {
    m_container->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_container->setAcceptDrops(false);
    m_surface->create();  // This loads the graphics driver, which must not hold up the first map.
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);

    connect(&stage, &MapStage::changed, this, &MapCanvas::presentSoon);
    connect(m_surface, &MapSurface::frameEnded, this, &MapCanvas::frameEnded);
    connect(m_surface, &MapSurface::exposed, this, [this] {
        m_presented = {};
        presentSoon();
    });
    connect(m_surface, &MapSurface::displayPathChosen, this, [this, choice](DisplayPath path, const QString& why) {
        m_path = path;
        emit displayPathChanged(path);
        if (choice == DisplayChoice::Interop && path != DisplayPath::Interop) {
            m_stage.document().complain(tr("CUDA-GL interop cannot be used. %1").arg(why));
        }
    });
    connect(m_surface, &MapSurface::failed, this,
            [&document = stage.document()](const QString& why, bool gpuIsAtFault) {
                gpuIsAtFault ? document.abandonGpu(why.toStdString()) : document.complain(why);
            });
}

void MapCanvas::setAnnotations(const MapAnnotations& annotations) {
    m_annotations = &annotations;
    connect(&annotations, &MapAnnotations::changed, this, &MapCanvas::presentSoon);
}

bool MapCanvas::isBusy() const {
    return m_isDue || m_surface->isBusy();
}

QImage MapCanvas::grabFramebuffer() const {
    return m_surface->pictureOf(frame());
}

MapFrame MapCanvas::frame(QImage spare) const {
    const QSize pixels = size() * devicePixelRatio();
    MapFrame frame{
        .executor = m_stage.drawingExecutor(),
        .maps = m_stage.placedScenes(),
        .background = palette().color(QPalette::Base),
        .sheet = spare.size() == pixels ? std::move(spare) : QImage{pixels, QImage::Format_ARGB32_Premultiplied}};
    frame.sheet.setDevicePixelRatio(devicePixelRatio());
    frame.sheet.fill(Qt::transparent);
    QPainter painter{&frame.sheet};
    m_annotations->paint(painter, font(), palette());
    painter.end();
    return frame;
}

void MapCanvas::presentSoon() {
    if (!std::exchange(m_isDue, true)) {
        QMetaObject::invokeMethod(this, &MapCanvas::present, Qt::QueuedConnection);
    }
}

void MapCanvas::present() {
    m_isDue = false;
    if (!m_surface->isExposed()) {
        m_presented = {};
        return;
    }
    MapFrame next = frame(std::move(m_spareSheet));
    const bool sameSheet = next.sheet == m_presented.sheet;
    const bool same = sameSheet && next.maps == m_presented.maps && next.background == m_presented.background;
    if (sameSheet) {
        next.sheet.swap(m_presented.sheet);  // The renderer knows that one, and uploads nothing.
    }
    m_spareSheet = std::exchange(m_presented, std::move(next)).sheet;
    if (!same) {
        m_surface->present(m_presented);
    }
}

void MapCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.fillRect(rect(), palette().base());
    // On the screen the surface covers this. grab() sees no native windows.
    if (backingStore() == nullptr || painter.paintEngine()->paintDevice() != backingStore()->paintDevice()) {
        painter.drawImage(QPoint{}, grabFramebuffer());
    }
}

void MapCanvas::resizeEvent(QResizeEvent* /*event*/) {
    m_container->setGeometry(rect());
    m_stage.setRoom(size(), font());
    presentSoon();
}

void MapCanvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange || event->type() == QEvent::PaletteChange) {
        m_stage.setRoom(size(), font());
    }
    QWidget::changeEvent(event);
}

}  // namespace bandscope
