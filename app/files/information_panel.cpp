#include "app/files/information_panel.h"

#include <QHeaderView>
#include <QLabel>
#include <QToolButton>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <algorithm>

#include "app/document/document.h"
#include "app/files/pixel_size_editor.h"
#include "app/form/controls.h"
#include "app/form/form.h"
#include "app/theme/callout.h"
#include "app/theme/plain_text.h"
#include "core/base/text.h"

namespace bandscope {
namespace {

/// Says that the unit is a guess, until one click settles it.
class UnitGuess : public QWidget {
public:
    explicit UnitGuess(Document& document) : m_callout(new Callout) {
        setObjectName("unit-guess");
        auto* column = new QVBoxLayout{this};
        column->setContentsMargins({});
        auto* row = new QHBoxLayout;
        column->addWidget(m_callout);
        column->addLayout(row);
        for (const Unit unit : {Unit::Nanometre, Unit::Micrometre, Unit::Wavenumber, Unit::RamanShift}) {
            auto* button = new QToolButton;
            button->setText(nameOf(unit));
            button->setObjectName("unit-" + button->text());
            button->setToolTip(InformationPanel::tr("Set the unit of the axis. Its numbers stay as they are."));
            button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
            row->addWidget(button);
            connect(button, &QToolButton::clicked, &document, [&document, unit] {
                document.edit(InformationPanel::tr("Set unit"),
                              [unit](Recipe& recipe) { recipe.overrides.unit = unit; });
            });
        }
        connect(&document, &Document::cubeChanged, this, [this, &document] {
            const CubeShape& shape = document.snapshot()->fileShape;
            setVisible(shape.unitIsGuess);
            m_callout->showText(InformationPanel::tr("The file names no unit: %1 is a guess. Which is right?")
                                    .arg(nameOf(shape.axis.unit())),
                                false);
        });
        hide();
    }

private:
    static QString nameOf(Unit unit) {
        return unit == Unit::RamanShift ? InformationPanel::tr("Raman") : toQt(symbolOf(unit));
    }

    Callout* m_callout;
};

Fields correctionsOfFile(const Document& document, Recipe& recipe) {
    const std::string format = document.isOpen() ? document.snapshot()->info->format : "";
    const bool isArray = std::ranges::any_of(std::array{"NumPy", "MATLAB", "HDF5", "netCDF"},
                                             [&](auto* name) { return format.starts_with(name); });
    Fields fields = recipe.fields();
    std::erase_if(fields, [&](const Field& field) {
        const bool ofArrays = field.key == "order" || (field.key == "variable" && format != "NumPy");
        return field.key != "unit" && field.key != "axis" && !field.key.ends_with("-bands") && !(isArray && ofArrays);
    });
    // Most files mark no band as bad.
    std::ranges::find(fields, "good-bands", &Field::key)->relevant =
        !recipe.overrides.goodBands.empty() ||
        (document.isOpen() && !std::ranges::all_of(document.snapshot()->info->bands, &BandInfo::good));
    std::ranges::stable_partition(fields, [](const Field& field) { return field.key == "unit"; });
    return fields;
}

QString summaryOf(const CubeInfo& info, const CubeShape& shape) {
    const auto tr = [](const char* text) { return InformationPanel::tr(text); };
    const std::uint64_t bytes = info.extent.pixels() * info.bands.size() * bytesOf(info.storedType);
    QStringList lines{
        tr("%1, %2, %3").arg(toQt(info.format), toQt(nameOf(info.storedType)), toQt(formatBytes(bytes))),
        tr("%1 × %2 pixels, %3 bands").arg(info.extent.width).arg(info.extent.height).arg(info.bands.size())};
    if (!shape.badPositions.empty()) {
        lines.back() += tr(" (%1 bad)").arg(shape.badPositions.size());
    }
    const Interval span = shape.axis.span();
    lines << (shape.hasAxis ? tr("%1 to %2").arg(formatNumber(span.low), toQt(shape.axis.format(span.high)))
                            : tr("No axis: bands are numbered"));
    return lines.join('\n');
}

}  // namespace

InformationPanel::InformationPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_name(makeHeadingLabel({})),
      m_summary(makeNote()),
      m_entries(new QTreeWidget) {
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_summary->setObjectName("cube-summary");
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_entries->setAccessibleName(tr("What the file says"));
    m_entries->setColumnCount(2);
    m_entries->setHeaderLabels({tr("Entry"), tr("Value")});
    m_entries->setRootIsDecorated(false);
    m_entries->setUniformRowHeights(true);
    m_entries->setMinimumHeight(180);
    m_entries->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_entries->header()->setSectionResizeMode(QHeaderView::Stretch);

    auto* column = new QVBoxLayout{this};
    column->addWidget(m_name);
    column->addWidget(m_summary);
    column->addWidget(new UnitGuess{document});
    auto* form =
        new Form{document, FieldsOf{[&document](Recipe& recipe) { return correctionsOfFile(document, recipe); }}};
    form->layout()->setContentsMargins({});
    column->addWidget(form);
    column->addWidget(new PixelSizeEditor{document});
    column->addWidget(m_entries, 1);
    connect(&document, &Document::cubeChanged, this, &InformationPanel::showCube);
}

void InformationPanel::showCube() {
    const Snapshot& snapshot = *m_document.snapshot();
    const std::filesystem::path file = toPath(snapshot.recipe.cube);
    const QFontMetrics letters = m_name->fontMetrics();
    m_name->setText(
        letters.elidedText(pathToQt(file.filename()), Qt::ElideMiddle, 32 * letters.horizontalAdvance('x')));
    m_name->setToolTip(plainToolTip(pathToQt(file)));
    m_summary->setText(summaryOf(*snapshot.info, snapshot.fileShape));
    if (std::exchange(m_listed, snapshot.info) != snapshot.info) {
        showEntries(*snapshot.info);
    }
}

void InformationPanel::showEntries(const CubeInfo& info) {
    constexpr int kMostEntries = 1000;
    constexpr std::size_t kLongestValue = 1000;
    m_entries->clear();
    const auto add = [&](const QString& name, std::string_view value) {
        if (!value.empty() && m_entries->topLevelItemCount() < kMostEntries) {
            auto* item = new QTreeWidgetItem{m_entries, {name, toQt(value.substr(0, kLongestValue)).simplified()}};
            item->setToolTip(0, plainToolTip(name));
            item->setToolTip(1, plainToolTip(item->text(1)));
        }
    };
    add(tr("Quantity"), info.quantity);
    add(tr("No data"), info.noData ? fmt::format("{}", *info.noData) : "");
    if (const BandInfo& first = info.bands.front(); first.gain != 1 || first.offset != 0) {
        add(tr("Scale of band 0"), fmt::format("× {:.6g} + {:.6g}", first.gain, first.offset));
    }
    if (const std::optional<Georeference>& place = info.ground.georeference) {
        add(tr("Top left corner"), fmt::format("{:.10g}, {:.10g}", place->transform[0], place->transform[3]));
        add(tr("Coordinates"), place->coordinateSystem);
    }
    for (const auto& [name, value] : info.metadata) {
        add(toQt(name), value);
    }
}

}  // namespace bandscope
