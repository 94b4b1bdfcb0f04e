#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bandscope::fuzz {

/// A family of parsers, and the inputs from which a fuzzer starts.
struct Target {
    std::string_view name;
    /// Each is sound: `run` throws nothing for it.
    std::vector<std::string> (*seeds)();
    /// Parses an input and uses the result. Any exception but an Error is a fault.
    void (*run)(std::string_view input);
};

[[nodiscard]] Target headersTarget();
[[nodiscard]] Target vendorsTarget();
[[nodiscard]] Target textTarget();
[[nodiscard]] Target projectTarget();
[[nodiscard]] Target formulaTarget();

[[nodiscard]] inline std::vector<Target> allTargets() {
    return {headersTarget(), vendorsTarget(), textTarget(), projectTarget(), formulaTarget()};
}

}  // namespace bandscope::fuzz
