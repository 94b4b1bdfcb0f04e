#pragma once

#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>
#include <deque>
#include <optional>

#include "app/view/map_frame.h"
#include "app/view/texture_uploader.h"

namespace bandscope {

/// Draws scenes with OpenGL. Their pixels are sampled again only when they or the view have changed; limits and colour
/// map are the shader's work. The context that it was made in must be current for every call, and when it goes.
class MapRenderer : private QOpenGLFunctions {
public:
    /// The executor is its own while it draws. Throws Error if the shaders cannot be compiled.
    MapRenderer(std::shared_ptr<Executor> executor, DisplayChoice choice);

    /// Into the bound framebuffer, which has been cleared. After it has thrown an Error it must not be used again.
    void draw(const MapFrame& frame);

    [[nodiscard]] const TextureUploader& uploader() const { return m_uploader; }

private:
    /// The textures of one map, and what they were made from.
    struct Pane {
        TextureUploader::Texture values{.format = TextureUploader::Format::Float};
        TextureUploader::Texture overlay;
        TextureUploader::Texture colours;
        std::optional<ColourMap> colourMap;
        Pyramid pyramid;
        Viewport grid;
    };

    void refresh(Pane& pane, const PlacedScene& map, double pixelRatio);
    void drawPane(const Pane& pane, const MapProjection& projection, const MapFrame& frame);
    void setNoDataColours(const MapFrame& frame);
    void drawSheet(const QImage& sheet);

    std::shared_ptr<Executor> m_executor;
    TextureUploader m_uploader;
    Sampler m_sampler;
    QOpenGLShaderProgram m_program;
    QOpenGLShaderProgram m_sheetProgram;
    QOpenGLVertexArrayObject m_vertices;
    std::deque<Pane> m_panes;
    TextureUploader::Texture m_sheet;
    qint64 m_sheetKey = 0;
};

}  // namespace bandscope
