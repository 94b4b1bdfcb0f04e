#pragma once

namespace bandscope {

class Workbench;

void installValueExport(Workbench& bench);

}  // namespace bandscope
