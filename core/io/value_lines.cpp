#include "core/io/value_lines.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "core/base/error.h"
#include "core/io/spill.h"

namespace bandscope::io {
namespace {

constexpr std::int64_t kLinesAtOnce = 8192;

/// Numbers the distinct keys of a column in the order in which they come.
template <class Key>
class Numbering {
public:
    int operator()(const Key& key) {
        // Most lines repeat the key before, or bring the one that followed it last time.
        for (const int guess : {m_last, m_last + 1}) {
            if (guess < std::ssize(m_keys) && m_keys[guess] == key) {
                return m_last = guess;
            }
        }
        const auto [entry, isNew] = m_numbers.try_emplace(key, static_cast<int>(m_keys.size()));
        if (isNew) {
            m_keys.push_back(key);
        }
        return m_last = entry->second;
    }
    [[nodiscard]] const std::vector<Key>& keys() const { return m_keys; }

private:
    std::vector<Key> m_keys;
    std::map<Key, int> m_numbers;
    int m_last = 0;
};

class SpectrumGatherer {
public:
    SpectrumGatherer(const TextTable& table, ValueColumns columns) : m_table(table), m_columns(columns) {}

    /// False if the lines do not form spectra.
    [[nodiscard]] bool findSpectra() {
        for (std::int64_t first = 0; first < m_table.rows; first += kLinesAtOnce) {
            for (const Line& line : linesFrom(first)) {
                // In any other table each line is a new pixel and a new band, so this ends it early.
                if (std::isnan(line.pixel.first + line.pixel.second + line.position) || count() > 2 * m_table.rows) {
                    return false;
                }
                std::ignore = placeOf(line);
            }
        }
        return std::ssize(m_spectra.keys()) < m_table.rows && count() <= 2 * m_table.rows;
    }

    [[nodiscard]] GatheredSpectra gather() {
        const auto values = std::make_shared<UnpackedBytes>(count() * 8);
        const std::vector<double> gaps(kLinesAtOnce, NAN);
        for (std::int64_t first = 0; first < count(); first += kLinesAtOnce) {
            values->write(first * 8, std::as_bytes(std::span{gaps}.first(std::min(kLinesAtOnce, count() - first))));
        }
        for (std::int64_t first = 0; first < m_table.rows; first += kLinesAtOnce) {
            const std::vector<Line> lines = linesFrom(first);
            for (auto next = lines.begin(); next != lines.end();) {
                const auto start = next++;
                const std::int64_t place = placeOf(*start);
                while (next != lines.end() && placeOf(*next) == place + (next - start)) {
                    ++next;
                }
                put({start, next}, place, *values);
            }
        }
        GatheredSpectra gathered{.axis = m_bands.keys(), .values = values};
        for (const auto& [x, y] : m_spectra.keys()) {
            gathered.positions.push_back({x, y});
        }
        return gathered;
    }

private:
    struct Line {
        std::pair<double, double> pixel;
        double position = 0;
        double value = 0;
    };

    [[nodiscard]] std::int64_t count() const { return std::ssize(m_spectra.keys()) * std::ssize(m_bands.keys()); }

    [[nodiscard]] std::int64_t placeOf(const Line& line) {
        const int band = m_bands(line.position);
        return (m_spectra(line.pixel) * std::ssize(m_bands.keys())) + band;
    }

    [[nodiscard]] std::vector<Line> linesFrom(std::int64_t first) const {
        const std::int64_t stride = m_table.stride;
        std::vector<Line> lines(std::min(kLinesAtOnce, m_table.rows - first));
        const std::vector<double> cells = m_table.values->list<double>(first * stride * 8, std::ssize(lines) * stride);
        for (std::int64_t i = 0; i < std::ssize(lines); ++i) {
            const double* row = &cells[i * stride];
            lines[i] = {{row[m_columns.x], row[m_columns.y]}, row[m_columns.position], row[m_columns.value]};
        }
        return lines;
    }

    /// Lines whose places follow each other.
    static void put(std::span<const Line> lines, std::int64_t place, UnpackedBytes& values) {
        std::vector<double> run = values.list<double>(place * 8, std::ssize(lines));
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (!std::isnan(std::exchange(run[i], lines[i].value))) {
                throw FormatError{"It has two values for {} at x = {}, y = {}.", lines[i].position,
                                  lines[i].pixel.first, lines[i].pixel.second};
            }
        }
        values.write(place * 8, std::as_bytes(std::span{run}));
    }

    const TextTable& m_table;
    ValueColumns m_columns;
    Numbering<std::pair<double, double>> m_spectra;
    Numbering<double> m_bands;
};

}  // namespace

std::optional<GatheredSpectra> gatherSpectra(const TextTable& table, ValueColumns columns) {
    SpectrumGatherer gatherer{table, columns};
    return gatherer.findSpectra() ? std::optional{gatherer.gather()} : std::nullopt;
}

}  // namespace bandscope::io
