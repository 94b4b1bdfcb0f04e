#pragma once

#include <filesystem>
#include <iterator>
#include <random>
#include <string>

#include "core/recipe/recipe.h"

namespace bandscope::test {

/// Seeded choices, among them values for any setting that its editor would accept. Most of those suit the cube; some
/// lie at the ends of what is allowed, or off the cube.
class Scrambler {
public:
    /// Paths lead to the kept projects' files in `folder`.
    Scrambler(unsigned seed, std::filesystem::path folder) : m_random(seed), m_folder(std::move(folder)) {}

    [[nodiscard]] int below(std::ptrdiff_t count) { return static_cast<int>(m_random() % count); }
    [[nodiscard]] bool oneIn(int count) { return below(count) == 0; }
    [[nodiscard]] double between(double low, double high) { return low + ((high - low) * below(1000) / 1000); }
    template <class Items>
    [[nodiscard]] const auto& oneOf(const Items& items) {
        return *std::next(std::begin(items), below(std::ssize(items)));
    }

    /// Of a group or a list, one part changes. References are to the layers of `recipe`.
    void scramble(const Field& field, const Recipe& recipe, const CubeShape& shape);

private:
    std::mt19937 m_random;
    std::filesystem::path m_folder;
};

}  // namespace bandscope::test
