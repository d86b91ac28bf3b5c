// Holds the findings of one run against what its faults really were and did.
#include "score.h"

#include "base/text.h"

#include <set>

namespace vrs {
namespace {

// With fewer errors than this nobody can tell a line, an area or a unit from errors at random.
constexpr std::uint64_t leastErrorsToTell = 16;

Finding::Code findingFor(const DrawnFault& fault, const DrawnCard& card) {
    const std::array<Finding::Code, DrawnFault::names.size()> codes{
        Finding::FixedCells,
        Finding::FixedCells,
        Finding::FixedCells,
        Finding::FixedCells,
        card.dataLines == 16 ? Finding::DataLine : Finding::WeakBit,
        Finding::DataLine,
        Finding::ByteLane,
        fault.how == DrawnFault::Stuck ? Finding::DeadChannel : Finding::Marginal,
        Finding::Marginal,
        Finding::Addressing,
        Finding::Link,
        Finding::Cache,
        Finding::ComputeUnit,
        Finding::LocalMemory,
        Finding::Arithmetic};
    return codes.at(fault.where);
}

// All that may truly be said of a card. Of two faults, one may hide the other.
struct Truth {
    std::set<Finding::Code> findings;
    std::set<Part> parts;
    std::uint32_t bits = 0;
    std::vector<kernel::FieldFault> cells;

    // A fault that has shown few errors may go by a vaguer name.
    void add(const DrawnFault& fault, const Draw& draw, bool few) {
        const auto field = fieldOf(fault, draw.card, draw.plan.size.bytes);
        parts.insert(fault.part());
        bits |= field.garbles != 0 || field.readFromMask != 0
                    ? ~0U
                    : field.setMask | field.clearMask | field.flipMask | field.flipOneOf | field.inversionMask |
                          field.bridgedMask | field.bridgedMask << 1;
        if (fault.where <= DrawnFault::Area)
            cells.push_back(field);
        findings.insert(field.channels != 0 ? Finding::FewChannels : Finding::AllChannels);
        // A row lies in a few stripes, and so in a few channels.
        if (fault.where <= DrawnFault::Column)
            findings.insert(Finding::FewChannels);
        // Each fault has a map of channels of its own, so beside another it is spread over them.
        if (draw.faults.size() > 1)
            findings.insert(Finding::AllChannels);
        if (fault.when == DrawnFault::AfterWarmUp)
            findings.insert(Finding::WarmUp);
        if (fault.when == DrawnFault::AtSteps)
            findings.insert(Finding::LoadSteps);
        if (few)
            findings.insert({Finding::SingleEvent, Finding::Unclear});
        if (fault.how == DrawnFault::Once)
            return;
        findings.insert(findingFor(fault, draw.card));
        if (few && (fault.isOfMemory() || fault.where == DrawnFault::Unit)) {
            findings.insert(Finding::Marginal);
            parts.insert(Part::Memory);
        }
        if (few && (fault.lasts() || findingFor(fault, draw.card) == Finding::DataLine))
            findings.insert(Finding::WeakBit);
    }

    [[nodiscard]] bool holdsCell(std::uint64_t offset) const {
        const auto word = offset / wordBytes;
        return std::ranges::any_of(cells, [&](const kernel::FieldFault& field) {
            return word >= field.begin && word < field.end && (word & field.addressMask) == field.addressValue;
        });
    }

    [[nodiscard]] std::string missIn(const Finding& finding) const {
        if (!findings.contains(finding.code))
            return fmt::format("{} is the wrong finding", finding.id());
        const auto* line = std::get_if<DataLine>(&finding.details);
        const auto* places = std::get_if<BadPlaces>(&finding.details);
        if ((line != nullptr && (line->mask & ~bits) != 0) || (places != nullptr && (places->bits & ~bits) != 0))
            return fmt::format("{} names the wrong bits", finding.id());
        return places != nullptr && !holdsCell(places->firstOffset) ? "the wrong place is named" : "";
    }
};

} // namespace

std::string missOf(const Draw& draw, const DrawnRun& run) {
    const auto assessment = assess(run.record);
    const auto mishap = run.mishapHappened ? draw.mishap.kind : Mishap::None;
    const bool cutShort = mishap != Mishap::None && mishap != Mishap::Sleep && mishap != Mishap::TimeUp;
    if (!cutShort && run.record.end.ending != Ending::Completed)
        return "the run did not go on to its end";
    Truth truth;
    bool onlyByClock = draw.plan.tunes();
    for (std::size_t i = 0; i < draw.faults.size(); ++i) {
        const auto& fault = draw.faults[i];
        const auto& sightings = run.sightings.at(i);
        // What was in flight when a run was cut short never reached its record.
        const bool few = sightings.seen < leastErrorsToTell || fault.how == DrawnFault::Once ||
                         (cutShort && sightings.launchesInTests == 0);
        if (sightings.strikes > 0)
            truth.add(fault, draw, few);
        if (!few && draw.faults.size() == 1 && assessment.stateOf(fault.part()) == PartState::Sound)
            return "the faulty part is called sound";
        onlyByClock = onlyByClock && (sightings.seen == 0 || fault.cause == DrawnFault::Overclock);
        // One that shows only at a raised clock cannot be told from the clock's own doing.
        if (draw.plan.tunes() && sightings.lowestClock > draw.tunedClocks.front())
            truth.findings.insert(Finding::ClockTooHigh);
    }
    if (onlyByClock && assessment.stateOf(Part::Memory) == PartState::Faulty)
        return "memory that failed only above its best clock is called faulty";
    for (const auto& finding : assessment.findings)
        if (auto miss = truth.missIn(finding); !miss.empty())
            return miss;
    for (const auto part : {Part::Memory, Part::Link, Part::Cache, Part::Core})
        if (assessment.stateOf(part) == PartState::Faulty && !truth.parts.contains(part))
            return "a sound part is called faulty";
    return "";
}

} // namespace vrs
