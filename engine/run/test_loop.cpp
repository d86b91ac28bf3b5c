#include "run/test_loop.h"

#include "diagnosis/assessment.h"
#include "run/focus.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace vrs {
namespace {

// The first follow-up waits this long for the current test to end, and for more errors to go by.
constexpr double patienceSeconds = 2;
// Later ones leave most of the time to the tests.
constexpr double restPerFollowUpSecond = 3;
constexpr std::uint64_t growthOfErrors = 8;

std::vector<Finding::Code> findingsOf(const RunRecord& record) {
    std::vector<Finding::Code> codes;
    std::ranges::transform(assess(record).findings, std::back_inserter(codes), &Finding::code);
    return codes;
}

} // namespace

TestLoop::TestLoop(const Plan& plan, StepRunner& runner, MemoryClaim& memory, EventStream& events,
                   ExerciseSizes exercises)
    : plan_(plan), runner_(runner), memory_(memory), events_(events), startSeconds_(events.seconds()),
      savesTime_(plan.iterations == 0 && plan.tests == planFor(plan.preset).tests), exercises_(exercises) {
    for (const auto& id : plan_.tests) {
        const auto& test = findTest(id);
        const auto steps = test.stepsFor(contextFor(test, 1));
        trafficPerIteration_ += estimatedTraffic(steps, runner_.executor().endOffset());
        waitPerIteration_ += waitSeconds(steps);
    }
}

// The seed depends on the test's id and not its place, so that a test repeated alone uses the same data.
TestContext TestLoop::contextFor(const MemoryTest& test, std::uint64_t iteration) const {
    auto seed = derive(plan_.seed, iteration);
    for (const char c : std::string_view(test.id))
        seed = derive(seed, static_cast<unsigned char>(c));
    return {.seed = seed,
            .iteration = iteration,
            .holdSeconds = plan_.holdSeconds,
            .staysBusy = plan_.iterations == 0,
            .endOffset = runner_.executor().endOffset(),
            .largestBufferBytes = runner_.executor().buffers().front().bytes(),
            .smallestBufferBytes = runner_.executor().buffers().back().bytes(),
            .held = contents_.value_or(hashed(seed)),
            .classic = plan_.preset == "classic" && (test.presets & InClassic) != 0,
            .turn = derive(plan_.seed, 0) / 2 + iteration,
            .firstOffset = runner_.executor().buffers().front().begin,
            .exercises = exercises_,
            .turnSeconds = plan_.iterations == 0 ? std::min(test.periodSeconds, secondsLeftFor(test)) : 0};
}

double TestLoop::secondsCoveredBy(const MemoryTest& test) const {
    const auto turns = turnsOf_.find(test.id);
    return savesTime_ && turns != turnsOf_.end() ? turns->second * test.periodSeconds : 0;
}

double TestLoop::secondsLeftFor(const MemoryTest& test) const {
    return plan_.untilStopped() ? test.periodSeconds : plan_.durationSeconds - secondsCoveredBy(test);
}

// In system RAM, the first iteration would take many times the planned length and prove nothing.
bool TestLoop::timeIsUp() const {
    return plan_.durationSeconds > 0 && (iterationsDone_ > 0 || memory_.allSpilled()) &&
           events_.secondsAtWork() >= plan_.durationSeconds;
}

// A counted run, or a list that the user chose, runs everything every time. So does a part that has erred.
bool TestLoop::isDue(const MemoryTest& test) {
    constexpr double shareOfEachSlowTest = 0.01;
    if (iterationsDone_ == 0 || test.tempo != Tempo::Slow || !savesTime_)
        return true;
    return test.periodSeconds == 0 && (runner_.meter().hasPartErrorsIn(test.id) ||
                                       secondsIn_[test.id] <= shareOfEachSlowTest * events_.secondsAtWork());
}

Steps TestLoop::allSteps() const {
    Steps steps;
    for (const auto& id : plan_.tests)
        if (runner_.trusts(id))
            std::ranges::copy(findTest(id).stepsFor(contextFor(findTest(id), 0)), std::back_inserter(steps));
    return steps;
}

void TestLoop::checkAllOnce() {
    const auto data = hashed(derive(plan_.seed, 0));
    runner_.run({fill(data), check(data)}, runner_.meter().destination(), data);
    contents_ = data;
}

void TestLoop::run() {
    runner_.progress = {};
    double reviewedAt = startSeconds_ = events_.secondsAtWork();
    while (!timeIsUp() && (plan_.iterations == 0 || iterationsDone_ < plan_.iterations)) {
        for (const auto& id : plan_.tests)
            if (const auto& test = findTest(id); isDue(test)) {
                runTest(test, false);
                catchUp();
            }
        events_.send(IterationDone{++iterationsDone_});
        if ((plan_.focus && runner_.meter().errorWords() > 0) || (plan_.findsCrashes() && plan_.iterations == 0))
            return;

        // Windows can move buffers to system RAM at any time. The end of the run has a review of its own.
        if (iterationsDone_ != plan_.iterations &&
            (iterationsDone_ == 1 || events_.secondsAtWork() - reviewedAt >= 2)) {
            review();
            reviewedAt = events_.secondsAtWork();
        }
    }
}

// Once there are errors the run cannot pass, and the failing memory must stay within reach.
void TestLoop::review() {
    if (runner_.meter().hasErrors())
        return;
    const auto progress = runner_.progress;
    runner_.repeatUntilWhole([this] {
        const auto contents = std::exchange(contents_, std::nullopt);
        memory_.review(iterationsDone_, contents);
        contents_ = contents;
    });
    runner_.progress = progress;
}

StepsOfTest TestLoop::stepsAgain() const {
    return [this](const std::string& id, std::uint64_t iteration) {
        const auto* test = testWithId(id);
        if (test == nullptr)
            return Steps();
        auto context = contextFor(*test, iteration);
        context.staysBusy = false;
        context.turnSeconds = test->periodSeconds / 4;
        return Steps{fill(context.held)} + test->stepsFor(context);
    };
}

void TestLoop::throwIfOver() const {
    if (events_.endRequested() || timeIsUp() || (events_.focusRequested && runner_.meter().errorWords() > 0))
        throw EndRequested();
}

void TestLoop::passCheckpoint() {
    throwIfOver();
    if (followUps_ > 0 || plan_.tunes() || runner_.meter().errorWords() == 0)
        return;
    const double now = events_.secondsAtWork();
    firstErrorAt_ = firstErrorAt_.value_or(now);
    if (now - *firstErrorAt_ >= patienceSeconds)
        throw StartAgain();
}

// Tune has none along the way, since it would leave a hole in a step.
void TestLoop::followUpIfDue() {
    const auto errors = runner_.meter().errorWords();
    if (plan_.tunes() || errors == errorsLookedAt_ || (followUps_ > 0 && events_.secondsAtWork() < restUntil_))
        return;
    errorsLookedAt_ = errors;
    if (errors < growthOfErrors * errorsFollowedUp_ && findingsOf(events_.record()) == findings_)
        return;
    // The follow-up overwrites what the last test has left.
    if (const auto contents = std::exchange(contents_, std::nullopt))
        runner_.count({check(*contents)});
    const double start = events_.secondsAtWork();
    followUpNow(plan_.untilStopped());
    restUntil_ = events_.secondsAtWork() + restPerFollowUpSecond * (events_.secondsAtWork() - start);
    findings_ = findingsOf(events_.record());
}

void TestLoop::followUpAtEnd() {
    // Whoever is waiting to look for the bad chip needs one quick follow-up at most.
    if (wantsFocus())
        return followUps_ == 0 ? followUpNow(false) : void();
    const bool located = !events_.record().followUp.placesByChannel.empty();
    const auto errors = runner_.meter().errorWords();
    if (errors > 0 && (errors != errorsFollowedUp_ || !located))
        followUpNow(true);
}

void TestLoop::followUpNow(bool locates) {
    if (events_.endRequested())
        return;
    contents_.reset();
    errorsFollowedUp_ = errorsLookedAt_ = runner_.meter().errorWords();
    const auto progress = runner_.progress;
    const FollowUpOrder order{followUps_++, locates, stepsAgain()};
    runner_.repeatUntilWhole([&] { followUp(events_.record(), order, runner_, events_); });
    runner_.progress = progress;
}

bool TestLoop::wantsFocus() const {
    return runner_.meter().errorWords() > 0 && (plan_.focus || events_.focusRequested);
}

void TestLoop::focus() {
    focusOnFailingRange(events_.record(), runner_, events_, stepsAgain());
}

// A turn lasts a second or so, which keeps the journal short and lets the other tests come in between.
void TestLoop::catchUp() {
    for (const auto& id : plan_.tests)
        if (const auto& test = findTest(id); iterationsDone_ > 0 && savesTime_ && isBehind(test))
            runTest(test, true);
}

bool TestLoop::isBehind(const MemoryTest& test) {
    return test.periodSeconds > 0 ? secondsCoveredBy(test) <= events_.secondsAtWork()
                                  : secondsIn_[test.id] < test.leastShare * events_.secondsAtWork();
}

void TestLoop::runTest(const MemoryTest& test, bool catchesUp) {
    runner_.repeatUntilWhole([&] {
        followUpIfDue();
        tryTest(test, catchesUp);
    });
}

void TestLoop::tryTest(const MemoryTest& test, bool catchesUp) {
    constexpr double secondsToCatchUp = 1;
    const double turnSeconds = plan_.findsCrashes() ? plan_.durationSeconds / static_cast<double>(plan_.tests.size())
                               : catchesUp && test.periodSeconds == 0 ? secondsToCatchUp
                                                                      : 0;
    events_.throwIfEndRequested();
    const auto iteration = iterationsDone_ + 1;
    auto& meter = runner_.meter();
    const bool supported = runner_.trusts(test.id) && !test.stepsFor(contextFor(test, iteration)).empty();
    meter.startTest(test.id, iteration, !supported);
    const double start = events_.secondsAtWork();
    const auto progress = runner_.progress;
    try {
        for (bool goesOn = supported; goesOn; goesOn = events_.secondsAtWork() - start < turnSeconds)
            runSteps(test, contextFor(test, iteration));
    } catch (const StartAgain&) {
        runner_.progress = progress;
        meter.endTest(false);
        throw;
    }
    secondsIn_[test.id] += events_.secondsAtWork() - start;
    ++turnsOf_[test.id];
    meter.endTest(true);
}

void TestLoop::runSteps(const MemoryTest& test, const TestContext& context) {
    auto steps = test.stepsFor(context);
    if (!std::exchange(contents_, std::nullopt) && !context.classic)
        steps.insert(steps.begin(), fill(context.held));
    const auto leaves = context.classic ? std::nullopt : contentsAfter(steps, context.held);
    runner_.withCheckpoint([this] { passCheckpoint(); },
                           [&] { runner_.run(steps, runner_.meter().destination(), leaves, context.seed); });
    contents_ = leaves;
}

void TestLoop::estimate(WorkDone& done) const {
    if (plan_.untilStopped() || runner_.progress.traffic == 0)
        return;
    const double now = events_.secondsAtWork();
    const double secondsPerByte = (now - startSeconds_ - runner_.progress.wait) / runner_.progress.traffic;
    const auto iterations = static_cast<double>(std::max<std::uint64_t>(plan_.iterations, 1));
    const double workLeft =
        plan_.findsCrashes() && plan_.iterations == 0
            ? 0
            : std::max(iterations * trafficPerIteration_ - runner_.progress.traffic, 0.0) * secondsPerByte +
                  std::max(iterations * waitPerIteration_ - runner_.progress.wait, 0.0);
    const double left = std::max({workLeft, plan_.durationSeconds - now, 0.0});
    done.secondsLeft = std::round(left * 10) / 10;
    done.progress = std::round(now / std::max(now + left, 1e-9) * 1000) / 1000;
}

} // namespace vrs
