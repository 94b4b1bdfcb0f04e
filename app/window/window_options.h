#pragma once

#include <filesystem>
#include <optional>

#include "core/cube/unit.h"
#include "core/io/open_options.h"
#include "gpu/devices.h"

namespace bandscope {

/// How maps are to reach OpenGL when a GPU computes them.
enum class DisplayChoice {
    Auto,     ///< Interop where it works.
    Interop,  ///< CUDA-GL interop, with no copy through the host.
    Copy,     ///< Through the host.
};

struct WindowOptions {
    std::filesystem::path file;  ///< A cube or a project; or empty.
    OpenOptions open;
    std::optional<Unit> unit;
    DeviceOptions device;
    DisplayChoice display = DisplayChoice::Auto;
    std::filesystem::path autosaveFolder;  ///< Without one, nothing is autosaved.
};

}  // namespace bandscope
