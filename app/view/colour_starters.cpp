#include "app/view/colour_starters.h"

#include <QMenu>
#include <QPushButton>

#include "app/document/document.h"
#include "app/document/references_on_offer.h"
#include "app/theme/action_help.h"
#include "app/theme/plain_text.h"
#include "app/window/workbench.h"
#include "core/colour/blend_layer.h"
#include "core/colour/rgb_layer.h"
#include "core/metric/band_layer.h"
#include "core/metric/metric.h"
#include "core/recipe/references.h"

namespace bandscope {
namespace {

/// The first of the current layer's if it gives several, such as scores; otherwise the newest. The band that a cube
/// opens with is no ingredient, unless there is little else.
std::vector<std::string> mapsAtHand(const Document& document, std::size_t most) {
    std::vector<std::string> maps = referencesOnOffer(document, Content::Map);
    const auto isBand = [&](const std::string& name) {
        return document.recipe().find(parseReference(name).layer)->operation.as<BandLayer>() != nullptr;
    };
    if (const std::string& current = document.currentName(); document.mapCountOf(current) > 1) {
        std::erase_if(maps, [&](const std::string& name) { return parseReference(name).layer != current; });
        maps.resize(std::min<std::size_t>(maps.size(), 3));
    } else if (std::ssize(maps) - std::ranges::count_if(maps, isBand) > 1) {
        std::erase_if(maps, isBand);
    }
    return {maps.end() - static_cast<std::ptrdiff_t>(std::min(maps.size(), most)), maps.end()};
}

/// Where peaks point upwards, 0 over a baseline means that there is none of a substance. A range from the least value
/// would colour the noise below that too.
bool startsAtZero(const Document& document, const std::string& source) {
    const auto* metric = document.recipe().find(parseReference(source).layer)->operation.as<Metric>();
    const CubeShape& cube = document.shape();
    return metric != nullptr && isAmount(metric->measure) &&
           !(metric->baseline.empty() && metric->baselineName.empty()) && metric->correction == BaselineUse::Subtract &&
           (cube.axis.unit() == Unit::RamanShift || cube.quantity == "Absorbance");
}

void addFunction(const Document& document, Layer& layer, const std::string& source) {
    std::vector<TransferFunction>& functions = layer.operation.as<BlendLayer>()->functions;
    functions.push_back(TransferFunction::suggested(source, functions.size()));
    if (startsAtZero(document, source)) {
        functions.back().range.low = 0;
    }
}

QWidget* makeMapAdder(Document& document) {
    auto* button = new QPushButton{QObject::tr("Blend in a map")};
    button->setObjectName("blend-in");
    button->setToolTip(QObject::tr("Add a transfer function in the next colour, rising with the map's values."));
    auto* menu = new QMenu{button};
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &document] {
        menu->clear();
        for (const std::string& name : referencesOnOffer(document, Content::Map)) {
            withHelp(menu->addAction(plainMenuText(toQt(name)), menu,
                                     [&document, name] {
                                         document.editLayer(QObject::tr("Blend in a map"), document.currentName(),
                                                            [&](Layer& layer) { addFunction(document, layer, name); });
                                     }),
                     QObject::tr("Add this map in the next colour."));
        }
    });
    return button;
}

}  // namespace

void installColourStarters(Workbench& workbench) {
    Document& document = workbench.document();
    workbench.setLayerStarter(BlendLayer::kType.key, [&document](Layer& layer) {
        constexpr std::size_t kMostColoursToldApart = 6;
        for (const std::string& name : mapsAtHand(document, kMostColoursToldApart)) {
            addFunction(document, layer, name);
        }
    });
    workbench.setLayerStarter(RgbLayer::kType.key, [&document](Layer& layer) {
        std::ranges::copy(mapsAtHand(document, 3), layer.operation.as<RgbLayer>()->sources.begin());
    });
    workbench.addLayerSection(BlendLayer::kType.key, makeMapAdder(document));
}

}  // namespace bandscope
