#include "command_line.h"

#include "base/quantities.h"
#include "base/text.h"

#include <regex>
#include <utility>

namespace vrs {
namespace {

bool looksLike(const std::string& word, const char* form) {
    return word.size() < 64 && std::regex_match(word, std::regex(form, std::regex::icase));
}

} // namespace

std::vector<std::string> tidiedArguments(const std::vector<std::string>& typed,
                                         const std::function<bool(const std::string&)>& isOption,
                                         const std::function<bool(const std::string&)>& takesValue) {
    std::vector<std::string> words;
    // The option to which the last word is the value; empty if that word stands alone.
    std::string owner;
    bool valueDue = false;
    for (const auto& word : typed) {
        const auto name = word.substr(0, word.find('='));
        if (std::exchange(valueDue, false)) {
            if (isOption(name) || (word.starts_with("--") && owner != "--note"))
                throw InputError(say("{} needs a value, but {} follows it.", owner, plainText(word)));
            words.push_back(word);
            continue;
        }
        const bool isTime = looksLike(owner, "--(duration|hold|timeout|deadline)");
        const bool isQuantity = isTime || looksLike(owner, "|--size|--max-temp");
        const auto last = words.empty() ? std::string() : words.back();
        if (isTime && looksLike(last, R"(.*\d *(h|hrs?|hours?))") && looksLike(word, R"([0-5]?\dm)"))
            throw InputError(
                say("'{0}' could be minutes or MiB. Write {1}{0}, or --size {0}.", plainText(word), plainText(last)));
        if ((isQuantity && looksLike(last, R"((--[a-z-]+=)?(\d.*)?\d)") && isUnit(word)) ||
            (isTime && looksLike(word, R"(\d+(s|secs?|mins?|h))"))) {
            words.back() += word;
            continue;
        }
        owner = isOption(name) ? name : "";
        valueDue = word == name && takesValue(name);
        words.push_back(word == "/?" || word == "-?" ? "--help" : word);
    }
    return words;
}

} // namespace vrs
