// Plays the card's owner, who does what they are told. Only the true cause decides whether that helps.
#include "score.h"

#include "base/text.h"

namespace vrs {
namespace {

constexpr unsigned mostSteps = 3;
constexpr unsigned mostRuns = 6;

void cure(Draw& draw, DrawnFault::Cause cause) {
    std::erase_if(draw.faults, [&](const DrawnFault& fault) { return fault.cause == cause; });
}

void lowerClocks(Draw& draw, Action action) {
    std::erase_if(draw.faults, [&](const DrawnFault& fault) {
        return fault.cause == DrawnFault::Overclock &&
               action != (fault.isOfMemory() ? Action::LowerCoreClock : Action::LowerMemoryClock);
    });
    if (action == Action::LowerMemoryClock)
        draw.card.memoryOverclockMegahertz /= 2;
    else if (action == Action::LowerCoreClock)
        draw.card.coreOverclockMegahertz /= 2;
    else if (draw.card.clocks == Conditions::Raised)
        draw.card.clocks = Conditions::Stock;
}

// The clock that Tune names is an overclock like any other, unless it is the one that the card came with.
void leaveTune(Draw& draw, const Tuning& tuning) {
    const double clock = tuning.clockWithMargin.value_or(draw.tunedClocks.front());
    if (clock < draw.failingClock)
        cure(draw, DrawnFault::Overclock);
    draw.card.clocks = clock > draw.tunedClocks.front() ? Conditions::Raised : Conditions::Stock;
    draw.tunedClocks.clear();
}

void followAdvice(Draw& draw, const Assessment& assessment, const DrawnRun& run) {
    const bool tuned = draw.plan.tunes();
    if (tuned)
        leaveTune(draw, assessment.tuning);
    else if (assessment.advice == Advice::LowerClock)
        lowerClocks(draw, assessment.action);
    if (assessment.advice == Advice::CheckCooling || assessment.action == Action::ResetAndCool) {
        cure(draw, DrawnFault::Heat);
        draw.card.celsius = std::min(draw.card.celsius, std::optional(60.0));
    }
    if (assessment.advice == Advice::Reseat || assessment.action == Action::TryAnotherSlot)
        cure(draw, DrawnFault::Seating);
    cure(draw, DrawnFault::Chance);
    const auto seed = derive(draw.plan.seed, ++draw.earlierRuns);
    const bool warmsUp = std::ranges::count(draw.faults, DrawnFault::AfterWarmUp, &DrawnFault::when) > 0;
    if (tuned || (assessment.advice == Advice::TestMore && assessment.verdict != Verdict::Incomplete))
        draw.plan = healthyDraw("standard", draw.plan.size.bytes, warmsUp ? 2 : 1).plan;
    draw.plan.seed = seed;
    draw.mishap = {};
    draw.earlier = tuned ? std::nullopt : asEarlierRun(run.record);
}

} // namespace

Score scoreOf(Draw draw, const DeviceInfo& device, const std::string& without, bool firstRunOnly) {
    Score score;
    const auto end = [&](Score::Outcome outcome, const char* miss = "") {
        score.miss = score.miss.empty() ? miss : score.miss;
        score.outcome = score.miss.empty() || outcome == Score::Passed ? outcome : Score::Wrong;
        return score;
    };
    for (unsigned steps = 0; score.runs.size() < mostRuns;) {
        std::erase(draw.plan.tests, without);
        const auto& run = score.runs.emplace_back(runDraw(draw, device));
        std::ranges::copy(lawsBrokenBy(draw, run), std::back_inserter(score.brokenLaws));
        score.miss = score.miss.empty() ? missOf(draw, run) : score.miss;
        const auto assessment = assess(run.record);
        const bool failed = assessment.verdict == Verdict::ErrorsFound;
        if (failed && ++steps > mostSteps)
            break;
        if (assessment.advice == Advice::Replace)
            return std::ranges::count(draw.faults, DrawnFault::Defect, &DrawnFault::cause) > 0
                       ? end(Score::Right)
                       : end(Score::Wrong, "a card that could be cured is to be replaced");
        // A fault that was to strike once, and has not, is no fault of this card.
        if (!failed)
            cure(draw, DrawnFault::Chance);
        if (assessment.verdict == Verdict::Pass && (draw.faults.empty() || assessment.advice == Advice::None))
            return end(draw.faults.empty() ? Score::Right : Score::Passed);
        if (firstRunOnly)
            return end(assessment.verdict == Verdict::Pass ? Score::Passed : Score::Right);
        followAdvice(draw, assessment, run);
    }
    return end(Score::Wrong, "three steps did not reach the cause");
}

} // namespace vrs
