#pragma once

namespace bandscope {

/// Gives the application Fusion with hairlines in place of its grips, bevels and shaded bars, unless it has that.
void useFlatStyle();

}  // namespace bandscope
