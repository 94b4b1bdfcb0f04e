#pragma once

#include "core/base/error.h"

namespace bandscope {

/// Whether work that has ended so on the GPU may still succeed on the CPU.
[[nodiscard]] inline bool isGpuFailure(const std::exception& error) {
    return dynamic_cast<const DeviceError*>(&error) != nullptr || dynamic_cast<const MemoryError*>(&error) != nullptr;
}

}  // namespace bandscope
