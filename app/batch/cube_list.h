#pragma once

#include <QWidget>
#include <string>
#include <vector>

class QTreeWidget;

namespace bandscope {

class Document;

/// The cubes of a batch and how each has fared, with buttons to add and remove some.
class CubeList : public QWidget {
    Q_OBJECT

public:
    explicit CubeList(const Document& document);

    /// One that is there already is not added again.
    void add(const std::vector<std::string>& cubes);
    [[nodiscard]] std::vector<std::string> cubes() const;
    void showState(int index, const QString& state, bool isFailure = false);
    /// While it is locked the list can be read, but not changed.
    void setLocked(bool locked) { m_buttons->setEnabled(!locked); }

signals:
    void changed();
    void foundNothing(const QString& why);

private:
    void askForFiles();
    void askForFolder();

    const Document& m_document;
    QTreeWidget* m_list;
    QWidget* m_buttons;
};

}  // namespace bandscope
