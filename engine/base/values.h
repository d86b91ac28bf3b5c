#pragma once

#include <algorithm>
#include <array>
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

/// The name of a value. One that is not listed here does not compile.
struct ValueName {
    static constexpr std::array known{"CUDA_VISIBLE_DEVICES",
                                      "GPU_DEVICE_ORDINAL",
                                      "ROCR_VISIBLE_DEVICES",
                                      "RUSTICL_ENABLE",
                                      "allowed",
                                      "batches",
                                      "bit",
                                      "board_name",
                                      "busy",
                                      "bytes",
                                      "bytes_per_second",
                                      "call",
                                      "capability",
                                      "capability_major_nv",
                                      "capability_minor_nv",
                                      "celsius",
                                      "channels_amd",
                                      "compute_units",
                                      "count",
                                      "cpu",
                                      "device_bytes",
                                      "driver",
                                      "edge_celsius",
                                      "error",
                                      "exit_code",
                                      "expected",
                                      "fault",
                                      "found",
                                      "free_bytes",
                                      "generation",
                                      "given_bytes",
                                      "heat_unknown",
                                      "how",
                                      "integrated",
                                      "integrated_nv",
                                      "iterations",
                                      "kernel_driver",
                                      "kernel_timeout_nv",
                                      "lanes",
                                      "least_capability",
                                      "limit_celsius",
                                      "link_bytes_per_second",
                                      "log",
                                      "lost_share",
                                      "luid",
                                      "max_buffer_bytes",
                                      "max_generation",
                                      "max_lanes",
                                      "max_mhz",
                                      "memory_bytes",
                                      "mesa",
                                      "mhz",
                                      "name",
                                      "needed_bytes",
                                      "no_loader",
                                      "obstacle",
                                      "offset",
                                      "other_offset",
                                      "page_file",
                                      "path",
                                      "pci_address",
                                      "platform",
                                      "platform_version",
                                      "problem_code",
                                      "seconds",
                                      "share",
                                      "stale",
                                      "status",
                                      "system",
                                      "test",
                                      "text",
                                      "type",
                                      "unified_memory",
                                      "unlisted",
                                      "uuid",
                                      "variable",
                                      "vendor",
                                      "vendor_id",
                                      "version",
                                      "wanted_bytes",
                                      "what",
                                      "words",
                                      "xid"};

    consteval ValueName(const char* name) : text(*std::ranges::find(known, std::string_view(name))) {}
    const char* text;
};

/// The named facts that go with a code. One that is absent, or of the other type, reads as 0 or as empty text.
struct Values : std::map<std::string, Value> {
    struct Named {
        ValueName name;
        Value value;
    };

    Values() = default;
    Values(std::initializer_list<Named> values) {
        for (const auto& [name, value] : values)
            set(name, value);
    }

    void set(ValueName name, Value value) { (*this)[name.text] = std::move(value); }
    [[nodiscard]] bool has(ValueName name) const { return contains(name.text); }
    [[nodiscard]] double number(ValueName name) const { return valueOf<double>(name); }
    [[nodiscard]] std::uint64_t whole(ValueName name) const {
        return static_cast<std::uint64_t>(std::max(number(name), 0.0));
    }
    [[nodiscard]] std::string text(ValueName name) const { return valueOf<std::string>(name); }

private:
    template <typename T>
    T valueOf(ValueName name) const {
        const auto found = find(name.text);
        const auto* value = found == end() ? nullptr : std::get_if<T>(&found->second.content);
        return value != nullptr ? *value : T{};
    }
};

} // namespace vrs
