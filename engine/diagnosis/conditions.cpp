#include "diagnosis/judging.h"

#include "watch/temperature.h"

namespace vrs {
namespace {

// Windows gives no offset, but the clock shows an overclock all the same. Drivers round it by far less than this.
constexpr double leastShareOfTopClockWhenRaised = 1.03;

std::optional<double> memoryOverclockOf(const RunRecord& record, std::optional<double> offset) {
    const auto clock = workingMemoryMegahertz(record);
    const auto top = record.card.maxMemoryMegahertz;
    if (!(offset > 0) && top > 0 && clock > leastShareOfTopClockWhenRaised * top.value_or(0))
        return clock.value_or(0) - top.value_or(0);
    return !offset && record.start.plan.tunedUpMegahertz > 0 ? record.start.plan.tunedUpMegahertz : offset;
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
    return conditions;
}

} // namespace vrs
