#include "app/objects/object_tracker.h"

#include <QLocale>
#include <algorithm>
#include <utility>

#include "app/document/document.h"
#include "app/theme/plain_text.h"
#include "core/cube/on_axis.h"
#include "core/engine/confine.h"
#include "core/engine/engine.h"
#include "core/mask/mask_logic.h"
#include "core/region/region_spectra.h"

namespace bandscope {
namespace {

constexpr std::chrono::milliseconds kLongestListInDrag{20};
constexpr const char* kSelectedSpectrumKey = "selected-object";

QString summaryOf(Engine& engine, const std::string& mask) {
    const Components objects = objectsOf(engine, mask);
    const std::string& within = engine.layer(mask).appearance.within;
    const std::int64_t whole =
        within.empty() ? objects.mask.extent.pixels() : countOn(engine.executor(), shownMask(engine, within));
    const double share = static_cast<double>(countOn(engine.executor(), objects.mask)) / std::max<double>(whole, 1);
    return (objects.count == 1 ? ObjectTracker::tr("%1 object, %2 % of %3")
                               : ObjectTracker::tr("%1 objects, %2 % of %3"))
        .arg(QLocale{QLocale::English}.toString(objects.count), QString::number(100 * share, 'g', 3),
             within.empty() ? ObjectTracker::tr("the image") : toQt(within));
}

std::shared_ptr<const ObjectList> listOf(Engine& engine, const std::string& mask, RowOrder order) {
    const auto start = std::chrono::steady_clock::now();
    const Components objects = objectsOf(engine, mask);
    Table table = tabulateObjects(engine, objects).table;
    sortObjects(table, order);
    return std::make_shared<const ObjectList>(ObjectList{.table = std::move(table),
                                                         .index = {engine.executor(), objects},
                                                         .cost = std::chrono::steady_clock::now() - start});
}

ExtraSpectrum spectrumOf(Engine& engine, const SelectedObject& object) {
    constexpr Rgba kSelectionColour{.red = 0, .green = 168, .blue = 132};
    const Mask pixels = objectWithLabel(engine.executor(), objectsOf(engine, object.mask), object.label);
    MeanSpectrum found = meanSpectrum(engine.cube(), &pixels);
    return {.spectrum = onAxis(engine.cube().axis(), fmt::format("Object {}", object.label), std::move(found.mean)),
            .colour = kSelectionColour,
            .deviation = std::move(found.deviation)};
}

}  // namespace

ObjectTracker::ObjectTracker(Document& document, QObject* parent) : QObject(parent), m_document(document) {
    connect(&document, &Document::opened, this, [this] {
        m_mask.clear();
        setSummary({});
        setList(nullptr);
    });
    connect(&document, &Document::cubeChanged, this, [this] { m_askedAbout.reset(); });
    connect(&document, &Document::resultsChanged, this, &ObjectTracker::refresh);
    connect(&document, &Document::gestureEnded, this, &ObjectTracker::refresh);
    connect(&document, &Document::selectedObjectChanged, this, &ObjectTracker::followSelection);
}

void ObjectTracker::setListing(bool listing) {
    if (std::exchange(m_listing, listing) != listing) {
        listing ? measure() : setList(nullptr);
    }
}

void ObjectTracker::setOrder(RowOrder order) {
    m_order = order;
    measure();
}

void ObjectTracker::refresh() {
    chooseMask();
    const bool edited = m_askedAbout != m_document.recipe().layers;
    if (edited) {
        m_askedAbout = m_document.recipe().layers;
        count();
    }
    if (edited || m_listIsBehind) {
        measure();
    }
}

void ObjectTracker::chooseMask() {
    const Recipe& recipe = m_document.recipe();
    const auto first = std::ranges::find(recipe.layers, Content::Mask, &Layer::content);
    std::string chosen = first != recipe.layers.end() ? first->name : "";
    for (const Layer* better : {recipe.find(m_mask), m_document.currentLayer()}) {
        if (better != nullptr && better->content() == Content::Mask) {
            chosen = better->name;
        }
    }
    if (m_document.snapshot()->thinning > 1) {
        chosen.clear();  // The objects of a whole image would hold up its preview.
    }
    if (std::exchange(m_mask, chosen) != chosen) {
        m_askedAbout.reset();
        setSummary({});
        setList(nullptr);
    }
}

void ObjectTracker::count() {
    if (m_mask.empty()) {
        return;
    }
    const auto show = [this, mask = m_mask](const QString& summary) {
        if (mask == m_mask) {
            setSummary(summary);
        }
    };
    m_document.query(
        this, "count", [mask = m_mask](Engine& engine) { return summaryOf(engine, mask); }, show,
        [show](const QString& /*why*/) { show({}); });
}

void ObjectTracker::measure() {
    if (!m_listing || m_mask.empty()) {
        return;
    }
    m_listIsBehind = m_document.inGesture() && m_list && m_list->cost > kLongestListInDrag;
    if (m_listIsBehind) {
        emit listFellBehind();
        return;
    }
    const auto show = [this, mask = m_mask](std::shared_ptr<const ObjectList> list) {
        if (mask == m_mask && m_listing) {
            setList(std::move(list));
        }
    };
    m_document.query(
        this, "list", [mask = m_mask, order = m_order](Engine& engine) { return listOf(engine, mask, order); }, show,
        [show](const QString& /*why*/) { show(nullptr); });
}

void ObjectTracker::setSummary(const QString& summary) {
    m_summary = summary;
    emit summaryChanged();
}

void ObjectTracker::setList(std::shared_ptr<const ObjectList> list) {
    m_list = std::move(list);
    m_listIsBehind = m_listIsBehind && m_list;
    int label = 0;
    if (m_list && !m_selectedRuns.empty()) {
        const RowRun widest = std::ranges::max(m_selectedRuns, {}, &RowRun::length);
        label = m_list->index.labelAt((widest.first + widest.end) / 2, widest.y);
    }
    // An object that keeps its label may still have other pixels.
    label == selectedLabel() ? followSelection() : select(label);
    emit listChanged();
}

int ObjectTracker::selectedLabel() const {
    return m_document.selectedObject() ? m_document.selectedObject()->label : 0;
}

void ObjectTracker::select(int label) {
    m_document.setSelectedObject(label > 0 ? std::optional{SelectedObject{m_mask, label}} : std::nullopt);
}

void ObjectTracker::followSelection() {
    m_selectedRuns = m_list ? m_list->index.runsOf(selectedLabel()) : std::vector<RowRun>{};
    plotSelection();
    emit selectionChanged();
}

void ObjectTracker::plotSelection() {
    if (m_selectedRuns.empty()) {
        m_document.setExtraSpectra(kSelectedSpectrumKey, {});
        return;
    }
    const SelectedObject object = *m_document.selectedObject();
    m_document.query(
        this, "spectrum", [object](Engine& engine) { return spectrumOf(engine, object); },
        [this](ExtraSpectrum spectrum) {
            if (!m_selectedRuns.empty()) {
                m_document.setExtraSpectra(kSelectedSpectrumKey, {std::move(spectrum)});
            }
        });
}

}  // namespace bandscope
