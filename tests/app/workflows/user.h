#pragma once

#include <QPointF>
#include <QStringList>

#include "tests/app/window/window_fixture.h"

namespace bandscope {
class PlotView;
}

namespace bandscope::test {

/// Somebody at the window, who uses only what is in sight and waits for each result. What cannot be done ends the
/// program with a message.
class User : public WindowFixture {
public:
    User();

    [[nodiscard]] QString path(const QString& name) const { return folder.filePath(name); }
    void wait() const;
    void openFile(const QString& file);
    /// The entries on the way from the menu bar, such as "Layer > Add layer > Formula".
    void menu(const QString& way) const;
    /// A menu entry that asks for a file, such as an export. Gives the file's path.
    QString menuWithFile(const QString& way, const QString& name) const;

    void selectLayer(const QString& name) const;
    void renameLayer(const QString& name) const;
    void showTab(const QString& title) const;

    // In the settings. Of several fields with a key, such as those of steps, the last is meant.
    void type(const QString& key, const QString& text, int line = 0) const;
    void typeEnds(const QString& key, const QString& low, const QString& high) const;
    void choose(const QString& key, const QString& item) const;
    void addTo(const QString& key, const QString& kind) const;

    /// Drags across the spectrum, and then types the exact window.
    void makeMetric(const QString& name, double low, double high, const QString& measure) const;
    void makeFormula(const QString& name, const QString& formula) const;
    /// Of the current map, from a value up.
    void makeMask(const QString& name, const QString& least) const;
    /// Between two corners of the image's pixels, with a tool of the Tools menu.
    void drawRegion(const QString& tool, QPointF from, QPointF to) const;

    /// Export > Many cubes, on the whole folder, into "results" in it. Gives what the dialog then says.
    QString runBatch(const QString& format, const QStringList& objectsOf = {}) const;

    /// "spectrum", "histogram" or "scatter".
    [[nodiscard]] PlotView& plot(const QString& panel) const;
    [[nodiscard]] QStringList legendOf(const QString& panel) const;
    /// What stands under the current mask's settings.
    [[nodiscard]] QString objectCount() const;

    QStringList complaints;  ///< Every failure that the window has shown.

private:
    [[nodiscard]] QWidget& field(const QString& key) const;
};

/// Half-way up a plot, at this value of its horizontal axis.
[[nodiscard]] QPoint pixelOn(const PlotView& plot, double value);

}  // namespace bandscope::test
