#include <QTemporaryDir>

#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/correction/dark_and_white.h"
#include "core/correction/derived_cube.h"
#include "core/export/cube_export.h"
#include "tests/core/correction/corrected_values.h"
#include "tests/core/correction/plain_corrections.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Whole cubes, of sizes that fill no block, against plain code in double precision.
class CorrectedCubeTest : public QObject {
    Q_OBJECT

    using Values = plain::Values;
    using Expected = std::function<Values(int x, int y)>;

    static constexpr Extent kExtent{67, 33};
    static constexpr int kBands = 45;
    static constexpr std::size_t kSmallBudget = std::size_t{2} << 20U;
    static constexpr double kNoData = 65535;

    std::shared_ptr<Executor> m_executor;
    QTemporaryDir m_folder;

    static Values axis() {
        Values positions = bandNumbers(kBands);
        std::ranges::for_each(positions, [](double& band) { band = 400 + (2 * band) + (0.01 * band * band); });
        return positions;
    }

    /// Counts: a peak on a slope, with noise, spikes and gaps, and one pixel without data.
    static double storedAt(int x, int y, int band) {
        const double chance = noiseAt(x, y, band, 1);
        if (chance < 0.003 || (x == 5 && y == 7)) {
            return kNoData;
        }
        const double peak = 40 * x * std::exp(-std::pow((band - 10 - (y / 2.0)) / 3, 2));
        return std::round(2000 + (band * y) + peak + (60 * noiseAt(x, y, band)) + (chance > 0.99 ? 9000 : 0));
    }

    static Values spectrumAt(int x, int y) {
        Values values;
        for (int band = 0; band < kBands; ++band) {
            values.push_back(storedAt(x, y, band) == kNoData ? NAN : (storedAt(x, y, band) / 4) + 8);
        }
        return values;
    }

    static std::shared_ptr<const CubeSource> makeCube(Extent extent = kExtent) {
        CubeInfo info = infoOf(extent, axis(), SampleType::UInt16);
        info.noData = kNoData;
        std::ranges::for_each(info.bands,
                              [](BandInfo& band) { band = {.position = band.position, .gain = 0.25, .offset = 8}; });
        return computedCube(info, storedAt);
    }

    /// Loaded, against `expected` at every 13th pixel; and then some bands streamed, against the loaded ones.
    void verify(const Recipe& recipe, const Expected& expected, double tolerance, Extent extent = kExtent) const {
        Engine loaded{m_executor, makeCube(extent), Residency::Load};
        loaded.setRecipe(recipe);
        const Cube& cube = loaded.cube();
        const std::vector<float> values = bandsOfFloatCube(cube, indicesOf(cube.allBands()));
        const auto pixels = static_cast<int>(cube.extent().pixels());
        for (int pixel = ((7 * kExtent.width) + 5) % 13; pixel < pixels; pixel += 13) {
            const Values spectrum = expected(pixel % cube.extent().width, pixel / cube.extent().width);
            QCOMPARE(std::ssize(spectrum), cube.axis().size());
            for (int band = 0; band < cube.axis().size(); ++band) {
                VERIFY_NEAR(values[(band * pixels) + pixel], spectrum[band], tolerance);
            }
        }
        Engine streamed{executorOfRow(kSmallBudget), makeCube(extent), Residency::Stream};
        streamed.setRecipe(recipe);
        const std::vector<int> some{cube.axis().size() - 1, 2, 3};
        QCOMPARE(greatestDifference(bandsOfFloatCube(streamed.cube(), some), bandsOfFloatCube(cube, some)), 0);
    }

    void verifySpectra(std::string_view corrections, const std::function<Values(const Values&)>& correct,
                       double tolerance) const {
        verify(recipeWithCorrections(corrections), [&](int x, int y) { return correct(spectrumAt(x, y)); }, tolerance);
    }

    static Values meanOfBlocks(int left, int top, Extent block, int bands) {
        Values sums(divideRoundingUp(kBands, bands));
        Values counts(sums.size());
        for (int pixel = 0; pixel < block.pixels(); ++pixel) {
            const Values spectrum = spectrumAt(left + (pixel % block.width), top + (pixel / block.width));
            for (int band = 0; band < kBands; ++band) {
                sums[band / bands] += std::isnan(spectrum[band]) ? 0 : spectrum[band];
                counts[band / bands] += std::isnan(spectrum[band]) ? 0 : 1;
            }
        }
        std::ranges::transform(sums, counts, sums.begin(), std::divides{});
        return sums;
    }

    std::string writeScan(const char* name, const CubeInfo& info, const ValueAt& valueAt) const {
        Engine engine{m_executor, computedCube(info, valueAt), Residency::Stream};
        engine.setRecipe({});
        const std::string file = m_folder.filePath(name).toStdString();
        exportCube(engine.cube(), toPath(file));
        return file;
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void absorbance() {
        verifySpectra(
            R"({"type": "absorbance"})",
            [](Values y) {
                std::ranges::for_each(y, [](double& value) { value = -std::log10(value); });
                return y;
            },
            1e-6);
    }

    void smoothingAndDerivatives() {
        for (const int derivative : {0, 2}) {
            verifySpectra(
                fmt::format(R"({{"type": "savitzky-golay", "points": 9, "order": 3, "derivative": {}}})", derivative),
                [&](const Values& y) { return plain::savitzkyGolay(axis(), y, 9, 3, derivative); }, 1e-3);
        }
    }

    void spikes() {
        for (int width = 1; width <= 4; ++width) {
            verifySpectra(
                fmt::format(R"({{"type": "spikes", "width": {}}})", width),
                [&](const Values& y) { return plain::withoutSpikes(y, width, 6); }, 0);
        }
    }

    void rubberBand() {
        verifySpectra(
            R"({"type": "rubber-band"})", [](const Values& y) { return plain::lessRubberBand(axis(), y); }, 1e-3);
    }

    void asymmetricLeastSquares() {
        verifySpectra(
            R"({"type": "asymmetric-least-squares", "smoothness": 300})",
            [](const Values& y) { return plain::lessAsymmetricBaseline(y, 300, 0.01, 10); }, 2e-3);
    }

    void aStiffBaselineUnderALongSpectrumKeepsItsPrecision() {
        constexpr int kLong = 1200;
        Values y;
        for (int band = 0; band < kLong; ++band) {
            const double peaks = 800 * std::pow(std::sin(band / 37.0), 40);
            y.push_back(
                static_cast<float>(60000 + (3000 * std::sin(band / 500.0)) + peaks + (20 * noiseAt(0, 0, band))));
        }
        Engine engine{m_executor,
                      computedCube(infoOf({1, 1}, bandNumbers(kLong)), [&](int, int, int band) { return y[band]; }),
                      Residency::Load};
        for (const double smoothness : {1e2, 1e5, 1e8}) {
            engine.setRecipe(recipeWithCorrections(fmt::format(
                R"({{"type": "asymmetric-least-squares", "smoothness": {}, "asymmetry": 0.001}})", smoothness)));
            Values centred = y;
            std::ranges::for_each(centred, [](double& value) { value -= 62000; });
            const Values expected = plain::lessAsymmetricBaseline(centred, smoothness, 0.001, 10);
            VERIFY_NEAR(greatestDifference(engine.cube().spectrumAt(0, 0), {expected.begin(), expected.end()}), 0,
                        0.05);
        }
    }

    void normalisations() {
        verifySpectra(R"({"type": "normalise"})", [](const Values& y) { return plain::normalised(y, false); }, 1e-6);
        verifySpectra(
            R"({"type": "normalise", "method": "snv"})", [](const Values& y) { return plain::normalised(y, true); },
            1e-5);
    }

    void spectraOfAnyLengthRoundAsOnTheCpu() {
        // From one share of the bands to the most, of which the last are short or empty.
        for (const int bands : {5, 17, 70, 261, 643}) {
            const auto valueAt = [](int x, int y, int band) {
                const double chance = noiseAt(x, y, band, 1);
                return chance < 0.01 ? NAN : std::round(60000 + (9 * noiseAt(x, y, band)) + (chance > 0.99 ? 500 : 0));
            };
            const auto source = computedCube(infoOf({37, 3}, bandNumbers(bands)), valueAt);
            Values last(bands);
            std::ranges::transform(bandNumbers(bands), last.begin(), [&](int band) { return valueAt(36, 2, band); });
            Engine engine{m_executor, source, Residency::Load};
            Engine onCpu{makeExecutor({.device = Device::Cpu}), source, Residency::Load};
            for (const auto& [correction, expected] :
                 {std::pair{R"({"type": "normalise"})", plain::normalised(last, false)},
                  {R"({"type": "normalise", "method": "snv"})", plain::normalised(last, true)},
                  {R"({"type": "spikes"})", plain::withoutSpikes(last, 2, 6)}}) {
                engine.setRecipe(recipeWithCorrections(correction));
                onCpu.setRecipe(recipeWithCorrections(correction));
                VERIFY_NEAR(greatestDifference(engine.cube().spectrumAt(36, 2), {expected.begin(), expected.end()}), 0,
                            2e-6);
                const std::vector<int> all = indicesOf({.end = bands});
                QCOMPARE(greatestDifference(bandsOfFloatCube(engine.cube(), all), bandsOfFloatCube(onCpu.cube(), all)),
                         0);
            }
        }
    }

    void aChain() {
        verifySpectra(
            R"({"type": "spikes"}, {"type": "savitzky-golay"}, {"type": "normalise"}, {"type": "rubber-band"})",
            [](const Values& y) {
                const Values smooth = plain::savitzkyGolay(axis(), plain::withoutSpikes(y, 2, 6), 11, 2, 0);
                return plain::lessRubberBand(axis(), plain::normalised(smooth, false));
            },
            1e-6);
    }

    void cropAndBin() {
        verify(
            recipeWithCorrections(R"({"type": "crop", "columns": [3, 60], "rows": [2, null]})"),
            [](int x, int y) { return spectrumAt(x + 3, y + 2); }, 0);
        verify(
            recipeWithCorrections(R"({"type": "bin", "bands": 4})"),
            [](int x, int y) { return meanOfBlocks(x, y, {1, 1}, 4); }, 1e-3);
        verify(
            recipeWithCorrections(
                R"({"type": "crop", "rows": [1, null]}, {"type": "bin", "columns": 2, "rows": 5, "bands": 2})"),
            [](int x, int y) { return meanOfBlocks(2 * x, 1 + (5 * y), {2, 5}, 2); }, 1e-3);
    }

    void binsOfARowWiderThanATeamTakes() {
        const auto cube = computedCube(infoOf({4501, 2}, {0}), [](int x, int y, int) { return x + y; });
        Engine engine{m_executor, cube, Residency::Load};
        engine.setRecipe(recipeWithCorrections(R"({"type": "bin", "columns": 3, "rows": 2})"));
        std::vector<float> expected;
        expected.reserve(1500);
        for (int x = 0; x < 1500; ++x) {
            expected.push_back((3 * static_cast<float>(x)) + 1.5F);
        }
        QCOMPARE(bandsOfFloatCube(engine.cube(), {0}), expected);
    }

    void darkAndWhiteAreAveragedAlongTheirScans() {
        const auto darkAt = [](int x, int band) { return 100.0 + x + band; };
        const auto whiteAt = [](int x, int band) { return x == 9 ? 0 : 4000.0 - (7 * x) + (3 * band); };
        const DarkAndWhite correction{
            .dark = writeScan("dark.hdr", infoOf({kExtent.width, 3}, axis()),
                              [&](int x, int y, int band) { return darkAt(x, band) + y - 1; }),
            .white =
                writeScan("white.hdr", infoOf({kExtent.width, 5}, axis()),
                          [&](int x, int y, int band) { return y == 2 ? NAN : whiteAt(x, band) + (10 * (y - 2)); }),
            .whiteReflectance = 0.9};
        const auto expected = [&](int x, int y) {
            Values values = spectrumAt(x, y);
            for (int band = 0; band < kBands; ++band) {
                values[band] =
                    x == 9 ? NAN : 0.9 * (values[band] - darkAt(x, band)) / (whiteAt(x, band) - darkAt(x, band));
            }
            values.erase(values.begin() + 1);
            return values;
        };
        verify({.overrides = {.badBands = {{402, 403}}}, .corrections = {correction}}, expected, 1e-6);
    }

    void aScanWithoutAnAxisIsTakenInTheFilesOrder() {
        CubeInfo scan = infoOf({1, 2}, bandNumbers(3));
        scan.hasAxis = false;
        const DarkAndWhite correction{.dark = writeScan("bare.npy", scan, [](int, int, int band) { return band; })};
        Engine engine{m_executor, computedCube(infoOf({1, 1}, {900, 800, 700}), [](int, int, int) { return 10; }),
                      Residency::Load};
        engine.setRecipe({.corrections = {correction}});
        QCOMPARE(engine.cube().spectrumAt(0, 0), (std::vector<float>{8, 9, 10}));
        VERIFY_ERROR(OutputFile{toPath(correction.dark)}, "bare.npy");
    }

    void aScanIsReadAgainOnlyIfItHasChanged() {
        const CubeInfo info = infoOf({1, 1}, {500});
        Engine engine{m_executor, computedCube(info, [](int, int, int) { return 10; }), Residency::Load};
        const DarkAndWhite correction{.dark = writeScan("changing.npy", info, [](int, int, int) { return 1; })};
        const auto written = last_write_time(toPath(correction.dark));
        engine.setRecipe({.corrections = {correction}});
        writeScan("other.npy", info, [](int, int, int) { return 3; });
        rename(toPath(m_folder.filePath("other.npy").toStdString()), toPath(correction.dark));
        last_write_time(toPath(correction.dark), written);
        QCOMPARE(correction.apply(engine.fileCube())->spectrumAt(0, 0).front(), 9);
        last_write_time(toPath(correction.dark), written + std::chrono::seconds{1});
        QCOMPARE(correction.apply(engine.fileCube())->spectrumAt(0, 0).front(), 7);
    }

    void aReferenceThatDoesNotMatchIsNamed() {
        const auto level = [](double value) { return [value](int, int, int) { return value; }; };
        Engine engine{m_executor, computedCube(infoOf({4, 2}, {500, 510, 520}), level(5)), Residency::Load};
        const auto apply = [&](const DarkAndWhite& correction) { engine.setRecipe({.corrections = {correction}}); };
        VERIFY_ERROR(apply({.white = writeScan("narrow.hdr", infoOf({3, 2}, {500, 510, 520}), level(9))}),
                     "The white reference narrow.hdr has 3 columns and 3 bands, but the cube has 4 and 3");
        VERIFY_ERROR(apply({.dark = writeScan("short.hdr", infoOf({4, 2}, {500, 510}), level(1))}),
                     "4 columns and 2 bands");
        VERIFY_ERROR(apply({.dark = writeScan("other.hdr", infoOf({4, 2}, {900, 910, 920}), level(1))}),
                     "has a band at 900 where the cube has one at 500");
        VERIFY_ERROR(apply({.dark = writeScan("bright.hdr", infoOf({4, 1}, {500, 510, 520}), level(9)),
                            .white = writeScan("dim.hdr", infoOf({4, 1}, {500, 510, 520}), level(1))}),
                     "swapped");
        VERIFY_ERROR(apply({.dark = m_folder.filePath("gone.hdr").toStdString()}), "gone.hdr");
    }

    void correctingReportsProgressAndCanBeCancelled() {
        const std::shared_ptr<Executor> executor = executorOfRow(kSmallBudget);
        Engine engine{executor, makeCube(), Residency::Load};
        engine.setRecipe({});
        std::vector<double> fractions;
        executor->progress().listen([&](std::string_view task, double fraction) {
            QCOMPARE(task, "Correcting");
            fractions.push_back(fraction);
            executor->progress().setCancelled(fraction > 0.5);
        });
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, engine.setRecipe(recipeWithCorrections(R"({"type": "spikes"}, {"type": "normalise"})")));
        QVERIFY(fractions.size() > 3 && std::ranges::is_sorted(fractions));
        executor->progress().setCancelled(false);
        QCOMPARE(engine.cube().spectrumAt(1, 1).front(), spectrumAt(1, 1).front());
    }
};

BANDSCOPE_SUITE(CorrectedCubeTest)

}  // namespace bandscope::test

#include "corrected_cube_test.moc"
