// Judges a run that went down. The load that it was under says where to look: the power supply shows itself under the
// heavy loads and the slot under the link's, while a driver can fail under any. So the driver is named only when
// nothing points elsewhere, and never twice.
#include "diagnosis/judging.h"

#include "watch/temperature.h"

namespace vrs {
namespace {

constexpr std::uint64_t xidOfLeavingBus = 79;
// A card is at its heat limit when it is this close.
constexpr double marginOfLimitCelsius = 7;

bool isHeavy(Load load) {
    return load >= Load::Core;
}

bool hasEnded(const std::string& test, const RunRecord& record) {
    return std::ranges::count(record.rows, test, &TestRow::test) > 0 &&
           (record.iterationsDone > 0 || test != record.current.test);
}

// All that is worth trying for this crash, in order.
std::vector<Action> remediesFor(const Crash& crash, const Assessment& assessment, const RunRecord& record) {
    const bool triedLoads = record.start.plan.findsCrashes();
    const bool computerWentDown = record.end.ending == Ending::Interrupted;
    std::vector<Action> remedies;
    if (assessment.conditions.clocks == Conditions::Raised)
        remedies.push_back(Action::ResetOverclock);
    if (crash.atHeatLimit)
        remedies.push_back(Action::CoolDown);
    const bool pointsAtPower = crash.leftBus || assessment.has(Notice::PowerBrake) ||
                               (computerWentDown && isHeavy(crash.load) && (triedLoads || crash.repeats));
    if (!pointsAtPower && !triedLoads && isHeavy(crash.load))
        remedies.push_back(Action::FindCrashCause);
    if (!pointsAtPower)
        remedies.push_back(Action::UpdateDriver);
    if (pointsAtPower || (crash.repeats && isHeavy(crash.load)))
        remedies.insert(remedies.end(), {Action::CheckPower, Action::TryAnotherSupply});
    else if (crash.repeats && crash.load == Load::Link)
        remedies.push_back(Action::Reseat);
    else if (!triedLoads)
        remedies.push_back(Action::FindCrashCause);
    if (!pointsAtPower && !isHeavy(crash.load))
        remedies.push_back(Action::TryAnotherSlot);
    return remedies;
}

} // namespace

std::optional<Crash> crashOf(const Assessment& assessment, const RunRecord& record) {
    if (!assessment.wentDown || record.current.test.empty())
        return std::nullopt;
    Crash crash{record.followingUp ? Load::Memory : loadOf(record.current.test)};
    for (const auto& point : record.timeline)
        for (const auto& [last, reading] : {std::pair(&crash.watts, point.sensors.watts),
                                            {&crash.coreCelsius, point.sensors.coreCelsius},
                                            {&crash.memoryCelsius, point.sensors.memoryCelsius}})
            *last = reading ? reading : *last;
    crash.leftBus = std::ranges::any_of(record.notices, [](const Notice& notice) {
        return notice.code == Notice::Xid && notice.values.whole("xid") == xidOfLeavingBus;
    });
    const double limit =
        std::min(record.card.coreLimitCelsius.value_or(Plan().maxTemperatureCelsius), Plan().maxTemperatureCelsius);
    crash.atHeatLimit = assessment.cooling == Cooling::TooHot ||
                        crash.coreCelsius >= std::max(limit - marginOfLimitCelsius, hotCoreCelsius);
    crash.repeats = record.earlier && record.earlier->failedUnder == loadId(crash.load);
    return crash;
}

std::vector<LoadTrial> loadsOf(const Assessment& assessment, const RunRecord& record) {
    std::vector<LoadTrial> trials;
    if (!record.start.plan.findsCrashes())
        return trials;
    const auto rows = record.totalsByTest();
    for (const auto& test : record.start.plan.tests) {
        auto& trial = trials.emplace_back(LoadTrial{loadOf(test)});
        const auto row = std::ranges::find(rows, test, &TestRow::test);
        if (row == rows.end())
            continue;
        trial.state = assessment.crash && test == record.current.test ? LoadTrial::Failed
                      : hasEnded(test, record)                        ? LoadTrial::Survived
                      : record.running()                              ? LoadTrial::Running
                                                                      : LoadTrial::CutShort;
        if (row->readingsOfWatts > 0)
            trial.watts = row->sumOfWatts / static_cast<double>(row->readingsOfWatts);
        trial.bytesPerSecond = Work{0, row->work.bytesMoved, row->work.seconds}.bytesPerSecond();
    }
    return trials;
}

// The tests that load the whole card prove nothing of the memory that its own tests have not.
PartState provedBeforeCrash(Part part, const Crash& crash, const RunRecord& record) {
    bool any = false;
    bool all = true;
    for (const auto& id : record.start.plan.tests)
        if (const auto* test = testWithId(id); test != nullptr && test->part == part && loadOf(id) < Load::Both) {
            const auto row = std::ranges::find(record.rows, id, &TestRow::test);
            any = any || (hasEnded(id, record) && !row->unsupported);
            // Those of memtestCL come after the heavy loads, and add little to the others.
            all = all && (hasEnded(id, record) || crash.load >= Load::Both) && id != record.current.test;
        }
    return !any ? PartState::NotTested : all ? PartState::Sound : PartState::PartlyTested;
}

Action afterCrash(const Assessment& assessment, const RunRecord& record) {
    const auto& roundTrip = record.end.cause.values;
    const bool atStock = assessment.conditions.clocks == Conditions::Stock;
    // Memory that the host alone could not write and read back is no fault of the driver.
    if (roundTrip.has("words") && roundTrip.whole("count") > 0)
        return atStock                                      ? Action::ReturnCard
               : wasTold(record, Action::ResetAnyOverclock) ? Action::ReturnIfAtStock
                                                            : Action::ResetAnyOverclock;
    if (record.end.cause.code == Cause::NeedsReset && !wasTold(record, Action::RemoveCause))
        return Action::RemoveCause;
    if (!assessment.crash)
        return wasTold(record, Action::UpdateDriver) ? Action::TryAnotherSlot : Action::UpdateDriver;
    for (const auto remedy : remediesFor(*assessment.crash, assessment, record))
        if (!wasTold(record, remedy))
            return remedy;
    return assessment.crash->repeats ? Action::ReturnCard : Action::TryAnotherSupply;
}

} // namespace vrs
