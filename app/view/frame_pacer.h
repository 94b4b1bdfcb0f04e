#pragma once

#include <QObject>
#include <QTimer>

namespace bandscope {

class Document;

/// During a drag whose results come quickly, the window's widgets wait a moment for them. They are then painted once
/// for each move, and while the map is being drawn instead of before it.
class FramePacer : public QObject {
public:
    FramePacer(const Document& document, QWidget& window);

protected:
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    void release();

    const Document& m_document;
    QTimer m_patience;
    bool m_isReleased = false;
};

}  // namespace bandscope
