#include "app/theme/flat_style.h"

#include <QApplication>
#include <QMenu>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

#include "app/theme/theme.h"

namespace bandscope {
namespace {

class FlatStyle final : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    using QProxyStyle::polish;
    void polish(QWidget* widget) override {
        QProxyStyle::polish(widget);
        if (auto* menu = qobject_cast<QMenu*>(widget)) {
            menu->setToolTipsVisible(true);
        }
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        switch (metric) {
            case PM_DockWidgetSeparatorExtent:
                return 1;  // Qt then widens the area that can be grabbed.
            case PM_ToolBarIconSize:
                return 20;
            case PM_ToolBarItemSpacing:
                return 2;
            case PM_ToolBarSeparatorExtent:
                return 13;
            case PM_ScrollBarExtent:
                return 12;
            default:
                return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        const bool off = hint == SH_EtchDisabledText || hint == SH_DialogButtonBox_ButtonsHaveIcons;
        return off ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
    }

    // The arrow of a sorted column stands in its corner, and so takes no width from a narrow table.
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override {
        if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
            type == CT_HeaderSection && header != nullptr) {
            QStyleOptionHeader unsorted = *header;
            unsorted.sortIndicator = QStyleOptionHeader::None;
            return QProxyStyle::sizeFromContents(type, &unsorted, size, widget) + QSize{8, 0};
        }
        const QSize padding{type == CT_ItemViewItem ? 8 : 0, 0};
        return QProxyStyle::sizeFromContents(type, option, size, widget) + padding;
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const QRect& area = option->rect;
        switch (element) {
            case PE_IndicatorDockWidgetResizeHandle:
                painter->fillRect(area, option->palette.mid());
                break;
            case PE_IndicatorToolBarSeparator:
                painter->fillRect(area.center().x(), area.top() + 5, 1, area.height() - 10, option->palette.mid());
                break;
            case PE_PanelStatusBar:
                painter->fillRect(area.left(), area.top(), area.width(), 1, option->palette.mid());
                break;
            case PE_FrameStatusBarItem:
            case PE_FrameTabBarBase:
                break;
            case PE_PanelButtonTool: {
                const bool on = option->state.testAnyFlags(State_On | State_Sunken);
                fillRounded(*painter, area, option->palette.color(on ? QPalette::Highlight : QPalette::Text),
                            on ? 70 : 22);
                break;
            }
            case PE_PanelButtonCommand: {
                const bool down = option->state.testAnyFlags(State_On | State_Sunken);
                const bool hovered = option->state.testFlags(State_Enabled | State_MouseOver);
                fillRounded(*painter, area, option->palette.color(QPalette::Button), 255);
                fillRounded(*painter, area, option->palette.color(down ? QPalette::Highlight : QPalette::Text),
                            down ? 70 : (hovered ? 16 : 0));
                const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
                outline(*painter, *option,
                        option->state.testFlags(State_HasFocus | State_KeyboardFocusChange) ||
                            (button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton)));
                break;
            }
            // Fusion's outlines are darker than the window, and so are lost in the dark theme.
            case PE_FrameLineEdit:
                outline(*painter, *option, option->state.testFlag(State_HasFocus));
                break;
            case PE_Frame:
            case PE_FrameMenu:
                outline(*painter, *option, false);
                break;
            case PE_PanelMenu:
                painter->fillRect(area, edgeColourOf(option->palette));
                painter->fillRect(area.adjusted(1, 1, -1, -1), option->palette.button());
                break;
            case PE_IndicatorCheckBox:
            case PE_IndicatorItemViewItemCheck:
                QProxyStyle::drawPrimitive(element, option, painter, widget);
                painter->save();
                painter->setPen(option->palette.color(QPalette::Disabled, QPalette::Text));
                painter->setBrush(Qt::NoBrush);
                painter->setRenderHint(QPainter::Antialiasing);
                painter->drawRect(QRectF{area}.adjusted(0.5, 0.5, -0.5, -0.5));
                painter->restore();
                break;
            default:
                QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const QRect& area = option->rect;
        if (element == CE_ToolBar) {
            painter->fillRect(area.left(), area.bottom(), area.width(), 1, option->palette.mid());
        } else if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
                   element == CE_Header && header != nullptr) {
            QStyleOptionHeader part = *header;
            part.sortIndicator = QStyleOptionHeader::None;
            painter->save();  // Qt leaves an empty clip behind.
            QProxyStyle::drawControl(element, &part, painter, widget);
            painter->restore();
            drawSortArrow(*painter, *header);
        } else if (element == CE_HeaderSection) {
            painter->fillRect(area, option->palette.window());
            painter->fillRect(area.left(), area.bottom(), area.width(), 1, option->palette.mid());
            painter->fillRect(area.right(), area.top() + 4, 1, area.height() - 8, option->palette.mid());
        } else if (element == CE_TabBarTabShape) {
            if (option->state.testFlag(State_Selected)) {
                painter->fillRect(area.left() + 6, area.bottom() - 1, area.width() - 12, 2,
                                  option->palette.highlight());
            }
        } else if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
                   element == CE_MenuItem && item != nullptr) {
            // A tint, on which the entry's icon can still be seen.
            QStyleOptionMenuItem plain = *item;
            plain.state.setFlag(State_Selected, false);
            if (option->state.testFlags(State_Selected | State_Enabled)) {
                fillRounded(*painter, area.adjusted(2, 0, -2, 0), option->palette.color(QPalette::Highlight), 70);
            }
            QProxyStyle::drawControl(element, &plain, painter, widget);
        } else {
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        if (control != CC_ScrollBar) {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
            if (control == CC_SpinBox) {
                QStyleOption frame = *option;
                frame.rect.adjust(0, 1, 0, -1);
                outline(*painter, frame, option->state.testFlag(State_HasFocus));
            }
            return;
        }
        const bool active = option->state.testAnyFlags(State_MouseOver | State_Sunken);
        painter->fillRect(option->rect, option->palette.window());
        fillRounded(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(3, 3, -3, -3),
                    option->palette.color(QPalette::Text), active ? 130 : 70);
    }

private:
    static QColor edgeColourOf(const QPalette& palette) {
        return themeOf(palette) == Theme::Dark ? palette.color(QPalette::Mid).lighter(130)
                                               : palette.color(QPalette::Mid).darker(108);
    }

    static void drawSortArrow(QPainter& painter, const QStyleOptionHeader& header) {
        if (header.sortIndicator == QStyleOptionHeader::None) {
            return;
        }
        const QPointF middle = header.rect.bottomRight() - QPointF{6, 4};
        // Qt calls a rising order "down". The arrow's point is at the end of the small values.
        const double rise = header.sortIndicator == QStyleOptionHeader::SortDown ? 2 : -2;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(header.palette.placeholderText());
        painter.drawPolygon(
            QPolygonF{{middle + QPointF{-3.5, rise}, middle + QPointF{3.5, rise}, middle - QPointF{0, rise}}});
        painter.restore();
    }

    static void outline(QPainter& painter, const QStyleOption& option, bool accented) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(accented ? option.palette.color(QPalette::Highlight) : edgeColourOf(option.palette));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(QRectF{option.rect}.adjusted(0.5, 0.5, -0.5, -0.5), 2.5, 2.5);
        painter.restore();
    }

    static void fillRounded(QPainter& painter, const QRect& area, QColor tint, int alpha) {
        tint.setAlpha(alpha);
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(tint);
        painter.drawRoundedRect(area, 3.5, 3.5);
        painter.restore();
    }
};

}  // namespace

void useFlatStyle() {
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new FlatStyle);
    }
}

}  // namespace bandscope
