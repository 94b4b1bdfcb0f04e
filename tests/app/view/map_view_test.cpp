#include "app/view/map_view.h"

#include <QScreen>
#include <QSignalSpy>
#include <QUndoStack>
#include <QWheelEvent>

#include "app/figure/map_figure.h"
#include "app/theme/plain_text.h"
#include "app/view/map_annotations.h"
#include "app/view/map_canvas.h"
#include "app/view/map_stage.h"
#include "app/view/map_tool.h"
#include "core/colour/colour_map.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/open_gl.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Takes presses in the left half of the image, and notes what it is told.
class NotingTool : public MapTool {
public:
    using MapTool::MapTool;

    bool press(const MapEvent& event) override {
        places = {event.at};
        return event.at.x < 10;
    }
    void release(const MapEvent& event) override { places.push_back(event.at); }

    std::vector<Point> places;
};

class MapViewTest : public QObject {
    Q_OBJECT

    static constexpr Extent kExtent{21, 13};
    static constexpr std::string_view kRamp = R"({"name": "ramp", "type": "band", "position": 0, "limits": [0, 256]})";
    static constexpr std::string_view kAllKinds = R"(
        {"name": "noise", "type": "band", "position": 1},
        {"name": "high", "type": "mask", "source": "noise", "range": [0.7, null]},
        {"name": "objects", "type": "objects", "source": "high"},
        {"name": "blend", "type": "blend", "functions": [{"source": "noise", "shape": "rising"}]})";

    std::unique_ptr<Document> m_document;
    std::unique_ptr<MapView> m_view;

    /// Band 0 is 10 x + y, with no data at (3, 2). Band 1 is noise with gaps. Band 2 has no data at all.
    static double valueAt(int x, int y, int band) {
        if (band == 0) {
            return x == 3 && y == 2 ? NAN : (10 * x) + y;
        }
        return band == 2 || noiseAt(x, y, 0) < 0.1 ? NAN : noiseAt(x, y, 1);
    }

    [[nodiscard]] bool show(std::string_view layers, const CubeInfo& info = infoOf(kExtent, {0, 1, 2}),
                            DisplayChoice display = DisplayChoice::Auto) {
        m_view = std::make_unique<MapView>(*m_document, display);
        m_view->resize(640, 420);
        return showAndWait(*m_view) && openIn(*m_document, computedCube(info, valueAt), layers);
    }

    [[nodiscard]] bool editView(const std::function<void(ViewSettings&)>& change) const {
        return m_document->edit("Edit", [&](Recipe& recipe) { change(recipe.view); }) && settle(*m_document);
    }

    [[nodiscard]] MapCanvas& canvas() const { return childOf<MapCanvas>(*m_view); }
    [[nodiscard]] QPoint placeOf(int x, int y, int pane = 0) const {
        return m_view->projection(pane).toScreen({x + 0.5, y + 0.5}).toPoint();
    }
    [[nodiscard]] QColor colourAt(int x, int y, int pane = 0) const {
        return canvas().grabFramebuffer().pixelColor(placeOf(x, y, pane) * m_view->devicePixelRatio());
    }

    void scroll(QPoint at, int steps) const {
        QWheelEvent event{at, canvas().mapToGlobal(at), {},   {0, 120 * steps}, Qt::NoButton,
                          {}, Qt::NoScrollPhase,        false};
        QApplication::sendEvent(&canvas(), &event);
    }

    /// Zooms until the image is `width` wide, puts it on whole pixels, and compares it with the file of that width.
    void verifyScreenMatchesFile(int width) const {
        auto& stage = childOf<MapStage>(*m_view);
        const Scene scene = stage.panes().front().scene;
        const double ratio = m_view->devicePixelRatio();
        m_view->fit();
        m_view->zoomBy(width / ratio / scene.extent.width / stage.camera().zoom());
        const QPointF corner = m_view->projection().toScreen({}) * ratio;
        stage.moveCamera([&](Camera& camera) { camera.panBy((corner.toPoint() - corner) / ratio); });

        const QImage file = bareImageOf(*stage.executor(), scene, {}, width);
        const QImage screen = canvas().grabFramebuffer().copy({corner.toPoint(), file.size()});
        int compared = 0;
        for (int y = 0; y < file.height(); ++y) {
            for (int x = 0; x < file.width(); ++x) {
                if (const QRgb wanted = file.pixel(x, y); qAlpha(wanted) == 255) {
                    const QRgb got = screen.pixel(x, y);
                    // Rounding may tip a value into the next of the colour map's steps.
                    const int difference =
                        std::max({std::abs(qRed(got) - qRed(wanted)), std::abs(qGreen(got) - qGreen(wanted)),
                                  std::abs(qBlue(got) - qBlue(wanted))});
                    QVERIFY2(difference <= 4, fmt::format("{:x} at {}, {}, not {:x}", got, x, y, wanted).c_str());
                    ++compared;
                }
            }
        }
        QVERIFY(compared > file.width() * file.height() / 8);
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() {
        if (const auto device = deviceOfRow()) {
            m_document = std::make_unique<Document>(*device);
        }
    }
    void cleanup() {
        m_view.reset();
        m_document.reset();
    }

    void aHugeMapIsFirstShownThinned() {
        m_view = std::make_unique<MapView>(*m_document, DisplayChoice::Auto);
        m_view->resize(640, 420);
        QVERIFY(showAndWait(*m_view));
        const auto quarters = [&] {
            return std::array{colourAt(4300, 1800), colourAt(4700, 1800), colourAt(4700, 2200)};
        };
        int thinning = 0;
        std::array<QColor, 3> first;
        connect(m_document.get(), &Document::resultsChanged, m_view.get(), [&] {
            if (thinning == 0) {
                thinning = m_document->snapshot()->thinning;
                first = quarters();
            }
        });
        const auto quarterOf = [](int x, int y, int /*band*/) { return (x / 4500) + (2 * (y / 2000)); };
        QVERIFY(openIn(*m_document, computedCube(infoOf({9000, 4000}, {0}, SampleType::UInt8), quarterOf)));
        QTRY_VERIFY_WITH_TIMEOUT(!m_document->snapshot()->isPreview, 120'000);
        m_document->disconnect(m_view.get());

        QCOMPARE(thinning, m_document->snapshot()->executor->isGpu() ? 1 : 6);
        QCOMPARE(m_document->snapshot()->thinning, 1);
        QVERIFY(first == quarters() && first[0] != first[1] && first[1] != first[2]);
    }

    void everyDisplayPathShowsWhatIsExported_data() {
        QTest::addColumn<bool>("interop");
        QTest::newRow("interop") << true;
        QTest::newRow("through the host") << false;
    }
    void everyDisplayPathShowsWhatIsExported() {
        QFETCH(bool, interop);
        QVERIFY(show(kAllKinds, infoOf(kExtent, {0, 1, 2}), interop ? DisplayChoice::Auto : DisplayChoice::Copy));
        std::ignore = canvas().grabFramebuffer();
        const bool onGpu = m_document->snapshot()->executor->isGpu();
        if (interop && !(onGpu && openGlIsNvidias())) {
            QSKIP("Interop needs CUDA and OpenGL on an NVIDIA card.");
        }
        for (const std::string layer : {"noise", "objects", "blend"}) {
            m_document->setCurrentLayer(layer);
            for (const Magnification how : {Magnification::Nearest, Magnification::Knab}) {
                QVERIFY(editView([&](ViewSettings& view) { view.magnification = how; }));
                QCOMPARE(m_view->stage().panes().front().scene.title, layer);
                verifyScreenMatchesFile(7 * kExtent.width);
            }
        }
        verifyScreenMatchesFile(15 * kExtent.width);  // The textures must grow for this.
        QTRY_COMPARE(canvas().displayPath(),
                     interop ? DisplayPath::Interop : (onGpu ? DisplayPath::Copy : DisplayPath::Cpu));
    }

    void aMapBeyondTheLargestTextureIsAveraged() {
        QVERIFY(show(R"({"name": "noise", "type": "band", "position": 1, "limits": [0.4, 0.6]})",
                     infoOf({40'000, 100}, {0, 1})));
        m_view->resize(560, 300);
        verifyScreenMatchesFile(400);
    }

    void aLargeMapIsPannedFromItsPyramid() {
        QVERIFY(show(R"({"name": "ramp", "type": "band", "position": 0})", infoOf({2600, 1700}, {0})));
        const QColor colour = colourAt(2000, 900);
        QVERIFY(colour != colourAt(200, 900));
        const MapStage& stage = m_view->stage();
        const Map map = stage.panes().front().scene.map;
        m_view->zoomBy(0.8);
        std::ignore = canvas().grabFramebuffer();
        stage.executor()->clearBytes(map.data(), map.values.size() * sizeof(float));
        stage.executor()->finish();
        drag(canvas(), placeOf(900, 900), placeOf(900, 900) + QPoint{30, 20});
        QCOMPARE_LE(std::abs(colourAt(2000, 900).green() - colour.green()), 2);
        QVERIFY(colourAt(2000, 900) != colourAt(200, 900));
    }

    void theScreenShowsTheNewestFrameAtEachSize() {
        QVERIFY(show(kRamp));
        const auto onScreen = [&](int x, int y) {
            const QPoint place = canvas().mapTo(m_view.get(), placeOf(x, y));
            return m_view->screen()->grabWindow(m_view->winId(), place.x(), place.y(), 1, 1).toImage().pixelColor(0, 0);
        };
        QTRY_COMPARE(onScreen(20, 1), toQt(colourTable(ColourMap::Viridis)[201]));
        m_view->resize(900, 600);
        QTRY_COMPARE(onScreen(20, 11), toQt(colourTable(ColourMap::Viridis)[211]));
        m_view->close();
        QVERIFY(showAndWait(*m_view));
        QTRY_COMPARE(onScreen(20, 11), toQt(colourTable(ColourMap::Viridis)[211]));
    }

    void forcedInteropSaysWhyItCannotBeUsed() {
        m_document = std::make_unique<Document>(DeviceOptions{.device = Device::Cpu});
        QSignalSpy failures{m_document.get(), &Document::failed};
        QVERIFY(show(kRamp, infoOf(kExtent, {0}), DisplayChoice::Interop));
        QCOMPARE(colourAt(5, 5), toQt(colourTable(ColourMap::Viridis)[55]));
        QTRY_COMPARE(failures.size(), 1);
        QVERIFY(failures.front().front().toString().endsWith("computed on the CPU."));
    }

    void limitsAndColourMapColourThePixels() {
        QVERIFY(show(kRamp));
        QCOMPARE(colourAt(20, 1), toQt(colourTable(ColourMap::Viridis)[201]));
        QVERIFY(m_document->editLayer("Edit", "ramp", [](Layer& layer) {
            layer.appearance.colourMap = ColourMap::Grey;
            layer.appearance.limits = {0, 128};
        }));
        QVERIFY(settle(*m_document));
        QCOMPARE(colourAt(4, 12), QColor(104, 104, 104));
        QCOMPARE(colourAt(20, 1), QColor(Qt::white));
        // Not even the grey map has the colour of no data.
        QVERIFY(colourAt(3, 2).saturation() > 0);
        QVERIFY(colourAt(3, 2) != canvas().palette().color(QPalette::Base));
    }

    void zoomKeepsThePlaceUnderTheMouseAndItsColour() {
        QVERIFY(show(R"({"name": "ramp", "type": "band", "position": 0})"));
        const QPoint mouse = placeOf(2, 9);
        const Point before = m_view->projection().toImage(mouse);
        const double zoom = m_view->stage().camera().zoom();
        const QColor colour = colourAt(2, 9);
        scroll(mouse, 6);
        VERIFY_NEAR(m_view->stage().camera().zoom(), 4 * zoom, 1e-9);
        VERIFY_NEAR(m_view->projection().toImage(mouse).x, before.x, 1e-9);
        VERIFY_NEAR(m_view->projection().toImage(mouse).y, before.y, 1e-9);
        QCOMPARE(colourAt(2, 9), colour);
        m_view->fit();
        QCOMPARE(placeOf(2, 9), mouse);
    }

    void aDragPansAndAClickPins() {
        QVERIFY(show(kRamp));
        const QPoint start = placeOf(10, 6);
        drag(canvas(), start, start + QPoint{60, -30});
        QVERIFY((placeOf(10, 6) - start - QPoint(60, -30)).manhattanLength() <= 1);  // A centre may lie between pixels.
        QCOMPARE(m_document->undoStack().count(), 0);

        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, placeOf(4, 7));
        QCOMPARE(m_document->recipe().view.pins, (std::vector<Point>{{4, 7}}));
        QCOMPARE(canvas().grab().toImage().pixelColor(placeOf(4, 7) * m_view->devicePixelRatio()),
                 QColor(0xf2, 0x85, 0x22));
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, placeOf(4, 7));
        QVERIFY(m_document->recipe().view.pins.empty());
    }

    void pixelsKeepTheirTrueAspect() {
        CubeInfo info = infoOf(kExtent, {0});
        info.ground.pixelSize = {.xMetres = 2e-6, .yMetres = 6e-6};
        QVERIFY(show(kRamp, info));
        const MapProjection& projection = m_view->projection();
        VERIFY_NEAR(projection.transform.m22() / projection.transform.m11(), 3, 1e-9);
        VERIFY_NEAR(projection.toScreen({0, 13}).y() - projection.toScreen({}).y(), projection.area.height(), 1e-9);
    }

    void mapsSideBySideShareZoomAndCursor() {
        QVERIFY(
            show(std::string{kRamp} +
                 R"(, {"name": "again", "type": "band", "position": 0, "colour-map": "grey", "limits": [0, 256]})"));
        m_document->setCurrentLayer("ramp");
        QVERIFY(editView([](ViewSettings& view) { view.beside = {"again"}; }));
        scroll(placeOf(6, 5, 1), 2);
        QCOMPARE(colourAt(6, 5, 0), toQt(colourTable(ColourMap::Viridis)[65]));
        QCOMPARE(colourAt(6, 5, 1), QColor(65, 65, 65));
        QCOMPARE(m_view->projection(0).transform.m11(), m_view->projection(1).transform.m11());

        hover(canvas(), placeOf(6, 5, 1));
        QCOMPARE(m_document->hoveredPixel(), QPoint(6, 5));
        QCOMPARE(childOf<MapAnnotations>(*m_view).readOuts(), (QStringList{"65", "65"}));
        hover(canvas(), placeOf(3, 2, 0));
        QCOMPARE(childOf<MapAnnotations>(*m_view).readOuts(), (QStringList{"no data", "no data"}));
    }

    void layersWithNothingToShowSayWhy() {
        QVERIFY(show(
            R"({"name": "off", "type": "band", "position": 99}, {"name": "empty", "type": "band", "position": 2})"));
        QCOMPARE(m_view->stage().panes().front().scene.message, "\"empty\" has no data at any pixel.");
        QVERIFY(colourAt(5, 5) != canvas().palette().color(QPalette::Base));
        m_document->setCurrentLayer("off");
        QVERIFY(settle(*m_document));
        QVERIFY(m_view->stage().panes().front().scene.message.starts_with("Layer \"off\": "));
    }

    void theChosenToolHasTheMouseUntilEscape() {
        QVERIFY(show(kRamp));
        auto* tool = new NotingTool{m_view.get()};
        auto* action = new QAction{m_view.get()};
        m_view->addTool(tool, action);
        action->trigger();
        drag(canvas(), placeOf(2, 3), placeOf(15, 8));
        QCOMPARE(tool->places.size(), 2U);
        VERIFY_NEAR(tool->places[0].x, 2.5, 0.1);
        VERIFY_NEAR(tool->places[1].y, 8.5, 0.1);
        QVERIFY(m_view->stage().camera().isFitted());

        QTest::keyClick(&canvas(), Qt::Key_Escape);
        QVERIFY(!action->isChecked());
        drag(canvas(), placeOf(2, 3), placeOf(5, 8));
        QVERIFY(!m_view->stage().camera().isFitted());
    }

    void panningAllocatesNothingOnceItHasBegun() {
        QVERIFY(show(kAllKinds, infoOf({1500, 900}, {0, 1})));
        auto& stage = childOf<MapStage>(*m_view);
        m_view->zoomBy(1.3);
        const auto panAndDraw = [&](double shift) {
            stage.moveCamera([&](Camera& camera) { camera.panBy({shift, shift}); });
            std::ignore = canvas().grabFramebuffer();
        };
        panAndDraw(1);
        const std::size_t acquisitions = stage.drawingExecutor()->memory().acquisitions();
        for (int step = 0; step < 4; ++step) {
            panAndDraw(3);
        }
        QCOMPARE(stage.drawingExecutor()->memory().acquisitions(), acquisitions);
    }

    void theViewSurvivesAMoveToAnotherWindow() {
        QVERIFY(show(kRamp));
        const QColor colour = colourAt(9, 9);
        QWidget other;
        other.resize(m_view->size());
        m_view->setParent(&other);
        const auto giveBack = qScopeGuard([&] { m_view->setParent(nullptr); });
        QVERIFY(showAndWait(other));
        QCOMPARE(colourAt(9, 9), colour);
    }
};

BANDSCOPE_SUITE(MapViewTest)

}  // namespace bandscope::test

#include "map_view_test.moc"
