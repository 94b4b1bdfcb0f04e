// Times what needs a display, for jobs/pictures.py and jobs/figures.py.
//   map DEVICE SIDE          a new map's way into OpenGL: the seconds and the texture's mean for each of two ways
//   plot FILE BANDS PICTURE  painting the file's spectra of floats from 0 to 1: the seconds

#include <QFile>
#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QPainter>
#include <chrono>
#include <iostream>
#include <numeric>

#include "app/plot/plot_painter.h"
#include "app/view/texture_uploader.h"
#include "core/scene/sampling.h"
#include "gpu/devices.h"

namespace bandscope::bench {
namespace {

double medianSecondsOf(const std::function<void()>& job) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> seconds(41);
    std::ranges::generate(seconds, [&] {
        const Clock::time_point start = Clock::now();
        job();
        return std::chrono::duration<double>(Clock::now() - start).count();
    });
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
}

double meanOfTexture(QOpenGLFunctions& gl, GLuint texture, Extent extent) {
    GLuint framebuffer = 0;
    gl.glGenFramebuffers(1, &framebuffer);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    std::vector<float> values(extent.pixels());
    gl.glReadPixels(0, 0, extent.width, extent.height, GL_RED, GL_FLOAT, values.data());
    gl.glDeleteFramebuffers(1, &framebuffer);
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

void timeWay(QOpenGLFunctions& gl, const std::shared_ptr<Executor>& executor, DisplayChoice choice,
             const std::function<Map()>& pixels) {
    TextureUploader uploader{executor, choice};
    TextureUploader::Texture texture{.format = TextureUploader::Format::Float};
    const double seconds = medianSecondsOf([&] {
        uploader.queue(texture, pixels());
        uploader.flush();
        gl.glFinish();
    });
    std::cout << seconds << ',' << meanOfTexture(gl, texture.name, pixels().extent) << ','
              << nameOf(uploader.path()).toStdString() << '\n';
}

void timeBothWays(Device device, int side) {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) {
        throw Error{"There is no OpenGL context."};
    }
    const std::shared_ptr<Executor> executor = makeExecutor({.device = device});
    Scene scene{.extent = {side, side}};
    std::vector<float> values(scene.extent.pixels());
    for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
        values[pixel] = static_cast<float>(pixel * pixel % 1009);
    }
    scene.map = {.extent = scene.extent, .values = executor->upload(values)};
    const Viewport view = samplingGrid(scene, Viewport::whole(scene.extent, {800, 800}));
    Sampler sampler{*executor};
    timeWay(*context.functions(), executor, DisplayChoice::Auto,
            [&] { return sampler.map(scene, view, Reduction::Area); });
    timeWay(*context.functions(), executor, DisplayChoice::Copy, [&] { return scene.map; });
}

void timePainting(const QString& file, int bands, const QString& picture) {
    QFile source{file};
    source.open(QIODevice::ReadOnly);
    Plot plot{.x = {.range = {.low = 0, .high = bands - 1.0}}};
    for (std::vector<float> values(bands);
         source.read(reinterpret_cast<char*>(values.data()), bands * qint64{4}) > 0;) {
        mark::Curve curve{.colour = Qt::black};
        for (const float value : values) {
            curve.points.append({static_cast<double>(curve.points.size()), value});
        }
        plot.marks.emplace_back(std::move(curve));
    }
    QImage image{900, 240, QImage::Format_RGB32};
    const PlotFrame frame{.bounds = image.rect(), .area = image.rect(), .x = plot.x, .y = plot.y};
    std::cout << medianSecondsOf([&] {
        image.fill(Qt::white);
        QPainter painter{&image};
        paintMarks(painter, frame, plot.marks, {});
    }) << '\n';
    image.save(picture);
}

}  // namespace
}  // namespace bandscope::bench

int main(int argc, char** argv) try {
    using bandscope::Device;
    const QGuiApplication application{argc, argv};
    const QStringList arguments = QGuiApplication::arguments();
    if (arguments.value(1) == "plot") {
        bandscope::bench::timePainting(arguments.value(2), arguments.value(3).toInt(), arguments.value(4));
    } else {
        bandscope::bench::timeBothWays(arguments.value(2) == "cuda" ? Device::Cuda : Device::Cpu,
                                       arguments.value(3).toInt());
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
