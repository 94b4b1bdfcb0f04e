#pragma once

#include <memory>
#include <utility>

#include "core/recipe/field.h"

namespace bandscope {

/// A value of any kind that `Model<Kind>` can adapt to `Interface`. A kind is a plain struct with
///     static constexpr Option kType;    its key in files, and its label and tooltip in the window
///     Fields fields();
///     bool operator==(const Kind&) const = default;
template <class Interface, template <class> class Model>
class AnyKind {
public:
    AnyKind() = default;
    template <class Kind>
        requires requires { Kind::kType; }
    AnyKind(Kind kind) : m_holder(std::make_unique<HolderOf<Kind>>(std::move(kind))) {}

    AnyKind(const AnyKind& other) : m_holder(other.m_holder ? other.m_holder->clone() : nullptr) {}
    AnyKind(AnyKind&&) noexcept = default;
    AnyKind& operator=(AnyKind other) noexcept {
        m_holder.swap(other.m_holder);
        return *this;
    }
    ~AnyKind() = default;

    [[nodiscard]] Option type() const { return m_holder->type(); }
    [[nodiscard]] std::string_view title() const { return type().label; }
    [[nodiscard]] Fields fields() { return m_holder->fields(); }

    /// Null if it is of another kind.
    template <class Kind>
    [[nodiscard]] Kind* as() {
        return type().key == Kind::kType.key ? static_cast<Kind*>(m_holder->address()) : nullptr;
    }
    template <class Kind>
    [[nodiscard]] const Kind* as() const {
        return type().key == Kind::kType.key ? static_cast<const Kind*>(m_holder->address()) : nullptr;
    }

    [[nodiscard]] Interface* operator->() { return &m_holder->model(); }
    [[nodiscard]] const Interface* operator->() const { return &m_holder->model(); }

    bool operator==(const AnyKind& other) const {
        if (!m_holder || !other.m_holder) {
            return m_holder == other.m_holder;
        }
        return type().key == other.type().key && m_holder->equals(other.m_holder->address());
    }

private:
    struct Holder {
        virtual ~Holder() = default;
        [[nodiscard]] virtual std::unique_ptr<Holder> clone() const = 0;
        [[nodiscard]] virtual Option type() const = 0;
        [[nodiscard]] virtual bool equals(const void* sameKind) const = 0;
        virtual Fields fields() = 0;
        virtual void* address() = 0;
        virtual Interface& model() = 0;
    };

    template <class Kind>
    struct HolderOf final : Holder {
        explicit HolderOf(Kind value) { adapter.kind = std::move(value); }
        [[nodiscard]] std::unique_ptr<Holder> clone() const override {
            return std::make_unique<HolderOf>(adapter.kind);
        }
        [[nodiscard]] Option type() const override { return Kind::kType; }
        [[nodiscard]] bool equals(const void* other) const override {
            return adapter.kind == *static_cast<const Kind*>(other);
        }
        Fields fields() override { return adapter.kind.fields(); }
        void* address() override { return &adapter.kind; }
        Interface& model() override { return adapter; }

        Model<Kind> adapter;
    };

    std::unique_ptr<Holder> m_holder;
};

}  // namespace bandscope
