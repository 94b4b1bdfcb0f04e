#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/correction.h"

namespace bandscope {

/// A correction that was switched off so that its project could open.
struct CorrectionFault {
    std::size_t index = 0;
    std::string_view type;
    std::string why;
};

/// Applies the corrections to `cube` in turn, and switches off each one that fails.
[[nodiscard]] std::vector<CorrectionFault> switchOffFailing(std::vector<Correction>& corrections,
                                                            std::shared_ptr<const Cube> cube);

/// A line for each of the faults whose correction is still there, and still off.
[[nodiscard]] std::string describeFaults(const std::vector<CorrectionFault>& faults,
                                         std::vector<Correction> corrections);

}  // namespace bandscope
