#pragma once

#include <string>

#include "app/cli/command.h"

namespace bandscope::cli {

/// The manual page in roff, made from the same declarations as the help.
[[nodiscard]] std::string manualPageOf(const CLI::App& program);

}  // namespace bandscope::cli
