#include "app/document/correction_faults.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/recipe/named_files.h"

namespace bandscope {

std::vector<CorrectionFault> switchOffFailing(std::vector<Correction>& corrections, std::shared_ptr<const Cube> cube) {
    std::vector<CorrectionFault> faults;
    for (std::size_t index = 0; index < corrections.size(); ++index) {
        Correction& correction = corrections[index];
        try {
            cube = correction->apply(cube);
        } catch (const DeviceError&) {
            throw;
        } catch (const Error& error) {
            enabledFlagOf(correction) = false;
            faults.push_back({.index = index, .type = correction.type().key, .why = error.what()});
        }
    }
    return faults;
}

std::string describeFaults(const std::vector<CorrectionFault>& faults, std::vector<Correction> corrections) {
    std::string lines;
    for (const auto& [index, type, why] : faults) {
        if (index < corrections.size() && corrections[index].type().key == type && !enabledFlagOf(corrections[index])) {
            lines += fmt::format("{}\"{}\" is switched off, because it fails. {}", lines.empty() ? "" : "\n",
                                 corrections[index].title(), why);
        }
    }
    return lines;
}

}  // namespace bandscope
