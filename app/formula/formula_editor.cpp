#include "app/formula/formula_editor.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>
#include <algorithm>
#include <chrono>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/theme/action_help.h"
#include "app/theme/callout.h"
#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/theme/theme.h"
#include "app/window/workbench.h"
#include "core/formula/formula_layer.h"
#include "core/formula/formula_tree.h"
#include "core/recipe/references.h"

namespace bandscope {
namespace {

constexpr std::chrono::milliseconds kTypingPause{500};

class FormulaEditor final : public FieldEditor {
public:
    explicit FormulaEditor(const FieldLink& link) : FieldEditor(link) {
        constexpr int kLines = 4;
        m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        m_text->setFixedHeight((kLines * m_text->fontMetrics().lineSpacing()) + 12);
        m_text->setTabChangesFocus(true);
        m_text->setAccessibleName(link.label);
        m_text->installEventFilter(this);
        m_fault->setObjectName("formula-fault");
        m_pause.setSingleShot(true);
        m_pause.setInterval(kTypingPause);
        setFocusProxy(m_text);

        QToolButton* insert = makeIconButton("add", tr("Insert a layer, a band or a function"));
        insert->setText(tr("Insert"));
        insert->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        insert->setPopupMode(QToolButton::InstantPopup);
        insert->setFocusPolicy(Qt::TabFocus);
        insert->setMenu(new QMenu{insert});
        auto* heading = new QWidget;
        layOutInRow(heading, {makePlainLabel(link.label), insert})->setStretch(0, 1);
        auto* column = new QVBoxLayout{this};
        column->setContentsMargins({});
        column->setSpacing(4);
        for (QWidget* part : std::initializer_list<QWidget*>{heading, m_text, m_fault}) {
            column->addWidget(part);
        }

        connect(insert->menu(), &QMenu::aboutToShow, this, [this, insert] { fillMenu(*insert->menu()); });
        connect(m_text, &QPlainTextEdit::textChanged, this, [this] {
            if (showFault() && isTyped()) {
                m_pause.start();
            } else {
                m_pause.stop();
            }
        });
        connect(&m_pause, &QTimer::timeout, this, &FormulaEditor::apply);
    }

    [[nodiscard]] bool isWide() const override { return true; }

    void showField(const Field& field) override {
        m_text->setToolTip(plainToolTip(toQt(field.help)));
        const std::string& formula = *std::get<slot::Text>(field.slot).value;
        // What is being typed gives way only to a new formula, such as one that undo brings back.
        if (std::exchange(m_applied, formula) != formula && isTyped()) {
            showApplied();
        }
        showFault();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::FocusOut && m_pause.isActive()) {
            m_pause.stop();
            // Not at once: the form may be in the middle of taking this editor away.
            QTimer::singleShot(0, &document(), applying());
        }
        if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) {
            return false;
        }
        const auto* key = static_cast<QKeyEvent*>(event);
        if (event->type() == QEvent::ShortcutOverride) {
            // With nothing typed to take back, these belong to the document.
            return !isTyped() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
        }
        if (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) {
            apply();
            return true;
        }
        if (key->key() == Qt::Key_Escape && isTyped()) {
            showApplied();
            return true;
        }
        return false;
    }

private:
    [[nodiscard]] std::string typed() const { return m_text->toPlainText().toStdString(); }
    /// Whether the text differs from the layer's formula.
    [[nodiscard]] bool isTyped() const { return typed() != m_applied; }

    void showApplied() {
        m_text->setPlainText(toQt(m_applied));
        m_text->moveCursor(QTextCursor::End);
    }

    /// The edit that gives the layer what is typed now. It may outlive the editor.
    [[nodiscard]] std::function<void()> applying() const {
        return [&document = document(), owner = link().owner, formula = typed()] {
            const Layer* layer = document.recipe().find(owner);
            if (layer != nullptr && layer->operation.as<FormulaLayer>() != nullptr) {
                document.editLayer(tr("Change formula"), owner,
                                   [&](Layer& edited) { edited.operation = FormulaLayer{formula}; });
            }
        };
    }

    /// A faulty formula stays in the editor, and leaves the map as it is.
    void apply() {
        m_pause.stop();
        if (isTyped() && showFault()) {
            applying()();
        }
    }

    /// True if there is none.
    bool showFault() {
        const std::string formula = typed();
        try {
            if (document().isOpen()) {
                checkFormula(formula, document().recipe(), link().owner, document().shape().axis);
            }
        } catch (const FormulaError& error) {
            mark(formula, error.place());
            // The settings show the error of the layer's own formula already.
            m_fault->showText(isTyped() ? toQt(error.cause()) : QString{}, true);
            return false;
        }
        m_text->setExtraSelections({});
        m_fault->showText({}, false);
        return true;
    }

    /// What is missing at the end is marked on the last thing before it.
    void mark(std::string_view formula, TextSpan place) {
        const auto lengthOf = [&](std::size_t bytes) {
            return static_cast<int>(toQt(formula.substr(0, bytes)).size());
        };
        const int lastSign = std::max(lengthOf(formula.find_last_not_of(' ') + 1) - 1, 0);
        QTextEdit::ExtraSelection selection{.cursor = QTextCursor{m_text->document()}};
        selection.cursor.setPosition(place.first == place.end ? lastSign : lengthOf(place.first));
        selection.cursor.setPosition(lengthOf(place.end), QTextCursor::KeepAnchor);
        QColor colour = failureColour(palette());
        selection.format.setUnderlineColor(colour);
        selection.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        colour.setAlphaF(0.25F);
        selection.format.setBackground(colour);
        m_text->setExtraSelections({selection});
    }

    void fillMenu(QMenu& menu) {
        menu.clear();
        qDeleteAll(menu.findChildren<QMenu*>());
        const auto offer = [this](QMenu& in, std::string_view label, const std::string& text) {
            withHelp(in.addAction(plainMenuText(toQt(label)), this,
                                  [this, text] {
                                      m_text->insertPlainText(toQt(text));
                                      if (text.ends_with("()") && text != "row()" && text != "column()") {
                                          m_text->moveCursor(QTextCursor::Left);
                                      }
                                      m_text->setFocus();
                                  }),
                     QObject::tr("Insert this at the cursor."));
        };
        const Recipe& recipe = document().recipe();
        const std::vector<std::string> dependants = dependantsOf(recipe, link().owner);
        for (const Layer& layer : recipe.layers) {
            if (includes(kFormulaInputs, layer.content()) && layer.name != link().owner &&
                std::ranges::count(dependants, layer.name) == 0) {
                offer(menu, layer.name, spellLayerName(layer.name));
            }
        }
        menu.addSeparator();
        offer(menu, tr("A band, by its position").toStdString(), "band()");
        QMenu* functions = menu.addMenu(tr("Function"));
        setHelp(*functions->menuAction(), tr("All that a formula can call."));
        for (const std::string_view name : formulaFunctionNames()) {
            offer(*functions, name, std::string{name} + "()");
        }
    }

    QPlainTextEdit* m_text = new QPlainTextEdit;
    Callout* m_fault = new Callout;
    QTimer m_pause;
    std::string m_applied;
};

}  // namespace

FieldEditor* makeFormulaEditor(const FieldLink& link) {
    return new FormulaEditor{link};
}

void installFormulas(Workbench& bench) {
    // A new formula shows what was being looked at, so that there is something to build on.
    bench.setLayerStarter(FormulaLayer::kType.key, [&document = bench.document()](Layer& layer) {
        const Layer* base = document.recipe().find(document.baseName());
        const Axis& axis = document.shape().axis;
        layer.operation = FormulaLayer{base != nullptr && includes(kFormulaInputs, base->content())
                                           ? spellLayerName(base->name)
                                           : fmt::format("band({:.6g})", axis[axis.size() / 2])};
    });
}

}  // namespace bandscope
