// `FUZZ_TARGET=NAME bandscope_fuzz CORPUS [libFuzzer's options]`, which scripts/fuzz runs. The seeds are written to
// CORPUS if it is a folder; a file in its place is run once.

#include <tbb/global_control.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "core/base/error.h"
#include "tests/fuzz/target.h"

namespace {

bandscope::fuzz::Target chosen;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    // On one thread, an input always takes the same path.
    static const tbb::global_control oneThread{tbb::global_control::max_allowed_parallelism, 1};
    // libFuzzer counts only wall time, but `ulimit -St` the processor's. This signal asks it to finish and report.
    std::signal(SIGXCPU, [](int /*signal*/) { std::raise(SIGUSR1); });
    const char* name = std::getenv("FUZZ_TARGET");
    const auto targets = bandscope::fuzz::allTargets();
    const auto found = std::ranges::find(targets, name != nullptr ? name : "", &bandscope::fuzz::Target::name);
    if (found == targets.end() || *argc < 2) {
        fmt::print(stderr, "Name a target in FUZZ_TARGET, and give a corpus or an input.\n");
        std::exit(2);
    }
    chosen = *found;
    if (const std::filesystem::path corpus = (*argv)[1]; std::filesystem::is_directory(corpus)) {
        for (int number = 0; const std::string& seed : chosen.seeds()) {
            std::ofstream{corpus / fmt::format("seed-{}", number++), std::ios::binary} << seed;
        }
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Changing bytes at random seldom turns a number in a text into an extreme one and leaves the text sound.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    constexpr std::array<std::string_view, 18> kExtremes{
        "0",     "1",          "2",           "-1",   "0.5",  "64",    "255",    "65535",  "65536",
        "1e-30", "2147483647", "-2147483648", "1e18", "3e38", "1e308", "-1e308", "5e-324", "9"};
    std::minstd_rand random{seed};
    std::string text{reinterpret_cast<const char*>(data), size};
    const std::size_t first = text.find_first_of("0123456789", random() % (size + 1));
    if (random() % 4 != 0 || first == std::string::npos) {
        return LLVMFuzzerMutate(data, size, room);
    }
    text.replace(first, text.find_first_not_of("0123456789.e-", first) - first, kExtremes[random() % kExtremes.size()]);
    return text.copy(reinterpret_cast<char*>(data), room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    chosen.run({reinterpret_cast<const char*>(data), size});
    return 0;
} catch (const bandscope::Error&) {
    return 0;
}

// NOLINTEND(readability-identifier-naming)
