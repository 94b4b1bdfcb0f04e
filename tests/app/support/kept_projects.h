#pragma once

#include <filesystem>
#include <vector>

#include "core/compute/executor.h"
#include "core/recipe/layer_result.h"

namespace bandscope::test {

/// The folder that has, for each release, projects that it saved.
[[nodiscard]] std::filesystem::path keptFolder();

/// Copies the first release's folder, which is then there to be changed. Gives the project that has every kind of layer
/// and correction.
std::filesystem::path copyKeptProjects(const std::filesystem::path& folder);

/// Map after map, or channel after channel; masks as 0 and 1.
[[nodiscard]] std::vector<float> numbersOf(Executor& executor, const LayerResult& result);

}  // namespace bandscope::test
