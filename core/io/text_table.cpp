#include "core/io/text_table.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "core/base/error.h"
#include "core/cpu/parallel.h"
#include "core/cube/cube_source.h"
#include "core/io/raw_samples.h"
#include "core/io/spill.h"
#include "core/io/text_file.h"
#include "core/io/words.h"

namespace bandscope::io {
namespace {

constexpr int kMostTitleLines = 10'000;

using Cells = std::vector<std::string_view>;
using Pieces = std::vector<TextFile::Piece>;

bool looksLikeText(const ByteSource& file) {
    const std::string head = decodeText(MemoryBytes{file.text(0, std::min<std::int64_t>(file.size(), 4096))});
    return std::ranges::none_of(head, [](char c) { return c >= 0 && c < '\t'; });
}

/// Calls visit(line) for each line that holds data.
template <class Visit>
void forEachDataLine(std::string_view text, const Visit& visit) {
    while (!text.empty()) {
        if (const std::string_view line = takeLine(text); !holdsNoData(line)) {
            visit(line);
        }
    }
}

std::size_t usedCount(const Cells& cells) {
    return cells.rend() -
           std::find_if(cells.rbegin(), cells.rend(), [](std::string_view cell) { return !cell.empty(); });
}

class TableParser {
public:
    TableParser(const TextFile& text, Dialect dialect, std::span<const std::string_view> sample)
        : m_text(text), m_table{.dialect = dialect} {
        std::map<std::size_t, std::vector<Cells>> linesByCount;
        for (const std::string_view line : sample) {
            Cells cells;
            dialect.split(line, cells);
            if (dialect.numbersIn(cells) > 0) {
                linesByCount[cells.size()].push_back(cells);
            }
        }
        chooseColumns(std::ranges::max_element(linesByCount, {}, [](auto& entry) {
                          return entry.first * entry.second.size();
                      })->second);
    }

    [[nodiscard]] TextTable parse() {
        Pieces pieces = m_text.split(takeTitles());
        dropFooter(pieces);
        std::vector<std::int64_t> firstRows(pieces.size() + 1);
        forEachPiece(pieces, [&](std::size_t piece, std::string_view text) {
            std::int64_t rows = 0;
            forEachDataLine(text, [&](std::string_view /*line*/) { ++rows; });
            firstRows[piece + 1] = rows;
        });
        std::partial_sum(firstRows.begin(), firstRows.end(), firstRows.begin());
        m_table.rows = firstRows.back();
        // A value takes at least its separator, but for the empty cells that a line may leave off its end.
        constexpr std::int64_t kMostLeftOff = 1 << 20;
        const std::int64_t values = m_table.rows * m_table.stride;
        if (values > (2 * m_text.whole().end) + kMostLeftOff) {
            throw FormatError{"Its lines have very different numbers of values, so it is not a table."};
        }
        const auto parsed = std::make_shared<UnpackedBytes>(values * 8);
        forEachPiece(pieces, [&](std::size_t piece, std::string_view text) {
            std::vector<double> rows((firstRows[piece + 1] - firstRows[piece]) * m_table.stride);
            std::int64_t filled = 0;
            forEachDataLine(text, [&](std::string_view line) {
                if (filled == std::ssize(rows)) {
                    throw FormatError{"It has changed while it was read."};
                }
                parseRow(line, pieces[piece].first + (line.data() - text.data()), &rows[filled]);
                filled += m_table.stride;
            });
            parsed->write(firstRows[piece] * m_table.stride * 8, std::as_bytes(std::span{rows}));
        });
        m_table.values = parsed;
        m_table.columns = m_table.stride;
        while (m_table.columns > m_leastColumns && isPadding(m_table.columns - 1)) {
            --m_table.columns;
        }
        return std::move(m_table);
    }

private:
    /// Leaves out columns of text, such as labels, and empty ones at the left.
    void chooseColumns(const std::vector<Cells>& lines) {
        m_cells = lines.front().size();
        m_isSkipped.resize(m_cells);
        for (std::size_t column = 0; column < m_cells; ++column) {
            int numbers = 0;
            int texts = 0;
            for (const Cells& cells : lines) {
                const std::optional<double> value = m_table.dialect.valueOf(cells[column]);
                numbers += value && !cells[column].empty() ? 1 : 0;
                texts += value ? 0 : 1;
            }
            m_isSkipped[column] = numbers == 0 && (texts > 0 || m_table.stride == 0);
            m_firstColumn += m_isSkipped[column] && m_table.stride == 0 ? 1 : 0;
            m_table.stride += m_isSkipped[column] ? 0 : 1;
            if (numbers > 0) {
                m_leastCells = column + 1;
                m_leastColumns = m_table.stride;
            }
        }
    }

    [[nodiscard]] bool fits(const Cells& cells) const {
        return cells.size() == m_cells || (cells.size() >= m_leastCells && usedCount(cells) <= m_cells);
    }

    [[nodiscard]] bool beginsWithNumber(const Cells& cells) const {
        return cells.size() > m_firstColumn && !std::isnan(m_table.dialect.valueOf(cells[m_firstColumn]).value_or(NAN));
    }

    [[nodiscard]] bool isPadding(std::int64_t column) const {
        return m_table.titleOf(column).empty() &&
               std::ranges::all_of(m_table.column(column), [](double value) { return std::isnan(value); });
    }

    /// Gives the rest, from the first line that begins with a number and has a cell for each column.
    [[nodiscard]] TextFile::Piece takeTitles() {
        TextFile::Piece rest = m_text.whole();
        Cells cells;
        for (int count = 0; count < kMostTitleLines && rest.first < rest.end; ++count) {
            const TextFile::Piece from = rest;
            const std::string decoded = decodeText(MemoryBytes{m_text.takeLine(rest)});
            const std::string_view line = decoded;
            m_table.dialect.split(line.starts_with('#') ? line.substr(1) : line, cells);
            if (!holdsNoData(line) && fits(cells) && beginsWithNumber(cells)) {
                return from;
            }
            if (usedCount(cells) > 0) {
                std::vector<std::string>& titles = m_table.titles.emplace_back();
                for (std::size_t i = 0; i < cells.size(); ++i) {
                    if (i >= m_cells || !m_isSkipped[i]) {
                        titles.emplace_back(cells[i].substr(0, kLongestTitleBytes));
                    }
                }
                m_table.usedTitles.push_back(std::ranges::count_if(titles, &std::string::size));
            }
        }
        throw FormatError{"No line of numbers begins within its first {} lines.", kMostTitleLines};
    }

    /// Instruments write their settings below the numbers as well as above.
    void dropFooter(Pieces& pieces) const {
        Cells cells;
        for (int count = 0; !pieces.empty(); pieces.pop_back()) {
            const std::string text = m_text.textOf(pieces.back());
            for (std::string_view body = text; !body.empty(); ++count) {
                const std::size_t start = body.find_last_of("\r\n") + 1;
                m_table.dialect.split(body.substr(start), cells);
                if (count == kMostTitleLines || beginsWithNumber(cells) || m_table.dialect.numbersIn(cells) > 0) {
                    pieces.back().end = pieces.back().first + std::ssize(body);
                    return;
                }
                body = body.substr(0, std::max<std::size_t>(start, 1) - 1);
            }
        }
    }

    /// Calls visit(its number, its text) on all cores, and throws the error of the earliest piece.
    void forEachPiece(const Pieces& pieces, const std::function<void(std::size_t, std::string_view)>& visit) const {
        std::vector<std::string> errors(pieces.size());
        cpu::parallelFor(std::ssize(pieces), 1, [&](std::int64_t first, std::int64_t end) {
            for (std::int64_t piece = first; piece < end; ++piece) {
                try {
                    visit(piece, m_text.textOf(pieces[piece]));
                } catch (const FormatError& error) {
                    errors[piece] = error.what();
                    return;
                }
            }
        });
        if (const auto error = std::ranges::find_if(errors, &std::string::size); error != errors.end()) {
            throw FormatError{*error};
        }
    }

    /// Most lines are nothing but numbers with one separator between them, and need no splitting.
    [[nodiscard]] bool parsePlainRow(std::string_view line, double* out) const {
        const char* next = line.data();
        const char* const end = next + line.size();
        for (std::size_t cell = 1; cell <= m_cells; ++cell) {
            const auto [stop, error] = std::from_chars(next, end, *out++);
            if (error != std::errc{} || stop == end || *stop != m_table.dialect.separator) {
                return error == std::errc{} && stop == end && cell == m_cells;
            }
            next = stop + 1;
        }
        return false;
    }

    void parseRow(std::string_view line, std::int64_t offset, double* out) const {
        if (m_table.dialect.decimalMark == '.' && std::cmp_equal(m_table.stride, m_cells) && parsePlainRow(line, out)) {
            return;
        }
        thread_local Cells cells;
        m_table.dialect.split(line, cells);
        if (!fits(cells)) {
            throw FormatError{"Line {} has {} values, but the others have {}.", m_text.numberOfLineAt(offset),
                              usedCount(cells), m_leastCells};
        }
        cells.resize(m_cells);
        for (std::size_t i = 0; i < m_cells; ++i) {
            if (m_isSkipped[i]) {
                continue;
            }
            const std::optional<double> value = m_table.dialect.valueOf(cells[i]);
            if (!value) {
                throw FormatError{"Line {}: \"{:.40}\" is not a number. The others have a decimal {}.",
                                  m_text.numberOfLineAt(offset), decodeText(MemoryBytes{cells[i]}),
                                  m_table.dialect.decimalMark == '.' ? "point" : "comma"};
            }
            *out++ = *value;
        }
    }

    const TextFile& m_text;
    TextTable m_table;
    std::size_t m_cells = 0;       ///< In most lines.
    std::size_t m_leastCells = 0;  ///< Less those at the right that seem to be padding.
    std::int64_t m_leastColumns = 0;
    std::size_t m_firstColumn = 0;
    std::vector<bool> m_isSkipped;
};

}  // namespace

std::vector<double> TextTable::column(std::int64_t column) const {
    if (rows > kMostPixels) {
        throw FormatError{"Its {} lines are past the limit of {} for a table of this kind.", rows, kMostPixels};
    }
    const RawLayout layout{.type = SampleType::Float64,
                           .offset = column * 8,
                           .xBytes = stride * 8,
                           .yBytes = values->size(),
                           .bandBytes = values->size()};
    return readExactly(RawSamples{values, layout}, {.columns = {.end = static_cast<int>(rows)}, .rows = {.end = 1}}, 1);
}

std::vector<std::string> TextTable::titlesOf(std::int64_t column) const {
    constexpr std::size_t kMostLines = 3;
    std::vector<std::string> found;
    for (std::size_t line = titles.size(); line-- > 0 && found.size() < kMostLines;) {
        // A spreadsheet pads a heading to the width of the table.
        const std::int64_t used = usedTitles[line];
        if (std::ssize(titles[line]) <= column || used < std::min<std::int64_t>(columns, 2) || used > stride) {
            break;
        }
        found.insert(found.begin(), titles[line][column]);
    }
    return found;
}

std::string TextTable::titleOf(std::int64_t column) const {
    std::string title;
    for (const std::string& line : titlesOf(column)) {
        title += " " + line;
    }
    return std::string{trimmed(title)};
}

void TextTable::requireSoundFirstRow() const {
    const std::vector<std::string> second = titlesOf(std::min<std::int64_t>(columns - 1, 1));
    if (second.size() > 1 && std::isfinite(dialect.valueOf(second.back()).value_or(NAN))) {
        throw FormatError{"Its first row of numbers begins with \"{:.40}\", which is not a number.",
                          titlesOf(0).back()};
    }
}

std::optional<TextTable> readTextTable(const ByteSource& file) {
    if (!looksLikeText(file)) {
        return std::nullopt;
    }
    const TextFile text{file};
    const std::vector<std::string> lines = text.someLines();
    const std::vector<std::string_view> sample{lines.begin(), lines.end()};
    const std::optional<Dialect> dialect = Dialect::of(sample);
    if (!dialect) {
        return std::nullopt;
    }
    return TableParser{text, *dialect, sample}.parse();
}

}  // namespace bandscope::io
