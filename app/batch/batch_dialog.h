#pragma once

#include <QDialog>

#include "app/batch/batch_runner.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QTreeWidget;

namespace bandscope {

class Callout;
class CubeList;
class Document;

/// Applies the document's recipe to many cubes, and says how each has fared.
class BatchDialog : public QDialog {
    Q_OBJECT

public:
    /// `device` is the window's. A budget in it is shared with the open cube.
    BatchDialog(Document& document, const DeviceOptions& device, QWidget* parent);

    /// While a batch runs, this stops it instead.
    void reject() override;

signals:
    void batchEnded();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void layOut();
    void followRunner();
    void listLayers();
    [[nodiscard]] BatchRequest request() const;
    [[nodiscard]] DeviceOptions deviceForBatch() const;
    void refresh();
    void start();
    void stop();
    void end(const QString& failure);

    Document& m_document;
    DeviceOptions m_device;
    CubeList* m_cubes;
    QWidget* m_choices;
    QTreeWidget* m_layers;
    QComboBox* m_format;
    QCheckBox* m_sameLimits;
    QLineEdit* m_folder;
    QLabel* m_replaces;
    Callout* m_outcome;
    QProgressBar* m_progress;
    QPushButton* m_run;
    QPushButton* m_close;
    QPushButton* m_showResults;
    bool m_running = false;
    bool m_stopping = false;
    int m_failures = 0;
    BatchRunner m_runner;
};

}  // namespace bandscope
