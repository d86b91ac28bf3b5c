#pragma once

#include "device/launch_shape.h"
#include "memtests/plan.h"
#include "record/error_totals.h"
#include "record/follow_up.h"
#include "record/notice.h"

#include <functional>
#include <variant>

namespace vrs {

struct Work {
    std::uint64_t bytesChecked = 0;
    /// Read plus written.
    std::uint64_t bytesMoved = 0;
    /// By the wall clock, idleSeconds included.
    double seconds = 0;
    double idleSeconds = 0;

    [[nodiscard]] double bytesPerSecond() const {
        return seconds > idleSeconds ? static_cast<double>(bytesMoved) / (seconds - idleSeconds) : 0;
    }
    Work& operator+=(const Work& other) {
        bytesChecked += other.bytesChecked;
        bytesMoved += other.bytesMoved;
        seconds += other.seconds;
        idleSeconds += other.idleSeconds;
        return *this;
    }
    bool operator==(const Work&) const = default;
};

struct RunStarted {
    std::string version;
    std::int64_t unixSeconds = 0;
    std::string host;
    DeviceInfo device;
    Plan plan;
    bool operator==(const RunStarted&) const = default;
};

/// What a user can change between two runs.
struct Setup {
    std::optional<double> memoryMegahertz;
    double memoryOverclockMegahertz = 0;
    double coreOverclockMegahertz = 0;
    /// The highest, of the memory if it has a sensor and otherwise of the core.
    std::optional<double> celsius;
    std::string driver;
    std::string pciAddress;
    bool operator==(const Setup&) const = default;
};

/// The run before this one on the same card, which makes this one a retest. It holds ids, and nothing private.
struct EarlierRun {
    std::int64_t unixSeconds = 0;
    std::string verdict;
    std::vector<std::string> partsInDoubt;
    std::vector<std::string> failedTests;
    /// What the user was told to do after it, and after the failures that it was itself a retest of.
    std::vector<std::string> actions;
    std::uint64_t bytesTested = 0;
    Work work;
    Setup setup;
    /// The id of the load under which it went down, or empty.
    std::string failedUnder;
    bool operator==(const EarlierRun&) const = default;
};

/// What the sensors know about the card itself.
struct CardFacts {
    std::string vbios;
    std::string serial;
    std::optional<bool> eccEnabled;
    std::optional<bool> drivesDisplay;
    std::optional<std::uint64_t> busWidthBits;
    std::optional<double> peakBytesPerSecond;
    std::optional<double> maxMemoryMegahertz;
    std::optional<double> powerLimitWatts;
    std::optional<double> memoryLimitCelsius;
    /// The PCI Express generation and the number of lanes that the card can do.
    std::optional<std::uint64_t> maxLinkGeneration;
    std::optional<std::uint64_t> maxLinkWidth;
    /// The core's temperature at which the card begins to protect itself.
    std::optional<double> coreLimitCelsius;
    /// Over the card's whole life.
    std::optional<std::uint64_t> lifetimeEccCorrected;
    std::optional<std::uint64_t> lifetimeEccUncorrected;
    std::optional<std::uint64_t> retiredPages;
    /// The InfoROM, in which the card keeps those counts and its list of bad memory, fails its checksum.
    bool recordCorrupt = false;
    std::optional<double> maxCoreMegahertz;
    /// The core's temperature that the card is set to hold, by giving up some of its clock.
    std::optional<double> coreTargetCelsius;
    std::optional<double> hotSpotLimitCelsius;
    bool operator==(const CardFacts&) const = default;
};

/// What was measured before the first memory test, since drivers misreport it.
struct Probe {
    /// From handing the device next to no work until the host knows that it is done.
    double roundTripSeconds = 0;
    /// Between the computer and the card, in the faster direction.
    double linkBytesPerSecond = 0;
    /// What no link of this card's kind can exceed; 0 if its kind is unknown.
    double linkCeilingBytesPerSecond = 0;
    bool operator==(const Probe&) const = default;
};

/// How the kernels are launched on this card, and how close that comes to a kernel that checks nothing.
struct ShapeChoice {
    LaunchShape shape;
    double bytesPerSecond = 0;
    double plainBytesPerSecond = 0;
    std::uint64_t shapesTried = 1;

    bool operator==(const ShapeChoice&) const = default;
};

/// The most that can be read over and over at well above the memory's speed.
struct CacheSize {
    std::uint64_t bytes = 0;
    double bytesPerSecond = 0;

    bool operator==(const CacheSize&) const = default;
};

/// Sent again when part of the memory is left out.
struct Coverage {
    std::uint64_t bytesTested = 0;
    std::uint64_t endOffset = 0;
    std::uint64_t regionBytes = 0;
    /// Start and end offsets of buffers that were too slow to be the card's own memory.
    std::map<std::uint64_t, std::uint64_t> leftOut;
    double copyBytesPerSecond = 0;
    /// What an automatic size gets if nothing but an idle desktop holds the card's memory.
    std::uint64_t fairBytes = 0;
    bool operator==(const Coverage&) const = default;
};

struct TestStarted {
    std::string test;
    std::uint64_t iteration = 0;
    bool unsupported = false;
    bool operator==(const TestStarted&) const = default;
};

/// What the current memory test has done since the last such event.
struct WorkDone {
    Work work;
    /// 0 to 1; both are empty for a run that goes on until it is stopped.
    std::optional<double> progress;
    std::optional<double> secondsLeft;
    /// The memory test has run to its end.
    bool finished = false;
    bool operator==(const WorkDone&) const = default;
};

struct ErrorsFound {
    ErrorTotals totals;
    std::vector<ErrorSample> samples;
    /// In how many batches they came.
    std::uint64_t batches = 0;
    bool operator==(const ErrorsFound&) const = default;
};

struct IterationDone {
    std::uint64_t iteration = 0;
    bool operator==(const IterationDone&) const = default;
};

struct SensorReading {
    std::optional<double> coreCelsius;
    std::optional<double> memoryCelsius;
    std::optional<double> coreMegahertz;
    std::optional<double> memoryMegahertz;
    std::optional<double> watts;
    /// Power or heat is holding the clocks down.
    std::optional<bool> powerThrottled;
    std::optional<bool> heatThrottled;
    /// Counters as the driver keeps them, not since the start of the run.
    std::optional<std::uint64_t> eccCorrected;
    std::optional<std::uint64_t> eccUncorrected;
    std::optional<std::uint64_t> remappedRows;
    std::optional<std::uint64_t> pcieReplays;
    /// The card has found a bad row and had no spare for it.
    bool remappingFailed = false;
    /// A bad row is waiting for the next reset to be replaced.
    bool remapPending = false;
    /// Uncorrected errors in the GPU's own caches and registers.
    std::optional<std::uint64_t> onChipErrors;
    /// Errors that the PCI Express port has reported to Linux.
    std::optional<std::uint64_t> aerErrors;
    std::optional<std::uint64_t> linkGeneration;
    std::optional<std::uint64_t> linkWidth;
    /// The number of an error that NVIDIA's driver has just logged.
    std::optional<std::uint64_t> xid;
    /// How far each clock is set above stock. 0 only where an overclock is known to show here.
    std::optional<double> memoryOverclockMegahertz;
    std::optional<double> coreOverclockMegahertz;
    /// The board has cut the clocks by half or more, for something other than heat.
    bool powerBrake = false;
    /// The driver asks for a reset of the card or a restart of the computer.
    bool needsReset = false;
    /// Set while another program works on the card: its name, which is empty if the system does not tell.
    std::optional<std::string> otherProgram;
    /// A Radeon's hottest point. It runs above 100 °C by design, so the temperature limit does not apply to it.
    std::optional<double> hotSpotCelsius;

    [[nodiscard]] bool throttled() const { return powerThrottled.value_or(false) || heatThrottled.value_or(false); }
    /// Removes what drivers give when they do not know: a clock of 0, and a counter with all its bits set.
    void dropPlaceholders();
    bool operator==(const SensorReading&) const = default;
};

inline constexpr std::array errorCounters{&SensorReading::eccCorrected, &SensorReading::eccUncorrected,
                                          &SensorReading::remappedRows, &SensorReading::pcieReplays,
                                          &SensorReading::onChipErrors, &SensorReading::aerErrors};

/// The driver has been silent for so long. 0 means that it has answered again.
struct Stalled {
    double seconds = 0;
    bool operator==(const Stalled&) const = default;
};

/// A launch takes milliseconds, and a busy computer may delay one by a few seconds.
inline constexpr double leastFreezeSeconds = 5;

/// The driver has answered again after so long, while the program itself was running. The run makes that time up.
struct Froze {
    double seconds = 0;
    bool operator==(const Froze&) const = default;
};

/// The user has changed something: a setting during a tuning run, or the chip that they cool or press in Focus.
struct StepMarked {
    std::string label;
    bool operator==(const StepMarked&) const = default;
};

/// How a run ended, which says nothing about what it found.
enum class Ending {
    Running,
    Completed,
    Stopped,
    StoppedAtError,
    TooHot,
    TooLittleMemory,
    CouldNotStart,
    DeviceFailed,
    Hung,
    /// The journal has no end: the program or the computer went down.
    Interrupted,
    /// A journal that should exist does not, or cannot be read.
    Missing,
};
inline constexpr std::array endingIds{"running", "completed",         "stopped",         "stopped_at_error",
                                      "too_hot", "too_little_memory", "could_not_start", "device_failed",
                                      "hung",    "interrupted",       "missing"};
inline const char* endingId(Ending ending) {
    return endingIds.at(static_cast<std::size_t>(ending));
}

struct RunEnded {
    Ending ending = Ending::Running;
    Cause cause;
    bool operator==(const RunEnded&) const = default;
};

using EventData = std::variant<RunStarted, CardFacts, Coverage, TestStarted, WorkDone, ErrorsFound, IterationDone,
                               SensorReading, Notice, RunEnded, Probe, Stalled, FollowingUp, FollowUp, FocusTick,
                               ShapeChoice, PartErrors, CacheSize, StepMarked, EarlierRun, Froze>;

struct Event {
    /// Since the start of the run.
    double seconds = 0;
    EventData data;
};

using EventSink = std::function<void(const Event&)>;

} // namespace vrs
