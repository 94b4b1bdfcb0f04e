#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/io/byte_source.h"
#include "core/io/text_cells.h"

namespace bandscope::io {

/// The numbers of a text file, and the lines above them.
struct TextTable {
    Dialect dialect;
    std::vector<std::vector<std::string>> titles;  ///< The cells of each line above the numbers.
    std::vector<std::int64_t> usedTitles;          ///< How many of each line's are not empty.
    std::int64_t rows = 0;
    std::int64_t columns = 0;                  ///< Without those of text, and empty ones at either side.
    std::int64_t stride = 0;                   ///< From one row's values to the next's.
    std::shared_ptr<const ByteSource> values;  ///< Doubles, row by row; NaN for a gap.

    [[nodiscard]] std::vector<double> column(std::int64_t column) const;
    /// What the last lines above it that have a cell for each column say of one, the topmost first.
    [[nodiscard]] std::vector<std::string> titlesOf(std::int64_t column) const;
    /// The same in one line.
    [[nodiscard]] std::string titleOf(std::int64_t column) const;
    /// Throws FormatError if what was taken for a second line of titles is a row of numbers with a bad first cell.
    void requireSoundFirstRow() const;
};

/// Parses on all cores. Empty for a file that is not text, or has no line of numbers. Throws a FormatError that names
/// the line if one among the numbers does not fit.
[[nodiscard]] std::optional<TextTable> readTextTable(const ByteSource& file);

}  // namespace bandscope::io
