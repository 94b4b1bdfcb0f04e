#include <QFile>
#include <QSignalSpy>

#include "app/theme/plain_text.h"
#include "core/metric/band_layer.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/support/cubes.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Nothing is asked of the document between the loss and the message.
class LostFileTest : public QObject {
    Q_OBJECT

private slots:
    static void aFileThatGoesOrShrinksIsReported_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("removed") << "removed";
        QTest::newRow("shrunk") << "shrunk";
    }
    static void aFileThatGoesOrShrinksIsReported() {
        QFETCH(QString, cause);
        const QTemporaryDir folder;
        Document document{{.device = Device::Cpu}};
        document.open(pathFromQt(writeRampCube(folder)));
        QVERIFY(settle(document));
        document.addLayer("mine", BandLayer{1200});
        QVERIFY(settle(document));
        const Recipe work = document.recipe();

        QSignalSpy failures{&document, &Document::failed};
        QFile data{folder.filePath("ramp.img")};
        QVERIFY(cause == "removed" ? data.remove() : data.resize(100));
        QVERIFY(failures.wait());
        const QString message = failures[0][0].toString();
        QVERIFY2(message.contains("ramp.img") && message.contains(cause), qPrintable(message));
        QVERIFY(document.recipe() == work);
        QVERIFY(document.save(pathFromQt(folder.filePath("work.bandscope"))));
    }

    static void aReadErrorInTheBackgroundIsReportedOnce() {
        Document document{{.device = Device::Cpu}};
        QSignalSpy failures{&document, &Document::failed};
        CubeInfo info = infoOf({9, 7}, bandNumbers(40));
        info.storesWholeSpectra = false;
        const auto valueAt = [](int x, int /*y*/, int band) {
            return band < 30 ? x : throw Error{"Input/output error."};
        };
        QVERIFY(openIn(document, computedCube(info, valueAt), R"({"name": "b", "type": "band", "position": 3})"));
        QTRY_COMPARE(failures.count(), 1);
        QVERIFY(failures[0][0].toString().contains("Input/output error"));

        document.addLayer("near", BandLayer{4});
        QVERIFY(settle(document));
        QCOMPARE(document.snapshot()->find("near")->map.data()[5], 5.0F);
        QCOMPARE(failures.count(), 1);
    }
};

BANDSCOPE_SUITE(LostFileTest)

}  // namespace bandscope::test

#include "lost_file_test.moc"
