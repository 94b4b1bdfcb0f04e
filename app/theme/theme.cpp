#include "app/theme/theme.h"

#include <QApplication>
#include <QToolTip>

#include "app/theme/flat_style.h"

namespace bandscope {
namespace {

struct Colours {
    QColor window;
    QColor base;
    QColor button;
    QColor line;
    QColor text;
    QColor quietText;
    QColor disabledText;
    QColor accent;
};

QPalette paletteOf(Theme theme) {
    const Colours colours =
        theme == Theme::Light ? Colours{0xf4f5f7, 0xffffff, 0xf8f9fa, 0xd3d7dd, 0x1f2530, 0x68717e, 0xa6adb7, 0x2b6cc4}
                              : Colours{0x26292f, 0x1b1d22, 0x353941, 0x3e434c, 0xe3e6ea, 0x99a2ae, 0x7a828f, 0x3b78cc};
    QPalette palette{colours.button, colours.window};
    for (const auto& [role, colour] : {std::pair{QPalette::Base, colours.base},
                                       {QPalette::AlternateBase, colours.window},
                                       {QPalette::Mid, colours.line},
                                       {QPalette::PlaceholderText, colours.quietText},
                                       {QPalette::Highlight, colours.accent},
                                       {QPalette::HighlightedText, Qt::white},
                                       {QPalette::Link, colours.accent.lighter(theme == Theme::Dark ? 140 : 100)},
                                       {QPalette::ToolTipBase, colours.base},
                                       {QPalette::ToolTipText, colours.text}}) {
        palette.setColor(role, colour);
    }
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.disabledText);
    }
    palette.setColor(QPalette::Disabled, QPalette::Base, colours.window);
    return palette;
}

}  // namespace

void applyTheme(Theme theme) {
    useFlatStyle();
    const QPalette palette = paletteOf(theme);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

Theme themeOf(const QPalette& palette) {
    return palette.window().color().lightness() < 128 ? Theme::Dark : Theme::Light;
}

QColor failureColour(const QPalette& palette) {
    return themeOf(palette) == Theme::Dark ? QColor{0xff8f85} : QColor{0xb3261e};
}

}  // namespace bandscope
