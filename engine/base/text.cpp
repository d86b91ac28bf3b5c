#include "base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace vrs {
namespace {
std::string (*translator)(const char*) = nullptr;
}

const char* productVersion() {
    return VRAMSCOPE_VERSION;
}

std::string plainText(std::string_view bytes) {
    using Json = nlohmann::json;
    auto text = Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
    // Terminals obey C0 controls, DEL and the two-byte C1 controls.
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if (byte < 0x20 || byte == 0x7F)
            text[i] = ' ';
        else if (byte == 0xC2 && static_cast<unsigned char>(text[i + 1]) < 0xA0)
            text.replace(i, 2, 1, ' ');
    }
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

void setTranslator(std::string (*translate)(const char*)) {
    translator = translate;
}

std::string formatTranslated(const char* english, fmt::format_args arguments) {
    return fmt::vformat(translator != nullptr ? translator(english) : std::string(english), arguments);
}

} // namespace vrs
