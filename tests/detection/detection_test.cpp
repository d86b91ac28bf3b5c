#include "base/text.h"
#include "pocl.h"
#include "rig.h"

#include <cstdlib>

namespace vrs {
namespace {

constexpr std::uint64_t trialBufferBytes = 32 * KiB;

// Cases 0 to 7 cover both polarities of victim and aggressor, with the aggressor above and below.
FaultPlacement placementFor(unsigned index, const std::vector<Range>& buffers) {
    const auto seed = derive(99, index);
    const std::array edges{buffers[0].begin,           buffers[1].begin, buffers[1].end - wordBytes,
                           buffers[2].end - wordBytes, buffers[3].begin, buffers[3].end - wordBytes};
    const auto inside = buffers[1 + index % 2].begin + seed % (trialBufferBytes / wordBytes) * wordBytes;
    return {.victimOffset = index < 8 ? inside : edges.at((index / 8 - 1) % edges.size()),
            .level = (index & 1) != 0,
            .trigger = (index & 2) != 0,
            .aggressorAbove = (index & 4) != 0,
            .seed = seed,
            .fadeSeconds = 0.9};
}

class Trials {
public:
    explicit Trials(bool inOrder, std::optional<LaunchShape> shape = {}, double tick = 0)
        : inOrder_(inOrder), clock_(std::make_shared<FakeClock>(tick)),
          simulator_(std::make_shared<Simulator>(*clock_)),
          rig_(buffersAcross32Bits(trialBufferBytes), {.hook = simulator_, .shape = shape}, clock_) {}

    SimulatedFault place(Fault fault, unsigned index) {
        const auto& buffers = rig_.executor().buffers();
        auto placed = placeFault(fault, placementFor(index, buffers), buffers);
        placed.state.cell.immediate = inOrder_ ? 1 : 0;
        simulator_->place(placed);
        return placed;
    }

    ErrorsFound run(const MemoryTest& test, unsigned index, bool staysBusy = false) {
        auto found = rig_.run(test, derive(5, index), staysBusy);
        found.errors.totals.words += found.partErrors.count;
        return found.errors;
    }

private:
    bool inOrder_;
    std::shared_ptr<Clock> clock_;
    std::shared_ptr<Simulator> simulator_;
    Rig rig_;
};

void expectExact(const ErrorsFound& found, const SimulatedFault& fault) {
    const auto& cell = fault.state.cell;
    if (cell.defect == kernel::CellSound)
        return;
    for (const auto& sample : found.samples) {
        const bool aliased = cell.defect == kernel::CellAliased;
        EXPECT_TRUE(sample.offset == cell.victim * wordBytes ||
                    (aliased && sample.offset == cell.aggressor * wordBytes));
        EXPECT_TRUE(aliased || (sample.expected ^ sample.actual) == cell.victimMask);
    }
    if (cell.defect == kernel::CellStuck || cell.defect == kernel::CellFading || cell.defect == kernel::CellForcing) {
        EXPECT_EQ((cell.level != 0 ? found.totals.raised : found.totals.lowered).at(std::countr_zero(cell.victimMask)),
                  found.totals.bits());
    }
}

void expectQuickFindsEverything(bool inOrder, std::optional<LaunchShape> shape) {
    Trials trials(inOrder, shape);
    for (const auto& kind : faultKinds()) {
        // Those that claim the fault go first, which only saves time.
        auto tests = catalogue();
        std::ranges::stable_sort(
            tests, {}, [&](const MemoryTest& test) { return std::ranges::count(test.detects, kind.fault) == 0; });
        for (unsigned index = 0; index < 8 * 7; ++index) {
            SCOPED_TRACE(fmt::format("{}, case {}", kind.id, index));
            const auto fault = trials.place(kind.fault, index);
            ErrorsFound found;
            for (auto test = tests.begin(); test != tests.end() && found.totals.words == 0; ++test)
                if ((test->presets & InQuick) != 0)
                    found = trials.run(*test, index);
            EXPECT_GT(found.totals.words, 0U);
            expectExact(found, fault);
        }
    }

} // namespace
} // namespace

// PoCL's basic device runs one work-item after another, so every run gives the same result.
class Detection : public testing::Test {
    void SetUp() override {
#ifndef _WIN32
        setenv("POCL_DEVICES", "basic", 1);
#endif
        ASSERT_TRUE(isPoclBasic(testDevice().name) || testDevice().platform != "Portable Computing Language")
            << "Run this test in a process of its own.";
    }
};

TEST_F(Detection, QuickFindsEveryFaultInTheWorstOrderAndAGpusShape) {
    expectQuickFindsEverything(false, gpuShape);
}

TEST_F(Detection, QuickFindsEveryFaultWithWorkItemsInOrder) {
    expectQuickFindsEverything(true, {});
}

TEST_F(Detection, StandardHasAllThatQuickHas) {
    for (const auto& test : catalogue())
        EXPECT_TRUE((test.presets & InQuick) == 0 || (test.presets & InStandard) != 0) << test.id;
}

TEST_F(Detection, ABusyHoldFindsAFadingBitWhereverItIs) {
    Trials trials(false, {}, 0.01);
    for (unsigned index = 0; index < 8 * 7; ++index) {
        const auto fault = trials.place(Fault::Retention, index);
        const auto found = trials.run(findTest("retention"), index, true);
        EXPECT_GT(found.totals.words, 0U) << index;
        expectExact(found, fault);
    }
}

TEST_F(Detection, EachTestFindsWhatTheCatalogueClaims) {
    Trials trials(false, gpuShape);
    for (const auto& test : catalogue())
        for (const auto fault : test.detects)
            for (unsigned index = 0; index < 8; ++index) {
                trials.place(fault, index);
                EXPECT_GT(trials.run(test, index).totals.words, 0U)
                    << test.id << " claims fault " << static_cast<int>(fault);
            }
}

// It takes minutes, so `./dev update tables` runs it.
TEST_F(Detection, DISABLED_IsAsTheManualSays) {
    Trials trials(false);
    std::string table = "| Fault | What it is | Always found by |\n|---|---|---|\n";
    for (const auto& kind : faultKinds()) {
        std::vector<std::string> finders;
        for (const auto& test : catalogue()) {
            bool always = true;
            for (unsigned index = 0; index < 8 && always; ++index) {
                trials.place(kind.fault, index);
                always = trials.run(test, index).totals.words > 0;
            }
            if (always)
                finders.push_back(fmt::format("`{}`", test.id));
        }
        table += fmt::format("| `{}` | {} | {} |\n", kind.id, kind.description,
                             finders.size() > 4 ? fmt::format("{} tests", finders.size()) : joined(finders, ", "));
    }
    table += "\n| Test | What it does |\n|---|---|\n";
    for (const auto& test : catalogue())
        table += fmt::format("| `{}` | {} |\n", test.id, test.purpose);
    expectPageEndsWith("docs/detection.md", table);
}

} // namespace vrs
