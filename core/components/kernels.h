#pragma once

#include "core/components/cluster_kernels.h"
#include "core/components/product_kernels.h"
#include "core/components/survey_kernels.h"

namespace bandscope::components {

using Kernels = KernelList<Items<SelectPixels, JoinShares, GatherPixels, NumberClasses>,
                           Runs<KeepComplete, ProjectSpectra, AssignNearest>,
                           Teams<TallyBands, CountSelected, PackPanels, SubtractNeighbours, AddProducts, MovePixels>>;

}  // namespace bandscope::components
