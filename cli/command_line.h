#pragma once

#include <functional>
#include <string>
#include <vector>

namespace vrs {

/// Joins a number to a unit that the shell split from it, and refuses slips of the hand that would otherwise start
/// another test than was meant. `isOption` and `takesValue` say what the parser knows. Throws InputError.
std::vector<std::string> tidiedArguments(const std::vector<std::string>& typed,
                                         const std::function<bool(const std::string&)>& isOption,
                                         const std::function<bool(const std::string&)>& takesValue);

} // namespace vrs
