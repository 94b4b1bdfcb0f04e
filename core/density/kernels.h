#pragma once

#include "core/density/histogram_kernels.h"
#include "core/density/percentile_kernels.h"
#include "core/density/statistics_kernels.h"

namespace bandscope::density {

using Kernels = KernelList<Items<CollectDefined, PlaceOnAxis>,
                           Teams<CountLeadingBits, CountDigit, PlanHistogram, CountFineBins, SumPowers>>;

}  // namespace bandscope::density
