#pragma once

#include <QObject>
#include <QString>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/objects/object_index.h"
#include "core/objects/object_table.h"
#include "core/recipe/recipe.h"

namespace bandscope {

class Document;

struct ObjectList {
    Table table;
    ObjectIndex index;
    std::chrono::steady_clock::duration cost;
};

/// Follows the objects of the current mask, or of the one that was current last, and the one of them that is selected.
/// Labels change with each edit of a mask, so the selection stays with whichever object covers the same place.
class ObjectTracker : public QObject {
    Q_OBJECT

public:
    ObjectTracker(Document& document, QObject* parent);

    [[nodiscard]] Document& document() const { return m_document; }
    /// Empty if the recipe has no mask.
    [[nodiscard]] const std::string& mask() const { return m_mask; }
    /// Such as "12 objects, 3.4 % of the image". Empty if the mask has failed.
    [[nodiscard]] const QString& summary() const { return m_summary; }

    /// Objects are always counted, but measured only while this is on.
    void setListing(bool listing);
    /// The list is sorted on the worker.
    void setOrder(RowOrder order);
    [[nodiscard]] RowOrder order() const { return m_order; }
    /// Null while there is none.
    [[nodiscard]] const std::shared_ptr<const ObjectList>& list() const { return m_list; }
    /// A list that is slow to make waits for the end of a drag.
    [[nodiscard]] bool listIsBehind() const { return m_listIsBehind; }

    /// 0 for none.
    [[nodiscard]] int selectedLabel() const;
    [[nodiscard]] const std::vector<RowRun>& selectedRuns() const { return m_selectedRuns; }
    void select(int label);

signals:
    void summaryChanged();
    void listChanged();
    void listFellBehind();
    void selectionChanged();

private:
    void refresh();
    void chooseMask();
    void count();
    void measure();
    void setSummary(const QString& summary);
    void setList(std::shared_ptr<const ObjectList> list);
    void followSelection();
    void plotSelection();

    Document& m_document;
    std::string m_mask;
    std::optional<std::vector<Layer>> m_askedAbout;
    QString m_summary;
    RowOrder m_order;
    bool m_listing = false;
    bool m_listIsBehind = false;
    std::shared_ptr<const ObjectList> m_list;
    std::vector<RowRun> m_selectedRuns;
};

}  // namespace bandscope
