// Faults against findings, through the shipped run loop and follow-up.
#include "fault_cases.h"

#include "base/text.h"
#include "helpers.h"
#include "opencl/executor.h"
#include "report/finding_text.h"
#include "report/reports.h"

#include <algorithm>

namespace vrs {
namespace {

class MischiefHook : public Simulator {
public:
    MischiefHook(Clock& clock, const FaultCase& faultCase, const Plan& plan)
        : Simulator(clock), case_(faultCase), fadeSeconds_(plan.holdSeconds * 0.9), random_(plan.seed) {}

    std::optional<Notice> beginTesting(Executor& executor) override {
        executor_ = &executor;
        auto placement = randomPlacement(random_(), executor.buffers());
        placement.victimOffset = offsetWithin(executor.buffers(), random_(), wordBytes);
        placement.fadeSeconds = fadeSeconds_;
        case_.arrange(mischief_, placement, executor.buffers());
        place(mischief_.fault);
        return std::nullopt;
    }

    // Noise follows the fault's own errors: it is added whenever it has fallen behind its share of them.
    void observe(const Event& event) {
        if (const auto* found = std::get_if<ErrorsFound>(&event.data))
            straysDue_ += mischief_.noise * static_cast<double>(found->totals.words);
        if (const auto* started = std::get_if<TestStarted>(&event.data)) {
            launchesInTest_ = started->test == "repeated-reads" ? 0 : -1;
            inCache_ = started->test == "cache";
        }
        inCache_ = inCache_ && !std::holds_alternative<FollowingUp>(event.data);
    }

    std::uint64_t beforeLaunch(Session& session, std::uint64_t offset) override {
        // What happens to the memory chips cannot reach data that stays in the cache.
        if (inCache_)
            return Simulator::beforeLaunch(session, offset);
        // The strays of one launch are capped only to keep the test short.
        for (int strays = 0; straysDue_ >= 1 && strays < 16; ++strays, --straysDue_)
            change([&](auto& words) { words.at(random_() % words.size()) ^= 1U << random_() % 32; });
        // A counted number of events lands where it is read again and again, which must not multiply it.
        const bool due = mischief_.spoilCount == 0
                             ? random_() % 2 == 0
                             : launchesInTest_ >= 0 && ++launchesInTest_ > 4 && spoilt_ < mischief_.spoilCount;
        if (mischief_.spoil && due) {
            ++spoilt_;
            change([&](auto& words) { mischief_.spoil(words, random_); });
        }
        return Simulator::beforeLaunch(session, offset);
    }

private:
    void change(const std::function<void(std::vector<std::uint32_t>&)>& edit) {
        const auto offset = offsetWithin(executor_->buffers(), random_(), mischief_.spoilBytes);
        auto words = executor_->download({offset, offset + mischief_.spoilBytes});
        edit(words);
        executor_->upload(offset, words);
    }

    const FaultCase& case_;
    double fadeSeconds_;
    std::mt19937_64 random_;
    Executor* executor_ = nullptr;
    Mischief mischief_;
    double straysDue_ = 0;
    int launchesInTest_ = -1;
    int spoilt_ = 0;
    bool inCache_ = false;
};

// Odd seeds give a timed run, and even ones a counted run.
RunRecord runWith(const FaultCase& faultCase, std::uint64_t seed) {
    auto request = smallRequest("standard", 2);
    request.plan.seed = derive(seed, std::string_view(faultCase.description).size());
    request.plan.tests = {"hashed", "repeated-reads", "link", "cache"};
    std::ranges::copy_if(faultCase.tests, std::back_inserter(request.plan.tests),
                         [](const auto& id) { return id != "link" && id != "cache"; });
    if (seed % 2 == 1) {
        request.clock = std::make_shared<FakeClock>(0.001);
        setDuration(request.plan, 1.5);
        request.plan.holdSeconds = 0.4;
    }
    const auto hook = std::make_shared<MischiefHook>(*request.clock, faultCase, request.plan);
    request.hook = hook;
    auto record = recordOf(request, {}, [&](const Event& event) { hook->observe(event); });
    record.start.device.kind = DeviceKind::DiscreteGpu;
    return record;
}

testing::AssertionResult isRight(const FaultCase& faultCase, const RunRecord& record) {
    const auto findings = findingTexts(record);
    for (const auto& finding : findings)
        EXPECT_TRUE(faultCase.lasts ||
                    (!finding.cameBack && folded(finding.nextStep).find("return") == std::string::npos))
            << faultCase.id << ": " << finding.nextStep;
    const bool right = findingIds(record) == faultCase.findings && record.end.ending == Ending::Completed &&
                       findings.at(0).cameBack == faultCase.lasts &&
                       (*faultCase.stage == 0 || findings.at(0).stage == faultCase.stage);
    return testing::AssertionResult(right) << faultCase.id << " gave:\n" << summaryText(record);
}

} // namespace

class FindingOf : public testing::TestWithParam<std::size_t> {};

TEST_P(FindingOf, IsRightInATimedAndACountedRun) {
    const auto& faultCase = faultCases().at(GetParam());
    for (const std::uint64_t seed : {1, 2})
        EXPECT_TRUE(isRight(faultCase, runWith(faultCase, seed))) << "seed " << seed;
}

INSTANTIATE_TEST_SUITE_P(Fault, FindingOf, testing::Range<std::size_t>(0, faultCases().size()),
                         [](const auto& test) { return faultCases().at(test.param).id; });

// It takes minutes, so `./dev tables` runs it.
TEST(FindingTable, DISABLED_IsAsTheManualSays) {
    constexpr std::uint64_t runsOfEachKind = 5;
    std::string table =
        "| Fault | Right finding | Timed runs | Counted runs | Other findings given |\n|---|---|---|---|---|\n";
    std::uint64_t allRight = 0;
    for (const auto& faultCase : faultCases()) {
        std::array<std::uint64_t, 2> right{};
        std::vector<std::string> others;
        for (std::uint64_t seed = 3; seed < 3 + 2 * runsOfEachKind; ++seed) {
            const auto record = runWith(faultCase, seed);
            if (const auto outcome = isRight(faultCase, record)) {
                ++right.at(seed % 2);
            } else {
                others.push_back(record.errors.words > 0 ? "`" + findingIds(record) + "`" : "no errors seen");
                std::cout << "Seed " << seed << ": " << outcome.message() << std::endl;
            }
        }
        allRight += right[0] + right[1];
        table += fmt::format("| {} | `{}` | {} | {} | {} |\n", faultCase.description, faultCase.findings, right[1],
                             right[0], joined(others, ", "));
    }
    const auto runs = 2 * runsOfEachKind * faultCases().size();
    EXPECT_GE(ratio(allRight, runs), 0.95);
    expectPageEndsWith("docs/findings.md",
                       table + fmt::format("\n{} of {} runs got the right finding.\n", allRight, runs));
}

} // namespace vrs
