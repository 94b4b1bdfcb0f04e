#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/cube/cube.h"
#include "core/io/open_options.h"
#include "core/recipe/appearance.h"
#include "core/recipe/correction.h"
#include "core/recipe/operation.h"
#include "core/recipe/view_settings.h"

namespace bandscope {

inline constexpr int kMostLayers = 10'000;

struct Layer {
    std::string name;
    Operation operation;
    Appearance appearance;

    [[nodiscard]] Content content() const { return operation->content(); }
    bool operator==(const Layer&) const = default;
};

/// The whole analysis. A project file holds this and the Viewpoint.
struct Recipe {
    std::string cube;  ///< An absolute path.
    OpenOptions open;
    CubeOverrides overrides;
    std::vector<Correction> corrections;
    std::vector<Layer> layers;
    ViewSettings view;

    /// Null if there is no layer of that name.
    [[nodiscard]] Layer* find(std::string_view name);
    [[nodiscard]] const Layer* find(std::string_view name) const;

    /// All but the layers.
    Fields fields();
    bool operator==(const Recipe&) const = default;
};

}  // namespace bandscope
