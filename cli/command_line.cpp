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

CommandLine readCommandLine(const std::vector<std::string>& typed,
                            const std::function<bool(const std::string&)>& isOption,
                            const std::function<bool(const std::string&)>& takesValue) {
    CommandLine line;
    auto& words = line.words;
    const auto noteSlip = [&](const std::string& text) { line.slip = line.slip.empty() ? text : line.slip; };
    // The option to which the last word is the value; empty if that word stands alone.
    std::string owner;
    bool valueDue = false;
    for (const auto& word : typed) {
        const auto name = word.substr(0, word.find('='));
        if (std::exchange(valueDue, false)) {
            if (!isOption(name) && (!word.starts_with("--") || owner == "--note")) {
                line.values.emplace_back(owner, words.emplace_back(word));
                continue;
            }
            noteSlip(say("{} needs a value, but {} follows it.", owner, plainText(word)));
        }
        const bool isTime = looksLike(owner, "--(duration|hold|timeout|deadline)");
        const bool isQuantity = isTime || looksLike(owner, "|--size|--max-temp");
        const auto last = words.empty() ? std::string() : words.back();
        if (isTime && looksLike(last, R"(.*\d *(h|hrs?|hours?))") && looksLike(word, R"([0-5]?\dm)"))
            noteSlip(
                say("'{0}' could be minutes or MiB. Write {1}{0}, or --size {0}.", plainText(word), plainText(last)));
        if ((isQuantity && looksLike(last, R"((--[a-z-]+=)?(\d.*)?\d)") && isUnit(word)) ||
            (isTime && looksLike(word, R"(\d+(s|secs?|mins?|h))"))) {
            words.back() += word;
            continue;
        }
        if ((owner == "-g" || owner == "--gpu") && !word.starts_with('-'))
            line.wordAfterDevices = word;
        owner = isOption(name) ? name : "";
        valueDue = word == name && takesValue(name);
        if (word != name && takesValue(name))
            line.values.emplace_back(name, word.substr(name.size() + 1));
        words.push_back(word == "/?" || word == "-?" ? "--help" : word);
    }
    return line;
}

} // namespace vrs
