#include "app/objects/objects_panel.h"

#include <QDockWidget>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QTemporaryDir>
#include <QToolButton>

#include "app/objects/object_picker.h"
#include "app/view/map_view.h"
#include "app/window/main_window.h"
#include "core/mask/mask_layer.h"
#include "tests/app/support/driving.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// Three objects of 2, 6 and 4 pixels, whose values in band 0 are 1, 2 and 3. Band 1 holds each pixel's column.
class ObjectsPanelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<MainWindow> m_window;

    [[nodiscard]] Document& document() const { return m_window->document(); }
    [[nodiscard]] QTableView& table() const { return childOf<QTableView>(childOf<ObjectsPanel>(*m_window)); }
    [[nodiscard]] QString summary() const { return childOf<QLabel>(*m_window, "object-count").text(); }
    [[nodiscard]] int selected() const { return document().selectedObject().value_or(SelectedObject{}).label; }

    [[nodiscard]] QStringList column(int index) const {
        QStringList cells;
        for (int row = 0; row < table().model()->rowCount(); ++row) {
            cells.append(table().model()->index(row, index).data().toString());
        }
        return cells;
    }
    void clickHeading(int index) const {
        const QHeaderView& heading = *table().horizontalHeader();
        QTest::mouseClick(heading.viewport(), Qt::LeftButton, {},
                          {heading.sectionViewportPosition(index) + (heading.sectionSize(index) / 2), 5});
        QVERIFY(settle(document()));
    }
    void clickPixel(int x, int y) const {
        const auto& view = childOf<MapView>(*m_window);
        QTest::mouseClick(&view.canvas(), Qt::LeftButton, {}, view.projection().toScreen({x + 0.5, y + 0.5}).toPoint());
    }
    [[nodiscard]] bool setLowLimit(double low) const {
        document().editLayer("Limit", "m", [&](Layer& layer) { layer.operation.as<MaskLayer>()->range.low = low; });
        return settle(document());
    }

private slots:
    void initTestCase_data() { addDeviceRows(); }
    void init() {
        const std::optional<DeviceOptions> device = deviceOfRow();
        if (!device) {
            return;
        }
        const QStringList image{"11..222...", "....222...", "..........", ".33.......", ".33......."};
        const auto valueAt = [image](int x, int y, int band) {
            return band == 1 ? x : std::max(image[y][x].digitValue(), 0);
        };
        m_window = std::make_unique<MainWindow>(WindowOptions{.device = *device});
        QVERIFY(showAndWait(*m_window));
        QVERIFY(openIn(document(), computedCube(infoOf({10, 5}, {0, 1}), valueAt), R"(
            {"name": "value", "type": "band", "position": 0},
            {"name": "m", "type": "mask", "source": "value", "range": [0.5, null]})"));
        document().setCurrentLayer("m");
        childOf<QToolButton>(*m_window, "list-objects").click();
        QTRY_COMPARE(column(1), (QStringList{"2", "6", "4"}));
    }
    void cleanup() { m_window.reset(); }

    void countAndTableFollowADrag() {
        QCOMPARE(summary(), "3 objects, 24 % of the image");
        document().beginGesture();
        QVERIFY(setLowLimit(2.5));
        QCOMPARE(summary(), "1 object, 8 % of the image");
        document().endGesture();
        QVERIFY(settle(document()));
        QCOMPARE(column(1), QStringList{"4"});
    }

    void rowAndMapSelectEachOther() {
        clickHeading(1);
        QCOMPARE(column(0), (QStringList{"1", "3", "2"}));
        QTest::mouseClick(table().viewport(), Qt::LeftButton, {},
                          table().visualRect(table().model()->index(1, 1)).center());
        QCOMPARE(selected(), 3);
        QCOMPARE(childOf<ObjectPicker>(*m_window).bounds(), QRectF(1, 3, 2, 2));

        clickPixel(5, 1);
        QVERIFY(table().selectionModel()->isRowSelected(2));
        QVERIFY(document().recipe().view.pins.empty());
        QVERIFY(settle(document()));
        QCOMPARE(document().extraSpectra().begin()->second.front().spectrum.values, (std::vector{2.0, 5.0}));

        clickHeading(1);
        QVERIFY(table().selectionModel()->isRowSelected(0));
        clickPixel(5, 1);
        QVERIFY(!table().selectionModel()->hasSelection());
        QVERIFY(document().extraSpectra().empty());
    }

    void selectionStaysWithItsPlaceWhenLabelsChange() {
        clickPixel(5, 1);
        QCOMPARE(selected(), 2);
        QVERIFY(setLowLimit(1.5));
        QCOMPARE(selected(), 1);
        QVERIFY(table().selectionModel()->isRowSelected(0));
        QVERIFY(setLowLimit(2.5));
        QCOMPARE(selected(), 0);
    }

    void clicksPinWhileTheTableIsClosed() {
        childOf<QDockWidget>(*m_window, "objects").close();
        clickPixel(5, 1);
        QCOMPARE(selected(), 0);
        QCOMPARE(document().recipe().view.pins.size(), 1);
    }

    void exportKeepsTheOrderOfTheRows() {
        const QTemporaryDir folder;
        clickHeading(1);
        trigger(*m_window, "export-objects");
        QFileDialog& dialog = childOf<QFileDialog>(*m_window);
        emit dialog.fileSelected(folder.filePath("objects.csv"));
        QVERIFY(settle(document()));
        QFile file{folder.filePath("objects.csv")};
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(file.readLine().contains("object,pixels,area"));
        QVERIFY(file.readLine().startsWith("1,2,2,"));
        QVERIFY(file.readLine().startsWith("3,4,4,"));
    }
};

BANDSCOPE_SUITE(ObjectsPanelTest)

}  // namespace bandscope::test

#include "objects_panel_test.moc"
