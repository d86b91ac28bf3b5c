#pragma once

#include <functional>
#include <string>
#include <vector>

namespace vrs {

/// A command line as its user meant it.
struct CommandLine {
    /// For the parser. A number is joined to a unit that the shell split from it.
    std::vector<std::string> words;
    /// Each option that has a value, with that value.
    std::vector<std::pair<std::string, std::string>> values;
    /// A word that stands alone just after the value of --gpu, and may have been meant as another device.
    std::string wordAfterDevices;
    /// If not empty, the first slip of the hand that would start another test than was meant.
    std::string slip;
};

/// `isOption` and `takesValue` say what the parser knows.
CommandLine readCommandLine(const std::vector<std::string>& typed,
                            const std::function<bool(const std::string&)>& isOption,
                            const std::function<bool(const std::string&)>& takesValue);

} // namespace vrs
