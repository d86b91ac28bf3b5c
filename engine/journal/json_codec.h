// Turns the structs that journal_fields.h describes into JSON and back.
#pragma once

#include "base/text.h"
#include "journal/journal_fields.h"

#include <nlohmann/json.hpp>

#include <limits>

namespace vrs::journal {

using OrderedJson = nlohmann::ordered_json;

template <typename T>
concept Optional = requires(T value) {
    value.has_value();
};
template <typename T>
concept Map = requires {
    typename T::mapped_type;
};
template <typename T>
concept List = std::ranges::range<T> && !Map<T> && !std::same_as<T, std::string>;

struct AnyMember {
    template <typename T>
    operator T() const;
};

/// How many members a struct has: the most that it can be initialised with.
template <typename T, typename... Members>
consteval std::size_t memberCount() {
    if constexpr (requires { T{Members{}..., AnyMember{}}; })
        return memberCount<T, Members..., AnyMember>();
    else
        return sizeof...(Members);
}

// Fields that are zero or empty are left out.
template <typename T>
OrderedJson encoded(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        return schema<T>.at(static_cast<std::size_t>(value));
    } else if constexpr (std::same_as<T, Values>) {
        auto object = OrderedJson::object();
        for (const auto& [name, named] : value)
            object[name] = std::visit([](const auto& content) { return OrderedJson(content); }, named.content);
        return object;
    } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string> || Map<T>) {
        return value;
    } else if constexpr (Optional<T>) {
        return encoded(*value);
    } else if constexpr (List<T>) {
        auto list = OrderedJson::array();
        for (const auto& item : value)
            list.push_back(encoded(item));
        return list;
    } else {
        static_assert(std::tuple_size_v<decltype(schema<T>)> == memberCount<T>(),
                      "Give each member a line in journal_fields.h.");
        auto object = OrderedJson::object();
        [[maybe_unused]] const auto put = [&]<typename Member>(Field<T, Member> field) {
            if (!(value.*field.member == Member{}))
                object[field.name] = encoded(value.*field.member);
        };
        std::apply([&](auto... fields) { (put(fields), ...); }, schema<T>);
        return object;
    }
}

inline void requireSound(bool sound) {
    if (!sound)
        throw std::invalid_argument("damaged journal line");
}

template <typename T>
T decodedNumber(const OrderedJson& json) {
    if constexpr (std::is_floating_point_v<T>)
        requireSound(json.get<T>() >= -1e3 && json.get<T>() <= 1e15);
    else if constexpr (!std::same_as<T, bool>)
        requireSound(json.is_number_unsigned() &&
                     json.get<std::uint64_t>() <= std::uint64_t{std::numeric_limits<T>::max()});
    return json.get<T>();
}

/// Throws if the JSON does not fit the type. Fields that it does not know are skipped, and counted in `unknown`.
template <typename T>
T decoded(const OrderedJson& json, std::size_t* unknown = nullptr) {
    T value{};
    if constexpr (std::is_enum_v<T>) {
        const auto name = std::ranges::find(schema<T>, json.get<std::string>());
        requireSound(name != schema<T>.end());
        value = static_cast<T>(name - schema<T>.begin());
    } else if constexpr (std::is_arithmetic_v<T>) {
        value = decodedNumber<T>(json);
    } else if constexpr (std::same_as<T, std::string>) {
        value = plainText(json.get<std::string>());
    } else if constexpr (std::same_as<T, Values>) {
        for (const auto& [name, named] : json.get_ref<const OrderedJson::object_t&>())
            value[name] = named.is_string() ? Value(decoded<std::string>(named)) : Value(decoded<double>(named));
    } else if constexpr (Optional<T>) {
        value = decoded<typename T::value_type>(json, unknown);
    } else if constexpr (Map<T>) {
        for (const auto& pair : json.get_ref<const OrderedJson::array_t&>())
            value[decoded<typename T::key_type>(pair.at(0))] = decoded<typename T::mapped_type>(pair.at(1));
    } else if constexpr (List<T>) {
        requireSound(json.is_array());
        if constexpr (requires { value.resize(0); })
            value.resize(json.size());
        for (std::size_t i = 0; i < value.size(); ++i)
            value[i] = decoded<typename T::value_type>(json.at(i), unknown);
    } else {
        requireSound(json.is_object());
        auto fieldsLeft = json.size();
        [[maybe_unused]] const auto get = [&]<typename Member>(Field<T, Member> field) {
            const auto found = json.find(field.name);
            fieldsLeft -= found == json.end() ? 0 : 1;
            value.*field.member = found == json.end() ? Member{} : decoded<Member>(*found, unknown);
        };
        std::apply([&](auto... fields) { (get(fields), ...); }, schema<T>);
        if (unknown != nullptr)
            *unknown += fieldsLeft;
    }
    return value;
}

inline std::string textOfJson(const OrderedJson& json) {
    return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

// Copying a deeply nested value would overflow the stack, and no line of ours comes near this depth.
inline OrderedJson parsedLine(std::string_view line) {
    return OrderedJson::parse(
        line, [keys = std::array<int, 17>()](int depth, OrderedJson::parse_event_t event, OrderedJson&) mutable {
            requireSound(depth < 16);
            // An ordered object looks through all its keys for each new one.
            if (event == OrderedJson::parse_event_t::object_start)
                keys.at(depth + 1) = 0;
            requireSound(event != OrderedJson::parse_event_t::key || ++keys.at(depth) <= 256);
            return true;
        });
}

} // namespace vrs::journal
