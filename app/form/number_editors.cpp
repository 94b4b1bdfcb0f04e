#include "app/form/number_editors.h"

#include <QLabel>
#include <QSlider>
#include <QSpinBox>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/document/document.h"
#include "app/form/controls.h"
#include "app/theme/plain_text.h"

namespace bandscope {
namespace {

double requireNumber(const QString& text, const QString& label) {
    const std::optional<double> value = parseNumber(text);
    if (!value) {
        throw Error{"{} needs a number.", label.toStdString()};
    }
    return *value;
}

double within(double value, double least, double most, const QString& label) {
    if (value < least || value > most) {
        throw Error{"{} must be {} {:g}.", label.toStdString(), value < least ? "at least" : "at most",
                    value < least ? least : most};
    }
    return value;
}

/// The next band on the axis; elsewhere, a step in the second digit.
double stepped(double value, int direction, const Document& document, bool onAxis) {
    if (onAxis && document.isOpen()) {
        const Axis& axis = document.shape().axis;
        int band = axis.nearestBand(value);
        const double from = axis[band];
        while (axis[band] == from && band + direction >= 0 && band + direction < axis.size()) {
            band += direction;
        }
        return axis[band];
    }
    const double step = value == 0 ? 0.1 : std::pow(10.0, std::floor(std::log10(std::abs(value))) - 1);
    return (std::round(value / step) + direction) * step;
}

void showUnit(QLabel* label, const Document& document, bool onAxis) {
    label->setText(onAxis && document.isOpen() ? toQt(symbolOf(document.shape().axis.unit())) : QString{});
    label->setVisible(!label->text().isEmpty());
}

class IntegerEditor final : public FieldEditor {
public:
    explicit IntegerEditor(const FieldLink& link) : FieldEditor(link) {
        m_box->setKeyboardTracking(false);
        m_box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        ignoreWheelUnlessFocused(m_box);
        layOutInRow(this, {m_box});
        connect(m_box, &QSpinBox::valueChanged, this, [this](int value) {
            change<slot::Integer>([value](const auto& to) {
                *to.value = to.odd && value % 2 == 0 ? value + (value < to.most ? 1 : -1) : value;
            });
        });
    }

    void showField(const Field& field) override {
        const auto& integer = std::get<slot::Integer>(field.slot);
        const QSignalBlocker quiet{m_box};
        if (m_box->minimum() != integer.least || m_box->maximum() != integer.most) {
            m_box->setRange(integer.least, integer.most);
            m_box->setSingleStep(integer.odd ? 2 : 1);
        }
        if (m_box->value() != *integer.value) {
            m_box->setValue(*integer.value);
        }
    }

private:
    QSpinBox* m_box = new QSpinBox;
};

class NumberEditor final : public FieldEditor {
public:
    NumberEditor(const FieldLink& link, bool slides) : FieldEditor(link) {
        QHBoxLayout* row = layOutInRow(this, {m_line, m_unit});
        m_line->setStepper([this](int direction) {
            change<slot::Number>([&](const auto& to) {
                *to.value = std::clamp(stepped(*to.value, direction, document(), to.onAxis), to.least, to.most);
            });
        });
        if (slides) {
            m_slider = new QSlider{Qt::Horizontal};
            m_slider->setRange(0, kSliderSteps);
            ignoreWheelUnlessFocused(m_slider);
            row->insertWidget(0, m_slider, 1);
            connect(m_slider, &QSlider::sliderPressed, &document(), &Document::beginGesture);
            connect(m_slider, &QSlider::sliderReleased, &document(), &Document::endGesture);
            connect(m_slider, &QSlider::valueChanged, this, [this](int step) {
                change<slot::Number>([step](const auto& to) { *to.value = static_cast<double>(step) / kSliderSteps; });
            });
        }
    }

    void showField(const Field& field) override {
        const auto& number = std::get<slot::Number>(field.slot);
        m_line->showText(formatNumber(*number.value));
        showUnit(m_unit, document(), number.onAxis);
        if (m_slider != nullptr) {
            const QSignalBlocker quiet{m_slider};
            m_slider->setValue(qRound(*number.value * kSliderSteps));
        }
    }

private:
    static constexpr int kSliderSteps = 100;

    LiveEdit* m_line = new LiveEdit{[this](const QString& text) {
        change<slot::Number>([&](const auto& to) {
            *to.value = within(requireNumber(text, link().label), to.least, to.most, link().label);
        });
    }};
    QLabel* m_unit = makePlainLabel();
    QSlider* m_slider = nullptr;
};

class OptionalNumberEditor final : public FieldEditor {
public:
    explicit OptionalNumberEditor(const FieldLink& link) : FieldEditor(link) { layOutInRow(this, {m_line}); }

    void showField(const Field& field) override {
        const auto& number = std::get<slot::OptionalNumber>(field.slot);
        m_line->setPlaceholderText(toQt(number.whenEmpty));
        m_line->showText(*number.value ? formatNumber(**number.value) : QString{});
    }

private:
    LiveEdit* m_line = new LiveEdit{[this](const QString& text) {
        change<slot::OptionalNumber>([&](const auto& to) {
            const std::optional<double> value = parseNumber(text);
            *to.value = value ? std::optional{within(*value, to.least, to.most, link().label)} : std::nullopt;
        });
    }};
};

/// Two numbers side by side.
class EndsEditor : public FieldEditor {
public:
    explicit EndsEditor(const FieldLink& link) : FieldEditor(link) {
        for (const bool high : {false, true}) {
            auto* line = new LiveEdit{[this, high](const QString& text) { type(high, text); }};
            line->setObjectName(high ? "high" : "low");
            line->setStepper([this, high](int direction) { step(high, direction); });
            m_ends.at(high ? 1 : 0) = line;
        }
        layOutInRow(this, {m_ends[0], makePlainLabel("–"), m_ends[1], m_unit})->setSpacing(3);
    }

protected:
    virtual void type(bool high, const QString& text) = 0;
    virtual void step(bool high, int direction) = 0;

    void showEnds(const Bounds& ends, std::string_view whenEmpty, bool onAxis) {
        for (const auto& [line, end] : {std::pair{m_ends[0], ends.low}, {m_ends[1], ends.high}}) {
            line->setPlaceholderText(toQt(whenEmpty));
            line->showText(end ? formatNumber(*end) : QString{});
        }
        showUnit(m_unit, document(), onAxis);
    }

private:
    std::array<LiveEdit*, 2> m_ends{};
    QLabel* m_unit = makePlainLabel();
};

class WindowEditor final : public EndsEditor {
public:
    using EndsEditor::EndsEditor;

    void showField(const Field& field) override {
        const Interval window = *std::get<slot::Window>(field.slot).value;
        showEnds({.low = window.low, .high = window.high}, {}, true);
    }

private:
    // The ends may stand in either order, so that typing one never moves the other.
    void type(bool high, const QString& text) override {
        moveEdge(high, [&](double /*edge*/) { return requireNumber(text, link().label); });
    }
    void step(bool high, int direction) override {
        moveEdge(high, [&](double edge) { return stepped(edge, direction, document(), true); });
    }

    /// As in a drag, a baseline point that sits on the edge goes with it.
    void moveEdge(bool high, const std::function<double(double)>& move) {
        changeField([&](const Field& field, const Fields& all) {
            Interval& window = *std::get<slot::Window>(field.slot).value;
            double& edge = high ? window.high : window.low;
            const Axis& axis = document().shape().axis;
            const int band = axis.nearestBand(std::exchange(edge, move(edge)));
            if (const Field* baseline = findField(all, "baseline")) {
                std::vector<double>& points = *std::get<slot::Baseline>(baseline->slot).points;
                const auto carried = std::ranges::find(points, band, std::bind_front(&Axis::nearestBand, &axis));
                if (carried != points.end()) {
                    *carried = edge;
                }
            }
        });
    }
};

class RangeEditor final : public EndsEditor {
public:
    using EndsEditor::EndsEditor;

    void showField(const Field& field) override {
        const auto& range = std::get<slot::Range>(field.slot);
        showEnds(*range.value, range.whenEmpty == "automatic" ? "auto" : range.whenEmpty, range.onAxis);
    }

private:
    /// An end that is moved past the other sets that one free, which is typically typed next.
    static void moveEnd(Bounds& range, bool high, std::optional<double> value) {
        (high ? range.high : range.low) = value;
        if (range.low && range.high && *range.low > *range.high) {
            (high ? range.low : range.high).reset();
        }
    }

    void type(bool high, const QString& text) override {
        change<slot::Range>([&](const auto& to) { moveEnd(*to.value, high, parseNumber(text)); });
    }
    void step(bool high, int direction) override {
        change<slot::Range>([&](const auto& to) {
            if (const std::optional<double> end = high ? to.value->high : to.value->low) {
                moveEnd(*to.value, high, stepped(*end, direction, document(), to.onAxis));
            }
        });
    }
};

}  // namespace

FieldEditor* makeIntegerEditor(const FieldLink& link) {
    return new IntegerEditor{link};
}

FieldEditor* makeNumberEditor(const FieldLink& link, const slot::Number& number) {
    return new NumberEditor{link, number.least == 0 && number.most == 1};
}

FieldEditor* makeOptionalNumberEditor(const FieldLink& link) {
    return new OptionalNumberEditor{link};
}

FieldEditor* makeWindowEditor(const FieldLink& link) {
    return new WindowEditor{link};
}

FieldEditor* makeRangeEditor(const FieldLink& link) {
    return new RangeEditor{link};
}

}  // namespace bandscope
