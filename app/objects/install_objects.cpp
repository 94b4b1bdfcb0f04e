#include "app/objects/install_objects.h"

#include <QAction>
#include <QDockWidget>
#include <QLabel>
#include <QToolButton>

#include "app/form/controls.h"
#include "app/objects/object_picker.h"
#include "app/objects/object_tracker.h"
#include "app/objects/objects_panel.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/view/map_view.h"
#include "app/window/workbench.h"

namespace bandscope {
namespace {

QWidget* makeCountSection(ObjectTracker& tracker, QAction* show) {
    auto* section = new QWidget;
    QLabel* count = makeNote();
    count->setObjectName("object-count");
    QToolButton* list = makeIconButton({}, {});
    list->setDefaultAction(show);
    list->setObjectName("list-objects");
    layOutInRow(section, {count, list})->setStretch(0, 1);
    QObject::connect(&tracker, &ObjectTracker::summaryChanged, count,
                     [&tracker, count] { count->setText(tracker.summary()); });
    return section;
}

}  // namespace

void installObjects(Workbench& workbench) {
    QWidget& window = workbench.mainWindow();
    auto* tracker = new ObjectTracker{workbench.document(), &window};
    QAction* exportAction =
        workbench.addCommand({.id = "export-objects",
                              .text = ObjectsPanel::tr("&Objects as CSV…"),
                              .help = ObjectsPanel::tr("Write the table of a mask's objects as CSV."),
                              .menu = Menu::Export,
                              .icon = "export",
                              .run = [&window] { window.findChild<ObjectsPanel*>()->exportTable(); }});
    QObject::connect(tracker, &ObjectTracker::summaryChanged, exportAction,
                     [tracker, exportAction] { exportAction->setEnabled(!tracker->summary().isEmpty()); });

    auto* panel = new ObjectsPanel{*tracker, exportAction};
    QDockWidget* dock =
        workbench.addPanel({.id = "objects", .title = ObjectsPanel::tr("Objects"), .shown = false}, panel);
    QObject::connect(dock, &QDockWidget::visibilityChanged, tracker, &ObjectTracker::setListing);
    QAction* show = workbench.addCommand(
        {.id = "show-objects",
         .text = ObjectsPanel::tr("List the &objects"),
         .help = ObjectsPanel::tr("Show the size and shape of each of the current mask's objects."),
         .icon = "table",
         .shortcut = QKeySequence{"Ctrl+L"},
         .run = [panel] { bringToFront(*panel); }});
    for (const Operation& kind : layerKinds()) {
        if (kind->content() == Content::Mask) {
            workbench.addLayerSection(kind.type().key, makeCountSection(*tracker, show));
        }
    }

    MapView* view = window.findChild<MapView*>();
    auto* picker = new ObjectPicker{*tracker, view};
    view->addTool(picker);
    QObject::connect(panel, &ObjectsPanel::rowChosen, view, [view, picker] {
        if (!picker->bounds().isNull()) {
            view->reveal(picker->bounds());
        }
    });
}

}  // namespace bandscope
