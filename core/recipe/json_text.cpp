#include <nlohmann/json.hpp>
#include <vector>

#include "core/base/error.h"
#include "core/recipe/field_json.h"

namespace bandscope {
namespace {

constexpr std::size_t kDeepestNesting = 32;
constexpr int kMostKeys = 100;  // Of one object, in which each key is looked for among all before it.
constexpr int kMostJsonValues = 5'000'000;

/// Refuses a text before any memory is spent on its values.
class JsonCheck final : public Json::json_sax_t {
public:
    explicit JsonCheck(std::string_view kindOfFile) : m_kindOfFile(kindOfFile) {}

    bool null() override { return countValue(); }
    bool boolean(bool /*value*/) override { return countValue(); }
    bool number_integer(number_integer_t /*value*/) override { return countValue(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return countValue(); }
    bool number_float(number_float_t /*value*/, const string_t& /*written*/) override { return countValue(); }
    bool string(string_t& /*value*/) override { return countValue(); }
    bool binary(binary_t& /*value*/) override { return countValue(); }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& /*name*/) override {
        if (++m_keysAtDepth.back() > kMostKeys) {
            throw FormatError{"The {} has an object of more than {} keys.", m_kindOfFile, kMostKeys};
        }
        return true;
    }

    bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& error) override {
        const std::string_view message = error.what();
        throw FormatError{"It is not a {}, or is damaged: {:.300}", m_kindOfFile,
                          message.substr(message.find(']') + 2)};
    }

private:
    bool countValue() {
        if (++m_values > kMostJsonValues) {
            throw FormatError{"The {} has more than {} values.", m_kindOfFile, kMostJsonValues};
        }
        return true;
    }

    bool enter() {
        m_keysAtDepth.push_back(0);
        if (m_keysAtDepth.size() > kDeepestNesting) {
            throw FormatError{"The {} is nested more than {} levels deep.", m_kindOfFile, kDeepestNesting};
        }
        return countValue();
    }

    bool leave() {
        m_keysAtDepth.pop_back();
        return true;
    }

    std::string_view m_kindOfFile;
    std::vector<int> m_keysAtDepth;
    int m_values = 0;
};

}  // namespace

Json parseJson(std::string_view text, std::string_view kindOfFile) {
    JsonCheck check{kindOfFile};
    Json::sax_parse(text, &check);
    return Json::parse(text);
}

}  // namespace bandscope
