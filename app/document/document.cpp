#include "app/document/document.h"

#include <QPointer>
#include <QUndoStack>
#include <algorithm>
#include <utility>

#include "app/document/backend.h"
#include "app/document/base_layer.h"
#include "app/document/recipe_edit.h"
#include "core/base/text.h"
#include "core/recipe/project_file.h"

namespace bandscope {
namespace {

bool isSameCube(const Snapshot& a, const Snapshot& b) {
    return a.info == b.info && a.isPreview == b.isPreview && a.executor == b.executor &&
           a.recipe.overrides == b.recipe.overrides && a.recipe.corrections == b.recipe.corrections;
}

}  // namespace

class Document::State {
public:
    State(Document& owner, const DeviceOptions& device) : document(owner), backend(device) {}

    /// The opening gets its recipe from the work.
    void open(const Work& work, Backend::Opening opening = {}) {
        const auto take = [this, work](std::shared_ptr<const Snapshot> first) { adopt(std::move(first), work); };
        const auto explain = [this, work](const std::exception_ptr& failure) {
            const auto rescues = [&](const Rescuer& rescuer) { return rescuer(work, failure); };
            if (const QString message = messageOf(failure);
                !message.isEmpty() && std::ranges::none_of(rescuers, rescues)) {
                document.complain(message);
            }
        };
        opening.recipe = work.recipe;
        backend.open(std::move(opening), take, explain);
    }

    void adopt(std::shared_ptr<const Snapshot> first, const Work& work) {
        snapshot = std::move(first);
        recipe = std::make_shared<const Recipe>(snapshot->recipe);
        faults = snapshot->faults;
        origin = work;
        projectFile = work.projectFile;
        viewpoint = {};
        current = snapshot->current;
        base = snapshot->base;
        if (recipe->find(work.viewpoint.layer) != nullptr) {
            base = work.viewpoint.base;
            select(work.viewpoint.layer);
        }
        gesture = 0;
        hovered.reset();
        selected.reset();
        extraSpectra.clear();
        {
            const QSignalBlocker untilAllIsInPlace{document};
            undoStack.clear();
            if (work.isUnsaved) {
                undoStack.resetClean();
            }
        }
        if (current != snapshot->current || base != snapshot->base) {
            request();
        }
        for (const auto signal :
             {&Document::opened, &Document::cubeChanged, &Document::recipeChanged, &Document::currentChanged,
              &Document::resultsChanged, &Document::savedStateChanged, &Document::hoverChanged,
              &Document::selectedObjectChanged, &Document::extraSpectraChanged}) {
            emit(document.*signal)();
        }
        if (!faults.empty()) {
            document.complain(document.correctionFaults());
        }
    }

    void receive(const std::shared_ptr<const Snapshot>& next) {
        const bool sameCube = isSameCube(*snapshot, *next);
        snapshot = next;
        if (!sameCube) {
            document.setHoveredPixel(hovered);
            emit document.cubeChanged();
        }
        emit document.resultsChanged();
    }

    void push(const QString& text, Recipe next, std::string nextCurrent, int ofGesture) {
        undoStack.push(new RecipeEdit{text,
                                      {.recipe = recipe, .current = current},
                                      {std::make_shared<const Recipe>(std::move(next)), std::move(nextCurrent)},
                                      ofGesture,
                                      [this](const RecipeEdit::Version& version) { apply(version); }});
    }

    /// The layer that is current in `next`: the same, or the one that has taken its place.
    [[nodiscard]] std::string successorIn(const Recipe& next, const std::string& name) const {
        if (next.find(name) != nullptr || next.layers.empty()) {
            return next.layers.empty() ? std::string{} : name;
        }
        const auto place = std::ranges::find(recipe->layers, name, &Layer::name) - recipe->layers.begin();
        return next.layers[std::min(place, std::ssize(next.layers) - 1)].name;
    }

    void apply(const RecipeEdit::Version& version) {
        const Recipe& next = *version.recipe;
        // A layer that comes, or comes back, is the one to look at.
        const bool stays = next.find(current) != nullptr && recipe->find(version.current) != nullptr;
        const std::string nextCurrent = stays ? current : successorIn(next, version.current);
        if (next.layers.size() == recipe->layers.size() && !base.empty()) {
            base = successorIn(next, base);
        }
        recipe = version.recipe;
        const bool moved = select(nextCurrent);
        request();
        emit document.recipeChanged();
        if (moved) {
            emit document.currentChanged();
        }
        if (selected && recipe->find(selected->mask) == nullptr) {
            document.setSelectedObject({});
        }
    }

    /// True if anything changed.
    bool select(const std::string& name) {
        std::string nextBase = baseLayerOf(*recipe, name, base);
        const bool changed = name != current || nextBase != base;
        current = name;
        base = std::move(nextBase);
        return changed;
    }

    void request() {
        backend.show({.recipe = recipe, .current = current, .base = base, .inGesture = gesture != 0},
                     [this, asked = recipe](const std::exception_ptr& failure) { takeBack(asked, failure); });
    }

    void takeBack(const std::shared_ptr<const Recipe>& asked, const std::exception_ptr& failure) {
        const QString message = messageOf(failure);
        if (asked != recipe) {
            return;  // A newer recipe is on its way, and may be sound.
        }
        const auto good = snapshot;
        if (*recipe != good->recipe) {
            push(tr("Take back"), good->recipe, good->current, RecipeEdit::kAmendment);
        }
        document.setCurrentLayer(good->current);
        if (!message.isEmpty()) {
            document.complain(message);
        }
    }

    /// What is done to the open work now would be lost with it.
    [[nodiscard]] bool refusesForOpening() const {
        if (backend.isOpening()) {
            document.notify(tr("Another file is being opened. To go on with this one, cancel that in the status bar."));
        }
        return backend.isOpening();
    }

    bool edit(const QString& text, const std::function<void(Recipe&)>& change, const std::string& makeCurrent) {
        if (!snapshot) {
            return false;
        }
        Recipe next = *recipe;
        try {
            change(next);
            std::ignore = checkReferences(next);
        } catch (const Error& error) {
            document.complain(QString::fromUtf8(error.what()));
            return false;
        }
        if (next == *recipe) {
            return true;
        }
        if (refusesForOpening()) {
            return false;
        }
        std::string nextCurrent = makeCurrent.empty() ? successorIn(next, current) : makeCurrent;
        push(text, std::move(next), std::move(nextCurrent), gesture != 0 ? gesture : ++gestures);
        return true;
    }

    Document& document;
    std::shared_ptr<const Recipe> recipe = std::make_shared<const Recipe>();
    std::shared_ptr<const Snapshot> snapshot;
    LayerStates states;
    std::filesystem::path projectFile;
    Work origin;
    std::vector<CorrectionFault> faults;
    std::vector<Rescuer> rescuers;
    std::shared_ptr<int> jobsUnderWay = std::make_shared<int>();  ///< Each job holds a copy.
    Viewpoint viewpoint;                                          ///< But for its layers, which are the next two.
    std::string current;
    std::string base;
    int gesture = 0;  ///< The number of the one that is going on, or 0.
    int gestures = 0;
    std::optional<QPoint> hovered;
    std::optional<SelectedObject> selected;
    std::map<std::string, std::vector<ExtraSpectrum>> extraSpectra;
    QUndoStack undoStack;
    Backend backend;
};

Document::Document(const DeviceOptions& device, QObject* parent)
    : QObject(parent), m_state(std::make_unique<State>(*this, device)) {
    const Backend* backend = &m_state->backend;
    connect(backend, &Backend::shown, this, [this](const auto& snapshot) { m_state->receive(snapshot); });
    connect(backend, &Backend::statesFound, this, [this](const LayerStates& states) {
        m_state->states = states;
        emit layerErrorsChanged();
    });
    connect(backend, &Backend::movedToCpu, this, [this](const QString& why) {
        complain(tr("The GPU has failed, so Bandscope carries on with the CPU. Nothing is lost. %1").arg(why));
    });
    connect(backend, &Backend::troubled, this, &Document::complain);
    connect(backend, &Backend::progressed, this, &Document::progressed);
    connect(backend, &Backend::loadedAhead, this, &Document::loadedAhead);
    connect(backend, &Backend::settled, this, &Document::settled);
    connect(&m_state->undoStack, &QUndoStack::cleanChanged, this, &Document::savedStateChanged);
}

Document::~Document() {
    m_state->undoStack.disconnect(this);
}

void Document::open(const std::filesystem::path& file, const OpenOptions& options, std::optional<Unit> unit) {
    try {
        open(workIn(file, options, unit));
    } catch (const Error& error) {
        complain(QString::fromUtf8(error.what()));
    }
}

void Document::open(const Work& work) {
    m_state->open(work);
}

void Document::open(Recipe recipe, const std::filesystem::path& projectFile, std::shared_ptr<const CubeSource> source) {
    m_state->open({.recipe = std::move(recipe), .projectFile = projectFile}, {.source = std::move(source)});
}

void Document::makeAndOpen(const std::filesystem::path& file, std::function<void(const Progress&)> make) {
    m_state->open({.recipe = {.cube = toText(file)}}, {.prepare = std::move(make)});
}

void Document::addRescuer(Rescuer rescuer) {
    m_state->rescuers.push_back(std::move(rescuer));
}

bool Document::save(const std::filesystem::path& projectFile) {
    try {
        saveWholeProject({.recipe = recipe(), .viewpoint = viewpoint()}, projectFile);
    } catch (const Error& error) {
        complain(
            tr("The project is not saved. %1 Mend that, or save it elsewhere.").arg(QString::fromUtf8(error.what())));
        return false;
    }
    m_state->projectFile = std::filesystem::absolute(projectFile);
    m_state->undoStack.setClean();
    emit savedStateChanged();
    emit saved();
    return true;
}

bool Document::isOpen() const {
    return m_state->snapshot != nullptr;
}

bool Document::isModified() const {
    return !m_state->undoStack.isClean();
}

const std::filesystem::path& Document::projectFile() const {
    return m_state->projectFile;
}

std::filesystem::path Document::workFile() const {
    return projectFile().empty() ? toPath(recipe().cube) : projectFile();
}

const Work& Document::origin() const {
    return m_state->origin;
}

QString Document::correctionFaults() const {
    return m_state->faults.empty() ? QString{}
                                   : QString::fromStdString(describeFaults(m_state->faults, recipe().corrections));
}

const Recipe& Document::recipe() const {
    return *m_state->recipe;
}

bool Document::edit(const QString& text, const std::function<void(Recipe&)>& change) {
    return m_state->edit(text, change, {});
}

bool Document::editLayer(const QString& text, const std::string& name, const std::function<void(Layer&)>& change) {
    return edit(text, [&](Recipe& next) {
        Layer* layer = next.find(name);
        if (layer == nullptr) {
            throw Error{"There is no layer called \"{}\".", name};
        }
        change(*layer);
    });
}

std::string Document::addLayer(std::string_view stem, Operation operation, Appearance appearance) {
    Layer layer{unusedName(recipe(), stem), std::move(operation), std::move(appearance)};
    confineLike(recipe().find(baseName()), layer);
    const auto append = [&](Recipe& next) { next.layers.push_back(layer); };
    return m_state->edit(tr("Add %1").arg(QString::fromStdString(layer.name)), append, layer.name) ? layer.name : "";
}

void Document::beginGesture() {
    m_state->gesture = ++m_state->gestures;
}

void Document::endGesture() {
    if (std::exchange(m_state->gesture, 0) != 0) {
        if (isOpen()) {
            m_state->request();  // The worker leaves hidden layers alone until it hears of this.
        }
        emit gestureEnded();
    }
}

bool Document::inGesture() const {
    return m_state->gesture != 0;
}

QUndoStack& Document::undoStack() const {
    return m_state->undoStack;
}

const std::shared_ptr<const Snapshot>& Document::snapshot() const {
    return m_state->snapshot;
}

std::string Document::errorOf(const std::string& layer) const {
    const auto found = m_state->states.find(layer);
    return found == m_state->states.end() ? std::string{} : found->second.error;
}

int Document::mapCountOf(const std::string& layer) const {
    const auto found = m_state->states.find(layer);
    return found == m_state->states.end() ? 0 : found->second.mapCount;
}

void Document::post(const QObject* context, std::string_view channel,
                    std::function<std::function<void()>(Engine&)> answer, std::function<void(const QString&)> failed) {
    if (!isOpen()) {
        return;
    }
    const QPointer<const QObject> guard{context};
    m_state->backend.query(
        channel.empty() ? std::string{} : fmt::format("{} {}", static_cast<const void*>(context), channel),
        [guard, answer = std::move(answer)](Engine& engine) {
            return [guard, done = answer(engine)] {
                if (guard) {
                    done();
                }
            };
        },
        [guard, failed = std::move(failed)](const std::exception_ptr& failure) {
            if (guard && failed) {
                failed(messageOf(failure));
            }
        });
}

void Document::perform(std::function<std::string(Engine&)> job) {
    if (m_state->refusesForOpening()) {
        return;
    }
    query(
        this, {},
        [job = std::move(job), underWay = m_state->jobsUnderWay](Engine& engine) {
            engine.endPreview();
            return job(engine);
        },
        [this](const std::string& outcome) { notify(QString::fromStdString(outcome)); },
        [this](const QString& message) { message.isEmpty() ? notify(tr("Cancelled.")) : complain(message); });
}

bool Document::isPerforming() const {
    return isBusy() && m_state->jobsUnderWay.use_count() > 1;
}

bool Document::isBusy() const {
    return m_state->backend.isBusy();
}

void Document::cancel() {
    m_state->backend.cancel();
}

void Document::abandonGpu(const std::string& why) {
    m_state->backend.abandonGpu(why);
}

Viewpoint Document::viewpoint() const {
    Viewpoint whole = m_state->viewpoint;
    whole.layer = currentName();
    whole.base = baseName() == currentName() ? "" : baseName();
    return whole;
}

void Document::editViewpoint(const std::function<void(Viewpoint&)>& change) {
    const Viewpoint before = m_state->viewpoint;
    change(m_state->viewpoint);
    if (m_state->viewpoint != before) {
        emit viewpointChanged();
    }
}

const std::string& Document::currentName() const {
    return m_state->current;
}

const Layer* Document::currentLayer() const {
    return recipe().find(m_state->current);
}

void Document::setCurrentLayer(const std::string& name) {
    if (recipe().find(name) != nullptr && m_state->select(name)) {
        m_state->request();
        emit currentChanged();
    }
}

const std::string& Document::baseName() const {
    return m_state->base;
}

std::optional<QPoint> Document::hoveredPixel() const {
    return m_state->hovered;
}

void Document::setHoveredPixel(std::optional<QPoint> pixel) {
    if (pixel && !(isOpen() && shape().extent.contains(pixel->x(), pixel->y()))) {
        pixel.reset();
    }
    if (std::exchange(m_state->hovered, pixel) != pixel) {
        emit hoverChanged();
    }
}

const std::optional<SelectedObject>& Document::selectedObject() const {
    return m_state->selected;
}

void Document::setSelectedObject(const std::optional<SelectedObject>& object) {
    if (m_state->selected != object) {
        m_state->selected = object;
        emit selectedObjectChanged();
    }
}

const std::map<std::string, std::vector<ExtraSpectrum>>& Document::extraSpectra() const {
    return m_state->extraSpectra;
}

void Document::setExtraSpectra(const std::string& key, std::vector<ExtraSpectrum> spectra) {
    if (!spectra.empty()) {
        m_state->extraSpectra[key] = std::move(spectra);
    } else if (m_state->extraSpectra.erase(key) == 0) {
        return;
    }
    emit extraSpectraChanged();
}

}  // namespace bandscope
