#include "core/colour/palette.h"
#include "core/colour/transfer_shape.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class ColourLayersTest : public QObject {
    Q_OBJECT

    using Colours = std::vector<Rgba>;

    static constexpr Rgba kClear{.alpha = 0};
    static constexpr std::string_view kBands = R"({"name": "a", "type": "band", "position": 0},
                                                  {"name": "b", "type": "band", "position": 1},)";
    std::shared_ptr<Executor> m_executor;

    [[nodiscard]] LayerResult resultOf(const CubeInfo& info, const ValueAt& valueAt, const std::string& layers,
                                       Residency residency = Residency::Load) const {
        Engine engine{m_executor, computedCube(info, valueAt), residency};
        engine.setRecipe(recipeOf(layers));
        return *engine.shown("p");
    }

    /// The layer "p" on a row of pixels with the bands "a" and "b".
    [[nodiscard]] LayerResult onRow(const std::vector<std::array<double, 2>>& pixels,
                                    const std::string& settings) const {
        return resultOf(
            infoOf({static_cast<int>(pixels.size()), 1}, {0, 1}), [&](int x, int, int band) { return pixels[x][band]; },
            fmt::format(R"({} {{"name": "p", {}}})", kBands, settings));
    }

    [[nodiscard]] Colours coloursOf(const LayerResult& result) const {
        return m_executor->download(result.picture.values);
    }

    static CubeInfo visibleLight(Extent extent) {
        std::vector<double> positions;
        for (int nm = 380; nm <= 900; nm += 5) {
            positions.push_back(nm);
        }
        CubeInfo info = infoOf(extent, positions);
        info.unit = Unit::Nanometre;
        return info;
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void shapesHaveTheirStrengths() {
        const std::array<float, 7> places{0, 0.25, 0.5, 1, -0.01F, 1.01F, kUndefined};
        const std::array<std::array<double, 7>, 4> strengths{
            {{1, 1, 1, 1}, {0, 0.25, 0.5, 1}, {1, 0.75, 0.5, 0}, {0.011109, 0.324652, 1, 0.011109}}};
        for (std::size_t shape = 0; shape < strengths.size(); ++shape) {
            for (std::size_t place = 0; place < places.size(); ++place) {
                VERIFY_NEAR(strengthAt(static_cast<TransferShape>(shape), places[place]), strengths[shape][place],
                            1e-6);
            }
        }
    }

    void aFunctionIsRedAndConstantFromZeroToOneByDefault() {
        const LayerResult result =
            onRow({{0}, {1}, {1.5}, {NAN}}, R"("type": "blend", "functions": [{"source": "a"}])");
        QCOMPARE(coloursOf(result), (Colours{opaque(0xff0000), opaque(0xff0000), opaque(0), kClear}));
        QCOMPARE(result.legend, (std::vector<LegendEntry>{{"a", opaque(0xff0000)}}));
    }

    void coloursAddUpToFull() {
        const LayerResult result =
            onRow({{15, 0.25}, {20, 0.5}, {NAN, 0.5}},
                  "\"type\": \"blend\", \"functions\": ["
                  "{\"source\": \"a\", \"range\": [10, null], \"colour\": \"#c86400\", \"shape\": \"rising\"},"
                  "{\"source\": \"b\", \"colour\": \"#6400c8\", \"shape\": \"gaussian\"}]");
        QCOMPARE(coloursOf(result), (Colours{{132, 50, 65}, {255, 100, 200}, {100, 0, 200}}));
    }

    void manyFunctionsMatchTheFormula() {
        std::string functions;
        for (int i = 0; i < 11; ++i) {
            functions += "{\"source\": \"b\", \"range\": [0.1, 0.9], \"colour\": \"#001400\", \"shape\": \"falling\"},";
        }
        functions.pop_back();
        const Colours got = coloursOf(resultOf(
            infoOf({67, 33}, {0, 1}), [](int x, int y, int band) { return noiseAt(x, y, band); },
            fmt::format(R"({} {{"name": "p", "type": "blend", "functions": [{}]}})", kBands, functions)));
        QCOMPARE(got.size(), 67U * 33);
        for (int pixel = 0; pixel < std::ssize(got); ++pixel) {
            const double u = (noiseAt(pixel % 67, pixel / 67, 1) - 0.1) / 0.8;
            VERIFY_NEAR(static_cast<double>(got[pixel].green), u >= 0 && u <= 1 ? 220 * (1 - u) : 0, 0.501);
        }
    }

    void emptyOrSenselessSettingsSayWhatIsWrong() {
        QVERIFY(onRow({{}}, R"("type": "blend")").error.ends_with("choose its map."));
        QVERIFY(onRow({{}}, R"("type": "blend", "functions": [{"source": "a", "range": [2, 2]}])")
                    .error.ends_with("must rise."));
        QVERIFY(onRow({{}}, R"("type": "rgb")").error.ends_with("red, green or blue."));
        QVERIFY(onRow({{}}, R"("type": "true-colour")").error.find("needs wavelengths") != std::string::npos);
        QVERIFY(onRow({{}}, R"("type": "photo")").error.ends_with("no visible-light picture."));
    }

    void rgbStretchesEachMapBetweenItsLimits() {
        const std::vector<std::array<double, 2>> pixels{{2, 10}, {-1, 16.4}, {99, 20}, {NAN, 10}};
        const std::string settings =
            R"("type": "rgb", "red": "a", "red-limits": [0, 10], "blue": "b", "blue-limits": [10, 20])";
        QCOMPARE(coloursOf(onRow(pixels, settings)), (Colours{{51, 0, 0}, {0, 0, 163}, {255, 0, 255}, kClear}));
        QCOMPARE(coloursOf(onRow(pixels, settings + R"(, "gamma": 2)"))[1], (Rgba{0, 0, 204}));
        QCOMPARE(onRow(pixels, settings).legend.back(), (LegendEntry{"b", opaque(0x0000ff)}));
    }

    void trueColourMakesFlatSpectraGreyAndIgnoresInfrared() {
        m_executor = executorOfRow(4U << 20U);
        const CubeInfo info = visibleLight({67, 333});
        const auto flat = [&](int x, int y, int band) {
            return info.bands[band].position > 750 ? NAN : (x == 1 && y == 332 ? 0.18 : 1);
        };
        const Colours got =
            coloursOf(resultOf(info, flat, R"({"name": "p", "type": "true-colour", "white": 1})", Residency::Stream));
        QCOMPARE(got.at(0), opaque(0xffffff));
        QCOMPARE(got.at((332 * 67) + 1), opaque(0x767676));  // The photographer's grey card, in sRGB.
    }

    void trueColourGivesLightItsHue() {
        const CubeInfo info = visibleLight({3, 1});
        const std::array<double, 3> peaks{630, 535, 455};
        const auto narrow = [&](int x, int, int band) {
            return std::abs(info.bands[band].position - peaks[x]) <= 20 ? 1 : 0;
        };
        const Colours got = coloursOf(resultOf(info, narrow, R"({"name": "p", "type": "true-colour", "white": 1})"));
        QVERIFY(got.at(0).red > 200 && got[0].green < 60 && got[0].blue < 60);
        QVERIFY(got[1].green > 200 && got[1].red < 60 && got[1].blue < 60);
        QVERIFY(got[2].blue > 200 && got[2].red < 120 && got[2].green < 60);
    }
};

BANDSCOPE_SUITE(ColourLayersTest)

}  // namespace bandscope::test

#include "colour_layers_test.moc"
