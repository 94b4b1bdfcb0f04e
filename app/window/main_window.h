#pragma once

#include <QMainWindow>
#include <QSet>
#include <map>

#include "app/document/document.h"
#include "app/panels/new_layer.h"
#include "app/window/dock_arranger.h"
#include "app/window/workbench.h"

class QStackedWidget;
class QToolBar;

namespace bandscope {

class FileKeeper;
class SettingsPanel;
class StatusBar;

/// The frame: menus, toolbar, docks and status bar around one document. Features fill it in.
class MainWindow final : public QMainWindow, public Workbench {
    Q_OBJECT

public:
    explicit MainWindow(WindowOptions options = {});
    ~MainWindow() override;

    [[nodiscard]] Document& document() override { return m_document; }
    [[nodiscard]] QWidget& mainWindow() override { return *this; }
    [[nodiscard]] const WindowOptions& options() const override { return m_options; }
    void setMapView(QWidget* view) override;
    void setDisplayPath(const QString& path) override;
    QDockWidget* addPanel(const PanelSpec& spec, QWidget* panel) override;
    QAction* addCommand(const ActionSpec& spec) override;
    [[nodiscard]] QMenu& menu(Menu which) override;
    void addSettingsPage(const QString& title, QWidget* page) override;
    void addLayerSection(std::string_view type, QWidget* section) override;
    void setLayerStarter(std::string_view type, std::function<void(Layer&)> start) override;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Whatever `install` adds to a menu or the toolbar stands apart from what is there.
    void installGroup(const std::function<void(Workbench&)>& install);
    void separate(QWidget* holder);
    void addToToolbar(QAction* action, bool withText);
    void installLayerPanels();
    void installWindowCommands();
    void waitForCube(QAction* action);
    void leaveWelcomePage();
    void saveLayout() const;
    void showTitle();

    WindowOptions m_options;
    Document m_document;
    DockArranger m_docks;
    LayerStarters m_starters;
    std::map<Menu, QMenu*> m_menus;
    QSet<const QWidget*> m_reachedByGroup;
    QList<QAction*> m_waitingForCube;
    FileKeeper* m_files = nullptr;
    QToolBar* m_toolbar = nullptr;
    QStackedWidget* m_centre = nullptr;
    SettingsPanel* m_settings = nullptr;
    StatusBar* m_status = nullptr;
};

}  // namespace bandscope
