#include <QImage>
#include <QLabel>
#include <QUndoStack>
#include <cstring>

#include "app/plot/histogram_panel.h"
#include "app/plot/plot_view.h"
#include "app/plot/spectrum_panel.h"
#include "app/theme/plain_text.h"
#include "app/view/map_canvas.h"
#include "app/view/map_view.h"
#include "core/metric/metric.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/open_gl.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

constexpr int kHighestPeak = kRampExtent.width - 1;

QColor greyOf(double peak) {
    const int level = qRound(255 * peak / kHighestPeak);
    return {level, level, level};
}

/// The first pixel at which `colourAt` is not what `expectedAt` says for its column, in words. Empty if none.
QString firstWrongPixel(const std::function<QColor(int x, int y)>& colourAt,
                        const std::function<QColor(int x)>& expectedAt) {
    for (int pixel = 0; pixel < kRampExtent.pixels(); ++pixel) {
        const int x = pixel % kRampExtent.width;
        const int y = pixel / kRampExtent.width;
        const QColor got = colourAt(x, y);
        const QColor wanted = expectedAt(x);
        if (std::max({std::abs(got.red() - wanted.red()), std::abs(got.green() - wanted.green()),
                      std::abs(got.blue() - wanted.blue()), 255 - got.alpha()}) > 1) {
            return QString{"%1, %2 is %3, not %4"}.arg(x).arg(y).arg(got.name(QColor::HexArgb), wanted.name());
        }
    }
    return {};
}

}  // namespace

/// The product's main job, in the real window. The ramp cube's peak is as high as its pixel's x.
class EndToEndTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowFixture> m_ui;

    [[nodiscard]] MapCanvas& canvas() const { return childOf<MapCanvas>(m_ui->window); }
    [[nodiscard]] QPoint placeOfPixel(int x, int y) const {
        return childOf<MapView>(m_ui->window).projection().toScreen({.x = x + 0.5, .y = y + 0.5}).toPoint();
    }
    /// Half-way up a plot, at this value of its horizontal axis.
    [[nodiscard]] static QPoint placeOn(const PlotView& plot, double value) {
        return QPointF{plot.frame().pixelOfX(value), plot.frame().area.center().y()}.toPoint();
    }
    [[nodiscard]] QString wrongOnScreen(const std::function<QColor(int x)>& expectedAt) const {
        if (!settle(m_ui->document)) {
            return "The document does not settle";
        }
        const QImage screen = canvas().grabFramebuffer();
        return firstWrongPixel(
            [&](int x, int y) { return screen.pixelColor(placeOfPixel(x, y) * canvas().devicePixelRatio()); },
            expectedAt);
    }

    void drawAMetricAcrossThePeak() {
        PlotView& spectrum = childOf<SpectrumPanel>(m_ui->window).view();
        drag(spectrum, placeOn(spectrum, 1100), placeOn(spectrum, 1300));
        QCOMPARE(m_ui->layerNames().size(), 2);
        QCOMPARE(m_ui->document.undoStack().count(), 1);
        const Metric metric = *m_ui->document.currentLayer()->operation.as<Metric>();
        VERIFY_NEAR(metric.window.low, 1100, 5);
        VERIFY_NEAR(metric.window.high, 1300, 5);
        QCOMPARE(metric.baseline.size(), 2);

        chooseIn(m_ui->settings(), "measure", "Height");
        chooseIn(m_ui->settings(), "colour-map", "Grey");
        typeInto(m_ui->settings(), "limits", "0", 0);
        typeInto(m_ui->settings(), "limits", QString::number(kHighestPeak), 1);
        QCOMPARE(wrongOnScreen(greyOf), "");
    }

    /// The window's high edge goes to 1180, where the peak has reached three fifths of its height, and back.
    void seeTheMapFollowAnEdge() {
        PlotView& spectrum = childOf<SpectrumPanel>(m_ui->window).view();
        const QPoint edge = placeOn(spectrum, 1300) - QPoint{0, qRound(spectrum.frame().area.height() / 4)};
        const QPoint slope{placeOn(spectrum, 1183).x(), edge.y()};
        typeInto(m_ui->settings(), "baseline", "1040, 1350");  // Away from the edges, so that they stay.
        QVERIFY(settle(m_ui->document));
        hover(spectrum, edge);
        QTest::mousePress(&spectrum, Qt::LeftButton, {}, edge);
        moveHeld(spectrum, slope);
        QCOMPARE(wrongOnScreen([](int x) { return greyOf(0.6 * x); }), "");
        QTest::mouseRelease(&spectrum, Qt::LeftButton, {}, slope);
        trigger(m_ui->window, "undo");
        QCOMPARE(wrongOnScreen(greyOf), "");
    }

    void readAPixel() {
        hover(canvas(), placeOfPixel(12, 5));
        QVERIFY(settle(m_ui->document));
        QCOMPARE(childOf<QLabel>(m_ui->window, "pixel").text(), "x 12, y 5:  12");
    }

    void maskByTheHistogramsHandle() {
        trigger(m_ui->window, "add-mask");
        typeInto(m_ui->settings(), "range", "10.5", 0);
        typeInto(m_ui->settings(), "range", "", 1);
        typeInto(m_ui->settings(), "opacity", "1");
        const auto maskedFrom = [this](int first) {
            const QColor colour = toQt(m_ui->document.currentLayer()->appearance.colour);
            return [first, colour](int x) { return x >= first ? colour : greyOf(x); };
        };
        QCOMPARE(wrongOnScreen(maskedFrom(11)), "");

        PlotView& histogram = childOf<HistogramPanel>(m_ui->window).view();
        const QPoint to = placeOn(histogram, 24.5);
        QTest::mousePress(&histogram, Qt::LeftButton, {}, placeOn(histogram, 10.5));
        moveHeld(histogram, to);
        QCOMPARE(wrongOnScreen(maskedFrom(25)), "");
        QTest::mouseRelease(&histogram, Qt::LeftButton, {}, to);

        trigger(m_ui->window, "export-png");
        answerFileDialog(m_ui->window, m_ui->folder.filePath("picture"));
        QVERIFY(settle(m_ui->document));
        const QImage picture{m_ui->folder.filePath("picture.png")};
        QCOMPARE(picture.size(), QSize(kRampExtent.width, kRampExtent.height));
        QCOMPARE(firstWrongPixel([&](int x, int y) { return picture.pixelColor(x, y); }, maskedFrom(25)), "");
    }

    void exportTheMetricsValues() {
        m_ui->document.setCurrentLayer(m_ui->document.baseName());
        trigger(m_ui->window, "export-values");
        answerFileDialog(m_ui->window, m_ui->folder.filePath("values"));
        QVERIFY(settle(m_ui->document));
        const QByteArray file = readFile(m_ui->folder.filePath("values.npy"));
        QVERIFY(file.startsWith("\x93NUMPY") && file.contains("<f4") && file.contains("(21, 37)"));
        std::vector<float> values(kRampExtent.pixels());
        const auto bytes = std::ssize(values) * qsizetype{sizeof(float)};
        std::memcpy(values.data(), file.last(bytes).constData(), bytes);
        for (int pixel = 0; pixel < kRampExtent.pixels(); ++pixel) {
            VERIFY_NEAR(values[pixel], pixel % kRampExtent.width, 1e-4);
        }
    }

    void checkTheDisplayPath() {
        QFETCH(bool, forceCopy);
        QTRY_VERIFY(canvas().displayPath().has_value());
        const QString status = childOf<QLabel>(m_ui->window, "device").text();
        qInfo("The status bar says: %s", qPrintable(status));
        if (!m_ui->document.snapshot()->executor->isGpu()) {
            QVERIFY(canvas().displayPath() == DisplayPath::Cpu);
            return;
        }
        const DisplayPath path = !forceCopy && openGlIsNvidias() ? DisplayPath::Interop : DisplayPath::Copy;
        QVERIFY(canvas().displayPath() == path);
        QVERIFY(status.contains(nameOf(path)));
    }

private slots:
    static void initTestCase_data() { addDeviceRows(); }
    void cleanup() { m_ui.reset(); }

    static void fromOpeningACubeToTheExportedPicture_data() {
        QTest::addColumn<bool>("forceCopy");
        QTest::newRow("automatic display path") << false;
        QTest::newRow("through the host") << true;
    }
    void fromOpeningACubeToTheExportedPicture() {
        QFETCH(bool, forceCopy);
        const std::optional<DeviceOptions> device = deviceOfRow();
        if (!device) {
            return;
        }
        m_ui = std::make_unique<WindowFixture>(
            WindowOptions{.device = *device, .display = forceCopy ? DisplayChoice::Copy : DisplayChoice::Auto});
        QVERIFY(m_ui->open(m_ui->cube));
        QCOMPARE(m_ui->layerNames(), QStringList{"Band"});
        for (const auto step : {&EndToEndTest::drawAMetricAcrossThePeak, &EndToEndTest::seeTheMapFollowAnEdge,
                                &EndToEndTest::readAPixel, &EndToEndTest::maskByTheHistogramsHandle,
                                &EndToEndTest::exportTheMetricsValues, &EndToEndTest::checkTheDisplayPath}) {
            if (!QTest::currentTestFailed()) {
                (this->*step)();
            }
        }
    }
};

BANDSCOPE_SUITE(EndToEndTest)

}  // namespace bandscope::test

#include "end_to_end_test.moc"
