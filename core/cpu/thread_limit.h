#pragma once

namespace bandscope::cpu {

/// From now on, parallel work takes no more threads than this. Call it before any has begun.
void limitThreads(int most);

}  // namespace bandscope::cpu
