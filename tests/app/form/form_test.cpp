#include "app/form/form.h"

#include <QApplication>
#include <QCheckBox>
#include <QListWidget>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QSlider>
#include <QToolButton>
#include <QUndoStack>

#include "app/form/controls.h"
#include "core/metric/band_layer.h"
#include "core/metric/shared_baseline.h"
#include "core/recipe/project_file.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class FormTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Document> m_document;
    std::unique_ptr<Form> m_form;

    [[nodiscard]] const Metric& metric() const { return *m_document->recipe().find("peak")->operation.as<Metric>(); }
    [[nodiscard]] QLineEdit& lineOf(const QString& key, int line = 0) const {
        return *childOf<FieldEditor>(*m_form, key).findChildren<QLineEdit*>().at(line);
    }
    [[nodiscard]] bool projectHas(std::string_view text) const {
        return formatProject(m_document->recipe(), "/").find(text) != std::string::npos;
    }

private slots:
    void init() {
        m_document = std::make_unique<Document>(DeviceOptions{.device = Device::Cpu});
        QVERIFY(openIn(*m_document, rampCube(), R"(
            {"name": "<b>band</b>", "type": "band", "position": 1000},
            {"name": "high", "type": "mask", "source": "peak", "range": [20, null], "steps": [{"op": "open"}]},
            {"name": "peak", "type": "metric", "window": [1150, 1250], "baseline": [1100, 1300], "radius": 2})"));
        m_form = std::make_unique<Form>(*m_document, [](Layer& layer) {
            Fields fields = layer.operation.fields();
            std::ranges::move(layer.appearance.fields(layer.content()), std::back_inserter(fields));
            return fields;
        });
        QVERIFY(showAndWait(*m_form));
    }
    void cleanup() { m_form.reset(); }

    static void listsOfNumbersAreReadAsPeopleWriteThem_data() {
        QTest::addColumn<QString>("text");
        for (const char* text : {"1480, 1780.5", "1480 1780.5", "1480;1780.5;", "1480-1780.5", "1480 - 1780.5",
                                 "1480–1780.5", " 1480 to 1780.5", "1.48e3:17805e-1"}) {
            QTest::newRow(text) << text;
        }
    }
    static void listsOfNumbersAreReadAsPeopleWriteThem() {
        QFETCH(QString, text);
        QCOMPARE(parseNumbers(text), (std::vector{1480.0, 1780.5}));
    }

    static void signsSurviveAndNonsenseIsRefused() {
        QCOMPARE(parseNumbers("-5 to −3, -1"), (std::vector{-5.0, -3.0, -1.0}));
        for (const char* text : {"1,650", "nan", "inf", "12 cm"}) {
            VERIFY_ERROR(std::ignore = parseNumber(text), "is not a number");
        }
    }

    void whatDragsCanBeTyped() {
        typeInto(*m_form, "window", "1160", 0);
        typeInto(*m_form, "window", "1240.5", 1);
        typeInto(*m_form, "baseline", "1050, 1120, 1310");
        typeInto(*m_form, "radius", "1");
        chooseIn(*m_form, "measure", "Area");
        chooseIn(*m_form, "reference", "<b>band</b>");
        typeInto(*m_form, "epsilon", "1e-3");
        QVERIFY(metric() == (Metric{.measure = Measure::Area,
                                    .window = {1160, 1240.5},
                                    .baseline = {1050, 1120, 1310},
                                    .radius = 1,
                                    .reference = "<b>band</b>",
                                    .epsilon = 1e-3}));
        QCOMPARE(m_document->undoStack().count(), 7);
    }

    void badTextIsRefusedAndTheValueComesBack() {
        const QSignalSpy failures{m_document.get(), &Document::failed};
        typeInto(*m_form, "window", "amide");
        QCOMPARE(failures.count(), 1);
        QVERIFY(failures[0][0].toString().contains("\"amide\" is not a number"));
        QCOMPARE(lineOf("window").text(), "1150");
        QVERIFY(!m_document->isModified());
    }

    void valuesFollowADragWithoutDisturbingWhatIsTyped() {
        QLineEdit* low = &lineOf("window", 0);
        QLineEdit* high = &lineOf("window", 1);
        high->selectAll();
        QTest::keyClicks(high, "12");
        m_document->editLayer("Drag", "peak",
                              [](Layer& layer) { layer.operation.as<Metric>()->window = {1170, 1270}; });
        QCOMPARE(&lineOf("window", 0), low);
        QCOMPARE(low->text(), "1170");
        QCOMPARE(high->text(), "12");
        QTest::keyClick(high, Qt::Key_Escape);
        QCOMPARE(high->text(), "1270");
    }

    void aTypedEdgeTakesItsBaselinePointAlong() {
        typeInto(*m_form, "window", "1100", 0);
        QCOMPARE(metric().baseline, (std::vector<double>{1100, 1300}));
        typeInto(*m_form, "window", "1040", 0);
        QCOMPARE(metric().baseline, (std::vector<double>{1040, 1300}));
    }

    void halfTypedTextNeverReachesAnotherLayer() {
        m_document->addLayer("other", metric());
        QWidget window;
        m_form->setParent(&window);
        const auto keepForm = qScopeGuard([&] { m_form->setParent(nullptr); });
        QVERIFY(showAndWait(window));
        QApplication::setActiveWindow(&window);
        lineOf("window").setFocus();
        QVERIFY(lineOf("window").hasFocus());
        QTest::keyClicks(&lineOf("window"), "9");
        m_document->setCurrentLayer("peak");
        QCOMPARE(metric().window.low, 1150.0);
        QCOMPARE(lineOf("window").text(), "1150");
    }

    void arrowKeysStepThroughTheBands() {
        m_document->setCurrentLayer("<b>band</b>");
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Up, Qt::Key_Up}) {
            QTest::keyClick(&lineOf("position"), key);
        }
        QCOMPARE(m_document->currentLayer()->operation.as<BandLayer>()->position, 1020.0);
    }

    void anEmptyEndIsAutomatic() {
        typeInto(*m_form, "limits", "1", 0);
        typeInto(*m_form, "limits", "5", 1);
        typeInto(*m_form, "limits", "", 0);
        QVERIFY(m_document->currentLayer()->appearance.limits == Bounds{.high = 5});
    }

    void fieldsWithoutEffectAreHidden() {
        QVERIFY(childOf<FieldEditor>(*m_form, "radius").isVisible());
        chooseIn(*m_form, "baseline", "Convex hull");
        QVERIFY(projectHas(R"("baseline": "hull")"));
        QVERIFY(!childOf<FieldEditor>(*m_form, "radius").isVisible());
    }

    void oneClickSharesABaseline() {
        childOf<QToolButton>(*m_form, "link").click();
        QCOMPARE(metric().baselineName, "Baseline");
        QVERIFY(*m_document->recipe().find("Baseline")->operation.as<SharedBaseline>() ==
                (SharedBaseline{.points = {1100, 1300}, .radius = 2}));
        QCOMPARE(m_document->currentName(), "peak");
        chooseIn(*m_form, "baseline", "Points");
        QCOMPARE(metric().baseline, (std::vector{1100.0, 1300.0}));
    }

    void stepsAreAddedMovedSwitchedAndRemoved() {
        m_document->setCurrentLayer("high");
        const auto card = [this](int item) -> QWidget& {
            return childOf<QWidget>(*m_form, QString{"item-%1"}.arg(item));
        };
        childOf<QAction>(*m_form, "close").trigger();
        typeInto(card(1), "size", "6");
        QVERIFY(projectHas(R"([{"op": "open"}, {"op": "close", "size": 7}])"));
        childOf<QToolButton>(card(1), "up").click();
        childOf<QCheckBox>(card(1)).click();
        QVERIFY(projectHas(R"([{"op": "close", "size": 7}, {"op": "open", "enabled": false}])"));
        childOf<QToolButton>(card(0), "close").click();
        QVERIFY(projectHas(R"([{"op": "open", "enabled": false}])"));
        QVERIFY(m_form->findChild<QWidget*>("item-1") == nullptr);
    }

    void aSlideIsOneUndoStep() {
        m_document->setCurrentLayer("high");
        QCoreApplication::processEvents();
        auto& slider = childOf<QSlider>(*m_form);
        drag(slider, slider.rect().center(), {slider.width() - 1, slider.height() / 2});
        QCOMPARE(m_document->currentLayer()->appearance.opacity, 1.0);
        QCOMPARE(m_document->undoStack().count(), 1);
    }

    void theRecipesOwnFieldsHaveEditors() {
        const Form form{*m_document, [](Recipe& recipe) { return recipe.fields(); }};
        typeInto(form, "bad-bands", "1000-1020; 1380 to 1390");
        typeInto(form, "pins", "1, 2; 3, 4");
        childOf<QListWidget>(childOf<FieldEditor>(form, "beside")).item(1)->setCheckState(Qt::Checked);
        QVERIFY(settle(*m_document));
        QCOMPARE(m_document->shape().axis.size(), 35);
        QVERIFY(m_document->recipe().view.pins == (std::vector<Point>{{1, 2}, {3, 4}}));
        QCOMPARE(m_document->recipe().view.beside, std::vector<std::string>{"peak"});
    }
};

BANDSCOPE_SUITE(FormTest)

}  // namespace bandscope::test

#include "form_test.moc"
