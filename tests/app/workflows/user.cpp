#include "tests/app/workflows/user.h"

#include <QAction>
#include <QComboBox>
#include <QDockWidget>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTabBar>
#include <QTest>
#include <QTreeWidget>

#include "app/batch/batch_dialog.h"
#include "app/form/field_editor.h"
#include "app/panels/layer_list.h"
#include "app/panels/settings_panel.h"
#include "app/plot/plot_view.h"
#include "app/theme/callout.h"
#include "app/view/map_view.h"
#include "tests/app/support/driving.h"

namespace bandscope::test {
namespace {

QAction& entryOf(const QWidget& menu, const QString& text) {
    for (QAction* action : menu.actions()) {
        if (action->iconText().remove(u'…') == text && action->isEnabled()) {
            return *action;
        }
    }
    qFatal("The menu does not offer \"%s\"", qPrintable(text));
}

template <class T>
T& lastInSight(const QWidget& parent, const QString& name) {
    const QList<T*> all = parent.findChildren<T*>(name);
    const auto found = std::find_if(all.rbegin(), all.rend(), [](const T* widget) { return widget->isVisible(); });
    if (found == all.rend()) {
        qFatal("No \"%s\" is in sight", qPrintable(name));
    }
    return **found;
}

}  // namespace

User::User() {
    QFile::remove(cube);  // A job brings its own cubes.
    QObject::connect(&document, &Document::failed, &window, [this](const QString& why) { complaints.append(why); });
}

void User::wait() const {
    if (!settle(document)) {
        qFatal("The document does not settle");
    }
}

void User::openFile(const QString& file) {
    if (!open(file) || !document.isOpen()) {
        qFatal("%s does not open: %s", qPrintable(file), qPrintable(message()));
    }
}

void User::menu(const QString& way) const {
    const QWidget* holder = window.menuBar();
    for (const QString& text : way.split(" > ")) {
        QAction& entry = entryOf(*holder, text);
        holder = entry.menu();
        holder != nullptr ? emit entry.menu()->aboutToShow() : entry.trigger();
    }
    wait();
}

QString User::menuWithFile(const QString& way, const QString& name) const {
    menu(way);
    answerFileDialog(window, path(name));
    wait();
    return path(name);
}

void User::selectLayer(const QString& name) const {
    auto& list = childOf<LayerList>(window);
    const QModelIndex row = list.model()->index(static_cast<int>(layerNames().indexOf(name)), 0);
    list.scrollTo(row);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(row).center());
    wait();
}

void User::renameLayer(const QString& name) const {
    trigger(window, "rename-layer");
    auto& box = lastInSight<QLineEdit>(childOf<LayerList>(window), {});
    QTest::keyClicks(&box, name);
    QTest::keyClick(&box, Qt::Key_Return);
    wait();
}

void User::showTab(const QString& title) const {
    QTabBar& tabs = *childOf<SettingsPanel>(window).tabBar();
    for (int tab = 0; tab < tabs.count(); ++tab) {
        if (tabs.tabText(tab) == title) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
        }
    }
    wait();
}

QWidget& User::field(const QString& key) const {
    return lastInSight<FieldEditor>(childOf<SettingsPanel>(window), key);
}

void User::type(const QString& key, const QString& text, int line) const {
    typeInto(*field(key).parentWidget(), key, text, line);
    wait();
}

void User::typeEnds(const QString& key, const QString& low, const QString& high) const {
    type(key, low, 0);
    type(key, high, 1);
}

void User::choose(const QString& key, const QString& item) const {
    chooseIn(*field(key).parentWidget(), key, item);
    wait();
}

void User::addTo(const QString& key, const QString& kind) const {
    entryOf(childOf<QMenu>(field(key)), kind).trigger();
    wait();
}

void User::makeMetric(const QString& name, double low, double high, const QString& measure) const {
    PlotView& spectrum = plot("spectrum");
    drag(spectrum, pixelOn(spectrum, low), pixelOn(spectrum, high), Qt::ShiftModifier);
    wait();
    renameLayer(name);
    typeEnds("window", QString::number(low), QString::number(high));
    choose("measure", measure);
}

void User::makeFormula(const QString& name, const QString& formula) const {
    menu("Layer > Add layer > Formula");
    auto& text = childOf<QPlainTextEdit>(field("formula"));
    text.selectAll();
    QTest::keyClicks(&text, formula);
    QTest::keyClick(&text, Qt::Key_Return);
    renameLayer(name);
}

void User::makeMask(const QString& name, const QString& least) const {
    menu("Layer > Add layer > Mask");
    renameLayer(name);
    type("range", least);
}

void User::drawRegion(const QString& tool, QPointF from, QPointF to) const {
    menu("Tools > " + tool);
    const auto& view = childOf<MapView>(window);
    const QTransform onScreen = view.projection().transform;
    drag(view.canvas(), onScreen.map(from).toPoint(), onScreen.map(to).toPoint());
    wait();
}

QString User::runBatch(const QString& format, const QStringList& objectsOf) const {
    menu("Export > Many cubes");
    auto& dialog = childOf<BatchDialog>(window);
    childOf<QPushButton>(dialog, "add-folder").click();
    answerFileDialog(dialog, folder.path());
    childOf<QComboBox>(dialog, "format").setCurrentText(format);
    childOf<QLineEdit>(dialog, "folder").setText(path("results"));
    for (const QString& mask : objectsOf) {
        childOf<QTreeWidget>(dialog, "layers").findItems(mask, Qt::MatchExactly).at(0)->setCheckState(1, Qt::Checked);
    }
    QSignalSpy ended{&dialog, &BatchDialog::batchEnded};
    childOf<QPushButton>(dialog, "run").click();
    if (!ended.wait(60'000)) {
        qFatal("The batch does not end");
    }
    childOf<QPushButton>(dialog, "close").click();
    return childOf<Callout>(dialog).text();
}

PlotView& User::plot(const QString& panel) const {
    return childOf<PlotView>(childOf<QDockWidget>(window, panel));
}

QStringList User::legendOf(const QString& panel) const {
    QStringList labels;
    std::ranges::transform(plot(panel).plot().legend, std::back_inserter(labels), &PlotKey::label);
    return labels;
}

QString User::objectCount() const {
    wait();
    return lastInSight<QLabel>(window, "object-count").text();
}

QPoint pixelOn(const PlotView& plot, double value) {
    return QPointF{plot.frame().pixelOfX(value), plot.frame().area.center().y()}.toPoint();
}

}  // namespace bandscope::test
