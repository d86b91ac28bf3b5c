#include "base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <regex>

namespace vrs {
namespace {
Translator translator = nullptr;
thread_local int englishKeepers = 0;
} // namespace

const char* productVersion() {
    return VRAMSCOPE_VERSION;
}

std::string plainText(std::string_view bytes) {
    using Json = nlohmann::json;
    auto text = Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
    // Terminals obey the C0 and C1 controls. The others here reverse the text around them, or break the line.
    static const std::regex controls(
        R"([\x00-\x1F\x7F]|\xC2[\x80-\x9F]|\xD8\x9C|\xE2\x80[\x8E\x8F\xA8-\xAE]|\xE2\x81[\xA6-\xA9])");
    if (std::ranges::any_of(text, [](char c) { return c < ' ' || c > '~'; }))
        text = std::regex_replace(text, controls, " ");
    text.erase(text.find_last_not_of(' ') + 1);
    return text.erase(0, text.find_first_not_of(' '));
}

std::string folded(std::string_view text) {
    std::string result;
    for (const char c : text)
        if (c != ' ')
            result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return result;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string result;
    for (const auto& part : parts)
        if (!part.empty())
            result.append(result.empty() ? "" : separator).append(part);
    return result;
}

void setTranslator(Translator translate) {
    translator = translate;
}

KeepEnglish::KeepEnglish() {
    ++englishKeepers;
}

KeepEnglish::~KeepEnglish() {
    --englishKeepers;
}

std::string formatTranslated(const char* english, const char* plural, std::optional<std::uint64_t> count,
                             fmt::format_args arguments) {
    const auto translation = translator != nullptr && englishKeepers == 0 ? translator(english, count) : "";
    return fmt::vformat(!translation.empty() ? translation : count == 1 ? english : plural, arguments);
}

std::string asSentence(const std::string& text) {
    return say("{}.", text);
}

} // namespace vrs
