#pragma once

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace bandscope::test {

/// Interop needs OpenGL to run on the card that computes.
[[nodiscard]] inline bool openGlIsNvidias() {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    return context.create() && context.makeCurrent(&surface) &&
           QByteArray{reinterpret_cast<const char*>(context.functions()->glGetString(GL_VENDOR))}.contains("NVIDIA");
}

}  // namespace bandscope::test
