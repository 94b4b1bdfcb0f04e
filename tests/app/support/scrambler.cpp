#include "tests/app/support/scrambler.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace bandscope::test {
namespace {

struct SlotScrambler {
    Scrambler& dice;
    const Recipe& recipe;
    const CubeShape& shape;
    const std::filesystem::path& folder;

    [[nodiscard]] double position() const {
        const Interval span = shape.axis.span();
        return dice.between(span.low, span.high + (dice.oneIn(20) ? span.length() : 0));
    }
    [[nodiscard]] double number(double least, double most) const {
        constexpr std::array kOdd{0.0, -1.0, 1e-30, 1e30};
        return std::clamp(dice.oneIn(20) ? dice.oneOf(kOdd) : dice.between(0, dice.oneIn(2) ? 1 : 20), least, most);
    }
    [[nodiscard]] Interval window() const { return {.low = position(), .high = position()}; }
    [[nodiscard]] std::vector<double> positions() const {
        return someOf<double>(5, [this] { return position(); });
    }
    [[nodiscard]] std::string layerOf(Content accepted) const {
        std::vector<std::string> names;
        for (const Layer& layer : recipe.layers) {
            if (includes(accepted, layer.content())) {
                names.push_back(layer.name);
            }
        }
        return names.empty() ? "" : dice.oneOf(names) + (accepted == Content::Map && dice.oneIn(20) ? "[2]" : "");
    }
    template <class Item, class Make>
    [[nodiscard]] std::vector<Item> someOf(int most, const Make& make) const {
        std::vector<Item> items(dice.below(most + 1));
        std::ranges::generate(items, make);
        return items;
    }

    void operator()(const slot::Flag& slot) const { *slot.value = !*slot.value; }
    void operator()(const slot::Integer& slot) const {
        const int value = std::min(slot.least + dice.below(dice.oneIn(20) ? 300 : 5), slot.most);
        *slot.value = slot.odd ? value + 1 - (value % 2) : value;
    }
    void operator()(const slot::Number& slot) const {
        *slot.value = slot.onAxis ? position() : number(slot.least, slot.most);
    }
    void operator()(const slot::OptionalNumber& slot) const {
        *slot.value = dice.oneIn(3) ? std::nullopt : std::optional{number(slot.least, slot.most)};
    }
    void operator()(const slot::Choice& slot) const { slot.set(dice.below(std::ssize(slot.options))); }
    void operator()(const slot::Colour& slot) const { slot.value->green = static_cast<std::uint8_t>(dice.below(256)); }
    void operator()(const slot::Input& slot) const { *slot.name = dice.oneIn(8) ? "" : layerOf(slot.accepts); }
    void operator()(const slot::Inputs& slot) const {
        *slot.names = someOf<std::string>(3, [&] { return layerOf(slot.accepts); });
        std::erase(*slot.names, "");
    }
    void operator()(const slot::Window& slot) const { *slot.value = window(); }
    void operator()(const slot::Windows& slot) const {
        *slot.values = someOf<Interval>(1, [this] { return window(); });
    }
    void operator()(const slot::Numbers& slot) const { *slot.values = positions(); }
    void operator()(const slot::Group& slot) const { dice.scramble(dice.oneOf(slot.fields), recipe, shape); }

    void operator()(const slot::Text& slot) const {
        constexpr std::array kFiles{"scans/dark.npy", "scans/white.npy", "library.csv", "arrays.mat", "gone"};
        constexpr std::array kNames{"", "truth", "blue"};
        if (slot.kind == slot::Text::Kind::Formula) {
            const Interval bands = window();
            *slot.value = fmt::format("\"{}\" + band({}, {})", layerOf(Content::Map), bands.low, bands.high);
        } else {
            *slot.value =
                slot.kind == slot::Text::Kind::Path ? toText(folder / dice.oneOf(kFiles)) : dice.oneOf(kNames);
        }
    }
    void operator()(const slot::Range& slot) const {
        const auto end = [&] { return slot.onAxis ? position() : number(-slot::kUnbounded, slot::kUnbounded); };
        const auto [low, high] = std::minmax({end(), end()});
        *slot.value = {.low = dice.oneIn(3) ? std::nullopt : std::optional{low},
                       .high = dice.oneIn(2) ? std::nullopt : std::optional{high}};
    }
    void operator()(const slot::Points& slot) const {
        *slot.values = someOf<Point>(4, [this] {
            return Point{dice.between(-1, shape.extent.width + 1), dice.between(-1, shape.extent.height + 1)};
        });
    }
    void operator()(const slot::Baseline& slot) const {
        *slot.name = dice.oneIn(4) ? "hull" : (dice.oneIn(3) ? layerOf(Content::Baseline) : "");
        *slot.points = slot.name->empty() ? positions() : std::vector<double>{};
    }
    void operator()(const slot::Element& slot) const {
        *slot.rows = dice.oneIn(3) ? std::vector<std::string>{".1.", "110", ".00"} : std::vector<std::string>{};
        slot.shape.set(slot.rows->empty() ? dice.below(std::ssize(slot.shape.options)) : 0);
    }
    void operator()(const slot::List& slot) const {
        const int size = slot.size();
        const int item = size > 0 ? dice.below(size) : 0;
        if (size == 0 || dice.oneIn(4)) {
            slot.append(slot.kindKey.empty() ? 0 : dice.below(std::ssize(slot.kinds)));
        } else if (dice.oneIn(4)) {
            slot.erase(item);
        } else if (dice.oneIn(5)) {
            slot.swap(item, dice.below(size));
        } else {
            (*this)(slot::Group{slot.fieldsOf(item)});
        }
    }
};

}  // namespace

void Scrambler::scramble(const Field& field, const Recipe& recipe, const CubeShape& shape) {
    std::visit(SlotScrambler{.dice = *this, .recipe = recipe, .shape = shape, .folder = m_folder}, field.slot);
}

}  // namespace bandscope::test
