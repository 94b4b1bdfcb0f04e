#pragma once

namespace bandscope {

/// Renames a settings file that is garbled or cut short, so that the defaults apply. What is left of a value would be
/// taken for another: "dark=fal" is true, and a budget of 16 GiB becomes 1.
void setDamagedSettingsAside();

}  // namespace bandscope
