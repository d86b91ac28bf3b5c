#include "diagnosis/judging.h"

#include "diagnosis/chance.h"

#include <utility>

namespace vrs {
namespace {

// Beside another fault of the memory, fewer errors than these are strays and no second fault.
constexpr double leastShareOfSecondFault = 0.1;
constexpr std::uint64_t leastEventsOfSecondFault = 5;

const LooseErrors* looseErrorsOf(const Finding& finding) {
    return std::get_if<LooseErrors>(&finding.details);
}

// The one rate test. Errors come in lumps, so it is the events that must be too many for luck.
bool memoryMayExplain(const Finding& finding) {
    const auto* errors = looseErrorsOf(finding);
    if (errors == nullptr || !errors->expectedFromMemory)
        return false;
    const double expected = *errors->expectedFromMemory;
    return errors->events < 2 || static_cast<double>(errors->count) < leastTimesMemory * expected ||
           chanceOfAtLeast(errors->events, expected * ratio(errors->events, errors->count)) >= mostChanceOfBlame;
}

// The one rule for single events.
bool isLone(const Finding& finding) {
    return looseErrorsOf(finding) != nullptr && looseErrorsOf(finding)->events < 2;
}

bool isOfMemory(const Finding& finding) {
    return findingKinds.at(finding.code).part == Part::Memory;
}

bool isRemark(const Finding& finding) {
    return finding.code >= Finding::FewChannels;
}

// All that was seen rests on too little to blame any part.
Finding summaryOf(const std::vector<Finding>& masked, const Evidence& evidence) {
    auto all = evidence.spoiltTallies;
    for (const auto& finding : masked)
        if (const auto* errors = looseErrorsOf(finding); errors != nullptr && errors->events > 0)
            all = {errors->test, all.count + errors->count, all.events + errors->events, errors->firstOffset};
    return {all.events == 1 && !evidence.untriedRepeats ? Finding::SingleEvent : Finding::Unclear, all};
}

} // namespace

Attribution attribute(std::vector<Finding> findings, const Evidence& evidence) {
    Attribution result;
    const auto mask = [&](const auto& isMasked) {
        const auto before = std::exchange(findings, {});
        for (const auto& finding : before)
            (isMasked(finding, before) ? result.masked : findings).push_back(finding);
    };
    mask([](const Finding& finding, const auto& all) {
        return isLone(finding) || (memoryMayExplain(finding) && std::ranges::any_of(all, isOfMemory));
    });
    mask([&](const Finding& finding, const auto& all) {
        const auto& loose = evidence.otherMemoryErrors;
        const bool strays = finding.code == Finding::Marginal && std::ranges::count_if(all, isOfMemory) > 1 &&
                            (loose.events < leastEventsOfSecondFault ||
                             ratio(loose.count, evidence.record.errors.words) < leastShareOfSecondFault);
        return strays || (!finding.cameBack && std::ranges::any_of(all, [&](const Finding& other) {
                   return other.code != finding.code &&
                          (findingKinds.at(other.code).explains & findingSet(finding.code)) != 0;
               }));
    });
    // Where the errors of another part were stored says nothing about the channels.
    mask([](const Finding& finding, const auto& all) {
        return std::holds_alternative<Concentration>(finding.details) && std::ranges::none_of(all, isOfMemory);
    });
    const auto blame = [&](std::optional<Part> part, PartState state) {
        if (part)
            result.parts.at(static_cast<std::size_t>(*part)) = std::max(result.stateOf(*part), state);
    };
    if (std::ranges::all_of(findings, isRemark) && evidence.record.errorCount() > 0) {
        findings.push_back(summaryOf(result.masked, evidence));
        for (const auto part : {Part::Memory, Part::Link})
            blame(part, evidence.spoiltTallies.events > 0 ? PartState::Suspect : PartState::NotTested);
    }
    for (const auto* list : {&findings, &result.masked})
        for (const auto& finding : *list) {
            blame(findingKinds.at(finding.code).part,
                  list == &findings && !memoryMayExplain(finding) ? PartState::Faulty : PartState::Suspect);
            if (memoryMayExplain(finding))
                blame(Part::Memory, PartState::Suspect);
        }
    std::ranges::stable_sort(findings, {},
                             [](const Finding& f) { return std::tuple(isRemark(f), !f.cameBack, f.code); });
    result.findings = std::move(findings);
    return result;
}

} // namespace vrs
