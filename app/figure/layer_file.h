#pragma once

#include <filesystem>
#include <string>

namespace bandscope {

class Engine;

/// Writes a layer's values, for .png its pixels, or for .svg and .pdf a figure. Throws Error if the layer fails.
void writeLayerFile(Engine& engine, const std::string& layer, const std::filesystem::path& file);
/// Whether that draws text, and so needs a QGuiApplication.
[[nodiscard]] bool layerFileHasText(const std::filesystem::path& file);

}  // namespace bandscope
