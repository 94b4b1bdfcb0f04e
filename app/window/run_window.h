#pragma once

#include "app/window/window_options.h"

namespace bandscope {

/// Shows the window until it is closed, and gives the exit status. Throws Error if there is no display, or the device
/// that is asked for cannot be used.
int runWindow(int argc, char** argv, WindowOptions options);

}  // namespace bandscope
