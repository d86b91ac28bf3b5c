#include "base/quantities.h"

#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <regex>

namespace vrs {
namespace {

struct Quantity {
    double number = 0;
    std::string unit;
};

std::string withoutGrouping(std::string digits) {
    if (digits.size() <= 64 && std::regex_match(digits, std::regex(R"([1-9]\d{0,2}([.,]\d{3})+)")))
        std::erase_if(digits, [](char c) { return c == '.' || c == ','; });
    return digits;
}

// Folded, without the marks that group digits, and with Russian and Chinese units as their English letters.
std::string normalised(std::string_view typed) {
    static const std::vector<std::pair<std::regex, const char*>> spellings{
        {std::regex("\u00A0|\u202F|'"), ""},           {std::regex("(Г|г)(И|и)?(Б|б)"), "g"},
        {std::regex("(М|м)(И|и)?(Б|б)"), "m"},         {std::regex("час(ов|а)?|ч|小时"), "h"},
        {std::regex("мин(ут(а|ы)?)?|分(钟)?"), "min"}, {std::regex("сек(унд(а|ы)?)?|с|秒"), "s"}};
    auto text = folded(typed.substr(0, 65));
    for (const auto& [spelling, english] : spellings)
        text = std::regex_replace(text, spelling, english);
    return text;
}

// A comma or a point is the decimal mark. Where the unit is too small for thousandths, "8,192" is a grouped number.
std::optional<Quantity> readQuantity(std::string_view typed, bool groupsThousands = false) {
    if (typed.size() > 64)
        return std::nullopt;
    const std::string text = normalised(typed);
    const auto split = std::min(text.find_first_not_of("0123456789.,"), text.size());
    std::string digits = groupsThousands ? withoutGrouping(text.substr(0, split)) : text.substr(0, split);
    std::ranges::replace(digits, ',', '.');
    Quantity quantity{.unit = text.substr(split)};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), quantity.number);
    if (error != std::errc() || end != digits.data() + digits.size())
        return std::nullopt;
    return quantity;
}

const std::map<std::string, double>& timeUnits() {
    static const std::map<std::string, double> units{
        {"", 1},       {"ms", 0.001},  {"s", 1},        {"sec", 1},     {"secs", 1},     {"second", 1},  {"seconds", 1},
        {"m", 60},     {"min", 60},    {"mins", 60},    {"minute", 60}, {"minutes", 60}, {"h", 3600},    {"hr", 3600},
        {"hrs", 3600}, {"hour", 3600}, {"hours", 3600}, {"d", 86400},   {"day", 86400},  {"days", 86400}};
    return units;
}

// In "1h30m", each part needs a unit that is smaller than the one before.
std::optional<double> readSeconds(const std::string& text, double belowSeconds = 1e9) {
    const auto quantity = readQuantity(text);
    if (!quantity)
        return std::nullopt;
    const auto next = std::min(quantity->unit.find_first_of("0123456789"), quantity->unit.size());
    const auto unit = timeUnits().find(quantity->unit.substr(0, next));
    if (unit == timeUnits().end() || unit->second >= belowSeconds || (unit->first.empty() && belowSeconds < 1e9))
        return std::nullopt;
    const auto rest = next == quantity->unit.size() ? 0 : readSeconds(quantity->unit.substr(next), unit->second);
    return rest ? std::optional(quantity->number * unit->second + *rest) : std::nullopt;
}

std::uint64_t unitBytes(const std::string& unit) {
    if (unit.empty())
        return MiB;
    const auto power = std::string_view("kmgt").find(unit[0]);
    const auto rest = unit.substr(1);
    const bool known = rest.empty() || rest == "b" || rest == "ib" || rest == "i" || rest == "o";
    return power != std::string_view::npos && known ? KiB << (10 * power) : 0;
}

} // namespace

SizeRequest parseSize(std::string_view text) {
    if (folded(text) == "max")
        return {.kind = SizeRequest::Kind::Max};
    if (folded(text) == "auto")
        return {};
    const auto quantity = readQuantity(text, normalised(text).find_first_of("gt%") == std::string::npos);
    if (quantity && quantity->unit == "%") {
        if (quantity->number <= 0 || quantity->number > 100)
            throw InputError(say("The size '{}' must be above 0% and at most 100%.", plainText(text)));
        return {.kind = SizeRequest::Kind::Percent, .percent = quantity->number};
    }
    if (!quantity || unitBytes(quantity->unit) == 0)
        throw InputError(say("'{}' is not a size. Write it like 8G, 512 MiB, 80% or max.", plainText(text)));
    const double mebibytes = quantity->number * ratio(unitBytes(quantity->unit), MiB);
    if (mebibytes < 1 || mebibytes > 16 * 1024 * 1024)
        throw InputError(say("The size '{}' must be between 1 MiB and 16 TiB.", plainText(text)));
    return {.kind = SizeRequest::Kind::Bytes, .bytes = static_cast<std::uint64_t>(std::ceil(mebibytes)) * MiB};
}

double parseSeconds(std::string_view text) {
    const auto typed = normalised(text);
    std::smatch parts;
    if (std::regex_match(typed, parts, std::regex(R"((\d{1,4}):([0-5]\d):([0-5]\d))")))
        return std::stoi(parts[1]) * 3600.0 + std::stoi(parts[2]) * 60 + std::stoi(parts[3]);
    if (std::regex_match(typed, parts, std::regex(R"((\d+):(\d\d))")))
        throw InputError(say("'{0}' could be minutes or hours. Write {1}m{2}s or {1}h{2}m.", plainText(text),
                             parts.str(1), parts.str(2)));
    if (std::regex_match(typed, parts, std::regex(R"(([1-9]\d{0,2})(?:,(\d{3})([a-z]*)|\.(\d{3})s?))")))
        throw InputError(say("'{0}' could be thousands or a fraction. If you mean {1}{2}, write {1}{2}{3}.",
                             plainText(text), parts.str(1), parts.str(2) + parts.str(4), parts.str(3)));
    if (const auto seconds = readSeconds(typed))
        return *seconds;
    throw InputError(say("'{}' is not a length of time. Write it like 90s, 10 min or 1h30m.", plainText(text)));
}

bool isUnit(std::string_view word) {
    const auto unit = folded(word);
    return !unit.empty() &&
           (unitBytes(unit) != 0 || timeUnits().contains(unit) || unit == "%" || unit == "c" || unit == "°c");
}

double parseCelsius(std::string_view text) {
    const auto quantity = readQuantity(text);
    if (!quantity || !(quantity->unit.empty() || quantity->unit == "c" || quantity->unit == "°c"))
        throw InputError(say("'{}' is not a temperature. Write it in degrees Celsius, like 85.", plainText(text)));
    return quantity->number;
}

std::uint64_t parseWhole(std::string_view text, std::string_view what) {
    const std::string digits = withoutGrouping(folded(text));
    const bool hex = digits.starts_with("0x");
    const char* last = digits.data() + digits.size();
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(digits.data() + (hex ? 2 : 0), last, number, hex ? 16 : 10);
    if (error == std::errc::result_out_of_range)
        throw InputError(say("{} is too large: {}.", what, plainText(text)));
    if (error != std::errc() || end != last)
        throw InputError(say("{} must be a whole number, such as 10, not '{}'.", what, plainText(text)));
    return number;
}

std::string sizeArgument(const SizeRequest& size) {
    switch (size.kind) {
    case SizeRequest::Kind::Max:
        return "max";
    case SizeRequest::Kind::Bytes:
        return size.bytes % GiB == 0 ? fmt::format("{}G", size.bytes / GiB) : fmt::format("{}M", size.bytes / MiB);
    case SizeRequest::Kind::Percent:
        return fmt::format("{}%", size.percent);
    default:
        return "auto";
    }
}

std::string formatBytes(std::uint64_t bytes) {
    constexpr std::array units{phrase("bytes"), phrase("KiB"), phrase("MiB"), phrase("GiB"),
                               phrase("TiB"),   phrase("PiB"), phrase("EiB")};
    std::size_t unit = 0;
    auto amount = static_cast<double>(bytes);
    for (; amount >= 1024; amount /= 1024)
        ++unit;
    const int decimals = amount == std::floor(amount) ? 0 : amount < 10 ? 2 : 1;
    return fmt::format("{:.{}f} {}", amount, decimals, say(units.at(unit)));
}

std::string formatCount(std::uint64_t count) {
    // Translators: this stands between the thousands of a number.
    const auto separator = count < 1000 ? "" : say(",");
    std::string text = std::to_string(count);
    for (auto digits = text.size(); digits > 3; digits -= 3)
        text.insert(digits - 3, separator);
    return text;
}

std::string formatDuration(double seconds) {
    const auto whole = std::llround(seconds);
    if (seconds < 9.95)
        return say("{:.1f} s", seconds);
    if (whole < 60)
        return say("{} s", whole);
    if (whole < 3600)
        return whole % 60 == 0 ? say("{} min", whole / 60) : say("{} min {} s", whole / 60, whole % 60);
    return say("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string formatBandwidth(double bytesPerSecond) {
    return fmt::format("{:.{}f} {}", std::min(bytesPerSecond, 1e18) / 1e9, bytesPerSecond < 1e11 ? 1 : 0, say("GB/s"));
}

std::string formatOffset(std::uint64_t offset) {
    return fmt::format("0x{:010X}", offset);
}

std::string formatWord(std::uint32_t word) {
    return fmt::format("0x{:08X}", word);
}

} // namespace vrs
