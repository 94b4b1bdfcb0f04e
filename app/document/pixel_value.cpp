#include "app/document/pixel_value.h"

#include <QObject>

#include "app/plot/ticks.h"
#include "app/theme/plain_text.h"

namespace bandscope {

QString describePixel(Executor& executor, const Map& map, const std::string& unit, const Labels& labels,
                      const std::vector<LegendEntry>& legend, QPoint pixel) {
    constexpr int kDigits = 5;
    if (!map.values.empty()) {
        const float value = valueAtPixel(executor, map, pixel);
        return isDefined(value) ? (formatNumber(value, kDigits) + ' ' + toQt(unit)).trimmed() : QObject::tr("no data");
    }
    if (labels.values.empty()) {
        return {};
    }
    const int label = valueAtPixel(executor, labels, pixel);
    if (label < 1) {
        return QObject::tr("no class");
    }
    return label <= std::ssize(legend) ? toQt(legend[label - 1].label) : QString::number(label);
}

}  // namespace bandscope
