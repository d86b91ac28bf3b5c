#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <optional>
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

/// Gives the translation in the form that goes with `count`, or an empty text if it has none.
using Translator = std::string (*)(const char* english, std::optional<std::uint64_t> count);
/// The window installs one before it starts any thread. Without one, text stays English.
void setTranslator(Translator translate);

/// While one exists, its thread's text stays English, as it must in files that programs read.
class KeepEnglish {
public:
    KeepEnglish();
    ~KeepEnglish();
    KeepEnglish(const KeepEnglish&) = delete;
    KeepEnglish& operator=(const KeepEnglish&) = delete;
};

std::string formatTranslated(const char* english, const char* plural, std::optional<std::uint64_t> count,
                             fmt::format_args arguments);

/// Text for people: translated, then formatted.
template <typename... Arguments>
std::string say(const char* english, const Arguments&... arguments) {
    return formatTranslated(english, english, {}, fmt::make_format_args(arguments...));
}

/// The same for a text whose form depends on a number. Both forms must show it: Russian uses the singular for 21.
template <typename... Arguments>
std::string sayFor(std::uint64_t count, const char* singular, const char* plural, const Arguments&... arguments) {
    return formatTranslated(singular, plural, count, fmt::make_format_args(arguments...));
}

/// With the language's full stop.
std::string asSentence(const std::string& text);

/// Marks text in a table for the translators; say() it when it is shown.
constexpr const char* phrase(const char* english) {
    return english;
}

} // namespace vrs
