#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/geometry.h"
#include "core/io/text_table.h"

namespace bandscope::io {

/// Which columns of a table with one value on each line hold what.
struct ValueColumns {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t position = 0;
    std::int64_t value = 0;
};

struct GatheredSpectra {
    std::vector<Point> positions;
    std::vector<double> axis;
    std::shared_ptr<const ByteSource> values;  ///< Doubles, spectrum after spectrum; NaN where a line is missing.
};

/// The lines may come in any order. Empty if they do not form spectra; throws FormatError if a value comes twice.
[[nodiscard]] std::optional<GatheredSpectra> gatherSpectra(const TextTable& table, ValueColumns columns);

}  // namespace bandscope::io
