#include "diagnosis/judging.h"

#include "watch/temperature.h"

#include <algorithm>

namespace vrs {
namespace {

// Windows gives no offset, but the clock shows an overclock all the same. Drivers round it by far less than this.
constexpr double leastShareOfTopClockWhenRaised = 1.03;

// How far the user has raised the clock in a run of Tune, beyond its first step and the card's own top clock.
double megahertzTunedUp(const RunRecord& record) {
    const auto& steps = record.tuning.steps;
    const auto first =
        std::ranges::find_if(steps, [](const TuneStep& step) { return step.memoryMegahertz.has_value(); });
    if (!record.start.plan.tunes() || first == steps.end())
        return record.start.plan.tunedUpMegahertz;
    const auto highest = std::ranges::max_element(steps, {}, &TuneStep::memoryMegahertz)->memoryMegahertz;
    const auto stock = std::max(first->memoryMegahertz, record.card.maxMemoryMegahertz);
    return highest > stock && !isSameClock(highest, stock) ? highest.value_or(0) - stock.value_or(0) : 0;
}

std::optional<double> memoryOverclockOf(const RunRecord& record, std::optional<double> offset) {
    const auto clock = workingMemoryMegahertz(record);
    const auto top = record.card.maxMemoryMegahertz;
    if (!(offset > 0) && top > 0 && clock > leastShareOfTopClockWhenRaised * top.value_or(0))
        return clock.value_or(0) - top.value_or(0);
    const double tunedUp = megahertzTunedUp(record);
    // A rise that Tune saw itself counts for more than an offset of 0.
    return tunedUp > 0 && (!offset || (offset <= 0 && record.start.plan.tunes())) ? tunedUp : offset;
}

// A card that is slow throughout may simply be sick, so that is excused only once. Copies of the tally slow it too.
bool erredOutsideCard(const RunRecord& record) {
    const auto& coverage = record.coverage;
    const auto isLeftOut = [&](const auto& region) {
        const auto begin = region.first * coverage.regionBytes;
        return std::ranges::any_of(coverage.leftOut, [&](const auto& range) {
            return range.first <= begin && begin + coverage.regionBytes <= range.second;
        });
    };
    if (record.errors.regions.empty() || record.errorCount() > record.errors.words ||
        record.has(Notice::CountersSpoilt))
        return false;
    return std::ranges::all_of(record.errors.regions, isLeftOut) ||
           (record.has(Notice::AllSlow) && !wasTold(record, Action::RuleOutSystemRam));
}

} // namespace

Cooling coolingOf(const Assessment& assessment, const RunRecord& record) {
    if (record.end.ending == Ending::TooHot || std::ranges::any_of(assessment.notices, [](const Notice& n) {
            return n.kind().advice == Advice::CheckCooling;
        }))
        return Cooling::TooHot;
    const auto sensors = record.extremes().sensors;
    if (assessment.has(Notice::SensorLost) || !(sensors.coreCelsius || sensors.memoryCelsius || sensors.hotSpotCelsius))
        return Cooling::NoSensor;
    return assessment.verdict == Verdict::Pass || record.end.ending == Ending::Completed ? Cooling::Fine
                                                                                         : Cooling::FineSoFar;
}

Conditions conditionsOf(const Assessment& assessment, const RunRecord& record) {
    const auto sensors = record.extremes().sensors;
    const auto memory = memoryOverclockOf(record, sensors.memoryOverclockMegahertz);
    const auto core = sensors.coreOverclockMegahertz;
    Conditions conditions{memory > 0 || core > 0 ? Conditions::Raised
                          : memory && core       ? Conditions::Stock
                                                 : Conditions::Unknown,
                          memory.value_or(0), core.value_or(0)};
    // A reading that the next one contradicts is not enough.
    const bool hot = std::ranges::count_if(record.timeline, runsHot, &TimelinePoint::sensors) > 1 ||
                     runsHot(record.sensors) || assessment.cooling == Cooling::TooHot;
    // The memory can be 50 °C above the core, so only a sensor of its own shows that it is cool.
    if (hot || sensors.memoryCelsius)
        conditions.hot = hot;
    conditions.mayBeSystemRam = erredOutsideCard(record);
    return conditions;
}

} // namespace vrs
