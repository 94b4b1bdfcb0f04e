#pragma once

#include "core/colour/photo_layer.h"

namespace bandscope {

/// The PhotoLayer::Painter of this program. It needs no display.
[[nodiscard]] PlacedPhoto paintPhoto(const Photo& photo, const CubeShape& shape);

}  // namespace bandscope
