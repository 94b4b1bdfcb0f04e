// The one place that names every feature of the window. The map view comes before the tools that work on it.

#include "app/window/features.h"

#include <vector>

#include "app/batch/batch_feature.h"
#include "app/correction/corrections_page.h"
#include "app/figure/figure_commands.h"
#include "app/files/file_feature.h"
#include "app/formula/formula_editor.h"
#include "app/objects/install_objects.h"
#include "app/panels/confinement.h"
#include "app/panels/tables_panel.h"
#include "app/plot/plot_feature.h"
#include "app/preset/preset_menu.h"
#include "app/region/install_regions.h"
#include "app/statistics/statistics.h"
#include "app/view/colour_starters.h"
#include "app/view/map_view.h"
#include "app/window/file_finder.h"
#include "app/window/memory_budget.h"
#include "app/window/recovery.h"
#include "app/window/value_export.h"
#include "app/window/viewpoint_keeper.h"

namespace bandscope {

std::span<const Feature> features() {
    static const std::vector<Feature> all{
        // clang-format off
        installMapView,
        installRecovery,
        installFileFinder,
        installFiles,
        installPresets,
        installFigures,
        installValueExport,
        installCorrections,
        installBatch,
        installPlots,
        installViewpointKeeper,
        installRegions,
        installObjects,
        installConfinement,
        installTablesPanel,
        installSummary,
        installColourStarters,
        installFormulas,
        installSimilarity,
        installClasses,
        installMemoryBudget,
        // clang-format on
    };
    return all;
}

}  // namespace bandscope
