#include <QAbstractItemModelTester>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>
#include <QUndoStack>

#include "app/form/field_editor.h"
#include "app/panels/layer_list.h"
#include "app/panels/layer_model.h"
#include "app/panels/table_model.h"
#include "core/engine/engine.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/window/window_fixture.h"
#include "tests/support/cubes.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

/// Two constant maps, with a remark and a table.
struct TalkativeLayer {
    static constexpr Option kType{"talkative", "Talkative"};
    static constexpr Content kContent = Content::Map;

    static Fields fields() { return {}; }
    static LayerResult evaluate(Engine& engine) {
        const auto constant = [&](float value) {
            return mapOf(engine.executor(), kRampExtent, std::vector<float>(kRampExtent.pixels(), value));
        };
        const Table shares{"Shares",
                           {{"name", std::vector<std::string>{"a", "b"}}, {"share", std::vector{0.75, 0.25}}}};
        return {.maps = {constant(11), constant(22)}, .tables = {shares}, .remark = "Two <i>maps</i>"};
    }
    bool operator==(const TalkativeLayer&) const = default;
};

}  // namespace

class LayersTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowFixture> m_ui;

    [[nodiscard]] LayerList& list() const { return childOf<LayerList>(m_ui->window); }
    void clickCell(int row, int column) const {
        QTest::mouseClick(list().viewport(), Qt::LeftButton, {},
                          list().visualRect(list().model()->index(row, column)).center());
    }
    void rename(const QString& name) const {
        trigger(m_ui->window, "rename-layer");
        auto& editor = childOf<QLineEdit>(list());
        editor.setText(name);
        QTest::keyClick(&editor, Qt::Key_Return);
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    [[nodiscard]] QString labelText(const QString& name) const { return childOf<QLabel>(m_ui->window, name).text(); }

private slots:
    void init() {
        m_ui = std::make_unique<WindowFixture>();
        QVERIFY(openIn(m_ui->document, rampCube(), R"(
            {"name": "first", "type": "band", "position": 1000},
            {"name": "peak", "type": "metric", "measure": "height", "window": [1150, 1250], "baseline": [1100, 1300]},
            {"name": "high", "type": "mask", "source": "peak", "range": [20, null]})"));
        new QAbstractItemModelTester{list().model(), &list()};
    }
    void cleanup() { m_ui.reset(); }

    void everyKindOfLayerCanBeAddedAndUndone() {
        for (const Operation& kind : layerKinds()) {
            const QString type = QString::fromUtf8(kind.type().key);
            trigger(m_ui->window, "add-" + type);
            QVERIFY2(m_ui->layerNames().size() == 4, qPrintable(type + ": " + m_ui->message()));
            QCOMPARE(list().currentIndex().row(), 3);
            QVERIFY(settle(m_ui->document));
            if (QStringList{"band", "metric", "baseline", "mask"}.contains(type)) {
                QCOMPARE(m_ui->document.errorOf(m_ui->document.currentName()), "");
            }
            trigger(m_ui->window, "undo");
            QCOMPARE(m_ui->document.currentName(), "peak");
        }
    }

    void aClickSelectsAndTheEyeOnlyHides() {
        clickCell(0, LayerModel::Name);
        clickCell(2, LayerModel::Eye);
        QCOMPARE(m_ui->document.currentName(), "first");
        QVERIFY(!m_ui->document.recipe().find("high")->appearance.visible);
        QVERIFY(childOf<FieldEditor>(m_ui->settings(), "position").isVisible());
    }

    void renamingKeepsReferencesAndRefusesATakenName() {
        rename("<b>amide</b> & co");
        QCOMPARE(m_ui->layerNames(), QStringList({"first", "<b>amide</b> & co", "high"}));
        QCOMPARE(dependantsOf(m_ui->document.recipe(), "<b>amide</b> & co"), std::vector<std::string>{"high"});
        rename("first");
        QVERIFY(m_ui->message().contains("already a layer called \"first\""));
        QCOMPARE(m_ui->document.undoStack().count(), 1);
    }

    void aDuplicateHasAllSettingsAndCanBeMoved() {
        typeInto(m_ui->settings(), "baseline", "1100, 1300, 1350");
        typeInto(m_ui->settings(), "radius", "2");
        trigger(m_ui->window, "duplicate-layer");
        QVERIFY(m_ui->document.currentLayer()->operation == m_ui->document.recipe().find("peak")->operation);
        for (const auto& [key, text] : {std::pair{"baseline", "1100, 1300, 1350"}, {"radius", "2"}}) {
            const auto& box = childOf<QLineEdit>(childOf<FieldEditor>(m_ui->settings(), key));
            QVERIFY(box.isVisible());
            QCOMPARE(box.text(), text);
        }
        trigger(m_ui->window, "move-layer-up");
        QCOMPARE(m_ui->layerNames(), QStringList({"first", "peak copy", "peak", "high"}));
        QCOMPARE(list().currentIndex().row(), 1);
    }

    void deletingTakesDependantsAndSaysSo() {
        trigger(m_ui->window, "delete-layer");
        QCOMPARE(m_ui->layerNames(), QStringList{"first"});
        QVERIFY(m_ui->message().contains("\"high\""));
        trigger(m_ui->window, "delete-layer");
        QVERIFY(settle(m_ui->document));
        QVERIFY(!childOf<QAction>(m_ui->window, "delete-layer").isEnabled());
        trigger(m_ui->window, "undo");
        trigger(m_ui->window, "undo");
        QCOMPARE(m_ui->layerNames(), QStringList({"first", "peak", "high"}));
        QCOMPARE(m_ui->document.currentName(), "peak");
    }

    void aMaskOfAMaskHasNoRange() {
        m_ui->document.setCurrentLayer("high");
        trigger(m_ui->window, "add-mask");
        QVERIFY(!childOf<FieldEditor>(m_ui->settings(), "range").isVisible());
        chooseIn(m_ui->settings(), "source", "peak");
        QVERIFY(childOf<FieldEditor>(m_ui->settings(), "range").isVisible());
    }

    void confiningIsOneStepThatNewLayersFollow() {
        const Recipe before = m_ui->document.recipe();
        m_ui->document.setCurrentLayer("high");
        trigger(m_ui->window, "confine");
        QCOMPARE(m_ui->document.undoStack().count(), 1);
        QCOMPARE(m_ui->document.recipe().find("first")->appearance.within, "high");
        QVERIFY(!m_ui->document.currentLayer()->appearance.visible);
        trigger(m_ui->window, "add-metric");
        QCOMPARE(m_ui->document.currentLayer()->appearance.within, "high");
        trigger(m_ui->window, "delete-layer");
        m_ui->document.setCurrentLayer("high");
        trigger(m_ui->window, "confine");
        QVERIFY(m_ui->document.recipe() == before);
    }

    void theFirstStepIsToldUntilItIsTaken() {
        const auto& hint = childOf<QWidget>(m_ui->settings(), "first-step");
        QVERIFY(!hint.isVisible());
        trigger(m_ui->window, "delete-layer");
        QVERIFY(hint.isVisible());
    }

    void aReferenceTellsWhatItRejects() {
        chooseIn(m_ui->settings(), "reference", "first");
        typeInto(m_ui->settings(), "epsilon", "2.5");
        QVERIFY(settle(m_ui->document));
        QVERIFY2(labelText("rejected").startsWith("ε = 2.5 leaves 111 pixels"), qPrintable(labelText("rejected")));
    }

    void theStatusBarReadsOutThePixelAndSaysWhyItIsOnTheCpu() {
        m_ui->document.setHoveredPixel(QPoint{12, 5});
        QVERIFY(settle(m_ui->document));
        QCOMPARE(labelText("pixel"), "x 12, y 5:  12");
        QVERIFY(labelText("device").startsWith("CPU"));
        QVERIFY(labelText("hint").contains("--device cpu"));
    }

    void componentsRemarksAndTablesAreShown() {
        m_ui->document.addLayer("two", TalkativeLayer{});
        m_ui->document.setHoveredPixel(QPoint{0, 0});
        QVERIFY(settle(m_ui->document));
        QCOMPARE(labelText("remark"), "Two <i>maps</i>");
        typeInto(m_ui->settings(), "component", "2");
        QVERIFY(settle(m_ui->document));
        QVERIFY(labelText("pixel").endsWith("22"));

        const auto& table = childOf<QTableView>(childOf<QWidget>(m_ui->window, "tables"));
        const QAbstractItemModelTester tester{table.model()};
        QVERIFY(table.isVisible());
        QCOMPARE(table.model()->index(1, 1).data().toString(), "0.25");
        trigger(m_ui->window, "export-table");
        answerFileDialog(m_ui->window, m_ui->folder.filePath("shares"));
        QVERIFY(settle(m_ui->document));
        QCOMPARE(readFile(m_ui->folder.filePath("shares.csv")), "name,share\na,0.75\nb,0.25\n");

        m_ui->document.setCurrentLayer("peak");
        chooseIn(m_ui->settings(), "reference", "two[2]");
        QCOMPARE(dependantsOf(m_ui->document.recipe(), "two").size(), 2);
    }
};

BANDSCOPE_SUITE(LayersTest)

}  // namespace bandscope::test

#include "layers_test.moc"
