#pragma once

#include "record/events.h"
#include "record/tune_steps.h"

namespace vrs {

/// One memory test in one iteration or, in a long run, in several adjacent ones.
struct TestRow {
    std::string test;
    std::uint64_t iteration = 0;
    std::uint64_t lastIteration = 0;
    Work work;
    std::uint64_t errorWords = 0;
    std::uint64_t errorBits = 0;
    std::uint64_t partErrors = 0;
    bool unsupported = false;
    /// How many batches had errors of the memory.
    std::uint64_t failedBatches = 0;
    /// Kept only where a test lasts long enough to have a power of its own.
    double sumOfWatts = 0;
    std::uint64_t readingsOfWatts = 0;

    [[nodiscard]] std::uint64_t errors() const { return errorWords + partErrors; }
    bool operator==(const TestRow&) const = default;
};

/// A stretch of time. It keeps the extremes, so that merging two loses no spike.
struct TimelinePoint {
    double seconds = 0;
    Work work;
    std::uint64_t errorWords = 0;
    std::optional<double> slowestBytesPerSecond;
    /// The highest temperatures and power, the lowest clocks, and the last counters.
    SensorReading sensors;
    /// The part of `work` whose bandwidth can stand for the card's.
    Work steadyWork;
    /// A clock was low all through the stretch only if these are low too.
    std::optional<double> highestCoreMegahertz;
    std::optional<double> highestMemoryMegahertz;

    bool operator==(const TimelinePoint&) const = default;
};

/// A test that can confirm or withdraw the clock of an earlier run of Tune.
struct LaterTest {
    bool failed = false;
    std::optional<double> memoryMegahertz;
    bool operator==(const LaterTest&) const = default;
};

inline constexpr std::size_t maxRows = 10'000;
inline constexpr std::size_t maxTimelinePoints = 2'000;

/// All that is known about a run: the fold of its events. Its size is bounded however long the run is.
struct RunRecord {
    RunStarted start;
    CardFacts card;
    Probe probe;
    ShapeChoice shape;
    CacheSize cache;
    Coverage coverage;
    TestStarted current;
    WorkDone latest;
    /// For how long the driver has been silent now, and has been in all.
    double stalledSeconds = 0;
    double secondsLostToStalls = 0;
    /// The part of that which was neither the first launch of a kernel nor a stopped process.
    double secondsFrozen = 0;
    RunEnded end;
    double seconds = 0;
    std::uint64_t iterationsDone = 0;
    Work work;

    ErrorTotals errors;
    std::vector<ErrorSample> samples;
    /// One entry for each test that had any.
    std::vector<PartErrors> partErrors;
    std::optional<double> firstErrorSeconds;
    std::uint64_t firstErrorIteration = 0;

    bool followingUp = false;
    FollowUp followUp;
    /// The first, and the last few before the latest.
    std::vector<FollowUp> earlierFollowUps;
    /// The last ten minutes or so.
    std::vector<FocusTick> focus;
    /// Those within that time.
    std::vector<FocusMark> focusMarks;
    TuneSteps tuning;

    std::vector<TestRow> rows;
    std::uint64_t iterationsPerRow = 1;
    std::vector<TimelinePoint> timeline;
    double secondsPerPoint = 1;

    SensorReading sensors;
    /// How far the ECC counters rose during the run.
    std::uint64_t eccCorrected = 0;
    std::uint64_t eccUncorrected = 0;
    std::vector<Notice> notices;
    std::optional<EarlierRun> earlier;
    /// For a run of Tune. The window finds it in the history, and a result that it saves keeps it.
    std::optional<LaterTest> later;
    /// For the journal of an earlier release: the tests that its presets did not have yet.
    std::vector<std::string> testsAddedSince;

    void apply(const Event& event);

    [[nodiscard]] bool running() const { return end.ending == Ending::Running; }
    [[nodiscard]] bool simulated() const { return !start.plan.simulate.empty(); }
    /// It was opened from a file that someone else may have made.
    [[nodiscard]] bool isForeign() const { return has(Notice::Foreign); }
    /// It has been stripped of what names the card and the computer.
    [[nodiscard]] bool isAnonymous() const { return start.host.empty() && !start.version.empty(); }
    [[nodiscard]] double secondsTested() const { return seconds - secondsLostToStalls; }
    [[nodiscard]] bool has(Notice::Code code) const;
    /// Errors in any part, and what the card itself reports: errors that ECC could not correct, and a row that it
    /// could not replace.
    [[nodiscard]] std::uint64_t errorCount() const;
    /// One row for each memory test that has started, in that order.
    [[nodiscard]] std::vector<TestRow> totalsByTest() const;
    /// One row for each iteration or merged group of them.
    [[nodiscard]] std::vector<TestRow> totalsByIteration() const;
    /// The timeline as one point.
    [[nodiscard]] TimelinePoint extremes() const;
    bool operator==(const RunRecord&) const = default;
};

/// The memory clock at which the run spent the middle of its time at work.
std::optional<double> workingMemoryMegahertz(const RunRecord& record);
/// Of the hashed test, which every preset but classic has; otherwise of the whole run.
double sustainedBandwidth(const RunRecord& record);
/// Over the last few seconds.
double recentBandwidth(const RunRecord& record);

/// Empty where nothing identifies a card.
std::optional<bool> isSameCard(const RunRecord& a, const RunRecord& b);

/// How a run ends whose device could not be read.
RunEnded endingOfUnreadable(const DeviceInfo& device);
/// A run that never reached a device.
RunRecord failedRun(const RunStarted& start, const RunEnded& end);

} // namespace vrs
