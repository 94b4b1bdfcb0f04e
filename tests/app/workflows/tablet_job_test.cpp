#include <QImage>
#include <QPushButton>
#include <QRect>
#include <cmath>

#include "app/figure/figure_dialog.h"
#include "tests/app/support/driving.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/workflows/job_files.h"
#include "tests/app/workflows/user.h"
#include "tests/support/suite.h"

namespace bandscope::test {
namespace {

/// The active fills three columns, and from row 6 on is a form whose peak lies 1.5 cm⁻¹ higher, a third of a band.
/// There are two grains of binder, of 3 x 3, in the filler.
double tabletPeakAt(int x, int y) {
    if (x < 3) {
        return y < 6 ? 800 : 801.5;
    }
    return QRect{4, 1, 3, 3}.contains(x, y) || QRect{8, 7, 3, 3}.contains(x, y) ? 1000 : 1300;
}

/// A text map of 12 x 12 places 5 µm apart, with jitter, an uneven axis that descends, fluorescence and a cosmic spike.
QByteArray tabletFile() {
    const auto shiftOf = [](int band) { return 600 + (4 * band) + (0.005 * band * band); };
    QString text = "x (um),y (um)";
    for (int band = 199; band >= 0; --band) {
        text += ',' + QString::number(shiftOf(band), 'f', 3);
    }
    for (int pixel = 0; pixel < 144; ++pixel) {
        const int x = pixel % 12;
        const int y = pixel / 12;
        text += QString{"\n%1,%2"}.arg((5 * x) + (0.1 * noiseAt(x, y, 0))).arg((5 * y) + (0.1 * noiseAt(x, y, 1)));
        for (int band = 199; band >= 0; --band) {
            const double peak =
                (500 + (100 * y)) * std::exp(-std::pow((shiftOf(band) - tabletPeakAt(x, y)) / 12, 2) / 2);
            const double spike = x == 5 && y == 10 && band == 90 ? 50000 : 0;  // At the binder's peak.
            text += ',' + QString::number(peak + spike + 2000 + (band * x));
        }
    }
    return text.toUtf8();
}

}  // namespace

/// A Raman map of a tablet: ingredients in colour, their shares and grains, and a polymorph.
class TabletJobTest : public QObject {
    Q_OBJECT

private slots:
    static void fromAVendorsFileToGrainsAndPolymorphs() {
        User user;
        writeFile(user.path("tablet.csv"), tabletFile());
        user.openFile(user.path("tablet.csv"));
        user.showTab("Cube");
        childOf<QAbstractButton>(user.window, "unit-Raman").click();
        user.menu("Tools > Corrections");
        for (const char* correction : {"Spike removal", "Least-squares baseline", "Normalisation"}) {
            user.addTo("corrections", correction);
        }
        for (const auto& [name, peak] : {std::pair{QString{"active"}, 800}, {"binder", 1000}, {"filler", 1300}}) {
            user.makeMetric(name, peak - 60, peak + 60, "Height");
            user.makeMask(name + " grains", "0.2");
            user.menu("Layer > Show or hide");
        }

        user.menu("Layer > Add layer > Colour blend");
        const QImage picture{user.menuWithFile("Export > Map as PNG", "blend.png")};
        const auto strongest = [&](int x, int y) {
            const QColor colour = picture.pixelColor(x * picture.width() / 12, y * picture.height() / 12);
            return QString{colour.red() > 220 ? "r" : ""} + (colour.green() > 220 ? "g" : "") +
                   (colour.blue() > 220 ? "b" : "");
        };
        QCOMPARE((QStringList{strongest(1, 2), strongest(5, 2), strongest(5, 10)}), (QStringList{"r", "g", "b"}));
        user.menu("Export > Figure");
        childOf<QPushButton>(childOf<FigureDialog>(user.window), "save").click();
        answerFileDialog(user.window, user.path("blend.svg"));
        user.wait();
        for (const char* name : {">active<", ">binder<", ">filler<"}) {
            QVERIFY2(readFile(user.path("blend.svg")).contains(name), name);
        }

        const CsvFile summary{user.menuWithFile("Export > Summary as CSV", "summary.csv")};
        QCOMPARE(summary.numberAt("fraction", "active grains"), 36.0 / 144);
        QCOMPARE(summary.numberAt("fraction", "binder grains"), 18.0 / 144);
        QCOMPARE(summary.numberAt("fraction", "filler grains"), 90.0 / 144);
        QCOMPARE(summary.numberAt("objects", "binder grains"), 2);
        VERIFY_NEAR(summary.numberAt("median area (µm²)", "binder grains"), 15 * 15, 2);
        VERIFY_NEAR(summary.numberAt("median longest (µm)", "binder grains"), std::hypot(15, 15), 0.1);

        user.makeMetric("form", 740, 860, "Position");
        user.choose("within", "active grains");
        const QString forms = user.menuWithFile("Export > Values of the layer", "forms.hdr");
        VERIFY_NEAR(valueIn(forms, 1, 2), 800, 0.1);
        VERIFY_NEAR(valueIn(forms, 1, 9), 801.5, 0.1);
        QVERIFY(std::isnan(valueIn(forms, 5, 2)));
        QCOMPARE(user.complaints, QStringList{});
    }
};

BANDSCOPE_SUITE(TabletJobTest)

}  // namespace bandscope::test

#include "tablet_job_test.moc"
