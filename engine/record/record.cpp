#include "record/record.h"

#include "base/median.h"
#include "memtests/catalogue.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace vrs {
namespace {

template <typename T, typename Choose>
void keep(std::optional<T>& kept, const std::optional<T>& next, Choose choose) {
    if (next)
        kept = kept ? choose(*kept, *next) : *next;
}

constexpr auto higher = [](auto a, auto b) { return std::max(a, b); };
constexpr auto lower = [](auto a, auto b) { return std::min(a, b); };
constexpr auto later = [](auto /*earlier*/, auto next) { return next; };

void merge(TimelinePoint& point, const TimelinePoint& next) {
    point.work += next.work;
    point.steadyWork += next.steadyWork;
    point.errorWords += next.errorWords;
    keep(point.slowestBytesPerSecond, next.slowestBytesPerSecond, lower);
    keep(point.highestCoreMegahertz, next.highestCoreMegahertz, higher);
    keep(point.highestMemoryMegahertz, next.highestMemoryMegahertz, higher);
    point.sensors.powerBrake = point.sensors.powerBrake || next.sensors.powerBrake;
    keep(point.sensors.otherProgram, next.sensors.otherProgram, later);
    using S = SensorReading;
    for (const auto reading : {&S::coreCelsius, &S::memoryCelsius, &S::hotSpotCelsius, &S::watts,
                               &S::memoryOverclockMegahertz, &S::coreOverclockMegahertz})
        keep(point.sensors.*reading, next.sensors.*reading, higher);
    for (const auto reading : {&S::coreMegahertz, &S::memoryMegahertz})
        keep(point.sensors.*reading, next.sensors.*reading, lower);
    for (const auto reading : {&S::powerThrottled, &S::heatThrottled})
        keep(point.sensors.*reading, next.sensors.*reading, higher);
    for (const auto reading : {&S::linkGeneration, &S::linkWidth})
        keep(point.sensors.*reading, next.sensors.*reading, higher);
    for (const auto reading : {&S::eccCorrected, &S::eccUncorrected, &S::remappedRows, &S::pcieReplays})
        keep(point.sensors.*reading, next.sensors.*reading, later);
}

void addPoint(std::vector<TimelinePoint>& timeline, TimelinePoint point, double secondsPerPoint) {
    point.seconds = std::floor(point.seconds / secondsPerPoint) * secondsPerPoint;
    if (!timeline.empty() && timeline.back().seconds >= point.seconds)
        merge(timeline.back(), point);
    else
        timeline.push_back(point);
}

void merge(TestRow& row, const TestRow& next) {
    row.lastIteration = std::max(row.lastIteration, next.lastIteration);
    row.work += next.work;
    row.errorWords += next.errorWords;
    row.errorBits += next.errorBits;
    row.partErrors += next.partErrors;
    row.failedBatches += next.failedBatches;
    row.sumOfWatts += next.sumOfWatts;
    row.readingsOfWatts += next.readingsOfWatts;
}

bool sameGroup(const TestRow& a, const TestRow& b, std::uint64_t iterationsPerRow) {
    return (a.iteration - 1) / iterationsPerRow == (b.iteration - 1) / iterationsPerRow;
}

void addRow(std::vector<TestRow>& rows, const TestRow& next, std::uint64_t iterationsPerRow) {
    for (auto row = rows.rbegin(); row != rows.rend() && sameGroup(*row, next, iterationsPerRow); ++row)
        if (row->test == next.test)
            return merge(*row, next);
    rows.push_back(next);
}

// A counter that falls was reset by the driver, which is no error.
std::uint64_t rise(std::optional<std::uint64_t> before, std::optional<std::uint64_t> now) {
    return before && now && *now > *before ? *now - *before : 0;
}

struct Fold {
    RunRecord& record;

    void operator()(const RunStarted& event) { record.start = event; }
    void operator()(const CardFacts& event) { record.card = event; }
    void operator()(const EarlierRun& event) { record.earlier = event; }
    void operator()(const Probe& event) { record.probe = event; }
    void operator()(const ShapeChoice& event) { record.shape = event; }
    void operator()(const Froze& event) { record.secondsFrozen += event.seconds; }
    void operator()(const Coverage& event) { record.coverage = event; }
    void operator()(const IterationDone& event) { record.iterationsDone = event.iteration; }

    // The run's clock stands at 0 while the card is being opened, so a stall there takes nothing from it.
    void operator()(const Stalled& event) {
        const double longer = event.seconds - std::exchange(record.stalledSeconds, event.seconds);
        record.secondsLostToStalls = std::min(record.secondsLostToStalls + std::max(longer, 0.0), record.seconds);
    }

    void operator()(const StepMarked& event) {
        if (record.start.plan.tunes() && record.focus.empty())
            record.tuning.mark(event.label);
        else if (record.focusMarks.size() < maxFocusTicks)
            record.focusMarks.push_back({record.focus.empty() ? 0 : record.focus.back().seconds, event.label});
    }

    void operator()(const RunEnded& event) {
        record.end = event;
        record.tuning.settle();
    }

    void operator()(const FollowingUp& event) { record.followingUp = event.active; }

    void operator()(const FollowUp& event) {
        constexpr std::size_t mostEarlier = 5;
        auto& earlier = record.earlierFollowUps;
        if (record.followUp.rounds > 0 && record.followUp.number != event.number)
            earlier.push_back(record.followUp);
        if (earlier.size() > mostEarlier)
            earlier.erase(earlier.begin() + 1);
        record.followUp = event;
    }

    void operator()(const FocusTick& event) {
        record.focus.push_back(event);
        if (record.focus.size() <= maxFocusTicks)
            return;
        record.focus.erase(record.focus.begin());
        std::erase_if(record.focusMarks,
                      [&](const FocusMark& mark) { return mark.seconds < record.focus.front().seconds; });
    }

    void operator()(const TestStarted& event) {
        record.current = event;
        record.latest.finished = false;
        addToRows({.unsupported = event.unsupported});
    }

    void operator()(const CacheSize& event) { record.cache = event; }

    void operator()(const PartErrors& event) {
        const auto same = std::ranges::find(record.partErrors, event.test, &PartErrors::test);
        (same != record.partErrors.end() ? *same : record.partErrors.emplace_back(PartErrors{event.test})) += event;
        addToRows({.partErrors = event.count});
        addToTuneStep(event.count);
    }

    void operator()(const WorkDone& event) {
        record.latest = event;
        record.work += event.work;
        addToRows({.work = event.work});
        TimelinePoint point{.work = event.work};
        // What is left when a memory test is cut short is too little to time.
        if (showsBandwidth() && (event.finished || event.work.seconds - event.work.idleSeconds >= 0.4)) {
            point.steadyWork = event.work;
            if (event.work.seconds - event.work.idleSeconds >= 0.1)
                point.slowestBytesPerSecond = event.work.bytesPerSecond();
            if (record.start.plan.tunes())
                record.tuning.add(event.work);
        }
        addToTimeline(point);
    }

    void operator()(const ErrorsFound& event) {
        if (!record.firstErrorSeconds) {
            record.firstErrorSeconds = record.seconds;
            record.firstErrorIteration = record.current.iteration;
        }
        record.errors += event.totals;
        addToTuneStep(event.totals.words);
        for (const auto& sample : event.samples)
            if (record.samples.size() < maxSamplesPerRun)
                record.samples.push_back(sample);
        addToRows({.errorWords = event.totals.words, .errorBits = event.totals.bits(), .failedBatches = event.batches});
        addToTimeline({.errorWords = event.totals.words});
    }

    void operator()(SensorReading event) {
        event.dropPlaceholders();
        const auto corrected = rise(record.sensors.eccCorrected, event.eccCorrected);
        const auto uncorrected = rise(record.sensors.eccUncorrected, event.eccUncorrected);
        record.eccCorrected += corrected;
        record.eccUncorrected += uncorrected;
        addToTuneStep(corrected + uncorrected +
                      (event.remappingFailed && !record.has(Notice::RemappingFailed) ? 1 : 0));
        if (record.eccCorrected > 0)
            (*this)(Notice{Notice::EccCorrected, {{"count", record.eccCorrected}}});
        if (event.remappingFailed)
            (*this)(Notice{Notice::RemappingFailed});
        addToTimeline({.sensors = event,
                       .highestCoreMegahertz = event.coreMegahertz,
                       .highestMemoryMegahertz = event.memoryMegahertz});
        if (record.start.plan.findsCrashes() && event.watts && !record.current.test.empty())
            addToRows({.sumOfWatts = *event.watts, .readingsOfWatts = 1});
        if (record.start.plan.tunes())
            record.tuning.add(event);
        // One failed reading must not hide a rise across it.
        keep(event.eccCorrected, record.sensors.eccCorrected, [](auto now, auto /*before*/) { return now; });
        keep(event.eccUncorrected, record.sensors.eccUncorrected, [](auto now, auto /*before*/) { return now; });
        record.sensors = event;
    }

    void operator()(const Notice& event) {
        const auto same = std::ranges::find(record.notices, event.code, &Notice::code);
        if (same != record.notices.end())
            *same = event;
        else
            record.notices.push_back(event);
    }

    // Each memory test has a speed of its own, so only the steady ones are shown, if the plan has any.
    [[nodiscard]] bool showsBandwidth() const {
        const auto isSteady = [](const std::string& id) {
            return testWithId(id) != nullptr && testWithId(id)->tempo == Tempo::Steady;
        };
        return record.current.test != selfCheckId &&
               (isSteady(record.current.test) || std::ranges::none_of(record.start.plan.tests, isSteady));
    }

    void addToTuneStep(std::uint64_t errors) {
        if (record.start.plan.tunes())
            record.tuning.addErrors(errors);
    }

    void addToRows(TestRow row) {
        row.test = record.current.test;
        row.iteration = row.lastIteration = record.current.iteration;
        addRow(record.rows, row, record.iterationsPerRow);
        if (record.rows.size() > maxRows && record.iterationsPerRow < record.current.iteration) {
            record.iterationsPerRow = std::max(record.iterationsPerRow, record.iterationsPerRow * 2);
            for (const auto& old : std::exchange(record.rows, {}))
                addRow(record.rows, old, record.iterationsPerRow);
        }
    }

    void addToTimeline(TimelinePoint point) {
        point.seconds = record.seconds;
        addPoint(record.timeline, point, record.secondsPerPoint);
        if (record.timeline.size() > maxTimelinePoints) {
            record.secondsPerPoint *= 2;
            for (const auto& old : std::exchange(record.timeline, {}))
                addPoint(record.timeline, old, record.secondsPerPoint);
        }
    }
};

} // namespace

void SensorReading::dropPlaceholders() {
    for (auto* megahertz : {&coreMegahertz, &memoryMegahertz})
        if (*megahertz <= 0)
            megahertz->reset();
    for (const auto counter : errorCounters)
        if (this->*counter >= std::numeric_limits<std::uint32_t>::max())
            (this->*counter).reset();
}

void RunRecord::apply(const Event& event) {
    seconds = std::max(seconds, event.seconds);
    std::visit(Fold{*this}, event.data);
}

std::uint64_t RunRecord::errorCount() const {
    auto count = errors.words + eccUncorrected + (has(Notice::RemappingFailed) ? 1 : 0);
    for (const auto& part : partErrors)
        count += part.count;
    return count;
}

bool RunRecord::has(Notice::Code code) const {
    return std::ranges::count(notices, code, &Notice::code) > 0;
}

std::vector<TestRow> RunRecord::totalsByTest() const {
    std::vector<TestRow> totals;
    for (const auto& row : rows)
        addRow(totals, row, std::numeric_limits<std::uint64_t>::max());
    return totals;
}

std::vector<TestRow> RunRecord::totalsByIteration() const {
    std::vector<TestRow> totals;
    for (auto row : rows) {
        row.test.clear();
        addRow(totals, row, iterationsPerRow);
    }
    return totals;
}

TimelinePoint RunRecord::extremes() const {
    TimelinePoint all;
    for (const auto& point : timeline)
        merge(all, point);
    return all;
}

std::optional<double> workingMemoryMegahertz(const RunRecord& record) {
    std::vector<double> clocks;
    // The first reading is taken before any work, and a card that holds data still may rest.
    for (const auto& point : record.timeline)
        if (point.seconds >= 1 && point.work.bytesMoved > 0 && point.sensors.memoryMegahertz)
            clocks.push_back(*point.sensors.memoryMegahertz);
    return medianOf(clocks);
}

double sustainedBandwidth(const RunRecord& record) {
    Work hashedWork;
    for (const auto& row : record.rows)
        if (row.test == "hashed")
            hashedWork += row.work;
    return (hashedWork.bytesMoved > 0 ? hashedWork : record.work).bytesPerSecond();
}

double recentBandwidth(const RunRecord& record) {
    if (record.stalledSeconds > 0 || record.followingUp || !record.focus.empty())
        return 0;
    Work recent;
    for (auto point = record.timeline.rbegin();
         point != record.timeline.rend() && recent.seconds - recent.idleSeconds < 1; ++point)
        recent += point->steadyWork;
    return recent.bytesPerSecond();
}

std::optional<bool> isSameCard(const RunRecord& a, const RunRecord& b) {
    if (!a.card.serial.empty() && !b.card.serial.empty())
        return a.card.serial == b.card.serial;
    return isSameCard(a.start.device, b.start.device);
}

RunEnded endingOfUnreadable(const DeviceInfo& device) {
    const auto code = device.problem.code;
    const bool blameless = code == Cause::OldOpenCl || code == Cause::NoDevice || code == Cause::OwnBug ||
                           code == Cause::Quoted || code == Cause::Killed || code == Cause::OutOfMemory;
    return {code == Cause::NoProgress ? Ending::Hung
            : blameless               ? Ending::CouldNotStart
                                      : Ending::DeviceFailed,
            device.problem};
}

RunRecord failedRun(const RunStarted& start, const RunEnded& end) {
    return {.start = start, .end = end};
}

} // namespace vrs
