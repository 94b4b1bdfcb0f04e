#include "app/figure/layer_file.h"

#include "app/figure/map_figure.h"
#include "app/view/scenes.h"
#include "core/engine/engine.h"
#include "core/export/values.h"

namespace bandscope {

bool layerFileHasText(const std::filesystem::path& file) {
    const std::optional<FigureFormat> format = figureFormatOf(file);
    return format == FigureFormat::Svg || format == FigureFormat::Pdf;
}

void writeLayerFile(Engine& engine, const std::string& layer, const std::filesystem::path& file) {
    if (figureFormatOf(file) == FigureFormat::Png) {
        writeImage(bareImageOf(engine.executor(), sceneOfLayerAlone(engine, layer)), file);
    } else if (layerFileHasText(file)) {
        writeFigure(mapFigure(engine.executor(), {sceneOfLayerAlone(engine, layer)}, {}), {}, file);
    } else {
        exportValues(engine.executor(), *engine.shown(layer), engine.cube().shape(), file, layer);
    }
}

}  // namespace bandscope
