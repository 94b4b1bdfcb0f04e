#include "app/window/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLayout>
#include <QMenuBar>
#include <QMimeData>
#include <QPointer>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>
#include <QUndoStack>
#include <chrono>
#include <utility>

#include "app/panels/layer_commands.h"
#include "app/panels/layer_list.h"
#include "app/panels/settings_panel.h"
#include "app/theme/action_help.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/window/features.h"
#include "app/window/file_keeper.h"
#include "app/window/frame_commands.h"
#include "app/window/help_commands.h"
#include "app/window/message_bar.h"
#include "app/window/status_bar.h"
#include "app/window/welcome_page.h"

namespace bandscope {
namespace {

constexpr auto kGeometryKey = "window/geometry";

/// Empty unless the first thing that is dropped is a file of this machine.
QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

}  // namespace

MainWindow::MainWindow(WindowOptions options)
    : m_options(std::move(options)), m_document(m_options.device), m_docks(*this) {
    applySavedTheme();
    setWindowIcon(themedIcon("bandscope"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    for (const auto& [which, title] : {std::pair{Menu::File, tr("&File")},
                                       {Menu::Edit, tr("&Edit")},
                                       {Menu::Layer, tr("&Layer")},
                                       {Menu::Tools, tr("&Tools")},
                                       {Menu::View, tr("&View")},
                                       {Menu::Export, tr("E&xport")},
                                       {Menu::Help, tr("&Help")}}) {
        m_menus[which] = menuBar()->addMenu(title);
    }
    m_toolbar = addToolBar(tr("Toolbar"));
    m_toolbar->setObjectName("toolbar");
    m_toolbar->setMovable(false);
    m_files = new FileKeeper{m_document, *this};
    m_status = new StatusBar{m_document};
    setStatusBar(m_status);
    m_centre = new QStackedWidget;
    m_centre->addWidget(new WelcomePage{*m_files});
    setCentralWidget(m_centre);
    new MessageBar{m_document, m_centre};
    connect(&m_document, &Document::opened, this, &MainWindow::leaveWelcomePage, Qt::SingleShotConnection);
    connect(&m_document, &Document::savedStateChanged, this, &MainWindow::showTitle);

    installGroup([this](Workbench& bench) { installFileCommands(bench, *m_files); });
    installGroup(installUndoCommands);
    installGroup([this](Workbench&) { installLayerPanels(); });
    for (const Feature feature : features()) {
        installGroup(feature);
    }
    installGroup([this](Workbench&) { installWindowCommands(); });

    showTitle();
    if (!restoreGeometry(QSettings{}.value(kGeometryKey).toByteArray())) {
        resize(QSize{1560, 940}.boundedTo(screen()->availableSize() - QSize{0, 32}));  // Room for a title bar.
    }
    if (!m_options.file.empty()) {
        m_document.open(m_options.file, m_options.open, m_options.unit);
    }
}

MainWindow::~MainWindow() {
    // Features hold references to the document, which as a member would go before them.
    m_document.blockSignals(true);
    m_document.undoStack().blockSignals(true);
    hide();
    // The layout must outlive the docks, which stacking may have put before it.
    const QList<QPointer<QObject>> parts{children().rbegin(), children().rend()};
    for (QObject* part : parts) {
        if (part != layout()) {
            delete part;
        }
    }
}

void MainWindow::installGroup(const std::function<void(Workbench&)>& install) {
    m_reachedByGroup.clear();
    install(*this);
}

void MainWindow::separate(QWidget* holder) {
    if (!m_reachedByGroup.contains(holder) && !holder->actions().isEmpty()) {
        auto* line = new QAction{holder};
        line->setSeparator(true);
        holder->addAction(line);
    }
    m_reachedByGroup.insert(holder);
}

void MainWindow::installLayerPanels() {
    const LayerCommands commands = installLayerCommands(*this, m_starters);
    for (QAction* action : commands.addCommon) {
        addToToolbar(action, true);
        waitForCube(action);
    }
    auto* list = new LayerList{m_document, commands};
    QDockWidget* layers = m_docks.add({.id = "layers", .title = tr("Layers")}, Qt::LeftDockWidgetArea, list);
    delete layers->titleBarWidget();
    layers->setTitleBarWidget(makeTitleBar(tr("Layers"), {commands.add, commands.duplicate, commands.remove}));

    m_settings = new SettingsPanel{m_document};
    QDockWidget* settings =
        m_docks.add({.id = "settings", .title = tr("Settings")}, Qt::LeftDockWidgetArea, m_settings);
    delete settings->titleBarWidget();
    settings->setTitleBarWidget(new QWidget);  // Its tabs say what it is.
}

void MainWindow::installWindowCommands() {
    QMenu* panels = menu(Menu::View).addMenu(tr("&Panels"));
    for (const QDockWidget* dock : m_docks.docks()) {
        panels->addAction(dock->toggleViewAction());
        setHelp(*dock->toggleViewAction(), tr("Show or close this panel."));
    }
    setHelp(*panels->menuAction(), tr("Choose the panels that are shown."));
    waitForCube(panels->menuAction());
    addCommand({.id = "reset-layout",
                .text = tr("Reset the la&yout"),
                .help = tr("Put all panels back where they started."),
                .menu = Menu::View,
                .run = [this] { m_docks.reset(); }});
    installThemeCommand(*this);
    installHelpCommands(*this);
    addCommand({.id = "quit",
                .text = tr("&Quit"),
                .help = tr("Close Bandscope."),
                .menu = Menu::File,
                .shortcut = QKeySequence{"Ctrl+Q"},
                .needsCube = false,
                .run = [this] { close(); }});
}

void MainWindow::waitForCube(QAction* action) {
    if (!m_document.isOpen()) {
        action->setEnabled(false);
        m_waitingForCube.append(action);
    }
}

void MainWindow::leaveWelcomePage() {
    for (QAction* action : std::exchange(m_waitingForCube, {})) {
        action->setEnabled(true);
    }
    m_centre->currentWidget()->deleteLater();
    m_centre->removeWidget(m_centre->currentWidget());
    m_docks.restore();

    // So that the layout, too, outlives a kill.
    auto* timer = new QTimer{this};
    connect(timer, &QTimer::timeout, this, [this, last = saveState() + saveGeometry()]() mutable {
        if (const QByteArray now = saveState() + saveGeometry(); std::exchange(last, now) != now) {
            saveLayout();
        }
    });
    timer->start(std::chrono::seconds{2});
}

void MainWindow::showTitle() {
    const QString file = pathToQt(m_document.workFile().filename()).replace("[*]", "[*][*]");
    setWindowTitle(file.isEmpty() ? "Bandscope[*]" : file + "[*] — Bandscope");
    setWindowModified(m_document.isModified());
}

void MainWindow::setMapView(QWidget* view) {
    m_centre->addWidget(view);
}

void MainWindow::setDisplayPath(const QString& path) {
    m_status->setDisplayPath(path);
}

QDockWidget* MainWindow::addPanel(const PanelSpec& spec, QWidget* panel) {
    return m_docks.add(spec, spec.place == Place::Right ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea, panel);
}

QAction* MainWindow::addCommand(const ActionSpec& spec) {
    QAction* action = menu(spec.menu).addAction(themedIcon(spec.icon), spec.text);
    action->setObjectName(spec.id);
    action->setShortcut(spec.shortcut);
    action->setCheckable(spec.checkable);
    setHelp(*action, spec.help);
    if (spec.needsCube) {
        waitForCube(action);
    }
    if (spec.run) {
        connect(action, &QAction::triggered, this, spec.run);
    }
    if (spec.onToolbar) {
        addToToolbar(action, spec.menu != Menu::File && spec.menu != Menu::Edit);
    }
    return action;
}

void MainWindow::addToToolbar(QAction* action, bool withText) {
    separate(m_toolbar);
    m_toolbar->addAction(action);
    if (withText) {
        auto* button = static_cast<QToolButton*>(m_toolbar->widgetForAction(action));
        action->setIconText(action->iconText().remove(u'…'));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setPopupMode(QToolButton::InstantPopup);
    }
}

QMenu& MainWindow::menu(Menu which) {
    separate(m_menus.at(which));
    return *m_menus.at(which);
}

void MainWindow::addSettingsPage(const QString& title, QWidget* page) {
    m_settings->addPage(title, page);
}

void MainWindow::addLayerSection(std::string_view type, QWidget* section) {
    m_settings->addLayerSection(type, section);
}

void MainWindow::setLayerStarter(std::string_view type, std::function<void(Layer&)> start) {
    m_starters[std::string{type}] = std::move(start);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_files->mayClose()) {
        event->ignore();
        return;
    }
    saveLayout();
}

void MainWindow::saveLayout() const {
    QSettings{}.setValue(kGeometryKey, saveGeometry());
    if (m_document.isOpen()) {
        m_docks.save();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) {
        event->setDropAction(Qt::CopyAction);  // After a move, the file manager would delete the file.
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_files->open(pathFromQt(droppedFile(*event)));
}

}  // namespace bandscope
