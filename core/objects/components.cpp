#include "core/objects/components.h"

#include <algorithm>
#include <cmath>

#include "core/compute/roomy.h"
#include "core/mask/mask_logic.h"
#include "core/objects/kernels.h"

namespace bandscope {
namespace {

objects::ComponentsView viewOf(const Components& components) {
    return {.mask = components.mask.view(),
            .starts = components.starts.view(),
            .runs = components.runs.data(),
            .labelOfRun = components.labelOfRun.data()};
}

/// The runs as the first pixels of one row, which are on for roots.
Mask rootsAmong(Executor& executor, const Components& joined) {
    const auto runs = static_cast<int>(joined.runs.size());
    Mask row =
        allocateMask(executor, {.width = static_cast<int>(roomFor(runs, runsForeseen(joined.mask))), .height = 1});
    executor.clearBytes(row.words.data(), row.words.size() * sizeof(MaskWord));
    const PackMask<objects::IsRoot> pack{.isOn = {joined.labelOfRun.data()},
                                         .out = {.words = row.words.data(), .extent = {.width = runs, .height = 1}}};
    executor.forEachTile(pack.tileCount(), 0, pack);
    return row;
}

Array<int> zerosByLabel(Executor& executor, const Components& components) {
    Array<int> values = allocateRoomy<int>(executor, components.count + 1, runsForeseen(components.mask));
    executor.clearBytes(values.data(), values.size() * sizeof(int));
    return values;
}

Mask keepObjects(Executor& executor, const Components& components, const Array<int>& values, int least, int most) {
    Mask kept = allocateMask(executor, components.mask.extent);
    executor.forEach(kept.words.size(), objects::KeepObjects{.objects = viewOf(components),
                                                             .values = values.data(),
                                                             .least = least,
                                                             .most = most,
                                                             .out = kept.words.data()});
    return kept;
}

}  // namespace

Components findComponents(Executor& executor, const Mask& mask, bool diagonalsConnect) {
    const Mask starts = allocateMask(executor, mask.extent);
    executor.forEach(mask.words.size(), objects::MarkRunStarts{.in = mask.view(), .out = starts.words.data()});
    Components found{.mask = mask, .diagonalsConnect = diagonalsConnect, .starts = rankPixels(executor, starts)};
    const int runs = found.starts.total;
    if (runs == 0) {
        return found;
    }
    found.runs = allocateRoomy<RowRun>(executor, runs, runsForeseen(mask));
    found.labelOfRun = allocateRoomy<int>(executor, runs, runsForeseen(mask));
    int* parents = found.labelOfRun.data();
    executor.forEach(
        mask.words.size(),
        objects::ListRuns{
            .in = mask.view(), .starts = found.starts.view(), .runs = found.runs.data(), .parents = parents});
    executor.forEach(runs, objects::JoinRuns{.in = mask.view(),
                                             .starts = found.starts.view(),
                                             .runs = found.runs.data(),
                                             .reach = diagonalsConnect ? 1 : 0,
                                             .parents = parents});
    executor.forEach(runs, objects::PointAtRoots{parents});
    const Ranks roots = rankPixels(executor, rootsAmong(executor, found));
    executor.forEach(runs, objects::LabelRuns{.roots = roots.view(), .parents = parents});
    found.count = roots.total;
    return found;
}

Labels labelsOf(Executor& executor, const Components& components) {
    Labels labels = executor.allocateImage<std::int32_t>(components.mask.extent);
    const objects::PaintLabels paint{.objects = viewOf(components), .out = labels.data()};
    executor.forEachTile(std::int64_t{paint.tilesPerRow()} * labels.extent.height, objects::PaintLabels::kScratchBytes,
                         paint);
    return labels;
}

Mask objectWithLabel(Executor& executor, const Components& components, int label) {
    return keepObjects(executor, components, {}, label, label);
}

Mask objectsOfSize(Executor& executor, const Components& components, Bounds pixels) {
    const auto all = static_cast<double>(components.mask.extent.pixels());
    const int least = static_cast<int>(std::clamp(std::ceil(pixels.low.value_or(0)), 0.0, all + 1));
    const int most = static_cast<int>(std::clamp(std::floor(pixels.high.value_or(all)), 0.0, all));
    const Array<int> sizes = zerosByLabel(executor, components);
    executor.forEach(components.runs.size(),
                     objects::AddRunLengths{
                         .objects = viewOf(components), .enough = pixels.high ? most : least, .sizes = sizes.data()});
    return keepObjects(executor, components, sizes, least, most);
}

Mask objectsOffBorder(Executor& executor, const Components& components) {
    const Array<int> marks = zerosByLabel(executor, components);
    executor.forEach(components.runs.size(),
                     objects::MarkOnBorder{.objects = viewOf(components), .marks = marks.data()});
    return keepObjects(executor, components, marks, 0, 0);
}

Mask fillHoles(Executor& executor, const Mask& mask) {
    const Mask holes = objectsOffBorder(executor, findComponents(executor, complement(executor, mask), false));
    return combine(executor, mask, Logic::Or, holes);
}

}  // namespace bandscope
