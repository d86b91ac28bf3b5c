#include "diagnosis/assessment.h"

#include "diagnosis/rules.h"
#include "diagnosis/tuning.h"

#include <iterator>

namespace vrs {
namespace {

Advice adviceAfterErrors(const Assessment& assessment) {
    const auto& lead = assessment.findings.front();
    const auto& conditions = assessment.conditions;
    const auto usual = findingKinds.at(lead.code).advice;
    const bool knownCool = conditions.hot == false;
    if (usual == Advice::CheckCooling)
        return knownCool ? Advice::Replace : usual;
    if (usual != Advice::LowerClock)
        return usual;
    if (lead.cameBack)
        return Advice::Replace;
    if (conditions.clocks == Conditions::Raised)
        return Advice::LowerClock;
    if (conditions.hot.value_or(assessment.has(Finding::WarmUp)))
        return Advice::CheckCooling;
    if (conditions.clocks == Conditions::Unknown)
        return Advice::LowerClock;
    return lead.code == Finding::Unclear ? Advice::TestMore : Advice::Replace;
}

// Whoever tunes is raising the clock until something gives. Errors at the first clock are judged as in any test.
bool isTunedTooHigh(const Assessment& assessment, const RunRecord& record) {
    if (!record.start.plan.tunes() || assessment.has(Finding::RemappingFailed))
        return false;
    const bool crashed = assessment.verdict == Verdict::DeviceFailed && !record.tuning.steps.empty();
    if (!crashed && assessment.verdict != Verdict::ErrorsFound)
        return false;
    // The clock may have been raised unseen: just before a crash, or with no sensor and no step marked.
    const bool raisedUnseen = crashed || (record.firstErrorIteration > 1 && !record.tuning.latest.memoryMegahertz);
    return std::ranges::any_of(judgeSteps(record), &JudgedStep::best) ||
           (raisedUnseen && assessment.conditions.clocks != Conditions::Stock);
}

Advice adviceOf(const Assessment& assessment, const RunRecord& record) {
    const auto verdict = assessment.verdict;
    if (assessment.tunedTooHigh)
        return Advice::LowerClock;
    if (verdict == Verdict::ErrorsFound) {
        const auto advice = adviceAfterErrors(assessment);
        // Another test would only overheat again.
        return advice == Advice::TestMore && record.end.ending == Ending::TooHot ? Advice::CheckCooling : advice;
    }
    switch (record.end.ending) {
    case Ending::Running:
        return Advice::None;
    case Ending::Completed:
        if (!assessment.warnings.empty())
            return assessment.warnings.front().kind().advice;
        if (std::ranges::count(assessment.gaps, Gap::LowClock) > 0)
            return Advice::FixComputer;
        return assessment.gaps.empty() ? Advice::None : Advice::TestMore;
    case Ending::Stopped:
        return record.end.cause.code == Cause::Killed ? Advice::FixComputer : Advice::TestMore;
    case Ending::Missing:
        return Advice::TestMore;
    case Ending::Interrupted:
        return verdict == Verdict::CouldNotTest ? Advice::TestMore : Advice::FixComputer;
    case Ending::TooHot:
        return Advice::CheckCooling;
    default:
        return Advice::FixComputer;
    }
}

} // namespace

Assessment assess(const RunRecord& record) {
    const Evidence evidence(record);
    Assessment assessment{attribute(applyRules(evidence), evidence), verdictOf(record)};
    assessment.conditions = evidence.conditions;
    assessment.rereads = evidence.rereads;
    std::ranges::copy_if(record.notices, std::back_inserter(assessment.warnings),
                         [](const Notice& n) { return n.kind().severity == Severity::Warning; });
    // What points at the card comes before what points at the computer, and that before what needs another test.
    constexpr std::array gravity{Advice::Replace, Advice::CheckCooling, Advice::Reseat, Advice::FixComputer};
    std::ranges::stable_sort(assessment.warnings, {},
                             [&](const Notice& n) { return std::ranges::find(gravity, n.kind().advice); });
    const auto gaps = gapsOf(record);
    if (assessment.verdict == Verdict::Pass)
        assessment.gaps = gaps;
    assessment.tunedTooHigh = isTunedTooHigh(assessment, record);
    assessment.advice = adviceOf(assessment, record);

    // A run that proves nothing about the card must not vouch for a part of it.
    const bool vouches = record.iterationsDone > 0 &&
                         (assessment.verdict == Verdict::Pass || assessment.verdict == Verdict::ErrorsFound);
    for (const auto& row : record.totalsByTest())
        if (const auto* test = testWithId(row.test); test != nullptr && !row.unsupported && vouches) {
            auto& state = assessment.parts.at(static_cast<std::size_t>(test->part));
            state = std::max(state,
                             test->part == Part::Memory && !gaps.empty() ? PartState::PartlyTested : PartState::Sound);
        }
    return assessment;
}

} // namespace vrs
