#include "app/plot/column_fill.h"

#include <QPainter>

#include "tests/support/cubes.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class ColumnFillTest : public QObject {
    Q_OBJECT

    static QImage whiteImage(QSize size) {
        QImage image{size, QImage::Format_RGB32};
        image.fill(Qt::white);
        return image;
    }

    static QList<int> redsIn(const QImage& image, int x) {
        QList<int> reds;
        for (int y = 0; y < image.height(); ++y) {
            reds.append(qRed(image.pixel(x, y)));
        }
        return reds;
    }

private slots:
    void pixelsAreCoveredByTheirShareAndOnlyInsideTheClip() {
        QImage image = whiteImage({4, 5});
        ColumnFill fill{{1, 0, 2, 4}};
        fill.takeIn(QPolygonF{} << QPointF{-30000, 1.5} << QPointF{2.49, 1.5});
        fill.takeIn(QPolygonF{} << QPointF{2.49, 30000} << QPointF{-30000, 30000});
        fill.paint(image, [](int /*x*/) { return qRgb(0, 0, 0); });
        QCOMPARE(redsIn(image, 0), (QList{255, 255, 255, 255, 255}));
        QCOMPARE(redsIn(image, 1), (QList{255, 127, 0, 0, 255}));
        QCOMPARE(redsIn(image, 2), (QList{255, 191, 127, 127, 255}));
        QCOMPARE(redsIn(image, 3), (QList{255, 255, 255, 255, 255}));
        QCOMPARE(qAlpha(image.pixel(2, 1)), 255);
    }

    void aCurveLooksAsQtDrawsIt() {
        QPolygonF curve;
        for (int x = -6; x <= 306; x += 3) {
            curve.append({1.0 * x, 50 + (40 * std::sin(x / 17.0)) + (4 * noiseAt(x + 6, 0, 0))});
        }
        for (const double width : {1.4, 5.0}) {
            QImage ours = whiteImage({300, 100});
            QImage theirs = ours.copy();
            ColumnFill fill{ours.rect()};
            fill.takeIn(curve);
            fill.thicken(width / 2);
            fill.paint(ours, [](int /*x*/) { return qRgb(0, 0, 0); });
            QPainter painter{&theirs};
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen({Qt::black, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin});
            painter.drawPolyline(curve);
            painter.end();
            double ink = 0;
            double difference = 0;
            for (int x = 0; x < ours.width(); ++x) {
                for (int y = 0; y < ours.height(); ++y) {
                    ink += 255 - qRed(theirs.pixel(x, y));
                    difference += std::abs(qRed(ours.pixel(x, y)) - qRed(theirs.pixel(x, y)));
                }
            }
            QCOMPARE_LT(difference / ink, 0.1);
        }
    }
};

BANDSCOPE_SUITE(ColumnFillTest)

}  // namespace bandscope::test

#include "column_fill_test.moc"
