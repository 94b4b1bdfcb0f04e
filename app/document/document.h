#pragma once

#include <QObject>
#include <QPoint>
#include <QString>
#include <exception>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/document/snapshot.h"
#include "app/document/work.h"
#include "gpu/devices.h"

class QUndoStack;

namespace bandscope {

class Engine;

/// A spectrum that some feature wants on the plot for now. It is not saved.
struct ExtraSpectrum {
    Spectrum spectrum;
    Rgba colour;
    std::vector<double> deviation;  ///< Empty, or the half-height of a band around each value.
    bool dashed = false;
};

/// One object of a mask, by its label from 1.
struct SelectedObject {
    std::string mask;
    int label = 0;

    bool operator==(const SelectedObject&) const = default;
};

/// All the state of a window, without the window. Widgets show it and ask it to change; they do not call each other.
/// It lives on the GUI thread and never waits: a worker thread evaluates the newest recipe, and answers queries.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(const DeviceOptions& device = {}, QObject* parent = nullptr);
    ~Document() override;

    // Opening and saving. The open work is replaced only once the new work has loaded; until then it takes no edits,
    // which would be lost unasked.

    /// A cube or a project. The options and the unit apply to a cube.
    void open(const std::filesystem::path& file, const OpenOptions& options = {}, std::optional<Unit> unit = {});
    /// A recipe without layers gets a Band layer. A correction that fails is switched off, with a message.
    void open(const Work& work);
    /// `source`, if given, takes the place of the recipe's file.
    void open(Recipe recipe, const std::filesystem::path& projectFile, std::shared_ptr<const CubeSource> source = {});
    /// Opens a cube that `make` has first written, on the worker.
    void makeAndOpen(const std::filesystem::path& file, std::function<void(const Progress&)> make);
    /// Offered each failure to open, before it becomes a message. True means that it has taken charge.
    using Rescuer = std::function<bool(const Work&, const std::exception_ptr&)>;
    void addRescuer(Rescuer rescuer);
    /// False, with a message, if it could not be written.
    bool save(const std::filesystem::path& projectFile);

    [[nodiscard]] bool isOpen() const;
    [[nodiscard]] bool isModified() const;
    /// Empty until a project has been opened or saved.
    [[nodiscard]] const std::filesystem::path& projectFile() const;
    /// The project's file, or else the cube's.
    [[nodiscard]] std::filesystem::path workFile() const;
    /// The open work as it was asked for.
    [[nodiscard]] const Work& origin() const;
    /// Which corrections were switched off at the opening and still are, and why. Empty if there are none.
    [[nodiscard]] QString correctionFaults() const;

    // The recipe. References into it last until the next edit.

    [[nodiscard]] const Recipe& recipe() const;
    /// Makes one undo step called `text`. If `change` throws an Error or leaves a bad reference, the edit is refused:
    /// nothing changes, a message says why, and the result is false. An edit that turns out to leave no cube, such as
    /// a correction that fails, or whose work is cancelled, is taken back.
    bool edit(const QString& text, const std::function<void(Recipe&)>& change);
    /// Refused if there is no such layer.
    bool editLayer(const QString& text, const std::string& name, const std::function<void(Layer&)>& change);
    /// Appends a layer with an unused name like `stem`, and makes it current. Gives the name, or nothing if refused.
    std::string addLayer(std::string_view stem, Operation operation, Appearance appearance = {});
    /// All edits between these two are one undo step.
    void beginGesture();
    void endGesture();
    [[nodiscard]] bool inGesture() const;
    [[nodiscard]] QUndoStack& undoStack() const;

    // What has been computed.

    /// Null until a cube is open.
    [[nodiscard]] const std::shared_ptr<const Snapshot>& snapshot() const;
    /// Only while a cube is open.
    [[nodiscard]] const CubeShape& shape() const { return snapshot()->shape; }
    /// Why a layer fails; empty if it does not, or has not been computed yet.
    [[nodiscard]] std::string errorOf(const std::string& layer) const;
    /// How many maps a layer gives; 0 if that is not known yet.
    [[nodiscard]] int mapCountOf(const std::string& layer) const;

    /// Runs `job(Engine&)` on the worker with the newest recipe, and then `done(its result)` on this thread, unless
    /// `context` has gone or another cube has been opened. It replaces a waiting query of the same context and
    /// channel; an empty channel is never replaced. The job must capture by value. If it throws, `failed` gets the
    /// message, which is empty after a cancel. Without a cube nothing happens.
    template <class Job, class Done>
    void query(const QObject* context, std::string_view channel, Job job, Done done,
               std::function<void(const QString&)> failed = {}) {
        const auto answer = [job = std::move(job), done = std::move(done)](Engine& engine) -> std::function<void()> {
            auto value = std::make_shared<decltype(job(engine))>(job(engine));
            return [done, value] { done(std::move(*value)); };
        };
        post(context, channel, answer, std::move(failed));
    }
    /// For a job that the user has asked for, such as an export. It never sees a preview. Its result, or its error,
    /// becomes a message.
    void perform(std::function<std::string(Engine&)> job);
    [[nodiscard]] bool isPerforming() const;

    /// Whether anything that was asked for is still to come.
    [[nodiscard]] bool isBusy() const;
    /// Stops the long jobs that have been asked for so far.
    void cancel();
    /// For a DeviceError outside the worker. Carries on with the CPU.
    void abandonGpu(const std::string& why);

    // What the user points at. None of it is undone, and only the viewpoint is saved.

    [[nodiscard]] Viewpoint viewpoint() const;
    /// For the views to say how they are zoomed.
    void editViewpoint(const std::function<void(Viewpoint&)>& change);

    /// Empty only if there are no layers.
    [[nodiscard]] const std::string& currentName() const;
    [[nodiscard]] const Layer* currentLayer() const;
    void setCurrentLayer(const std::string& name);
    /// The visible map, class map or picture under the masks: the current layer, else its source, else the one that
    /// was last. Empty if there is none.
    [[nodiscard]] const std::string& baseName() const;

    [[nodiscard]] std::optional<QPoint> hoveredPixel() const;
    void setHoveredPixel(std::optional<QPoint> pixel);

    [[nodiscard]] const std::optional<SelectedObject>& selectedObject() const;
    void setSelectedObject(const std::optional<SelectedObject>& object);

    [[nodiscard]] const std::map<std::string, std::vector<ExtraSpectrum>>& extraSpectra() const;
    /// An empty list removes the key.
    void setExtraSpectra(const std::string& key, std::vector<ExtraSpectrum> spectra);

    // What the user is told, as plain text.

    /// What the mouse does where it is. Clear it when the mouse leaves.
    void setHint(const QString& hint) { emit hintChanged(hint); }
    void notify(const QString& message) { emit noticed(message); }
    void complain(const QString& message) { emit failed(message); }

signals:
    /// Other work has taken the place of what was open. cubeChanged, recipeChanged, currentChanged and resultsChanged
    /// follow.
    void opened();
    /// The snapshot's shape, information or executor is new, or corrections have changed the cube's values.
    void cubeChanged();
    /// At once, on each edit, undo and redo.
    void recipeChanged();
    /// The current or the base layer.
    void currentChanged();
    /// There is a new snapshot. One follows each change of the recipe or the current layer, or several of them.
    void resultsChanged();
    /// What errorOf or mapCountOf says.
    void layerErrorsChanged();
    /// The project file, or whether there is anything to save.
    void savedStateChanged();
    void saved();
    void gestureEnded();
    void viewpointChanged();
    void hoverChanged();
    void selectedObjectChanged();
    void extraSpectraChanged();
    void hintChanged(const QString& hint);
    void noticed(const QString& message);
    void failed(const QString& message);
    void progressed(const QString& task, double fraction);
    /// A cube is read further whenever there is nothing else to do. 100 when that has ended.
    void loadedAhead(int percent);
    /// isBusy() has become false.
    void settled();

private:
    class State;

    void post(const QObject* context, std::string_view channel, std::function<std::function<void()>(Engine&)> answer,
              std::function<void(const QString&)> failed);

    std::unique_ptr<State> m_state;
};

}  // namespace bandscope
