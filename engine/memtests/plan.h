#pragma once

#include "base/quantities.h"
#include "device/device.h"

#include <span>

namespace vrs {

struct Preset {
    const char* id;
    const char* title;
    /// The title with its length, for a list.
    const char* name;
    /// A Presets bit of the catalogue, or 0 for every test.
    unsigned tests;
    double durationSeconds;
    std::uint64_t iterations;
    double holdSeconds;
    double deadlineSeconds = 0;
};

std::span<const Preset> presets();
/// Throws InputError for an unknown id.
const Preset& findPreset(std::string_view id);

/// Everything that decides what a run does. With neither iterations nor a duration it goes on until it is stopped.
struct Plan {
    std::string preset;
    std::vector<std::string> tests;
    SizeRequest size;
    std::uint64_t iterations = 0;
    /// The first iteration is always finished, however long it takes.
    double durationSeconds = 0;
    double holdSeconds = 0;
    std::uint64_t seed = 0;
    bool stopOnError = false;
    double maxTemperatureCelsius = 95;
    double timeoutSeconds = 30;
    /// The id of a simulated fault, or empty.
    std::string simulate;
    std::string note;
    /// After an iteration with errors, loop one memory test over the failing range until stopped.
    bool focus = false;
    /// If not 0, the run is given up this long after it was asked for, whatever the driver is doing.
    double deadlineSeconds = 0;
    /// How far Tune saw the memory clock rise before this run, for drivers that tell of no overclock.
    double tunedUpMegahertz = 0;

    [[nodiscard]] bool untilStopped() const { return iterations == 0 && durationSeconds == 0; }
    [[nodiscard]] bool tunes() const { return preset == "tune"; }
    /// It gives each test, the gentlest load first, an equal share of its duration.
    [[nodiscard]] bool findsCrashes() const { return preset == "crashes"; }
    bool operator==(const Plan&) const = default;
};

inline constexpr std::size_t maxNoteBytes = 2000;

/// The preset's plan, with a fresh seed.
Plan planFor(std::string_view preset);
/// Replaces the plan's length, and shortens its hold if that would take up much of the time.
void setDuration(Plan& plan, double seconds);
void setIterations(Plan& plan, std::uint64_t iterations);
/// Throws InputError for anything unknown or past a limit.
void validate(const Plan& plan);
/// Throws InputError if the plan must not run on so many devices at once.
void validate(const Plan& plan, const std::vector<DeviceInfo>& devices);
/// To be shown before a plan that finds crashes begins.
std::string crashWarning();

/// The console command that runs this plan, with a fresh seed, on these devices.
std::string commandLine(const Plan& plan, const std::vector<DeviceInfo>& devices);

} // namespace vrs
