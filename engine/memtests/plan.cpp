#include "memtests/plan.h"

#include "base/text.h"
#include "memtests/catalogue.h"

#include <algorithm>
#include <random>

namespace vrs {
namespace {

void requireBetween(double value, double low, double high, const std::string& what, const char* unit) {
    if (!(value >= low && value <= high))
        throw InputError(say("{} must be between {} and {} {}, not {}.", what, low, high, say(unit), value));
}

// Double quotes work in cmd, PowerShell and POSIX shells alike, as long as nothing inside is special to any of them.
std::string shellQuoted(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return std::string_view("\"$`\\%!").find(c) != std::string_view::npos; }, '_');
    return fmt::format("\"{}\"", text);
}

std::string deviceArguments(const std::vector<DeviceInfo>& devices) {
    const bool onePlatform = std::ranges::all_of(
        devices, [&](const DeviceInfo& device) { return device.platformIndex == devices.front().platformIndex; });
    std::vector<std::string> names;
    names.reserve(devices.size());
    for (const auto& device : devices)
        names.push_back(onePlatform ? std::to_string(device.deviceIndex)
                                    : fmt::format("{}/{}", device.platformIndex, device.deviceIndex));
    if (names.empty())
        return {};
    return (onePlatform ? fmt::format("-p {} -g ", devices.front().platformIndex) : "-g ") + joined(names, ",");
}

} // namespace

std::span<const Preset> presets() {
    static const std::vector<Preset> all{
        {"quick", phrase("Quick"), phrase("Quick, about 1 min"), InQuick, 60, 0, 1},
        {"standard", phrase("Standard"), phrase("Standard, about 6 min"), InStandard, 360, 0, 2},
        {"thorough", phrase("Thorough"), phrase("Thorough, about 1 hour"), 0, 3600, 0, 20},
        {"classic", phrase("Classic"), phrase("Classic, memtestCL's tests 50 times"), InClassic, 0, 50, 0},
        {"until-stopped", phrase("Until stopped"), phrase("Until stopped"), InStandard, 0, 0, 2},
        {"tune", phrase("Tune"), phrase("Tune the memory clock"), InTune, 0, 0, 0},
        {"check", phrase("Check"), phrase("Check, a few seconds"), InCheck, 0, 1, 0, 20},
        {"crashes", phrase("Find why it crashes"), phrase("Find why it crashes, about 5 min"), InCrashes, 300, 0, 2},
    };
    return all;
}

const Preset& findPreset(std::string_view id) {
    std::vector<std::string> known;
    for (const auto& preset : presets()) {
        if (folded(id) == preset.id)
            return preset;
        known.emplace_back(preset.id);
    }
    throw InputError(say("There is no preset '{}'. Choose from: {}.", plainText(id), joined(known, ", ")));
}

Plan planFor(std::string_view preset) {
    const auto& found = findPreset(preset);
    Plan plan{.preset = found.id,
              .iterations = found.iterations,
              .durationSeconds = found.durationSeconds,
              .holdSeconds = found.holdSeconds,
              .seed = std::random_device()(),
              .deadlineSeconds = found.deadlineSeconds};
    for (const auto& test : catalogue())
        if (found.tests == 0 || (test.presets & found.tests) != 0)
            plan.tests.emplace_back(test.id);
    if (plan.findsCrashes())
        std::ranges::sort(plan.tests, {}, loadOf);
    return plan;
}

void setDuration(Plan& plan, double seconds) {
    requireBetween(seconds, 0.001, 30 * 86400, say("The duration"), phrase("s"));
    plan.iterations = 0;
    plan.durationSeconds = seconds;
    plan.deadlineSeconds = 0;
    plan.holdSeconds = std::min(plan.holdSeconds, seconds / 20);
}

void setIterations(Plan& plan, std::uint64_t iterations) {
    if (iterations < 1 || iterations > 1'000'000'000)
        throw InputError(say("The number of iterations must be between 1 and 1,000,000,000, not {}.", iterations));
    plan.deadlineSeconds = iterations == plan.iterations ? plan.deadlineSeconds : 0;
    plan.iterations = iterations;
    plan.durationSeconds = 0;
}

void validate(const Plan& plan) {
    findPreset(plan.preset);
    if (plan.tests.empty())
        throw InputError(say("Choose at least one memory test."));
    for (const auto& test : plan.tests) {
        findTest(test);
        if (std::ranges::count(plan.tests, test) > 1)
            throw InputError(say("The memory test '{}' is named twice.", test));
    }
    if (plan.focus && plan.stopOnError)
        throw InputError(say("A run cannot both stop at the first error and focus on it."));
    if (!plan.simulate.empty())
        findFault(plan.simulate);
    requireBetween(plan.holdSeconds, 0, 86400, say("The hold"), phrase("s"));
    requireBetween(plan.timeoutSeconds, 1, 86400, say("The timeout"), phrase("s"));
    if (plan.deadlineSeconds != 0)
        requireBetween(plan.deadlineSeconds, 1, 30 * 86400, say("The deadline"), phrase("s"));
    requireBetween(plan.maxTemperatureCelsius, 20, 120, say("The temperature limit"), phrase("°C"));
    if (plan.note.size() > maxNoteBytes)
        throw InputError(say("The note is longer than {} bytes.", maxNoteBytes));
}

void validate(const Plan& plan, const std::vector<DeviceInfo>& devices) {
    if (plan.findsCrashes() && devices.size() > 1)
        throw InputError(say("To find why a card crashes, test it alone: with several, nobody could tell which of them "
                             "brought the computer down."));
}

std::string crashWarning() {
    return say(
        "This test tries to make the card crash, so the computer may freeze or switch off. Save your work first.");
}

std::string commandLine(const Plan& plan, const std::vector<DeviceInfo>& devices) {
    Plan usual = planFor(plan.preset);
    std::vector<std::string> words{"vramscope-cli", deviceArguments(devices), "--preset " + plan.preset};
    const auto add = [&](bool differs, const char* option, const auto& value) {
        if (differs)
            words.push_back(fmt::format("{} {}", option, value));
    };
    add(plan.tests != usual.tests, "--tests", joined(plan.tests, ","));
    add(plan.size != usual.size, "--size", sizeArgument(plan.size));
    add(plan.iterations != usual.iterations && plan.iterations != 0, "--iterations", plan.iterations);
    const bool ownDuration = plan.durationSeconds != usual.durationSeconds && plan.durationSeconds != 0;
    add(ownDuration, "--duration", plan.durationSeconds);
    add(ownDuration || plan.holdSeconds != usual.holdSeconds, "--hold", plan.holdSeconds);
    add(plan.maxTemperatureCelsius != usual.maxTemperatureCelsius, "--max-temp", plan.maxTemperatureCelsius);
    add(!plan.simulate.empty(), "--simulate", plan.simulate);
    add(!plan.note.empty(), "--note", shellQuoted(plan.note));
    if (plan.stopOnError)
        words.emplace_back("--stop-on-error");
    if (plan.focus)
        words.emplace_back("--focus");
    return joined(words, " ");
}

} // namespace vrs
