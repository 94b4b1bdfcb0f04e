#pragma once

#include <QTabWidget>
#include <string>
#include <utility>
#include <vector>

class QLabel;

namespace bandscope {

class Callout;
class Document;
class Form;

/// The current layer's settings, and further pages that features add.
class SettingsPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit SettingsPanel(Document& document);

    void addPage(const QString& title, QWidget* page);
    void addLayerSection(std::string_view type, QWidget* section);

private:
    void showLayer();
    void showOutcome();
    void showReference();

    Document& m_document;
    Callout* m_error;
    QLabel* m_remark;
    QLabel* m_reference;
    Callout* m_firstStep;
    QWidget* m_foot;
    QWidget* m_appearanceHeading;
    Form* m_appearance;
    std::string m_shownLayer;
    std::vector<std::pair<std::string, QWidget*>> m_sections;
};

}  // namespace bandscope
