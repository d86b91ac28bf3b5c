#include "journal/journal_codec.h"

#include "base/text.h"
#include "journal/journal_fields.h"

#include <nlohmann/json.hpp>

namespace vrs {
namespace {

using journal::schema;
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

// Fields that are zero or empty are left out.
template <typename T>
OrderedJson encoded(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        return schema<T>.at(static_cast<std::size_t>(value));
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
        auto object = OrderedJson::object();
        const auto put = [&]<typename Value>(journal::Field<T, Value> field) {
            if (!(value.*field.member == Value{}))
                object[field.name] = encoded(value.*field.member);
        };
        std::apply([&](auto... fields) { (put(fields), ...); }, schema<T>);
        return object;
    }
}

void requireSound(bool sound) {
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

template <typename T>
T decoded(const OrderedJson& json) {
    T value{};
    if constexpr (std::is_enum_v<T>) {
        const auto name = std::ranges::find(schema<T>, json.get<std::string>());
        requireSound(name != schema<T>.end());
        value = static_cast<T>(name - schema<T>.begin());
    } else if constexpr (std::is_arithmetic_v<T>) {
        value = decodedNumber<T>(json);
    } else if constexpr (std::same_as<T, std::string>) {
        value = plainText(json.get<std::string>());
    } else if constexpr (Optional<T>) {
        value = decoded<typename T::value_type>(json);
    } else if constexpr (Map<T>) {
        for (const auto& pair : json.get_ref<const OrderedJson::array_t&>())
            value[decoded<typename T::key_type>(pair.at(0))] = decoded<typename T::mapped_type>(pair.at(1));
    } else if constexpr (List<T>) {
        requireSound(json.is_array());
        if constexpr (requires { value.resize(0); })
            value.resize(json.size());
        for (std::size_t i = 0; i < value.size(); ++i)
            value[i] = decoded<typename T::value_type>(json.at(i));
    } else {
        requireSound(json.is_object());
        const auto get = [&]<typename Value>(journal::Field<T, Value> field) {
            const auto found = json.find(field.name);
            value.*field.member = found == json.end() ? Value{} : decoded<Value>(*found);
        };
        std::apply([&](auto... fields) { (get(fields), ...); }, schema<T>);
    }
    return value;
}

template <std::size_t Index = 0>
EventData decodedEvent(const OrderedJson& line) {
    if (const auto found = line.find(journal::eventNames[Index]); found != line.end())
        return decoded<std::variant_alternative_t<Index, EventData>>(*found);
    if constexpr (Index + 1 < journal::eventNames.size())
        return decodedEvent<Index + 1>(line);
    throw std::invalid_argument("unknown event");
}

std::string lineOf(const OrderedJson& json) {
    return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

// Copying a deeply nested value would overflow the stack, and no line of ours comes near this depth.
OrderedJson parsedLine(std::string_view line) {
    return OrderedJson::parse(line, [](int depth, OrderedJson::parse_event_t, OrderedJson&) {
        requireSound(depth < 16);
        return true;
    });
}

} // namespace

std::string encodeHeader(std::size_t runs) {
    return lineOf({{"vramscope_journal", journalFormat}, {"runs", runs}});
}

std::string encodeEvent(std::size_t run, const Event& event) {
    OrderedJson line{{"run", run}, {"at", event.seconds}};
    line[journal::eventNames.at(event.data.index())] =
        std::visit([](const auto& data) { return encoded(data); }, event.data);
    return lineOf(line);
}

std::string encodeSnapshots(const std::vector<RunRecord>& records) {
    auto journal = encodeHeader(records.size());
    for (std::size_t run = 0; run < records.size(); ++run) {
        OrderedJson line{{"run", run}};
        line["snapshot"] = encoded(records[run]);
        journal += lineOf(line);
    }
    return journal;
}

std::optional<JournalHeader> decodeHeader(std::string_view line) {
    try {
        const auto json = parsedLine(line);
        JournalHeader header{decoded<std::uint64_t>(json.at("vramscope_journal"))};
        if (header.format == journalFormat)
            header.runs = decoded<std::uint8_t>(json.at("runs"));
        return header;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

bool applyLine(std::string_view line, std::vector<RunRecord>& records) {
    try {
        const auto json = parsedLine(line);
        auto& record = records.at(decoded<std::size_t>(json.at("run")));
        requireSound(record.running());
        if (json.contains("snapshot")) {
            auto snapshot = decoded<RunRecord>(json.at("snapshot"));
            requireSound(snapshot.iterationsPerRow >= 1 && snapshot.secondsPerPoint >= 1);
            record = std::move(snapshot);
        } else {
            record.apply({decoded<double>(json.at("at")), decodedEvent(json)});
        }
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace vrs
