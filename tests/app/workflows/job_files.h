#pragma once

#include <QList>
#include <QStringList>
#include <vector>

#include "tests/support/cubes.h"

/// The files that go into a job, and those that come out.
namespace bandscope::test {

/// 1 at the centre, and 0 from the half-width on. Its area is the half-width.
[[nodiscard]] double triangleAt(double position, double centre, double halfWidth);

/// From `first` to `last`, both included.
[[nodiscard]] std::vector<double> evenPositions(double first, double last, double step);

struct EnviScene {
    Extent extent;
    std::vector<double> positions;
    QString header;         ///< Further lines.
    bool ofCounts = false;  ///< Rounded to int16, or else float32.
    std::function<double(int x, int y, double position)> valueAt;

    /// `file` is the header's path.
    void write(const QString& file) const;
};

/// One band of an exported file.
[[nodiscard]] double valueIn(const QString& file, int x, int y);

/// An exported table without commas in its cells.
class CsvFile {
public:
    explicit CsvFile(const QString& file);

    [[nodiscard]] QStringList texts(const QString& column) const;
    [[nodiscard]] double number(const QString& column, int row) const { return texts(column).at(row).toDouble(); }
    /// In the first row whose first cell is `key`.
    [[nodiscard]] double numberAt(const QString& column, const QString& key) const;
    [[nodiscard]] const QStringList& columns() const { return m_columns; }

private:
    QStringList m_columns;
    QList<QStringList> m_rows;
};

}  // namespace bandscope::test
