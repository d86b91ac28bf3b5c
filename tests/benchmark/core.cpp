#include "core.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "memtests/matrix.h"
#include "opencl/executor.h"
#include "run/run.h"
#include "simulator/simulator.h"

#include <utility>

namespace vrs {
namespace {

void benchMatrixRate(const DeviceInfo& device) {
    Executor executor(device, {}, {[](const BatchResult&) {}});
    if (!executor.prepareMatrixUnits())
        return fmt::print("This device has no matrix units that can be tested.\n");
    constexpr unsigned launches = 256;
    constexpr std::uint32_t repeats = 64;
    executor.addBuffer({0, MiB});
    for (const auto kind : {Exercise::MatrixOfHalves, Exercise::MatrixOfBytes}) {
        const bool halves = kind == Exercise::MatrixOfHalves;
        Clock wall;
        for (unsigned launch = 0; launch < launches; ++launch)
            executor.run(Exercise{.kind = kind, .data = hashed(launch / 32), .rounds = repeats});
        executor.drain();
        const auto items = static_cast<double>(executor.exerciseItems() * launches * repeats);
        fmt::print("Matrix units, {}: {:.0f} tera-operations a second\n", halves ? "FP16" : "INT8",
                   items * matrixOperationsPerItem(halves) / wall.seconds() / 1e12);
    }
}

void benchSlips(const DeviceInfo& device, const char* test, unsigned runs) {
    unsigned struck = 0;
    unsigned reported = 0;
    for (unsigned seed = 0; seed < runs; ++seed) {
        RunRequest request{device, planFor("standard")};
        request.plan.tests = {test};
        request.plan.size = parseSize(device.sharesHostMemory() ? "4M" : "256M");
        setIterations(request.plan, 2);
        Clock clock;
        const auto simulator = std::make_shared<Simulator>(clock);
        request.hook = simulator;
        SimulatedFault slip;
        slip.state.fields[0] = fieldEverywhere(kernel::SiteArithmetic, seed);
        slip.state.fields[0].odds = chanceOf(1e-4);
        slip.state.fields[0].onceFromLaunch = 1 + seed % 8;
        RunRecord record;
        runPlan(request,
                [&](const Event& event) {
                    if (const auto* started = std::get_if<TestStarted>(&event.data);
                        started != nullptr && started->test == test && started->iteration == 1)
                        simulator->place(slip);
                    record.apply(event);
                },
                {});
        const bool hit = simulator->strikes().hits[0] > 0;
        struck += hit ? 1 : 0;
        reported += hit && record.errors.words == 0 && assess(record).stateOf(Part::Core) >= PartState::Suspect ? 1 : 0;
    }
    fmt::print("Single slips in {}: {} of {} reported as the core's\n", test, reported, struck);
}

} // namespace

void benchCore(const DeviceInfo& device, unsigned runs) {
    benchMatrixRate(device);
    for (const auto* test : {"heat", "matrix"})
        benchSlips(device, test, runs);
}

void printShares(const RunRecord& record) {
    double exactSeconds = 0;
    for (const auto& row : record.totalsByTest()) {
        if (row.test == "heat" || row.test == "arithmetic" || row.test == "matrix")
            exactSeconds += row.work.seconds - row.work.idleSeconds;
        if (row.test == "bus-stress" || row.test == "scattered")
            fmt::print("{}: {:.1f}% of the traffic\n", row.test,
                       100 * ratio(row.work.bytesMoved, record.work.bytesMoved));
    }
    double longestGap = 0;
    std::optional<double> last;
    for (const auto& point : record.timeline)
        if (point.steadyWork.bytesMoved > 0)
            longestGap = std::max(longestGap, point.seconds - std::exchange(last, point.seconds).value_or(0));
    fmt::print(
        "The core's results were checked exactly in {:.1f}% of the time. The plot's line waited at most {:.0f} s for a "
        "point.\n",
        100 * exactSeconds / record.seconds, longestGap);
}

} // namespace vrs
