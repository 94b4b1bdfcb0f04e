#include "app/view/map_surface.h"

#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QPlatformSurfaceEvent>
#include <utility>

#include "app/document/worker.h"
#include "app/view/map_renderer.h"

namespace bandscope {

/// The surface's side on its own thread.
class MapSurface::Drawing {
public:
    Drawing(MapSurface& surface, const QSurfaceFormat& format) : m_surface(surface) {
        m_context.setFormat(format);
        m_isCurrent = m_context.create() && m_context.makeCurrent(&surface);
        if (!m_isCurrent) {
            tell(&MapSurface::failed, tr("Maps need OpenGL 3.3, which the graphics driver does not offer."), false);
        }
    }

    void present(const MapFrame& frame) {
        if (m_isCurrent && m_context.makeCurrent(&m_surface)) {  // Some drivers learn only here of a new size.
            draw(frame);
            m_context.swapBuffers(&m_surface);
        }
    }

    QImage pictureOf(const MapFrame& frame) {
        if (!m_isCurrent) {
            return {};
        }
        QOpenGLFramebufferObject target{frame.sheet.size()};
        target.bind();
        draw(frame);
        QImage picture = target.toImage();
        picture.setDevicePixelRatio(frame.sheet.devicePixelRatio());
        return picture;
    }

private:
    /// Emits a signal on the GUI thread.
    template <class Signal, class... Values>
    void tell(Signal signal, const Values&... values) {
        QMetaObject::invokeMethod(
            &m_surface, [&surface = m_surface, signal, values...] { emit(surface.*signal)(values...); },
            Qt::QueuedConnection);
    }

    void draw(const MapFrame& frame) {
        QOpenGLFunctions& gl = *m_context.functions();
        gl.glClearColor(frame.background.redF(), frame.background.greenF(), frame.background.blueF(), 1);
        gl.glClear(GL_COLOR_BUFFER_BIT);
        try {
            drawMaps(frame);
        } catch (const std::exception& error) {
            m_renderer.reset();
            const bool ofDevice = dynamic_cast<const DeviceError*>(&error) != nullptr ||
                                  dynamic_cast<const MemoryError*>(&error) != nullptr;
            tell(&MapSurface::failed, QString::fromUtf8(error.what()), ofDevice && m_executor->isGpu());
        }
    }

    void drawMaps(const MapFrame& frame) {
        if (m_executor != frame.executor) {
            m_renderer.reset();
            m_executor = frame.executor;
            m_renderer = std::make_unique<MapRenderer>(m_executor, m_surface.m_choice);
        }
        if (!m_renderer) {
            return;
        }
        m_renderer->draw(frame);
        const TextureUploader& uploader = m_renderer->uploader();
        if (std::exchange(m_path, uploader.path()) != uploader.path()) {
            tell(&MapSurface::displayPathChosen, uploader.path(), QString::fromStdString(uploader.whyNoInterop()));
        }
    }

    MapSurface& m_surface;
    QOpenGLContext m_context;
    bool m_isCurrent = false;
    std::shared_ptr<Executor> m_executor;
    std::unique_ptr<MapRenderer> m_renderer;
    std::optional<DisplayPath> m_path;
};

MapSurface::MapSurface(DisplayChoice choice) : m_choice(choice) {
    QSurfaceFormat wanted;
    wanted.setVersion(3, 3);
    wanted.setProfile(QSurfaceFormat::CoreProfile);
    wanted.setSwapInterval(0);  // A frame that waited for the screen would lag behind the plots.
    setFormat(wanted);
    setSurfaceType(OpenGLSurface);
    setFlag(Qt::WindowTransparentForInput);
}

MapSurface::~MapSurface() {
    stop();
}

void MapSurface::post(std::string channel, std::function<void(Drawing&)> job) {
    if (!m_worker) {
        m_worker = std::make_unique<Worker>([this](std::uint64_t /*tasks*/) { emit frameEnded(); });
        m_worker->post(
            {.run = [this, format = requestedFormat()] { m_drawing = std::make_unique<Drawing>(*this, format); }});
    }
    m_worker->post({.channel = std::move(channel), .run = [this, job = std::move(job)] { job(*m_drawing); }});
}

void MapSurface::await(const std::function<void(Drawing&)>& job) {
    post({}, job);
    m_worker->awaitAll();
}

void MapSurface::present(MapFrame frame) {
    if (isExposed()) {
        post("frame", [frame = std::move(frame)](Drawing& drawing) { drawing.present(frame); });
    }
}

bool MapSurface::isBusy() const {
    return m_worker && m_worker->isBusy();
}

QImage MapSurface::pictureOf(const MapFrame& frame) {
    create();
    QImage picture;
    await([&](Drawing& drawing) { picture = drawing.pictureOf(frame); });
    return picture;
}

void MapSurface::stop() {
    if (m_worker) {
        await([this](Drawing& /*drawing*/) { m_drawing.reset(); });
        m_worker.reset();
    }
}

bool MapSurface::event(QEvent* event) {
    if (event->type() == QEvent::Expose && isExposed()) {
        emit exposed();
    } else if (event->type() == QEvent::PlatformSurface &&
               static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
                   QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed) {
        stop();
    }
    return QWindow::event(event);
}

}  // namespace bandscope
