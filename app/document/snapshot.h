#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "app/document/correction_faults.h"
#include "core/density/distribution.h"
#include "core/recipe/recipe.h"

namespace bandscope {

/// A layer as it is drawn: confined to the mask of its appearance.
struct ShownLayer {
    std::shared_ptr<const LayerResult> result;         ///< Never null. It may hold an error.
    Map map;                                           ///< The chosen component. Empty unless the layer gives maps.
    std::shared_ptr<const Distribution> distribution;  ///< Of `map`, with the layer's density settings.
};

/// What one recipe gave. It never changes, and all its kernels have finished, so any thread may hold and read it.
struct Snapshot {
    Recipe recipe;  ///< During a drag the document's is newer.
    std::string current;
    std::string base;
    /// The current and the base layer, those beside them, and the visible masks.
    std::map<std::string, ShownLayer, std::less<>> layers;

    std::shared_ptr<const CubeInfo> info;
    CubeShape fileShape;  ///< Before corrections.
    CubeShape shape;
    bool isPreview = false;  ///< The results are coarse, since most of the cube has yet to be read.
    int thinning = 1;        ///< Over 1, the results of a preview have fewer pixels than `shape`: see CubeShape.
    /// It belongs to the worker: other threads launch and copy on its sibling().
    std::shared_ptr<Executor> executor;
    std::string whyCpu;  ///< Empty on the GPU.
    double milliseconds = 0;
    std::vector<CorrectionFault> faults;  ///< Only in the first snapshot of opened work.

    /// Null if the layer is not shown. Of "name[2]", give the whole reference only for a layer beside the base.
    [[nodiscard]] const ShownLayer* find(std::string_view name) const {
        const auto found = layers.find(name);
        return found == layers.end() ? nullptr : &found->second;
    }
};

}  // namespace bandscope
