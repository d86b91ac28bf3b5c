#pragma once

#include "diagnosis/findings.h"
#include "run/follow_up.h"
#include "run/memory_claim.h"
#include "run/step_runner.h"

namespace vrs {

/// Runs a plan's memory tests, iteration after iteration.
class TestLoop {
public:
    TestLoop(const Plan& plan, StepRunner& runner, MemoryClaim& memory, EventStream& events, ExerciseSizes exercises);

    /// Those of one iteration, for the self-check. Empty if the device supports none of the plan's tests.
    [[nodiscard]] Steps allSteps() const;
    /// Writes and checks all memory, as the end of the self-check.
    void checkAllOnce();

    /// Returns when the plan is complete; throws EndRequested if the run is asked to end first.
    void run();
    /// The last follow-up, which also looks for the channels of the errors.
    void followUpAtEnd();
    /// Throws EndRequested if the run is asked to end, has used up its time, or is to go over to Focus.
    void throwIfOver() const;
    [[nodiscard]] bool wantsFocus() const;
    [[noreturn]] void focus();
    /// Checks that the memory is still the card's own.
    void review();
    [[nodiscard]] std::uint64_t iterationsDone() const { return iterationsDone_; }
    void estimate(WorkDone& done) const;

private:
    [[nodiscard]] TestContext contextFor(const MemoryTest& test, std::uint64_t iteration) const;
    /// For a test with a period: how much of the run its turns so far stand for, and how much is left.
    [[nodiscard]] double secondsCoveredBy(const MemoryTest& test) const;
    [[nodiscard]] double secondsLeftFor(const MemoryTest& test) const;
    /// True once a timed run has done its first iteration and used up its time.
    [[nodiscard]] bool timeIsUp() const;
    void passCheckpoint();
    /// After the first errors, and when they have grown or changed.
    void followUpIfDue();
    void followUpNow(bool locates);
    bool isDue(const MemoryTest& test);
    /// Gives a turn to each test that has had less than its share of the time, or whose period has passed.
    void catchUp();
    bool isBehind(const MemoryTest& test);
    void runTest(const MemoryTest& test, bool catchesUp);
    void tryTest(const MemoryTest& test, bool catchesUp);
    void runSteps(const MemoryTest& test, const TestContext& context);
    /// As in a counted run, in which a hold is idle. Empty for an id that is no memory test.
    [[nodiscard]] StepsOfTest stepsAgain() const;

    const Plan& plan_;
    StepRunner& runner_;
    MemoryClaim& memory_;

    EventStream& events_;

    std::uint64_t iterationsDone_ = 0;
    /// What all memory holds, if that is known.
    std::optional<Pattern> contents_;

    std::optional<double> firstErrorAt_;
    std::uint32_t followUps_ = 0;
    std::uint64_t errorsFollowedUp_ = 0;
    std::uint64_t errorsLookedAt_ = 0;
    /// As they were after the last follow-up.
    std::vector<Finding::Code> findings_;
    double restUntil_ = 0;

    double startSeconds_;
    bool savesTime_;
    ExerciseSizes exercises_;
    std::map<std::string, double> secondsIn_;
    std::map<std::string, unsigned> turnsOf_;
    double trafficPerIteration_ = 0;
    double waitPerIteration_ = 0;
};

} // namespace vrs
