#pragma once

#include <string>
#include <vector>

#include "core/colour/transfer_shape.h"
#include "core/recipe/field.h"
#include "core/recipe/layer_result.h"

namespace bandscope {

class Engine;

/// A colour whose strength follows a map over a range of its values.
struct TransferFunction {
    std::string source;
    Bounds range{.low = 0, .high = 1};  ///< An open end is the map's least or greatest value.
    Rgba colour{.red = 255};
    TransferShape shape = TransferShape::Constant;

    /// A function to start from, as the one after `count` others: it rises over all of the map, in the next colour.
    [[nodiscard]] static TransferFunction suggested(std::string source, std::size_t count);

    [[nodiscard]] std::string title() const { return source.empty() ? "Colour" : source; }
    Fields fields();
    bool operator==(const TransferFunction&) const = default;
};

/// Several maps in one picture, each in its own colour.
struct BlendLayer {
    static constexpr Option kType{"blend", "Colour blend", "Show several maps in one picture, each in its own colour."};
    static constexpr Content kContent = Content::Picture;

    std::vector<TransferFunction> functions;

    Fields fields();
    [[nodiscard]] LayerResult evaluate(Engine& engine) const;
    bool operator==(const BlendLayer&) const = default;
};

}  // namespace bandscope
