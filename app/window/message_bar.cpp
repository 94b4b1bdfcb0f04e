#include "app/window/message_bar.h"

#include <QCoreApplication>
#include <QEvent>
#include <QHBoxLayout>
#include <QToolButton>
#include <algorithm>
#include <chrono>

#include "app/document/document.h"
#include "app/theme/icons.h"

namespace bandscope {

MessageBar::MessageBar(Document& document, QWidget* parent) : Callout(parent) {
    QToolButton* dismiss = makeIconButton("close", tr("Dismiss"));
    row().addWidget(dismiss);
    // The map is a native window, which only another can cover. The rest of the widgets need none.
    QCoreApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
    setAttribute(Qt::WA_DontCreateNativeAncestors);
    setAttribute(Qt::WA_NativeWindow);
    parent->installEventFilter(this);
    m_expiry.setSingleShot(true);
    m_expiry.setInterval(std::chrono::seconds{6});
    connect(&m_expiry, &QTimer::timeout, this, &QWidget::hide);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(&document, &Document::opened, this, &QWidget::hide);
    connect(&document, &Document::saved, this, &QWidget::hide);  // It may say that a save has failed.
    connect(&document, &Document::recipeChanged, this, [this] {
        if (isVisible() && !m_expiry.isActive()) {
            m_expiry.start();
        }
    });
    connect(&document, &Document::noticed, this, [this](const QString& text) { present(text, false); });
    connect(&document, &Document::failed, this, [this](const QString& text) { present(text, true); });
}

void MessageBar::present(const QString& text, bool isFailure) {
    showText(text, isFailure);
    place();
    raise();
    isFailure ? m_expiry.stop() : m_expiry.start();
}

void MessageBar::place() {
    constexpr int kMargin = 10;
    constexpr int kBesideTools = 44;
    constexpr int kIconAndButton = 84;
    const int room = parentWidget()->width();
    const int width =
        std::min({fontMetrics().horizontalAdvance(text()) + kIconAndButton, 760, room - (2 * kBesideTools)});
    setGeometry((room - width) / 2, kMargin, width, layout()->totalHeightForWidth(width));
}

bool MessageBar::eventFilter(QObject* /*parent*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

}  // namespace bandscope
