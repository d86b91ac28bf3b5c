#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

namespace vrs {

const char* productVersion();

/// Valid UTF-8 on one line. All text from users, drivers and files passes through here as it enters.
std::string plainText(std::string_view bytes);

/// Lower-cases ASCII and drops spaces, for comparing what people type.
std::string folded(std::string_view text);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// The window installs a translator before it starts any thread. Without one, text stays English.
void setTranslator(std::string (*translate)(const char* english));

std::string formatTranslated(const char* english, fmt::format_args arguments);

/// Text for people: translated, then formatted.
template <typename... Arguments>
std::string say(const char* english, const Arguments&... arguments) {
    return formatTranslated(english, fmt::make_format_args(arguments...));
}

/// Marks text in a table for the translators; say() it when it is shown.
constexpr const char* phrase(const char* english) {
    return english;
}

} // namespace vrs
