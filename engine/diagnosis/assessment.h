// The one judgement of a run: record -> evidence -> rules -> attribute() -> assessment. Every output only words it.
#pragma once

#include "diagnosis/action.h"
#include "diagnosis/crash.h"
#include "diagnosis/findings.h"
#include "diagnosis/retest.h"
#include "diagnosis/tuning.h"

#include <algorithm>
#include <tuple>

namespace vrs {

/// The values are the console's exit codes.
enum class Verdict { Pass = 0, ErrorsFound = 1, CouldNotTest = 2, Incomplete = 3, DeviceFailed = 4 };
inline constexpr std::array verdictIds{"pass", "errors_found", "could_not_test", "incomplete", "device_failed"};
inline const char* verdictId(Verdict verdict) {
    return verdictIds.at(static_cast<std::size_t>(verdict));
}

/// What a run counts as among several, from the worst to the best.
enum class Outcome { Failed, NoResult, Warned, Partial, Passed };
inline constexpr std::array outcomeIds{"failed", "no_result", "passed_with_warning", "partial_pass", "passed"};

/// From the best to the worst.
enum class PartState { NotTested, PartlyTested, Sound, Suspect, Faulty };
inline constexpr std::array partStateIds{"not_tested", "partly_tested", "sound", "suspect", "faulty"};
inline Tone toneOf(PartState state) {
    constexpr std::array tones{Tone::Neutral, Tone::Partial, Tone::Good, Tone::Warning, Tone::Bad};
    return tones.at(static_cast<std::size_t>(state));
}

/// Why a run without errors proves less than that the card's memory is sound.
enum class Gap { SmallSize, LowCoverage, FitsCache, NoMemoryTest, LowClock, Tuning };
inline constexpr std::array gapIds{"small_size", "low_coverage", "fits_cache", "no_memory_test", "low_clock", "tuning"};
inline const char* gapId(Gap gap) {
    return gapIds.at(static_cast<std::size_t>(gap));
}

/// What the card's sensors say about causes that the user can remove.
struct Conditions {
    enum Clocks { Unknown, Stock, Raised };
    Clocks clocks = Unknown;
    double memoryOverclockMegahertz = 0;
    double coreOverclockMegahertz = 0;
    /// Empty where no sensor tells.
    std::optional<bool> hot;
    /// The memory that erred was too slow to be the card's own.
    bool mayBeSystemRam = false;
};

enum class Cooling { NoSensor, FineSoFar, Fine, TooHot };
inline constexpr std::array coolingIds{"no_sensor", "fine_so_far", "fine", "too_hot"};

/// Of some errors that were read again: how many were then right, and how many still wrong in the chips.
struct Rereads {
    std::uint64_t all = 0;
    std::uint64_t healed = 0;
    std::uint64_t stayed = 0;
};

struct Attribution {
    /// The gravest first.
    std::vector<Finding> findings;
    /// Those that another explains, or that rest on too little. They stay as evidence.
    std::vector<Finding> masked;
    /// In the order of Part.
    std::array<PartState, partIds.size()> parts{};

    [[nodiscard]] bool has(Finding::Code code) const { return std::ranges::count(findings, code, &Finding::code) > 0; }
    [[nodiscard]] PartState stateOf(Part part) const { return parts.at(static_cast<std::size_t>(part)); }
    /// Whether the gravest finding is about the GPU chip itself.
    [[nodiscard]] bool blamesGpu() const {
        const auto part = findings.empty() ? std::nullopt : findingKinds.at(findings.front().code).part;
        return part == Part::Core || part == Part::Cache;
    }
};

/// The bandwidth beside the peak of the card's own bus.
struct Speed {
    double shareOfPeak = 0;
    /// Between the two, it is neither.
    bool normal = false;
    bool slow = false;
};

/// A mark of Find the bad chip, with the errors a second before and after it.
struct JudgedMark : FocusMark {
    enum Effect { None, Fell, Stopped };
    std::optional<double> before;
    std::optional<double> after;
    Effect effect = None;
};

struct Assessment : Attribution {
    Verdict verdict = Verdict::Incomplete;
    Tone tone = Tone::Neutral;
    Action action = Action::Wait;
    Advice advice = Advice::None;
    NodeAction nodeAction = NodeAction::Keep;
    /// The record's own, and the signs that its sensors and its speed show.
    std::vector<Notice> notices;
    /// Those of them that are warnings, the gravest first.
    std::vector<Notice> warnings;
    Cooling cooling = Cooling::NoSensor;
    /// A pass that has any is a partial pass. Other verdicts have none.
    std::vector<Gap> gaps;
    /// One of them is not of the user's choosing.
    bool fellShort = false;
    /// The card, its driver or the computer went down, whether or not errors came first.
    bool wentDown = false;
    std::optional<Crash> crash;
    std::vector<LoadTrial> loads;
    /// Empty where it cannot be told.
    std::optional<Speed> speed;
    /// Only an overview of several runs can tell.
    bool slowerThanPeers = false;
    Tuning tuning;
    std::vector<JudgedMark> marks;
    std::optional<Retest> retest;
    Conditions conditions;
    Rereads rereads;
    /// The one order of runs: by verdict, then errors, the node's action, warnings, then whether a pass fell short, or
    /// is partial. Higher is worse.
    std::tuple<int, std::uint64_t, NodeAction, std::size_t, bool, bool> trouble;

    using Attribution::has;
    [[nodiscard]] bool has(Notice::Code code) const { return std::ranges::count(notices, code, &Notice::code) > 0; }
    [[nodiscard]] bool hasGap(Gap gap) const { return std::ranges::count(gaps, gap) > 0; }
    [[nodiscard]] bool retestIs(Retest::Outcome outcome) const { return retest && retest->outcome == outcome; }
    /// Tune has found a clock to use, which is then what the run is about.
    [[nodiscard]] bool advisesClock() const {
        return action == Action::UseBestClock || action == Action::GoBack || action == Action::StayHere;
    }
    [[nodiscard]] Outcome outcome() const;
    /// The verdict's value, or 5 for a pass of a card that needs service. If `strict`, any warning or shortfall
    /// gives 5.
    [[nodiscard]] int exitCode(bool strict) const;
    /// Whether the action is a change that the same test, run again, can judge.
    [[nodiscard]] bool asksForRetest() const;
};

/// Also judges a run that is still going, by what it has seen so far.
Assessment assess(const RunRecord& record);
/// Whether a job must not start on this card. If `strict`, only exit code 0 lets it.
bool stopsJob(const RunRecord& record, bool strict);
/// Needs at least one record.
const RunRecord& worstRun(const std::vector<RunRecord>& records);
/// Marks the runs that were much slower than others of the same model, test and size.
void compareWithPeers(const std::vector<std::pair<const RunRecord*, Assessment*>>& runs);

} // namespace vrs
