#include <QTemporaryDir>
#include <algorithm>
#include <fstream>
#include <numbers>
#include <numeric>

#include "core/similarity/kernels.h"
#include "tests/support/analysis.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class SimilarityTest : public QObject {
    Q_OBJECT

    using Values = std::vector<double>;

    std::shared_ptr<Executor> m_executor;
    QTemporaryDir m_folder;

    static std::string layerWith(std::string_view keys) {
        return fmt::format(R"({{"name": "a", "type": "similarity", "range": [1, null], {}}})", keys);
    }

    static Specimen rowOf(std::vector<Values> spectra) {
        return {{static_cast<int>(spectra.size()), 1},
                static_cast<int>(spectra[0].size()),
                [spectra](int x, int, int band) { return spectra[x][band]; }};
    }

    /// By the chord between the unit vectors, which is accurate at any angle.
    static double angleBetween(Values a, Values b, bool centred) {
        for (Values* values : {&a, &b}) {
            const double mean =
                centred ? std::reduce(values->begin(), values->end()) / static_cast<double>(a.size()) : 0;
            std::ranges::for_each(*values, [&](double& value) { value -= mean; });
            const double length = std::sqrt(std::inner_product(values->begin(), values->end(), values->begin(), 0.0));
            std::ranges::for_each(*values, [&](double& value) { value /= length; });
        }
        std::ranges::transform(a, b, a.begin(), std::minus{});
        return 2 * std::asin(std::sqrt(std::inner_product(a.begin(), a.end(), a.begin(), 0.0)) / 2);
    }

    static std::vector<float> expectedMap(const Specimen& specimen, const Values& reference, bool correlation) {
        std::vector<float> map;
        for (std::int64_t pixel = 0; pixel < specimen.extent.pixels(); ++pixel) {
            const double angle = angleBetween(specimen.spectrumAt(pixel), reference, correlation);
            map.push_back(static_cast<float>(correlation ? std::cos(angle) : angle));
        }
        return map;
    }

    /// A layer that compares with a text file of these contents.
    [[nodiscard]] std::string importing(std::string_view text) const {
        const std::string file = m_folder.filePath(QString{"%1.csv"}.arg(text.size())).toStdString();
        std::ofstream{file} << text;
        return fmt::format(R"({{"name": "a", "type": "similarity", "spectra": [{{"file": "{}"}}]}})", file);
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void anglesWorkedByHand() {
        constexpr float kPi = std::numbers::pi_v<float>;
        Analysis analysis{
            m_executor,
            rowOf({{0, 2, 0}, {0, 5, 0}, {3, 3, 0}, {1, 0, 7}, {0, -1, 0}, {0, 0, 0}, {1, 1, NAN}}).source()};
        QCOMPARE(analysis.run(layerWith(R"("pixels": [[0.9, 0]])")).unit, "rad");
        QVERIFY(greatestDifference(analysis.map(), {0, 0, kPi / 4, kPi / 2, kPi, NAN, NAN}) < 1e-6);
    }

    void correlationsWorkedByHand() {
        Analysis analysis{m_executor,
                          rowOf({{1, 2, 3}, {12, 14, 16}, {3, 2, 1}, {1, 3, 2}, {5, 0, 5}, {4, 4, 4}}).source()};
        analysis.run(layerWith(R"("measure": "correlation", "pixels": [[0, 0]])"));
        QVERIFY(greatestDifference(analysis.map(), {1, 1, -1, 0.5, 0, NAN}) < 1e-6);
    }

    void eightReferencesMatchDoublePrecision() {
        const Specimen specimen = mixture({67, 33}, 37, 50);
        Analysis analysis{executorOfRow(512U << 10U), specimen.source(), Residency::Stream};
        Values topMean(37);
        for (int pixel = 0; pixel < 67; ++pixel) {
            std::ranges::transform(topMean, specimen.spectrumAt(pixel), topMean.begin(), std::plus{});
        }
        const std::string references =
            R"("regions": ["top"], "pixels": [[0,0], [1,1], [2,2], [3,3], [4,4], [5,5], [66,32]])";
        for (const bool correlation : {false, true}) {
            analysis.run(rowsMask("top", 0, 0) +
                         layerWith(references + (correlation ? R"(, "measure": "correlation")" : "")));
            for (const auto& [map, reference] :
                 {std::pair{1, specimen.spectrumAt(68)}, {6, specimen.spectrumAt(2210)}, {7, topMean}}) {
                QVERIFY(greatestDifference(analysis.map(map), expectedMap(specimen, reference, correlation)) < 5e-6);
            }
        }
    }

    void smallAnglesAreAccurate() {
        // The reference starts with values that are next to nothing, which the fit must not build on.
        const Specimen specimen{{8, 1}, 500, [](int x, int, int band) {
                                    const double peak = band < 3 ? std::pow(1e-9, 3 - band) : 1 + std::sin(band / 9.0);
                                    return (1 + x) *
                                           (peak + (x > 0 ? std::pow(10.0, 1 - x) * (noiseAt(x, 0, band) - 0.5) : 0));
                                }};
        Analysis analysis{m_executor, specimen.source()};
        analysis.run(layerWith(R"("pixels": [[0, 0]])"));
        QVERIFY(greatestDifference(analysis.map(), expectedMap(specimen, specimen.spectrumAt(0), false)) < 1e-6);
    }

    void smallAnglesAreAccurateBesideOtherReferences() {
        // Row 0 has references that start late, differ widely or hardly, and repeat. The rows below stray from them.
        for (const int bands : {3, 500}) {
            const Specimen specimen{
                {8, 8}, bands, [](int x, int y, int band) {
                    const int kind = std::min(x, 5);
                    const double peak = band < kind / 2 ? 1e-20 : 1 + std::sin((band + 1) / (9.0 + kind));
                    const double stray = y > 0 ? std::pow(10.0, 1 - y) : 0;
                    return (1 + y) * (peak + ((x == 6 ? stray + 1e-5 : stray) * (noiseAt(x, y, band) - 0.5)));
                }};
            Analysis analysis{m_executor, specimen.source()};
            analysis.run(layerWith(R"("pixels": [[1,0], [0,0], [2,0], [3,0], [5,0], [6,0], [7,0], [4,0]])"));
            int map = 0;
            for (const int x : {1, 0, 2, 3, 5, 6, 7, 4}) {
                VERIFY_NEAR(
                    greatestDifference(analysis.map(map++), expectedMap(specimen, specimen.spectrumAt(x), false)), 0,
                    1e-6);
            }
        }
    }

    void theArcTangentHoldsAllRound() {
        for (int step = 0; step <= 10'000; ++step) {
            const auto x = static_cast<float>(std::cos(step * std::numbers::pi / 10'000));
            const auto y = static_cast<float>(std::sin(step * std::numbers::pi / 10'000));
            const double angle = std::atan2(double{y}, double{x});
            VERIFY_NEAR(similarity::angleOfPoint(x, y), angle, 2.5e-7 * angle);
        }
    }

    void anEmptyBandIsLeftOut() {
        Analysis analysis{m_executor, rowOf({{1, NAN, 0}, {1, NAN, 1}}).source()};
        QVERIFY(analysis.run(layerWith(R"("pixels": [[0, 0]])")).remark.starts_with("Compared in the 2 of 3 bands"));
        QVERIFY(greatestDifference(analysis.map(), {0, std::numbers::pi_v<float> / 4}) < 1e-6);
    }

    void anImportedSpectrumIsConvertedAndResampled() {
        // The cube's last band lies beyond the file, its second is empty, and its middle pixel lacks the third.
        CubeInfo info = infoOf({3, 1}, {500, 600, 700, 800, 1900});
        info.unit = Unit::Nanometre;
        const std::vector<Values> spectra{{1, NAN, 1, 1, 9}, {1, NAN, NAN, 1, 9}, {0, NAN, 0, 4, 9}};
        Analysis analysis{m_executor, computedCube(info, [&](int x, int, int band) { return spectra[x][band]; })};
        std::string text = "Wavelength (um),Reflectance\n";
        for (int step = 0; step <= 30; ++step) {
            text += fmt::format("{:.2f},0.25\n", 0.35 + (0.02 * step));
        }
        analysis.run(importing(text));
        QVERIFY(greatestDifference(analysis.map(), {0, NAN, std::acos(1 / std::sqrt(3.0F))}) < 1e-6);
        VERIFY_ERROR(analysis.run(importing("Wavelength (um),Reflectance\n8,1\n9,2\n10,3\n")),
                     "has no value at the cube's bands");
    }

    void withoutAnAxisTheSizesMustMatch() {
        CubeInfo info = infoOf({1, 1}, bandNumbers(3));
        info.hasAxis = false;
        Analysis analysis{m_executor, computedCube(info, [](int, int, int band) { return 1 + band; })};
        analysis.run(importing("400,2\n500,4\n650,6\n"));
        VERIFY_NEAR(analysis.map()[0], 0, 1e-6);
        VERIFY_ERROR(analysis.run(importing("400,2\n500,4\n650,6\n700,1\n")), "has 4 values, but the cube has 3 bands");
    }

    void failuresNameTheirCause() {
        Analysis analysis{m_executor, rowOf({{0, 0, 0}, {2, 2, 2}, {NAN, NAN, NAN}}).source()};
        VERIFY_ERROR(analysis.run(layerWith(R"("pixels": [])")), "Choose a reference");
        VERIFY_ERROR(analysis.run(layerWith(R"("pixels": [[3, 0]])")), "Pixel 3,0 lies outside");
        VERIFY_ERROR(analysis.run(layerWith(R"("pixels": [[0, 0]])")), "pixel 0,0 is zero");
        VERIFY_ERROR(analysis.run(layerWith(R"("pixels": [[1, 0]], "measure": "correlation")")),
                     "pixel 1,0 is the same");
        VERIFY_ERROR(analysis.run(layerWith(R"("pixels": [[2, 0]])")), "has data in 0 of the bands");
        VERIFY_ERROR(analysis.run(rowsMask("none", 5, 5) + layerWith(R"("regions": ["none"])")), "holds no pixels");
        VERIFY_ERROR(analysis.run(layerWith(R"("pixels": [[1,0],[1,0],[1,0],[1,0],[1,0],[1,0],[1,0],[1,0],[1,0]])")),
                     "up to 8");
    }
};

BANDSCOPE_SUITE(SimilarityTest)

}  // namespace bandscope::test

#include "similarity_test.moc"
