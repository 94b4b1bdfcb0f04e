#include <QDir>
#include <QStandardPaths>
#include <atomic>
#include <random>

#include "core/metric/metric.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/full_disk.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class PlaneStoreTest : public QObject {
    Q_OBJECT

    static constexpr Extent kExtent{.width = 67, .height = 33};
    static constexpr int kPlanes = 400;
    static constexpr std::size_t kThirdOfTheCube = 1'200'000;

    std::shared_ptr<Executor> m_executor;
    std::atomic<std::int64_t> m_valuesRead = 0;

    [[nodiscard]] std::shared_ptr<const CubeSource> countedCube(bool wholeSpectra) {
        CubeInfo info = infoOf(kExtent, bandNumbers(kPlanes));
        info.storesWholeSpectra = wholeSpectra;
        m_valuesRead = 0;
        return computedCube(info, [this](int x, int y, int band) {
            ++m_valuesRead;
            return x + (kExtent.width * y) + (10'000 * band);
        });
    }

    [[nodiscard]] std::shared_ptr<PlaneStore> storeOf(Residency residency, bool wholeSpectra) {
        auto store = makePlaneStore(m_executor, countedCube(wholeSpectra));
        store->keep(residency, "Loading");
        return store;
    }

    /// Since it was last asked.
    double planesRead() {
        return static_cast<double>(m_valuesRead.exchange(0)) / static_cast<double>(kExtent.pixels());
    }

    [[nodiscard]] bool readsRight(PlaneStore& store, const std::vector<int>& planes,
                                  IndexRange rows = {.end = kExtent.height}) const {
        bool right = true;
        int nextRow = rows.first;
        store.forEachSlab(planes, rows, [&](const Slab& slab) {
            right &= slab.rows.first == std::exchange(nextRow, slab.rows.end);
            std::vector<float> values(slab.pixels);
            for (std::size_t i = 0; i < planes.size(); ++i) {
                m_executor->downloadBytes(values.data(), slab.planes[i].data, values.size() * sizeof(float));
                const auto first = static_cast<float>(slab.firstPixel + (std::int64_t{10'000} * planes[i]));
                right &= values.front() == first && values.back() == first + static_cast<float>(slab.pixels - 1);
            }
        });
        return right && nextRow == rows.end;
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() { m_executor = executorOfRow(); }

    void aCommandReadsOnlyItsBandsUntilLoadingRepays() {
        const auto store = storeOf(Residency::Stream, false);
        QVERIFY(readsRight(*store, {7, 3, 399}));
        QCOMPARE(planesRead(), 3.0);
        QCOMPARE(m_executor->memory().usedBytes(), 0);
        for (int pass = 0; pass < 300; ++pass) {
            QVERIFY(readsRight(*store, {7, 3, 399}));
        }
        QCOMPARE(planesRead(), 600.0);
    }

    void aLazyCubeLoadsWhatIsNearestFirst() {
        m_executor = executorOfRow(6'000'000);
        const auto store = storeOf(Residency::Lazy, false);
        QVERIFY(readsRight(*store, {200}));
        QCOMPARE(planesRead(), 1.0);
        QVERIFY(store->loadAhead() && store->loadAhead());
        QVERIFY(planesRead() < kPlanes / 4.0);
        QVERIFY(readsRight(*store, {198, 202}));
        QCOMPARE(planesRead(), 0.0);
        while (store->loadAhead()) {
        }
        QVERIFY(store->isLoaded());
        QVERIFY(planesRead() < kPlanes);
        QVERIFY(m_executor->memory().peakBytes() < kExtent.pixels() * kPlanes * sizeof(float) * 9 / 8);
    }

    void aCubeThatDoesNotFitKeepsThePlanesUsedLast() {
        m_executor = executorOfRow(kThirdOfTheCube);
        const auto store = storeOf(Residency::Lazy, false);
        for (int plane = 1; plane < kPlanes; ++plane) {
            QVERIFY(readsRight(*store, {0, plane - 1, plane}));
        }
        QCOMPARE(planesRead(), double{kPlanes});
    }

    void withoutACopyOnePassOverWholeSpectraBringsTheNeighbours() {
        m_executor = executorOfRow(kThirdOfTheCube);
        const FullDisk noRoom{1000000};
        const auto store = storeOf(Residency::Lazy, true);
        QVERIFY(readsRight(*store, {100, 300}));
        planesRead();
        QVERIFY(readsRight(*store, {97, 303}));
        QCOMPARE(planesRead(), 0.0);
    }

    void wholeSpectraThatDoNotFitAreReadOnceAndLeaveNoFile() {
        m_executor = executorOfRow(kThirdOfTheCube);
        const auto store = makePlaneStore(m_executor, countedCube(true));
        store->keep(Residency::Lazy, "Loading");
        for (int plane = 0; plane < kPlanes; ++plane) {
            QVERIFY(readsRight(*store, {plane}));
        }
        QCOMPARE(planesRead(), double{kPlanes});
        QCOMPARE(QDir{QStandardPaths::writableLocation(QStandardPaths::CacheLocation)}.entryList({"spill-*"}),
                 QStringList{});
    }

    void aFullDiskCostsOnlySpeed() {
        m_executor = executorOfRow(kThirdOfTheCube);
        const auto store = makePlaneStore(m_executor, countedCube(true));
        store->keep(Residency::Lazy, "Loading");
        {
            const FullDisk halfTheCube{1800000};
            QVERIFY(readsRight(*store, {3, 398}));
        }
        planesRead();
        QVERIFY(readsRight(*store, {200}));
        VERIFY_NEAR(planesRead(), 0.5, 0.1);
    }

    void anyOrderOfRequestsReadsRight() {
        std::mt19937 random{5};
        for (const auto& [wholeSpectra, diskBytes] :
             {std::pair<bool, rlim_t>{false, 1000000}, {true, 1000000}, {true, 9000000}}) {
            m_executor = executorOfRow(kThirdOfTheCube);
            const FullDisk disk{diskBytes};
            const auto store = makePlaneStore(m_executor, countedCube(wholeSpectra));
            store->keep(Residency::Lazy, "Loading");
            for (int request = 0; request < 60; ++request) {
                std::vector<int> planes(request % 10 == 0 ? 90 : 1 + (random() % 12));
                std::ranges::generate(planes, [&] { return static_cast<int>(random() % kPlanes); });
                QVERIFY(request % 3 == 0 ? readsRight(*store, planes, {5, 21}) : readsRight(*store, planes));
                if (request == 40) {
                    store->giveWay();
                }
            }
        }
    }

    void aCancelledLoadGoesOnWhereItStopped() {
        m_executor = executorOfRow(6'000'000);
        const auto store = makePlaneStore(m_executor, countedCube(true));
        m_executor->progress().listen(
            [&](std::string_view, double done) { m_executor->progress().setCancelled(done > 0.4); });
        QVERIFY_THROWS_EXCEPTION(Cancelled, store->keep(Residency::Load, "Loading"));
        m_executor->progress().listen({});
        m_executor->progress().setCancelled(false);
        QVERIFY(readsRight(*store, {0, 399}));
        QCOMPARE(planesRead(), double{kPlanes});
    }

    void aPreviewGivesWayToExactResults() {
        for (const std::size_t budget : {std::size_t{6'000'000}, kThirdOfTheCube}) {
            m_executor = executorOfRow(budget);
            Engine engine{m_executor, countedCube(true), Residency::Lazy};
            engine.setRecipe({.layers = {{"m", Metric{.window = {3, 3}}}}});
            engine.cube().store().setPreview(true);

            const std::vector<float> coarse = m_executor->download(engine.map("m").values);
            QVERIFY(planesRead() < kPlanes / 8.0);
            QCOMPARE(coarse[kExtent.width], coarse[0]);
            QCOMPARE(coarse[1], coarse[0] + 1);
            QCOMPARE(engine.cube().spectrumAt(2, 1)[5], 50'069.0F);

            while (engine.isPreview()) {
                QVERIFY(engine.prepareAhead());
            }
            planesRead();
            QCOMPARE(m_executor->download(engine.map("m").values)[kExtent.width], 30'067.0F);
            QCOMPARE(planesRead(), 0.0);
        }
    }
};

BANDSCOPE_SUITE(PlaneStoreTest)

}  // namespace bandscope::test

#include "plane_store_test.moc"
