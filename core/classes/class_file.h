#pragma once

#include <string>

#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// A class map from a file of one band, such as a survey's ground truth. Numbers that no pixel has get no label in
/// the legend.
struct ClassFile {
    static constexpr Option kType{"class-file", "Classes from a file",
                                  "Read a class map, such as ground truth, from a file."};
    static constexpr Content kContent = Content::Labels;

    std::string file;
    std::string variable;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const ClassFile&) const = default;
};

}  // namespace bandscope
