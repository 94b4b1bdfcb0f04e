#include "app/view/photo_painter.h"

#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class PhotoPainterTest : public QObject {
    Q_OBJECT

    using Colours = std::vector<Rgba>;

    static constexpr Rgba kClear{.alpha = 0};
    std::shared_ptr<Executor> m_executor;

    /// A binary PPM of 4 x 2 pixels, whose red counts them.
    static Photo countingPhoto(Point topLeft, Point bottomRight) {
        std::string file = "P6 4 2 255\n";
        for (char pixel = 1; pixel <= 8; ++pixel) {
            file += {pixel, '\0', '\0'};
        }
        const auto bytes = std::as_bytes(std::span{file});
        return {.encoded = {bytes.begin(), bytes.end()}, .topLeft = topLeft, .bottomRight = bottomRight};
    }

    /// On a cube of 2 x 1 pixels, whose right one is the mask "right".
    [[nodiscard]] LayerResult resultOf(const Photo& photo, const std::string& within = {}) const {
        CubeInfo info = infoOf({2, 1}, {0, 1});
        info.photo = photo;
        Engine engine{m_executor, computedCube(info, [](int x, int, int) { return x; }), Residency::Load};
        Recipe recipe = recipeOf(R"({"name": "right", "type": "region", "points": [[1, 0], [2, 1]]})");
        recipe.layers.push_back({"photo", PhotoLayer{}, {.within = within}});
        engine.setRecipe(recipe);
        return *engine.shown("photo");
    }

private slots:
    static void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void aPhotoKeepsItsDetailAndPlaceWithinAMask() const {
        QCOMPARE(m_executor->download(resultOf(countingPhoto({-1, 0}, {1, 1})).picture.values),
                 (Colours{{3}, {4}, kClear, kClear, {7}, {8}, kClear, kClear}));
        QCOMPARE(m_executor->download(resultOf(countingPhoto({0, 0}, {2, 1}), "right").picture.values),
                 (Colours{kClear, kClear, {3}, {4}, kClear, kClear, {7}, {8}}));
    }

    void aDamagedPhotoFailsOnlyItsLayer() const {
        QVERIFY(resultOf({.encoded = std::vector<std::byte>(9)}).error.find("damaged") != std::string::npos);
    }
};

BANDSCOPE_SUITE(PhotoPainterTest)

}  // namespace bandscope::test

#include "photo_painter_test.moc"
