#pragma once

#include "core/mask/packing.h"
#include "core/scatter/density_kernels.h"
#include "core/scatter/gate_kernels.h"

namespace bandscope::scatter {

using Kernels = KernelList<Items<KeepPaired, MergeCopies>,
                           Teams<CountPairs, FilterAndTranspose, SumRows, NormaliseGrid, PackMask<InsideOutline>>>;

}  // namespace bandscope::scatter
