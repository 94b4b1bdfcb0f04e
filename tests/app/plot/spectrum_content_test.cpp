#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QSignalSpy>
#include <QTemporaryDir>

#include "app/plot/spectrum_import.h"
#include "app/plot/spectrum_panel.h"
#include "app/theme/plain_text.h"
#include "core/base/output_file.h"
#include "core/colour/palette.h"
#include "tests/app/plot/plot_rig.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Mostly on four pixels in a row, whose spectra are 1, 2, 3 and 4 times (1, 2, 5, 10, 7) at 500 to 900 nm.
class SpectrumContentTest : public QObject {
    Q_OBJECT

    using Values = std::vector<double>;

    std::unique_ptr<PlotRig<SpectrumPanel>> m_rig;
    QTemporaryDir m_folder;

    static CubeInfo fiveBands(const Values& positions = {500, 600, 700, 800, 900}, Unit unit = Unit::Nanometre) {
        CubeInfo info = infoOf({4, 1}, positions);
        info.unit = unit;
        return info;
    }
    static double valueAt(int x, int /*y*/, int band) { return (x + 1) * std::array{1, 2, 5, 10, 7}.at(band); }

    [[nodiscard]] bool open(std::string_view layers = {}) const {
        return m_rig->open(computedCube(fiveBands(), valueAt), layers);
    }

    [[nodiscard]] bool changeView(const std::function<void(ViewSettings&)>& change) const {
        return m_rig->document.edit("View", [&](Recipe& recipe) { change(recipe.view); }) && settle(m_rig->document);
    }

    static Values heightsOf(const QPolygonF& line) {
        Values heights;
        for (const QPointF point : line) {
            heights.push_back(std::isnan(point.y()) ? -1 : std::round(point.y() * 1e4) / 1e4);
        }
        return heights;
    }

    /// The curve with the colour of a legend entry; -1 stands for a break.
    [[nodiscard]] mark::Curve curveOf(int key) const {
        const std::vector<mark::Curve> curves = m_rig->marks<mark::Curve>();
        const auto found = std::ranges::find(curves, m_rig->plot().legend.at(key).colour, &mark::Curve::colour);
        return found != curves.end() ? *found : mark::Curve{};
    }

    [[nodiscard]] bool import(const QString& name, std::string_view text) const {
        const std::filesystem::path path = pathFromQt(m_folder.filePath(name));
        OutputFile file{path};
        file.write(text);
        file.commit();
        importSpectra(m_rig->document, path, m_rig->panel);
        return settle(m_rig->document);
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() {
        if (const auto device = deviceOfRow()) {
            m_rig = std::make_unique<PlotRig<SpectrumPanel>>(*device);
        }
    }
    void cleanup() { m_rig.reset(); }

    void showsMeanPinsAndCursor() {
        QVERIFY(open());
        QCOMPARE(heightsOf(curveOf(0).points), (Values{2.5, 5, 12.5, 25, 17.5}));
        QCOMPARE(m_rig->plot().x.title, "Wavelength (nm)");
        m_rig->document.setHoveredPixel(QPoint{3, 0});
        QVERIFY(changeView([](ViewSettings& view) { view.pins = {{9, 9}, {1, 0}}; }));
        QCOMPARE(m_rig->legend(), (QStringList{"Mean", "x 1, y 0", "x 3, y 0"}));
        QCOMPARE(curveOf(1).colour, toQt(categoricalColour(1)));
        QCOMPARE(heightsOf(curveOf(1).points), (Values{2, 4, 10, 20, 14}));
        QCOMPARE(heightsOf(curveOf(2).points), (Values{4, 8, 20, 40, 28}));

        QTest::mouseClick(&m_rig->view(), Qt::LeftButton, {}, m_rig->view().frame().keys.at(0).center().toPoint());
        QVERIFY(curveOf(0).points.isEmpty());
        QTest::mouseClick(&m_rig->view(), Qt::RightButton, {}, m_rig->view().frame().keys.at(1).center().toPoint());
        QCOMPARE(m_rig->document.recipe().view.pins, (std::vector<Point>{{9, 9}}));
    }

    void orderInTheFileChangesNothingAndInfraredFalls() {
        QVERIFY(m_rig->open(computedCube(fiveBands({500, 600, 700, 800, 900}, Unit::Wavenumber), valueAt)));
        const QImage ascending = m_rig->view().grab().toImage();
        QVERIFY(m_rig->open(computedCube(fiveBands({900, 800, 700, 600, 500}, Unit::Wavenumber),
                                         [](int x, int y, int band) { return valueAt(x, y, 4 - band); })));
        QCOMPARE(m_rig->view().grab().toImage(), ascending);
        QVERIFY(m_rig->above(900).x() < m_rig->above(500).x());
        trigger(m_rig->panel, "spectrum-falling");
        QVERIFY(m_rig->above(900).x() > m_rig->above(500).x());
        QCOMPARE(m_rig->document.recipe().view.axisDirection, AxisDirection::Rising);
    }

    void meanOfACubeBeyondMemoryIsThatOfSomeRows() {
        m_rig = std::make_unique<PlotRig<SpectrumPanel>>(
            DeviceOptions{.device = deviceOfRow()->device, .memoryBytes = 32U << 20U});
        // The rows are 10, 30, ... 150.
        QVERIFY(m_rig->open(computedCube(infoOf({160, 160}, bandNumbers(2000)), [](int, int y, int) { return y; }),
                            R"({"name": "b", "type": "band", "position": 0})"));
        QCOMPARE(m_rig->legend(), QStringList{"Mean of some rows"});
        QCOMPARE(curveOf(0).points.at(7).y(), 80.0);
    }

    void badBandIsLeftOutAndMarked() {
        CubeInfo info = fiveBands();
        info.bands[2].good = false;
        QVERIFY(m_rig->open(
            computedCube(info, [](int x, int y, int band) { return band == 2 ? 1e30 : valueAt(x, y, band); }),
            R"({"name": "m", "type": "metric", "measure": "area", "window": [500, 900]})"));
        QCOMPARE(heightsOf(curveOf(0).points), (Values{2.5, 5, -1, 25, 17.5}));
        QVERIFY(m_rig->plot().y.range.high < 30);
        const mark::Span bad = m_rig->marks<mark::Span>().at(0);
        QVERIFY(bad.look == mark::Span::Look::Hatched && bad.x == (Interval{650, 750}));
        // The area runs straight across.
        QCOMPARE(heightsOf(m_rig->marks<mark::Area>().at(0).upper), (Values{2.5, 5, 25, 17.5}));
    }

    void guessedUnitSaysSo() {
        CubeInfo info = fiveBands();
        info.unitIsGuess = true;
        QVERIFY(m_rig->open(computedCube(info, valueAt)));
        QCOMPARE(m_rig->plot().x.title, "Wavelength (nm, guessed)");
    }

    void baselinesAreDrawnUnderTheCursorsSpectrum() {
        QVERIFY(open(R"({"name": "line", "type": "metric", "window": [600, 800], "baseline": [500, 900]},
            {"name": "hull", "type": "metric", "window": [500, 900], "baseline": "hull", "correction": "divide"})"));
        m_rig->document.setHoveredPixel(QPoint{0, 0});
        QVERIFY(m_rig->select("line"));
        QCOMPARE(heightsOf(m_rig->marks<mark::Area>().at(0).lower), (Values{2.5, 4, 5.5}));
        QCOMPARE(heightsOf(m_rig->marks<mark::Dots>().at(0).points), (Values{1, 7}));
        QVERIFY(m_rig->select("hull"));
        QCOMPARE(heightsOf(m_rig->marks<mark::Area>().at(0).lower), (Values{1, 4, 7, 10, 7}));
        trigger(m_rig->panel, "spectrum-corrected");
        QVERIFY(settle(m_rig->document));
        QCOMPARE(heightsOf(curveOf(1).points), (Values{0, 0.5, 0.2857, 0, 0}));
    }

    void correctedSpectrumAgreesWithTheMap() {
        QVERIFY(open(R"({"name": "r", "type": "band", "position": 600},
            {"name": "m", "type": "metric", "measure": "height", "window": [600, 800], "baseline": [500, 900], "reference": "r"})"));
        QVERIFY(m_rig->select("m"));
        m_rig->document.setHoveredPixel(QPoint{2, 0});
        trigger(m_rig->panel, "spectrum-corrected");
        QVERIFY(settle(m_rig->document));
        const Values expected{0, -0.25, 0.5, 2.25, 0};
        QCOMPARE(heightsOf(curveOf(0).points), expected);
        QCOMPARE(heightsOf(curveOf(1).points), expected);
        QCOMPARE(m_rig->legend().at(1), "x 2, y 0: 2.25");
        QCOMPARE(m_rig->plot().y.title, "Corrected / r");
    }

    void regionsMeanAndDeviationFollowEdits() {
        QVERIFY(open(
            R"({"name": "b", "type": "band", "position": 500}, {"name": "k", "type": "region", "points": [[0, 0], [2, 1]]})"));
        QCOMPARE(m_rig->legend().at(1), "k ± SD");
        QCOMPARE(heightsOf(curveOf(1).points), (Values{1.5, 3, 7.5, 15, 10.5}));
        QCOMPARE(heightsOf(m_rig->marks<mark::Area>().at(0).upper), (Values{2, 4, 10, 20, 14}));
        m_rig->document.beginGesture();
        m_rig->document.editLayer("Move", "k", [](Layer& layer) {
            layer = recipeOf(R"({"name": "k", "type": "region", "points": [[3, 0], [4, 1]]})").layers.front();
        });
        QTRY_COMPARE(heightsOf(curveOf(1).points), (Values{4, 8, 20, 40, 28}));
        m_rig->document.endGesture();
    }

    void loadingsGetAScaleOfTheirOwn() {
        QVERIFY(open(R"({"name": "p", "type": "pca", "components": 1})"));
        QVERIFY(m_rig->legend().at(1).endsWith("(right scale)"));
        const SecondScale scale = m_rig->plot().right.value_or(SecondScale{});
        VERIFY_NEAR(std::abs((scale.gain * curveOf(1).points.at(3).y()) + scale.offset), 10 / std::sqrt(179.0), 1e-4);
    }

    void theSecondScaleTakesOnlyWhatCanBeReadOnIt() {
        QVERIFY(open());
        m_rig->document.setExtraSpectra("far", {{.spectrum = {"Far", Unit::Nanometre, {500, 900}, {0, 1e7}}}});
        m_rig->document.setExtraSpectra("near", {{.spectrum = {"Near", Unit::Nanometre, {500, 900}, {0, 500}}}});
        QCOMPARE(m_rig->legend(), (QStringList{"Mean", "Far (right scale)", "Near"}));
    }

    void transientSpectraComeAndGo() {
        QVERIFY(open());
        m_rig->document.setExtraSpectra(
            "try", {{.spectrum = {"Before", Unit::Nanometre, {500, 900}, {3, 20}}, .colour = {.red = 9}}});
        QCOMPARE(heightsOf(curveOf(1).points), (Values{3, 20}));
        m_rig->document.setExtraSpectra("try", {});
        QCOMPARE(m_rig->legend(), QStringList{"Mean"});
    }

    void distributionOfTheCurrentMaskLiesBehindThePlot() {
        QVERIFY(open(
            R"({"name": "b", "type": "band", "position": 500}, {"name": "k", "type": "mask", "source": "b", "range": [2, 3]})"));
        QVERIFY(m_rig->select("k"));
        trigger(m_rig->panel, "spectrum-distribution");
        QVERIFY(settle(m_rig->document));
        const auto opacityAt = [&](double position, double amplitude) {
            const mark::Raster raster = m_rig->marks<mark::Raster>().at(0);
            return qAlpha(
                raster.image.pixel(static_cast<int>(raster.image.width() * PlotAxis{raster.x}.fractionOf(position)),
                                   static_cast<int>(raster.image.height() * PlotAxis{raster.y}.fractionOf(amplitude))));
        };
        QCOMPARE(m_rig->marks<mark::Raster>().at(0).y, m_rig->plot().y.range);
        QVERIFY(opacityAt(800, 20) > 100 && opacityAt(800, 30) > 100);
        QCOMPARE(opacityAt(800, 10), 0);

        m_rig->document.setHoveredPixel(QPoint{0, 0});
        QVERIFY(m_rig->select("b"));
        QVERIFY(opacityAt(800, 10) > 100);
    }

    void importedSpectrumIsConvertedToTheCubesUnit() {
        QVERIFY(open());
        QVERIFY(import("quartz.csv", "Wavenumber (cm-1),value\n12500,20\n16000,10\n20000,4\n"));
        QCOMPARE(m_rig->legend().at(1), "quartz");
        QCOMPARE(curveOf(1).points, (QPolygonF{{{500, 4}, {625, 10}, {800, 20}}}));
        QCOMPARE(m_rig->undoSteps(), 1);
    }

    void importedSpectrumLosesTheBaselineWithTheOthers() {
        QVERIFY(open(R"({"name": "m", "type": "metric", "window": [600, 800], "baseline": [500, 900]})"));
        QVERIFY(import("wide.csv", "Wavelength (nm),value\n400,9\n500,1\n600,3\n700,6\n800,4\n900,1\n1000,9\n"));
        trigger(m_rig->panel, "spectrum-corrected");
        QVERIFY(settle(m_rig->document));
        QCOMPARE(curveOf(1).points.front().x(), 500.0);
        QCOMPARE(heightsOf(curveOf(1).points), (Values{0, 2, 5, 3, 0}));
    }

    void libraryAsksWhichSpectra() {
        QVERIFY(open());
        QVERIFY(import(
            "library.csv",
            "Wavelength (nm),alunite,calcite,kaolinite\n500,1,2,3\n600,3,4,4\n700,4,9,5\n800,7,12,8\n900,11,22,13\n"));
        auto& picker = childOf<QDialog>(m_rig->panel, "library-picker");
        auto& list = childOf<QListWidget>(picker);
        QTest::keyClicks(&childOf<QLineEdit>(picker), "CALC");
        QVERIFY(list.isRowHidden(0) && !list.isRowHidden(1));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(1)).center());
        picker.accept();
        QVERIFY(settle(m_rig->document));
        QCOMPARE(m_rig->legend().at(1), "calcite");
        QCOMPARE(heightsOf(curveOf(1).points), (Values{2, 4, 9, 12, 22}));
    }

    void importsThatCannotBeDrawnSayWhy() {
        QVERIFY(open());
        const QSignalSpy complaints{&m_rig->document, &Document::failed};
        QVERIFY(import("letter.txt", "Dear reader,\nthere are no numbers here.\n"));
        QVERIFY(complaints.count() == 1 && m_rig->undoSteps() == 0);
        QVERIFY(import("far.csv", "Wavelength (um),value\n8,1\n9,2\n10,3\n"));
        QVERIFY(changeView(
            [&](ViewSettings& view) { view.overlays.push_back({m_folder.filePath("gone.csv").toStdString()}); }));
        QVERIFY(m_rig->legend().at(1).startsWith("far is not drawn. It lies beyond the axis"));
        QVERIFY(m_rig->legend().at(2).startsWith("gone is not drawn."));
    }
};

BANDSCOPE_SUITE(SpectrumContentTest)

}  // namespace bandscope::test

#include "spectrum_content_test.moc"
