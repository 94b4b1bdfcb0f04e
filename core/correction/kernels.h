#pragma once

#include "core/correction/band_kernels.h"
#include "core/correction/baseline_kernels.h"
#include "core/correction/row_kernels.h"
#include "core/correction/spectrum_kernels.h"

namespace bandscope::correction {

using Kernels = KernelList<Items<AttachPlanes, RemoveHull>,
                           Runs<MixBands, PickBands, SubtractAsymmetricBaseline, DivideByNorm, Standardise,
                                ReplaceSpikes<1>, ReplaceSpikes<2>, ReplaceSpikes<3>, ReplaceSpikes<4>>,
                           Teams<ToAbsorbance, SumColumns, Calibrate, AverageBlocks>>;

}  // namespace bandscope::correction
