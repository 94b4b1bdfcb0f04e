#include "tests/app/workflows/job_files.h"

#include <algorithm>
#include <cmath>

#include "app/theme/plain_text.h"
#include "core/io/open_cube.h"
#include "tests/app/support/ramp_cube.h"

namespace bandscope::test {

double triangleAt(double position, double centre, double halfWidth) {
    return std::max(0.0, 1 - (std::abs(position - centre) / halfWidth));
}

std::vector<double> evenPositions(double first, double last, double step) {
    std::vector<double> positions = bandNumbers(qRound((last - first) / step) + 1);
    std::ranges::transform(positions, positions.begin(), [=](double band) { return first + (band * step); });
    return positions;
}

void EnviScene::write(const QString& file) const {
    QStringList axis;
    QByteArray values;
    const auto append = [&](auto value) { values.append(reinterpret_cast<const char*>(&value), sizeof value); };
    for (const double position : positions) {
        axis.append(QString::number(position));
        for (int pixel = 0; pixel < extent.pixels(); ++pixel) {
            const double value = valueAt(pixel % extent.width, pixel / extent.width, position);
            ofCounts ? append(static_cast<std::int16_t>(std::lround(value))) : append(static_cast<float>(value));
        }
    }
    writeFile(file.chopped(3) + "img", values);
    writeFile(file, QString{"ENVI\nsamples = %1\nlines = %2\nbands = %3\ndata type = %4\ninterleave = bsq\n"
                            "byte order = 0\nwavelength = {%5}\n%6\n"}
                        .arg(extent.width)
                        .arg(extent.height)
                        .arg(positions.size())
                        .arg(ofCounts ? 2 : 4)
                        .arg(axis.join(", "), header)
                        .toUtf8());
}

double valueIn(const QString& file, int x, int y) {
    return openCube(pathFromQt(file), {})->storedSpectrum(x, y).front();
}

CsvFile::CsvFile(const QString& file) {
    for (const QString& line : QString::fromUtf8(readFile(file)).remove('\r').split('\n', Qt::SkipEmptyParts)) {
        m_rows.append(line.split(','));
    }
    if (m_rows.isEmpty()) {
        qFatal("%s has not been written", qPrintable(file));
    }
    m_columns = m_rows.takeFirst();
}

QStringList CsvFile::texts(const QString& column) const {
    if (!m_columns.contains(column)) {
        qFatal("There is no \"%s\" among %s", qPrintable(column), qPrintable(m_columns.join(", ")));
    }
    QStringList cells;
    for (const QStringList& row : m_rows) {
        cells.append(row.value(m_columns.indexOf(column)));
    }
    return cells;
}

double CsvFile::numberAt(const QString& column, const QString& key) const {
    const qsizetype row = texts(m_columns.front()).indexOf(key);
    return row < 0 ? NAN : number(column, static_cast<int>(row));
}

}  // namespace bandscope::test
