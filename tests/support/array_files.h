#pragma once

#include <cstdint>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "tests/support/scratch.h"

namespace bandscope::test {

inline std::string matElement(std::uint32_t tag, std::string content) {
    const std::string header = packed<std::uint32_t>({tag, static_cast<std::uint32_t>(content.size())});
    content.resize((content.size() + 7) / 8 * 8);
    return header + content;
}

/// A MATLAB variable of any class. `content` is the elements that follow its name.
inline std::string matMatrix(std::uint32_t kind, const std::string& name, const std::vector<std::int32_t>& shape,
                             const std::string& content) {
    return matElement(14, matElement(6, packed<std::uint32_t>({kind, 0})) + matElement(5, packed(shape)) +
                              matElement(1, name) + content);
}

/// A MATLAB variable of doubles, column by column. Without values, they count from 0.
inline std::string matArray(const std::string& name, const std::vector<std::int32_t>& shape,
                            std::vector<double> values = {}) {
    if (values.empty()) {
        values.resize(std::accumulate(shape.begin(), shape.end(), 1, std::multiplies{}));
        std::iota(values.begin(), values.end(), 0);
    }
    return matMatrix(6, name, shape, matElement(9, packed(values)));
}

inline std::string matFile(const std::vector<std::string>& variables) {
    return std::accumulate(variables.begin(), variables.end(), std::string(124, ' ') + std::string{"\0\1IM", 4});
}

}  // namespace bandscope::test
