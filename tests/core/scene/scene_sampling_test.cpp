#include "core/colour/colour_map.h"
#include "core/colour/palette.h"
#include "core/interpolation/interpolator.h"
#include "core/scene/pyramid.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class SceneSamplingTest : public QObject {
    Q_OBJECT

    using Floats = std::vector<float>;
    using Colours = std::vector<Rgba>;

    static constexpr Rgba kClear{.alpha = 0};
    std::shared_ptr<Executor> m_executor;

    [[nodiscard]] Scene sceneOf(Extent extent, const Floats& values, Magnification how = Magnification::Nearest) const {
        return {.extent = extent,
                .magnification = how,
                .map = mapOf(*m_executor, extent, values),
                .colourMap = ColourMap::Grey};
    }

    [[nodiscard]] Floats sampled(const Scene& scene, const Viewport& viewport,
                                 Reduction reduction = Reduction::Area) const {
        return m_executor->download(Sampler{*m_executor}.map(scene, viewport, reduction).values);
    }

    [[nodiscard]] Colours rendered(const Scene& scene, Extent size) const {
        return m_executor->download(renderScene(*m_executor, scene, Viewport::whole(scene.extent, size)).values);
    }

    static Floats noiseWithGaps(Extent extent) {
        Floats values;
        for (int y = 0; y < extent.height; ++y) {
            for (int x = 0; x < extent.width; ++x) {
                values.push_back(noiseAt(x, y, 1) < 0.03 ? kUndefined : static_cast<float>(noiseAt(x, y, 0)));
            }
        }
        return values;
    }

    /// Sums over the whole neighbourhood at once. `weightOf` takes an old pixel's distance and the step.
    static Floats expected(Extent extent, const Floats& values, const Viewport& view, int reach, bool keepGaps,
                           const std::function<double(double, double)>& weightOf) {
        const auto valueAt = [&](int x, int y) {
            return values[(std::clamp(y, 0, extent.height - 1) * extent.width) + std::clamp(x, 0, extent.width - 1)];
        };
        Floats out;
        for (int pixel = 0; pixel < view.extent().pixels(); ++pixel) {
            const std::div_t place = std::div(pixel, view.x.count);
            const Point centre{view.x.toImage(place.rem + 0.5), view.y.toImage(place.quot + 0.5)};
            const auto nearX = static_cast<int>(centre.x);
            const auto nearY = static_cast<int>(centre.y);
            double sum = 0;
            double definedWeight = 0;
            double allWeight = 0;
            for (int y = nearY - reach; y <= nearY + reach; ++y) {
                const double rowWeight = weightOf(y + 0.5 - centre.y, view.y.step);
                for (int x = nearX - reach; rowWeight != 0 && x <= nearX + reach; ++x) {
                    const double weight = rowWeight * weightOf(x + 0.5 - centre.x, view.x.step);
                    allWeight += weight;
                    if (isDefined(valueAt(x, y))) {
                        sum += weight * valueAt(x, y);
                        definedWeight += weight;
                    }
                }
            }
            const float nearest = valueAt(nearX, nearY);
            const bool takesNearest = keepGaps && (!isDefined(nearest) || definedWeight < allWeight / 4);
            out.push_back(takesNearest ? nearest : static_cast<float>(sum / definedWeight));
        }
        return out;
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void nearestRepeatsPixelsExactly() {
        const Floats got = sampled(sceneOf({3, 1}, {3e38F, kUndefined, 0.1F}), Viewport::whole({3, 1}, {6, 1}));
        QCOMPARE(greatestDifference(got, {3e38F, 3e38F, kUndefined, kUndefined, 0.1F, 0.1F}), 0.0);
    }

    void zoomingOutAveragesByAreaAndSkipsGaps() {
        const auto overlap = [](double distance, double step) {
            return std::max(0.0, std::min(distance + 0.5, step / 2) - std::max(distance - 0.5, -step / 2));
        };
        const Extent extent{4301, 13};  // Wider than one tile's span.
        const Floats values = noiseWithGaps(extent);
        for (const Viewport& view : {Viewport::whole(extent, {1300, 5}), Viewport{{67, 100.37, 2.61}, {3, 1.2, 3.3}}}) {
            QCOMPARE_LE(greatestDifference(sampled(sceneOf(extent, values), view),
                                           expected(extent, values, view, 3, false, overlap)),
                        1e-5);
        }
    }

    void kernelsMagnifyAndReduceAroundGaps() {
        const Extent extent{23, 13};
        const Floats values = noiseWithGaps(extent);
        for (const auto& [how, kernel] :
             {std::pair{Magnification::Bartlett, Interpolator::linear()}, {Magnification::Knab, Interpolator{{}}}}) {
            const auto weightOf = [&exact = kernel](double distance, double step) {
                return exact(distance / std::max(step, 1.0));
            };
            for (const Extent size : {Extent{67, 33}, Extent{23, 13}, Extent{13, 7}}) {
                const Viewport view = Viewport::whole(extent, size);
                QCOMPARE_LE(greatestDifference(sampled(sceneOf(extent, values, how), view, Reduction::Kernel),
                                               expected(extent, values, view, size.width < 23 ? 9 : 5, true, weightOf)),
                            1e-4);
            }
        }
    }

    void magnifyingOverManyTilesMatchesThePlainSum() {
        const Extent extent{150, 90};
        const Floats values = noiseWithGaps(extent);
        for (const auto& [how, kernel] :
             {std::pair{Magnification::Bartlett, Interpolator::linear()}, {Magnification::Knab, Interpolator{{}}}}) {
            const auto weightOf = [&exact = kernel](double distance, double /*step*/) { return exact(distance); };
            for (const Viewport& view :
                 {Viewport{{261, 3.3, 0.53}, {19, 1.2, 0.97}}, Viewport{{9, 0, 0.1}, {139, 0, 0.641}}}) {
                QCOMPARE_LE(greatestDifference(sampled(sceneOf(extent, values, how), view),
                                               expected(extent, values, view, 5, true, weightOf)),
                            1e-4);
            }
        }
    }

    void aPyramidShowsTheSameAndLeavesAnUnchangedMapUnread() {
        const Extent extent{2600, 1700};
        Floats values(extent.pixels());
        for (int pixel = 0; pixel < std::ssize(values); ++pixel) {
            const std::div_t place = std::div(pixel, extent.width);
            values[pixel] = place.quot < 64 ? kUndefined : static_cast<float>(place.rem + (2 * place.quot));
        }
        Scene scene = sceneOf(extent, values);
        const std::vector<MaskWord> everyFourth(MaskView{.extent = extent}.wordCount(), 0x11111111);
        scene.overlay.masks = {{Mask{extent, m_executor->upload(everyFourth)}, opaque(0xc86400), 1}};
        const std::int64_t size = PyramidRoom::sizeFor(scene);
        QCOMPARE(size, (650 * 425) + (325 * 213));
        const PyramidRoom room{m_executor->allocate<float>(size), m_executor->allocate<Rgba>(size)};
        Sampler sampler{*m_executor};
        Pyramid pyramid;
        pyramid.setScene(scene, room);

        const Viewport view{{100, 17.3, 21.7}, {70, 3.1, 21.7}};
        const Floats first = m_executor->download(pyramid.map(sampler, view).values);
        // A square of 8 that a pixel covers in part stands for values up to 4 away along each axis.
        QCOMPARE_LE(greatestDifference(first, sampled(scene, view)), 4 + (2 * 4));
        QCOMPARE(m_executor->download(pyramid.overlay(sampler, view).values), Colours(7000, Rgba{50, 25, 0, 64}));

        m_executor->clearBytes(scene.map.data(), values.size() * sizeof(float));
        QCOMPARE(greatestDifference(m_executor->download(pyramid.map(sampler, view).values), first), 0.0);
        const Viewport close{{10, 0, 2}, {10, 100, 2}};
        QCOMPARE(m_executor->download(pyramid.map(sampler, close).values), Floats(100, 0));
        scene.map = mapOf(*m_executor, extent, Floats(values.size(), 3));
        pyramid.setScene(scene, room);
        QCOMPARE_LE(greatestDifference(m_executor->download(pyramid.map(sampler, view).values), Floats(7000, 3)), 1e-5);
    }

    void aHugeReductionStaysInItsScratchMemory() {
        const Extent line{50'000, 1};
        for (const Magnification how : {Magnification::Nearest, Magnification::Knab}) {
            const Floats got =
                sampled(sceneOf(line, Floats(50'000, 7), how), Viewport::whole(line, {3, 1}), Reduction::Kernel);
            QCOMPARE_LE(greatestDifference(got, {7, 7, 7}), 1e-3);
        }
    }

    void gridIsTheVisiblePartAndNoFinerThanNeeded() {
        Scene scene = sceneOf({10, 4}, Floats(40));
        const Viewport close{{100, 2.5, 0.05}, {100, -1, 0.1}};
        QCOMPARE(samplingGrid(scene, close), (Viewport{{6, 2, 1}, {4, 0, 1}}));
        QCOMPARE(samplingGrid(scene, {{100, -20, 2}, {100, -2, 2}}), (Viewport{{5, 0, 2}, {2, 0, 2}}));
        QCOMPARE(samplingGrid(scene, {{100, 10, 1}, {100, 0, 1}}).extent().pixels(), 0);
        scene.magnification = Magnification::Knab;
        QCOMPARE(samplingGrid(scene, close).extent(), (Extent{100, 40}));
    }

    void noDataIsTransparentAndLimitsClip() {
        const Colours got = rendered(sceneOf({5, 1}, {0, kUndefined, 1, -3e38F, 0.25F}), {5, 1});
        QCOMPARE(got, (Colours{opaque(0), kClear, opaque(0xffffff), opaque(0), opaque(0x404040)}));
    }

    void equalLimitsAreAThreshold() {
        Scene scene = sceneOf({3, 1}, {1, 2, 3});
        scene.limits = {2, 2};
        QCOMPARE(rendered(scene, {3, 1}), (Colours{opaque(0), opaque(0), opaque(0xffffff)}));
    }

    void masksBlendInOrderAndAreNeverInterpolated() {
        Floats values(34, 1);
        values[32] = kUndefined;
        Scene scene = sceneOf({34, 1}, values, Magnification::Knab);
        const auto maskOf = [&](MaskWord low, MaskWord high) {
            return Mask{{34, 1}, m_executor->upload(std::array{low, high})};
        };
        scene.overlay.masks = {{maskOf(0b011, 0b01), opaque(0xff0000), 0.6}, {maskOf(0b010, 0), opaque(0x0000ff), 1}};
        const Colours got = rendered(scene, {102, 1});
        QCOMPARE(got[2], opaque(0xff6666));
        QCOMPARE(got[3], opaque(0x0000ff));
        QCOMPARE(got[6], opaque(0xffffff));
        QCOMPARE(got[97], (Rgba{255, 0, 0, 153}));
    }

    void labelsTakeTheirColoursAndPicturesMayBeFiner() {
        Scene scene{.extent = {4, 1}, .magnification = Magnification::Knab};
        scene.overlay = {.labels = {{4, 1}, m_executor->upload(std::array{0, 1, 2, 3})},
                         .labelColours = {opaque(0xc80000), opaque(0x006400)}};
        QCOMPARE(rendered(scene, {4, 1}), (Colours{kClear, opaque(0xc80000), opaque(0x006400), opaque(0xc80000)}));

        const Colours photo{opaque(0x102030), kClear, opaque(0x506070), opaque(0x90a0b0)};
        scene = {.extent = {1, 1}, .overlay = {.picture = {{2, 2}, m_executor->upload(photo)}}};
        QCOMPARE(rendered(scene, {2, 2}), photo);
        QCOMPARE(rendered(scene, {1, 1}), (Colours{{0x50, 0x60, 0x70, 191}}));
    }

    void colourMapsFollowThePublishedOnes() {
        // Step 100 of Matplotlib's tables.
        for (const auto& [map, colour] : {std::pair{ColourMap::Viridis, Rgba{42, 118, 142}},
                                          {ColourMap::Magma, {137, 40, 129}},
                                          {ColourMap::Inferno, {144, 37, 104}},
                                          {ColourMap::Cividis, {101, 104, 112}}}) {
            const Rgba got = colourTable(map)[100];
            QCOMPARE_LE(
                std::abs(got.red - colour.red) + std::abs(got.green - colour.green) + std::abs(got.blue - colour.blue),
                2);
        }
        QCOMPARE(colourTable(ColourMap::CoolWarm).front(), (Rgba{59, 76, 192}));
        QCOMPARE(colourTable(ColourMap::BlueRed).back(), (Rgba{103, 0, 31}));
    }
};

BANDSCOPE_SUITE(SceneSamplingTest)

}  // namespace bandscope::test

#include "scene_sampling_test.moc"
