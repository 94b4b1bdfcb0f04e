#include "app/view/map_renderer.h"

#include <QVector2D>
#include <QVector3D>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat3x3.hpp>
#include <utility>

#include "core/colour/colour_map.h"

namespace bandscope {
namespace {

QRect inDevicePixels(const QRectF& area, double pixelRatio) {
    return {(area.topLeft() * pixelRatio).toPoint(), (area.bottomRight() * pixelRatio).toPoint() - QPoint{1, 1}};
}

Viewport viewportOf(const MapProjection& projection, double pixelRatio) {
    const QRect pixels = inDevicePixels(projection.area, pixelRatio);
    const Point origin = projection.toImage(QPointF{pixels.topLeft()} / pixelRatio);
    return {.x = {.count = pixels.width(), .origin = origin.x, .step = 1 / (projection.transform.m11() * pixelRatio)},
            .y = {.count = pixels.height(), .origin = origin.y, .step = 1 / (projection.transform.m22() * pixelRatio)}};
}

/// The screen's pixels whose centres lie on the grid.
IndexRange coveredBy(const ViewAxis& grid, const ViewAxis& screen) {
    const auto edge = [&](int place) {
        return static_cast<int>(std::clamp<double>(std::round(screen.toView(grid.toImage(place))), 0, screen.count));
    };
    return {.first = edge(0), .end = edge(grid.count)};
}

glm::dmat3 scaleThenShift(glm::dvec2 scale, glm::dvec2 shift) {
    return {{scale.x, 0, 0}, {0, scale.y, 0}, {shift, 1}};
}

glm::dmat3 toImage(const Viewport& viewport) {
    return scaleThenShift({viewport.x.step, viewport.y.step}, {viewport.x.origin, viewport.y.origin});
}

void build(QOpenGLShaderProgram& program, const QString& fragmentShader) {
    if (!program.addShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/map.vert") ||
        !program.addShaderFromSourceFile(QOpenGLShader::Fragment, fragmentShader) || !program.link()) {
        throw Error{"Maps need OpenGL 3.3, but the graphics driver says: {}", program.log().simplified().toStdString()};
    }
}

}  // namespace

MapRenderer::MapRenderer(std::shared_ptr<Executor> executor, DisplayChoice choice)
    : m_executor(std::move(executor)), m_uploader(m_executor, choice), m_sampler(*m_executor) {
    initializeOpenGLFunctions();
    build(m_program, ":/shaders/map.frag");
    build(m_sheetProgram, ":/shaders/sheet.frag");
    m_vertices.create();
}

void MapRenderer::draw(const MapFrame& frame) {
    const std::vector<PlacedScene>& maps = frame.maps;
    m_panes.resize(std::max(m_panes.size(), maps.size()));
    for (std::size_t index = 0; index < m_panes.size(); ++index) {
        if (index < maps.size()) {
            refresh(m_panes[index], maps[index], frame.sheet.devicePixelRatio());
        } else {
            m_panes[index].pyramid = {};
        }
    }
    m_uploader.flush();

    const QOpenGLVertexArrayObject::Binder vertices{&m_vertices};
    m_program.bind();
    setNoDataColours(frame);
    for (std::size_t index = 0; index < maps.size(); ++index) {
        drawPane(m_panes[index], maps[index].projection, frame);
    }
    drawSheet(frame.sheet);
}

void MapRenderer::refresh(Pane& pane, const PlacedScene& map, double pixelRatio) {
    const Scene& scene = map.scene;
    const Scene& before = pane.pyramid.scene();
    const Viewport grid = samplingGrid(scene, viewportOf(map.projection, pixelRatio));
    const bool sameSampling = pane.grid == grid && before.magnification == scene.magnification;
    const bool sameMap = sameSampling && before.map == scene.map;
    const bool sameOverlay = sameSampling && before.overlay == scene.overlay;
    pane.pyramid.setScene(scene, map.pyramidRoom);
    pane.grid = grid;
    if (grid.extent().pixels() > 0 && !scene.map.values.empty() && !sameMap) {
        m_uploader.queue(pane.values, pane.pyramid.map(m_sampler, grid));
    }
    if (grid.extent().pixels() > 0 && !scene.overlay.empty() && !sameOverlay) {
        m_uploader.queue(pane.overlay, pane.pyramid.overlay(m_sampler, grid));
    }
    if (pane.colourMap != scene.colourMap) {
        m_uploader.writeFromHost(pane.colours, {.width = kColourSteps, .height = 1},
                                 colourTable(scene.colourMap).data());
        pane.colourMap = scene.colourMap;
    }
}

void MapRenderer::setNoDataColours(const MapFrame& frame) {
    constexpr float kChequerSize = 6;
    const bool dark = frame.background.lightnessF() < 0.5;
    const std::array<QVector3D, 2> colours{dark ? QVector3D{0.20F, 0.21F, 0.24F} : QVector3D{0.90F, 0.91F, 0.93F},
                                           dark ? QVector3D{0.26F, 0.27F, 0.30F} : QVector3D{0.81F, 0.82F, 0.85F}};
    m_program.setUniformValueArray("noDataColours", colours.data(), colours.size());
    m_program.setUniformValue("chequerSize",
                              std::round(kChequerSize * static_cast<float>(frame.sheet.devicePixelRatio())));
}

void MapRenderer::drawPane(const Pane& pane, const MapProjection& projection, const MapFrame& frame) {
    if (pane.grid.extent().pixels() == 0) {
        return;
    }
    const Scene& scene = pane.pyramid.scene();
    const Viewport screen = viewportOf(projection, frame.sheet.devicePixelRatio());
    const QPoint topLeft = inDevicePixels(projection.area, frame.sheet.devicePixelRatio()).topLeft();
    // OpenGL counts rows from the bottom.
    const int top = frame.sheet.height() - topLeft.y();
    const IndexRange columns = coveredBy(pane.grid.x, screen.x);
    const IndexRange rows = coveredBy(pane.grid.y, screen.y);
    glViewport(topLeft.x() + columns.first, top - rows.end, columns.count(), rows.count());
    const glm::mat3 toGrid{glm::inverse(toImage(pane.grid)) * toImage(screen) *
                           scaleThenShift({1, -1}, {-topLeft.x(), top})};
    glUniformMatrix3fv(m_program.uniformLocation("toGrid"), 1, GL_FALSE, glm::value_ptr(toGrid));
    m_program.setUniformValue("gridSize", QVector2D{QPoint{pane.grid.x.count, pane.grid.y.count}});

    const ColourScale scale = ColourScale::between(scene.limits);
    m_program.setUniformValue("low", scale.low);
    m_program.setUniformValue("stepsPerUnit", scale.stepsPerUnit);
    m_program.setUniformValue("hasValues", static_cast<GLint>(!scene.map.values.empty()));
    m_program.setUniformValue("hasOverlay", static_cast<GLint>(!scene.overlay.empty()));

    // Downwards, which leaves the first unit active.
    GLint unit = 3;
    for (const auto& [sampler, texture] :
         {std::pair{"values", &pane.values}, {"overlay", &pane.overlay}, {"colours", &pane.colours}}) {
        glActiveTexture(GL_TEXTURE0 + --unit);
        glBindTexture(GL_TEXTURE_2D, texture->name);
        m_program.setUniformValue(sampler, unit);
    }
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void MapRenderer::drawSheet(const QImage& sheet) {
    if (std::exchange(m_sheetKey, sheet.cacheKey()) != sheet.cacheKey()) {
        m_uploader.writeFromHost(m_sheet, {.width = sheet.width(), .height = sheet.height()}, sheet.constBits());
    }
    m_sheetProgram.bind();
    m_sheetProgram.setUniformValue("height", static_cast<float>(sheet.height()));
    glBindTexture(GL_TEXTURE_2D, m_sheet.name);
    glViewport(0, 0, sheet.width(), sheet.height());
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
}

}  // namespace bandscope
