#include "app/form/text_editors.h"

#include <QDir>
#include <QFileInfo>
#include <QToolButton>
#include <limits>
#include <utility>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/formula/formula_editor.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/window/file_dialog.h"

namespace bandscope {
namespace {

/// Any slot whose value can be written on one line.
template <class Slot>
class LineEditor : public FieldEditor {
public:
    using Format = std::function<QString(const Slot&)>;
    using Parse = std::function<void(const QString&, const Slot&)>;

    LineEditor(const FieldLink& link, const QString& placeholder, Format format, Parse parse)
        : FieldEditor(link), m_format(std::move(format)), m_parse(std::move(parse)) {
        m_line->setPlaceholderText(placeholder);
        m_line->setMaxLength(std::numeric_limits<int>::max());  // A cut list would lose its end when it is edited.
        layOutInRow(this, {m_line});
    }

    void showField(const Field& field) override { m_line->showText(m_format(std::get<Slot>(field.slot))); }

    void commit(const QString& text) {
        change<Slot>([&](const Slot& to) { m_parse(text, to); });
    }

private:
    Format m_format;
    Parse m_parse;
    LiveEdit* m_line = new LiveEdit{[this](const QString& text) { commit(text); }};
};

/// Intervals or points, such as "1 to 2; 5 to 8".
template <class Slot, class Pair>
FieldEditor* makePairsEditor(const FieldLink& link, const QString& between, const QString& placeholder) {
    const auto format = [between](const Slot& slot) {
        QStringList pairs;
        for (const auto& [first, second] : *slot.values) {
            pairs.append(formatNumber(first) + between + formatNumber(second));
        }
        return pairs.join("; ");
    };
    const auto parse = [between, label = link.label](const QString& text, const Slot& slot) {
        const std::vector<double> numbers = parseNumbers(text);
        if (numbers.size() % 2 != 0) {
            throw Error{"{0}: write pairs of numbers, such as 10{1}20; 50{1}60.", label.toStdString(),
                        between.toStdString()};
        }
        slot.values->clear();
        for (std::size_t i = 0; i < numbers.size(); i += 2) {
            slot.values->push_back(Pair{numbers[i], numbers[i + 1]});
        }
    };
    return new LineEditor<Slot>{link, placeholder, format, parse};
}

FieldEditor* makePathEditor(const FieldLink& link) {
    const auto folder = [document = link.document] { return QFileInfo{toQt(document->recipe().cube)}.dir(); };
    auto* editor = new LineEditor<slot::Text>{
        link, QObject::tr("none"),
        [folder](const slot::Text& path) {
            const QFileInfo file{toQt(*path.value)};
            return file.path() == folder().path() ? file.fileName() : file.filePath();
        },
        [folder](const QString& text, const slot::Text& path) {
            *path.value = text.isEmpty() ? "" : QDir::cleanPath(folder().absoluteFilePath(text)).toStdString();
        }};
    QToolButton* browse = makeIconButton("open", QObject::tr("Choose a file"));
    editor->layout()->addWidget(browse);
    QObject::connect(browse, &QToolButton::clicked, editor, [editor, folder, title = link.label] {
        askFileToOpen(*editor, title, pathFromQt(folder().path()), {QObject::tr("All files (*)")},
                      [editor](const std::filesystem::path& file) { editor->commit(pathToQt(file)); });
    });
    return editor;
}

}  // namespace

FieldEditor* makeTextEditor(const FieldLink& link, slot::Text::Kind kind) {
    if (kind == slot::Text::Kind::Path) {
        return makePathEditor(link);
    }
    if (kind == slot::Text::Kind::Formula) {
        return makeFormulaEditor(link);
    }
    const auto format = [](const slot::Text& text) { return toQt(*text.value); };
    const auto parse = [](const QString& typed, const slot::Text& text) { *text.value = typed.toStdString(); };
    return new LineEditor<slot::Text>{link, {}, format, parse};
}

FieldEditor* makeNumbersEditor(const FieldLink& link) {
    return new LineEditor<slot::Numbers>{
        link, QObject::tr("none"), [](const slot::Numbers& numbers) { return formatNumbers(*numbers.values); },
        [](const QString& text, const slot::Numbers& numbers) { *numbers.values = parseNumbers(text); }};
}

FieldEditor* makeWindowsEditor(const FieldLink& link) {
    return makePairsEditor<slot::Windows, Interval>(link, " to ", QObject::tr("low to high; low to high"));
}

FieldEditor* makePointsEditor(const FieldLink& link) {
    return makePairsEditor<slot::Points, Point>(link, ", ", QObject::tr("x, y; x, y"));
}

}  // namespace bandscope
