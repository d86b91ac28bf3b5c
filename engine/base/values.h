#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <variant>

namespace vrs {

/// A number, or text that came from outside the program, such as a driver's log.
struct Value {
    Value() = default;
    template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
    Value(Number number) : content(static_cast<double>(number)) {}
    Value(std::string text) : content(std::move(text)) {}
    Value(const char* text) : content(text) {}

    bool operator==(const Value&) const = default;
    std::variant<double, std::string> content;
};

/// The named facts that go with a code. One that is absent, or of the other type, reads as 0 or as empty text.
struct Values : std::map<std::string, Value> {
    using map::map;

    [[nodiscard]] double number(const char* name) const { return valueOf<double>(name); }
    [[nodiscard]] std::uint64_t whole(const char* name) const {
        return static_cast<std::uint64_t>(std::max(number(name), 0.0));
    }
    [[nodiscard]] std::string text(const char* name) const { return valueOf<std::string>(name); }

private:
    template <typename T>
    T valueOf(const char* name) const {
        const auto found = find(name);
        const auto* value = found == end() ? nullptr : std::get_if<T>(&found->second.content);
        return value != nullptr ? *value : T{};
    }
};

} // namespace vrs
