#include <QDir>
#include <QSignalSpy>
#include <cstdio>
#include <thread>

#include "app/cli/command_line.h"
#include "app/theme/plain_text.h"
#include "app/view/map_canvas.h"
#include "core/cube/kernels.h"
#include "core/io/open_cube.h"
#include "core/metric/band_layer.h"
#include "tests/app/support/child_process.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/cubes.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Real failures of a real card. CUDA stays unusable after an illegal address, so each case has a process of its own.
class GpuFailureTest : public QObject {
    Q_OBJECT

    static constexpr auto kInChild = "BANDSCOPE_GPU_FAILURE_CHILD";
    static constexpr auto kFallback = "carries on with the CPU";

    /// False in that process, which then does the work.
    static bool ranInOwnProcess() {
        if (qEnvironmentVariableIsSet(kInChild)) {
            return false;
        }
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(kInChild, "1");
        ChildProcess child;
        child.setProcessEnvironment(environment);
        child.setProcessChannelMode(QProcess::MergedChannels);
        child.start(QCoreApplication::applicationFilePath(), {"gpu_failure_test", QTest::currentTestFunction()});
        const bool passed =
            child.waitForFinished() && child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0;
        QTest::qVerify(passed, "passed", child.readAll().constData(), __FILE__, __LINE__);
        return true;
    }

    /// After such a fault, NVIDIA's OpenGL has hung in later programs on the same card. So it needs asking for.
    static bool mayFault() { return qEnvironmentVariableIsSet("BANDSCOPE_FAULT_THE_GPU"); }

    static void readIllegalAddress(Executor& gpu) {
        std::ignore = errorOf([&] {
            gpu.forEach(1, cube::GatherSpectrum{.planes = nullptr, .pixel = 0, .out = nullptr});
            gpu.finish();
        });
    }

    /// As another program would.
    static std::vector<Array<std::byte>> takeAllMemory(const Executor& gpu) {
        const std::shared_ptr<Executor> unlimited = gpu.sibling();
        std::vector<Array<std::byte>> blocks;
        for (std::int64_t bytes = std::int64_t{8} << 30U; bytes >= 512; bytes /= 4) {
            while (errorOf([&] { blocks.push_back(unlimited->allocate<std::byte>(bytes)); }).isEmpty()) {
            }
        }
        return blocks;
    }

    static void verifyMovedToCpu(Document& document, const QSignalSpy& failures, const QString& cause,
                                 const Recipe& work) {
        QVERIFY(settle(document));
        QCOMPARE(failures.count(), 1);
        const QString message = failures[0][0].toString();
        QVERIFY2(message.contains(kFallback) && message.contains(cause), qPrintable(message));
        QVERIFY(!document.snapshot()->executor->isGpu());
        QVERIFY(document.recipe() == work && document.snapshot()->recipe == work);
        QCOMPARE(document.snapshot()->find(document.currentName())->map.data()[3], 3.0F);
    }

    /// `bandscope run` on many layers. Gives what it said, after checking every file.
    static QString runLayers(const QTemporaryDir& folder) {
        constexpr int kLayers = 300;
        QByteArrayList layers;
        for (int i = 0; i < kLayers; ++i) {
            layers << QString{R"({"name": "%1", "type": "band", "position": 1200})"}.arg(i).toUtf8();
        }
        writeRampCube(folder);
        writeFile(folder.filePath("a.bandscope"),
                  R"({"bandscope": 1, "cube": "ramp.hdr", "layers": [)" + layers.join(',') + "]}");
        QByteArrayList words{"bandscope", "run",  folder.filePath("a.bandscope").toUtf8(),
                             "--device",  "cuda", "--format",
                             "envi",      "-o",   folder.filePath("out").toUtf8()};
        std::vector<char*> argv;
        for (QByteArray& word : words) {
            argv.push_back(word.data());
        }
        const bool ran = std::freopen(folder.filePath("said").toUtf8(), "w", stderr) != nullptr &&
                         cli::run(static_cast<int>(argv.size()), argv.data()) == 0 && std::fflush(stderr) == 0;
        bool right = ran && readFile(folder.filePath("out/summary.csv")).count('\n') == kLayers + 1;
        for (int i = 0; right && i < kLayers; ++i) {
            const auto map = openCube(pathFromQt(folder.filePath(QString{"out/ramp/%1.hdr"}.arg(i))), {});
            right = map->storedSpectrum(3, 0).front() == rampValue(3, 0, 20);
        }
        return right ? readFile(folder.filePath("said")) : "The results are wrong.";
    }

private slots:
    static void initTestCase() {
        if (const auto reason = whyNoCuda()) {
            QSKIP(("No GPU: " + *reason).c_str());
        }
    }

    static void theWindowOutlivesTheDevice() {
        if (!mayFault()) {
            QSKIP("Set BANDSCOPE_FAULT_THE_GPU, on a card that nothing else uses.");
        }
        if (ranInOwnProcess()) {
            return;
        }
        WindowFixture ui{{.device = {.device = Device::Cuda}}};
        QVERIFY(openIn(ui.document, computedCube(infoOf({99, 77}, bandNumbers(9)), [](int x, int, int) { return x; })));
        const QSignalSpy failures{&ui.document, &Document::failed};
        readIllegalAddress(*ui.document.snapshot()->executor->sibling());
        ui.document.addLayer("after", BandLayer{5});
        verifyMovedToCpu(ui.document, failures, "illegal memory access", Recipe{ui.document.recipe()});
        QVERIFY(ui.message().contains(kFallback));
    }

    static void theWindowOutlivesAFullCard() {
        if (ranInOwnProcess()) {
            return;
        }
        WindowFixture ui{{.device = {.device = Device::Cuda}}};
        QVERIFY(
            openIn(ui.document, computedCube(infoOf({1024, 1024}, bandNumbers(3)), [](int x, int, int) { return x; })));
        const QSignalSpy failures{&ui.document, &Document::failed};
        QVERIFY(!childOf<MapCanvas>(ui.window).grabFramebuffer().isNull());  // OpenGL has started.
        const auto taken = takeAllMemory(*ui.document.snapshot()->executor);
        for (int layers = 0; layers < 20 && failures.empty(); ++layers) {  // The caches give way first.
            ui.document.addLayer("more", BandLayer{1});
            QVERIFY(settle(ui.document));
        }
        verifyMovedToCpu(ui.document, failures, "Not enough", Recipe{ui.document.recipe()});
    }

    static void aCommandOutlivesTheDevice() {
        if (!mayFault()) {
            QSKIP("Set BANDSCOPE_FAULT_THE_GPU, on a card that nothing else uses.");
        }
        if (ranInOwnProcess()) {
            return;
        }
        const QTemporaryDir folder;
        const std::jthread fault{[&, gpu = makeExecutor({.device = Device::Cuda})](const std::stop_token& stop) {
            while (!QFile::exists(folder.filePath("out/ramp/3.hdr")) && !stop.stop_requested()) {
                std::this_thread::yield();
            }
            readIllegalAddress(*gpu);
        }};
        const QString said = runLayers(folder);
        QVERIFY2(said.count(kFallback) == 1 && said.contains("illegal memory access"), qPrintable(said));
    }

    static void aCommandOutlivesAFullCard() {
        if (ranInOwnProcess()) {
            return;
        }
        const QTemporaryDir folder;
        const auto taken = takeAllMemory(*makeExecutor({.device = Device::Cuda}));
        const QString said = runLayers(folder);
        QVERIFY2(said.count(kFallback) == 1 && said.contains("Not enough"), qPrintable(said));
    }
};

BANDSCOPE_SUITE(GpuFailureTest)

}  // namespace bandscope::test

#include "gpu_failure_test.moc"
