#include "app/plot/scatter_plot.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/plot/histogram_plot.h"
#include "app/theme/plain_text.h"
#include "core/engine/confine.h"
#include "core/engine/engine.h"
#include "core/mask/mask_logic.h"
#include "core/scatter/contours.h"

namespace bandscope {
namespace {

constexpr int kContourLevels = 25;

Map acrossOf(Engine& engine, const ScatterSettings& settings) {
    const Map map = engine.map(settings.x);
    return settings.within.empty() ? map : confine(engine.executor(), map, shownMask(engine, settings.within));
}

ScatterPicture pictureOf(Engine& engine, const ScatterSettings& settings) {
    Executor& executor = engine.executor();
    ScatterPicture picture{.density = pairDensityOf(executor, acrossOf(engine, settings), engine.map(settings.y),
                                                    settings.xDensity, settings.yDensity),
                           .pixels = settings.within.empty() ? engine.cube().extent().pixels()
                                                             : countOn(executor, shownMask(engine, settings.within)),
                           .xTitle = titleWithUnit(settings.x, engine.result(settings.x)->unit),
                           .yTitle = titleWithUnit(settings.y, engine.result(settings.y)->unit)};
    if (picture.density.kept == 0) {
        return picture;
    }
    std::vector<float> heights = picture.density.shares;
    const float greatest = std::ranges::max(heights);
    picture.heights = QImage{kDensityCells, kDensityCells, QImage::Format_Indexed8};
    uchar* levels = picture.heights.bits();
    for (std::size_t cell = 0; cell < heights.size(); ++cell) {
        heights[cell] = std::sqrt(std::sqrt(heights[cell] / greatest));
        levels[cell] = static_cast<uchar>(255 * heights[cell]);
    }
    const auto inValues = [&axes = picture.density.axes](Point cells) {
        return QPointF{axes.x.valueAt(cells.x / kDensityCells), axes.y.valueAt(cells.y / kDensityCells)};
    };
    for (const ContourPiece& piece : contoursOf(heights, kDensityCells, kContourLevels)) {
        picture.contours.emplace_back(inValues(piece.from), inValues(piece.to));
    }
    return picture;
}

Interval valuesOf(const PairAxis& axis) {
    return {.low = axis.valueAt(0), .high = axis.valueAt(1)};
}

PlotAxis plotAxisOf(const PairAxis& axis, std::optional<Interval> zoom, const QString& title) {
    const bool zoomFits = zoom && (!axis.logarithmic || zoom->low > 0);
    return {.range = zoomFits ? *zoom : valuesOf(axis), .logarithmic = axis.logarithmic, .title = title};
}

QImage shaded(QImage heights, const PlotColours& colours) {
    QList<QRgb> table;
    for (int level = 0; level < 256; ++level) {
        table.append(withOpacity(colours.text, 0.8 * level / 255).rgba());
    }
    heights.setColorTable(table);
    return heights.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// A cell that holds a single pixel is plain to see.
QImage tinted(const std::vector<double>& counts, Rgba colour) {
    QImage image{kDensityCells, kDensityCells, QImage::Format_ARGB32};
    const double greatest = std::ranges::max(counts);
    std::ranges::transform(counts, reinterpret_cast<QRgb*>(image.bits()), [&](double count) {
        const double opacity = count > 0 ? 0.5 + (0.5 * std::sqrt(std::sqrt(count / greatest))) : 0;
        return qRgba(colour.red, colour.green, colour.blue, static_cast<int>(255 * opacity));
    });
    return image;
}

void addGates(Plot& plot, const ScatterData& data, const Recipe& recipe, bool handles) {
    constexpr int kMostHandles = 60;
    for (const Layer& layer : recipe.layers) {
        const GateLayer* gate = gateOn(data.settings, &layer);
        const bool current = layer.name == data.mask;
        if (gate == nullptr || !(layer.appearance.visible || current)) {
            continue;
        }
        const QPolygonF corners = cornersOf(*gate, plot.x, plot.y);
        plot.marks.emplace_back(mark::Polygon{corners, toQt(layer.appearance.colour)});
        if (current && handles && corners.size() <= kMostHandles) {
            plot.marks.emplace_back(mark::Dots{corners, toQt(layer.appearance.colour)});
        }
        if (!current && !handles) {
            plot.legend.push_back({.label = toQt(layer.name), .colour = toQt(layer.appearance.colour)});
        }
    }
}

}  // namespace

ScatterData ScatterReader::read(Engine& engine, const ScatterSettings& settings, const std::string& current) {
    ScatterData data{.settings = settings};
    if (settings.x.empty() || settings.y.empty()) {
        return data;
    }
    const auto identityOf = [&](const std::string& name) {
        return name.empty() ? Identity{} : Identity{engine.result(name)};
    };
    data.picture = m_picture.get({settings, identityOf(settings.x), identityOf(settings.y),
                                  settings.within.empty() ? Identity{} : Identity{engine.shown(settings.within)}},
                                 [&] { return std::make_shared<const ScatterPicture>(pictureOf(engine, settings)); });
    const Layer* layer = engine.recipe().find(current);
    if (!data.picture || layer == nullptr || layer->content() != Content::Mask) {
        return data;
    }
    data.mask = current;
    if (const auto shown = engine.shown(current); shown->error.empty()) {
        Executor& executor = engine.executor();
        const Map across = confine(executor, acrossOf(engine, settings), shown->mask);
        data.maskCounts =
            executor.download(countPairs(executor, placesOnAxis(executor, across, settings.xDensity),
                                         placesOnAxis(executor, engine.map(settings.y), settings.yDensity),
                                         data.picture->density.axes, kDensityCells));
    }
    return data;
}

ScatterSettings scatterSettingsOf(const Recipe& recipe) {
    ScatterSettings settings = recipe.view.scatter;
    for (std::string* chosen : {&settings.y, &settings.x}) {
        for (auto layer = recipe.layers.rbegin(); chosen->empty() && layer != recipe.layers.rend(); ++layer) {
            if (layer->content() == Content::Map && layer->name != settings.x && layer->name != settings.y) {
                *chosen = layer->name;
            }
        }
    }
    return settings;
}

const GateLayer* gateOn(const ScatterSettings& settings, const Layer* layer) {
    const auto* gate = layer != nullptr ? layer->operation.as<GateLayer>() : nullptr;
    return gate != nullptr && gate->x == settings.x && gate->y == settings.y ? gate : nullptr;
}

QPolygonF cornersOf(const GateLayer& gate, const PlotAxis& x, const PlotAxis& y) {
    QPolygonF corners;
    for (const Point corner : gate.outline) {
        corners.append({corner.x, corner.y});
    }
    if (corners.empty()) {
        const Interval across = gate.xRange.orElse(x.range);
        const Interval up = gate.yRange.orElse(y.range);
        corners << QPointF{across.low, up.low} << QPointF{across.high, up.low} << QPointF{across.high, up.high}
                << QPointF{across.low, up.high};
    }
    return corners;
}

Plot scatterPlotOf(const ScatterData& data, const Recipe& recipe, const PlotZoom& zoom, const PlotColours& colours,
                   GateLook gates) {
    if (!data.picture) {
        return {.message = QStringLiteral("The scatter plot needs two maps. Drag across the spectrum to make one.")};
    }
    const ScatterPicture& picture = *data.picture;
    const PairDensity& density = picture.density;
    if (density.kept == 0) {
        return {.message = toQt(fmt::format(R"(No pixel has a value in range in both "{}" and "{}".)", data.settings.x,
                                            data.settings.y))};
    }
    Plot plot{.x = plotAxisOf(density.axes.x, zoom.x, picture.xTitle),
              .y = plotAxisOf(density.axes.y, zoom.y, picture.yTitle),
              .legend = {{.label = countNote(density.kept, picture.pixels - density.kept)}}};
    const Interval across = valuesOf(density.axes.x);
    const Interval up = valuesOf(density.axes.y);
    plot.marks.emplace_back(mark::Raster{shaded(picture.heights, colours), across, up, true});
    plot.marks.emplace_back(mark::Strokes{picture.contours, withOpacity(colours.accent, 0.45)});
    plot.steady = {.end = static_cast<int>(plot.marks.size())};
    if (const Layer* mask = recipe.find(data.mask); mask != nullptr && !data.maskCounts.empty()) {
        const double count = std::reduce(data.maskCounts.begin(), data.maskCounts.end());
        plot.marks.emplace_back(mark::Raster{tinted(data.maskCounts, mask->appearance.colour), across, up});
        plot.legend.push_back({.label = toQt(fmt::format("{:.3g} %", 100 * count / static_cast<double>(density.kept))) +
                                        (gates == GateLook::Handles ? QString{} : " in " + toQt(data.mask)),
                               .colour = toQt(mask->appearance.colour)});
    }
    if (gates != GateLook::None) {
        addGates(plot, data, recipe, gates == GateLook::Handles);
    }
    return plot;
}

PlotSheet scatterSheetOf(Engine& engine, const ScatterSettings& settings, const std::string& current,
                         const PlotZoom& zoom, bool overlays) {
    const ScatterData data = ScatterReader{}.read(engine, settings, overlays ? current : std::string{});
    if (!data.picture) {
        throw Error{"A scatter plot needs two maps."};
    }
    PlotSheet sheet{
        .plot = scatterPlotOf(data, engine.recipe(), zoom, {}, overlays ? GateLook::Outlines : GateLook::None),
        .heightPerWidth = 0.95};
    if (!sheet.plot.message.isEmpty()) {
        throw Error{sheet.plot.message.toStdString()};
    }
    const PairDensity& density = data.picture->density;
    std::vector<double> xs;
    std::vector<double> ys;
    std::vector<double> densities;
    for (int y = 0; y < kDensityCells; ++y) {
        for (int x = 0; x < kDensityCells; ++x) {
            xs.push_back(density.axes.x.valueAt((x + 0.5) / kDensityCells));
            ys.push_back(density.axes.y.valueAt((y + 0.5) / kDensityCells));
            densities.push_back(density.densityAt(x, y));
        }
    }
    sheet.table = {.columns = {{settings.x, xs}, {settings.y, ys}, {"density", densities}}};
    if (!data.maskCounts.empty()) {
        sheet.table.columns.push_back({"pixels in " + data.mask, data.maskCounts});
    }
    return sheet;
}

}  // namespace bandscope
