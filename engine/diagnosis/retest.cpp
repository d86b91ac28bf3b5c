// A retest is judged from its own record, which holds what matters of the run before it. So a saved result reads the
// same anywhere.
#include "diagnosis/judging.h"

namespace vrs {
namespace {

// A retest is weaker below these shares of the earlier run.
constexpr double leastShareOfSize = 0.9;
constexpr double leastShareOfLength = 0.8;
// Two runs with no change between them differ by less.
constexpr double leastChangeOfClock = 0.01;
constexpr double leastChangeCelsius = 10;

bool isFailure(const std::string& verdict) {
    return verdict == verdictId(Verdict::ErrorsFound) || verdict == verdictId(Verdict::DeviceFailed);
}

Setup setupOf(const Conditions& conditions, const RunRecord& record) {
    const auto sensors = record.extremes().sensors;
    return {workingMemoryMegahertz(record),    conditions.memoryOverclockMegahertz,
            conditions.coreOverclockMegahertz, sensors.memoryCelsius ? sensors.memoryCelsius : sensors.coreCelsius,
            record.start.device.driver,        record.start.device.pciAddress};
}

std::set<Retest::Change> changesBetween(const Setup& before, const Setup& after) {
    const bool haveClocks = before.memoryMegahertz && after.memoryMegahertz;
    const double clockRise = haveClocks ? *after.memoryMegahertz - *before.memoryMegahertz
                                        : after.memoryOverclockMegahertz - before.memoryOverclockMegahertz;
    const double leastRise = leastChangeOfClock * before.memoryMegahertz.value_or(0);
    const double warming = before.celsius && after.celsius ? *after.celsius - *before.celsius : 0;
    std::set<Retest::Change> changes;
    for (const auto& [change, shows] :
         {std::pair(Retest::MemoryClockLowered, clockRise < -leastRise),
          {Retest::MemoryClockRaised, clockRise > leastRise},
          {Retest::CoreClockLowered, after.coreOverclockMegahertz < before.coreOverclockMegahertz},
          {Retest::Cooler, warming <= -leastChangeCelsius},
          {Retest::Hotter, warming >= leastChangeCelsius},
          {Retest::Driver, before.driver != after.driver},
          {Retest::Slot, before.pciAddress != after.pciAddress}})
        if (shows)
            changes.insert(change);
    return changes;
}

// The self-check does more on a card that errs in it, which a sound card's retest could never match.
Work workToMatch(const RunRecord& record) {
    auto work = record.work;
    for (const auto& row : record.rows)
        work.bytesChecked -= row.test == selfCheckId ? std::min(row.work.bytesChecked, work.bytesChecked) : 0;
    return work;
}

// A test that had failed, or one for a part that was in doubt.
std::optional<std::string> testLeftOut(const Assessment& assessment, const RunRecord& record) {
    for (const auto& test : record.earlier->failedTests)
        if (std::ranges::none_of(record.rows, [&](const TestRow& row) { return row.test == test && !row.unsupported; }))
            return test;
    const auto& load = record.earlier->failedUnder;
    const auto isOfLoad = [&](const std::string& test) { return test != selfCheckId && loadId(loadOf(test)) == load; };
    if (const auto test = std::ranges::find_if(catalogue(), isOfLoad, &MemoryTest::id);
        test != catalogue().end() && std::ranges::none_of(record.rows, isOfLoad, &TestRow::test))
        return test->id;
    for (const auto& test : catalogue())
        if (assessment.stateOf(test.part) == PartState::NotTested &&
            std::ranges::count(record.earlier->partsInDoubt, partIds.at(static_cast<std::size_t>(test.part))) > 0)
            return test.id;
    return std::nullopt;
}

// A marginal overclock errs in one run and not in the next, so a clean run at the same clocks proves nothing.
bool keptBlamedOverclock(const Retest& retest, const Assessment& assessment, const EarlierRun& earlier) {
    const auto lowersClock = [&](const ActionKind& kind) {
        return kind.advice == Advice::LowerClock && !earlier.actions.empty() && earlier.actions.back() == kind.id;
    };
    const auto before = earlier.setup.memoryOverclockMegahertz;
    const auto now = retest.setup.memoryOverclockMegahertz;
    return std::ranges::any_of(actionKinds, lowersClock) && assessment.conditions.clocks == Conditions::Raised &&
           (now > before || isSameClock(now, before)) && !retest.changes.contains(Retest::MemoryClockLowered) &&
           !retest.changes.contains(Retest::CoreClockLowered);
}

Retest::Weakness weaknessOf(const Retest& retest, const Assessment& assessment, const RunRecord& record) {
    using enum Retest::Weakness;
    const auto& earlier = *record.earlier;
    // Those about the size are left to the comparison of sizes.
    const auto weakens = [](const Notice& warning) {
        return warning.code != Notice::Simulated && warning.code != Notice::LowCoverage &&
               warning.code != Notice::SmallPageFile;
    };
    if (assessment.verdict != Verdict::Pass)
        return NoVerdict;
    if (std::ranges::any_of(assessment.warnings, weakens))
        return Warning;
    if (keptBlamedOverclock(retest, assessment, earlier))
        return SameOverclock;
    if (assessment.hasGap(Gap::LowClock))
        return LowClock;
    if (record.coverage.bytesTested < scaled(earlier.bytesTested, leastShareOfSize))
        return Smaller;
    if (assessment.hasGap(Gap::NoMemoryTest) || assessment.hasGap(Gap::Tuning))
        return NoMemoryTest;
    if (!retest.test.empty())
        return TestLeftOut;
    // Errors slow a run down, and a lower clock does too, so it is shorter only if it is so by both measures.
    if (record.work.seconds < leastShareOfLength * earlier.work.seconds &&
        workToMatch(record).bytesChecked < scaled(earlier.work.bytesChecked, leastShareOfLength))
        return Shorter;
    // Better cooling is a cure where it was the advice, and a lower clock cools a card too.
    const bool meantToCool = wasTold(record, Advice::CheckCooling) || wasTold(record, Action::ResetAndCool) ||
                             retest.changes.contains(Retest::MemoryClockLowered) ||
                             retest.changes.contains(Retest::CoreClockLowered);
    return retest.changes.contains(Retest::Cooler) && !meantToCool ? Cooler : None;
}

// One event or a crash names no part, so after those no part is new.
bool failsInNewWay(const Assessment& assessment, const EarlierRun& earlier) {
    if (assessment.verdict == Verdict::DeviceFailed)
        return earlier.verdict != verdictId(Verdict::DeviceFailed);
    for (std::size_t part = 0; part < partIds.size() && !earlier.partsInDoubt.empty(); ++part)
        if (assessment.parts.at(part) == PartState::Faulty &&
            std::ranges::count(earlier.partsInDoubt, partIds.at(part)) == 0)
            return true;
    return false;
}

} // namespace

bool wasTold(const RunRecord& record, Action action) {
    return record.earlier && std::ranges::count(record.earlier->actions, kindOf(action).id) > 0;
}

bool wasTold(const RunRecord& record, Advice advice) {
    return std::ranges::any_of(
        actionKinds, [&](const ActionKind& kind) { return kind.advice == advice && wasTold(record, kind.action); });
}

std::optional<Retest> judgeRetest(const Assessment& assessment, const RunRecord& record) {
    if (!record.earlier || record.start.plan.tunes())
        return std::nullopt;
    const auto& earlier = *record.earlier;
    Retest retest{.setup = setupOf(assessment.conditions, record), .failedBefore = isFailure(earlier.verdict)};
    retest.changes = changesBetween(earlier.setup, retest.setup);
    // A run that was only cut short gives nothing to cure. And to try the loads apart, with nothing changed, is to look
    // for a crash, not to prove a cure.
    if (earlier.verdict == verdictId(Verdict::CouldNotTest) ||
        (record.start.plan.findsCrashes() && assessment.verdict == Verdict::Pass && retest.changes.empty() &&
         !wasTold(record, Advice::CheckPower)))
        return std::nullopt;
    if (isFailure(verdictId(assessment.verdict))) {
        // A bad riser that has been cured is no first strike against the card.
        if (earlier.partsInDoubt == std::vector<std::string>{partIds.at(static_cast<std::size_t>(Part::Link))} &&
            assessment.stateOf(Part::Link) == PartState::Sound)
            retest.failedBefore = false;
        retest.outcome =
            retest.failedBefore && !failsInNewWay(assessment, earlier) ? Retest::StillFailing : Retest::Worse;
    } else if (!retest.failedBefore) {
        retest.outcome = assessment.verdict == Verdict::Pass ? Retest::StillClean : Retest::Unproven;
    } else {
        retest.test = testLeftOut(assessment, record).value_or("");
        retest.weakness = weaknessOf(retest, assessment, record);
        retest.outcome = retest.weakness == Retest::Weakness::None ? Retest::Cured : Retest::Unproven;
    }
    return retest;
}

std::optional<EarlierRun> asEarlierRun(const RunRecord& record) {
    const auto assessment = assess(record);
    const bool failed = isFailure(verdictId(assessment.verdict));
    // A run that settled nothing leaves the question open for the next.
    if (!failed && !assessment.crash && (assessment.verdict != Verdict::Pass || assessment.retestIs(Retest::Unproven)))
        return record.earlier;
    EarlierRun earlier{.unixSeconds = record.start.unixSeconds,
                       .verdict = verdictId(assessment.verdict),
                       .bytesTested = record.coverage.bytesTested,
                       .work = workToMatch(record),
                       .setup = setupOf(assessment.conditions, record)};
    for (std::size_t part = 0; part < partIds.size(); ++part)
        if (assessment.parts.at(part) >= PartState::Suspect)
            earlier.partsInDoubt.emplace_back(partIds.at(part));
    for (const auto& row : record.totalsByTest())
        if (row.errors() > 0 && testWithId(row.test) != nullptr)
            earlier.failedTests.push_back(row.test);
    if (!failed && assessment.crash && record.earlier && isFailure(record.earlier->verdict))
        earlier = *record.earlier;
    if (assessment.crash)
        earlier.failedUnder = loadId(assessment.crash->load);
    if ((failed || assessment.crash) && record.earlier)
        earlier.actions = record.earlier->actions;
    if ((failed || assessment.crash) && !wasTold(record, assessment.action))
        earlier.actions.emplace_back(kindOf(assessment.action).id);
    return earlier;
}

RunRecord asRetestOf(RunRecord after, const RunRecord& before) {
    const bool follows =
        isSameCard(before, after).value_or(true) && after.start.unixSeconds >= before.start.unixSeconds;
    after.earlier = follows ? asEarlierRun(before) : std::nullopt;
    return after;
}

} // namespace vrs
