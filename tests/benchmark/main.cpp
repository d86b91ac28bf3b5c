// Measures VRAMscope against the device's own ceilings and against its peers. docs/performance.md explains each line.
#include "base/text.h"
#include "ceilings.h"
#include "core.h"
#include "device/choice.h"
#include "diagnosis/assessment.h"
#include "drawn_cards.h"
#include "flips.h"
#include "journal/run_log.h"
#include "load_steps.h"
#include "locating.h"
#include "long_run.h"
#include "memtests/catalogue.h"
#include "opencl/executor.h"
#include "peers.h"
#include "report/reports.h"
#include "run/run.h"
#include "wording/facts.h"

#include <CLI/CLI.hpp>

#include <cstdio>
#include <ctime>
#include <random>

using namespace vrs;

namespace {

struct Settings {
    DeviceChoice devices;
    std::string size = "auto";
    std::string preset = "standard";
    unsigned runs = 20;
    std::uint64_t seed = std::random_device()();
    std::string journals;
    std::string without;
    bool firstRunOnly = false;
    std::string memtestCl;
    std::string cudaMemtest;
    std::vector<std::string> tests;
    std::vector<std::string> sections{"tests", "shapes", "sizes", "classic", "stress", "errors", "default"};
};

struct Measured {
    RunRecord record;
    double hostCpuShare = 0;
    double firstCheckSeconds = 0;

    /// The memory tests alone: no start-up, no idle time.
    [[nodiscard]] double secondsPerIteration() const {
        double seconds = 0;
        for (const auto& row : record.rows)
            seconds += row.test == selfCheckId ? 0 : row.work.seconds - row.work.idleSeconds;
        return seconds / static_cast<double>(record.iterationsDone);
    }
    [[nodiscard]] double millisecondsPerGiB() const {
        return secondsPerIteration() * 1000 / ratio(record.coverage.bytesTested, GiB);
    }
};

Plan sweepsOnly(const char* preset, const std::string& size, std::uint64_t iterations) {
    auto plan = planFor(preset);
    plan.size = parseSize(size);
    plan.holdSeconds = 0;
    setIterations(plan, iterations);
    return plan;
}

Measured measure(const DeviceInfo& device, const Plan& plan) {
    const auto journal = fs::temp_directory_path() / fmt::format("vramscope-bench-{}.jsonl", plan.seed);
    Measured measured;
    {
        RunLog log(journal, 1);
        const auto cpuBefore = std::clock();
        runPlan({device, plan},
                [&](const Event& event) {
                    log.add(0, event);
                    if (const auto* done = std::get_if<WorkDone>(&event.data);
                        done != nullptr && done->finished && measured.firstCheckSeconds == 0)
                        measured.firstCheckSeconds = event.seconds;
                },
                {});
        measured.record = log.records().front();
        measured.hostCpuShare =
            static_cast<double>(std::clock() - cpuBefore) / CLOCKS_PER_SEC / measured.record.seconds;
    }
    fs::remove(journal);
    if (assess(measured.record).verdict != (plan.simulate.empty() ? Verdict::Pass : Verdict::ErrorsFound))
        throw std::runtime_error(summaryText(measured.record));
    return measured;
}

// The time that the test's own mix of fills, checks and rewrites would take at the ceilings.
double idealSeconds(const MemoryTest& test, std::uint64_t bytes, const Ceilings& ceilings) {
    double seconds = 0;
    for (const auto& step : test.stepsFor({.endOffset = bytes,
                            .largestBufferBytes = std::bit_floor(std::min(bytes, GiB)),
                            .smallestBufferBytes = MiB}))
        if (const auto* sweep = std::get_if<Sweep>(&step))
            seconds += estimatedTraffic({step}, bytes) / (!sweep->expected ? ceilings.fill
                                                          : sweep->written ? ceilings.checkAndFill
                                                                           : ceilings.check);
    return seconds;
}

bool isSequential(const MemoryTest& test) {
    return std::ranges::all_of(
        test.steps({.endOffset = GiB, .largestBufferBytes = GiB, .smallestBufferBytes = GiB}), [](const Step& step) {
            const auto* sweep = std::get_if<Sweep>(&step);
            return sweep == nullptr ||
                   (sweep->words.kind == Selection::Kind::Masked && sweep->words.mask == 0 && !sweep->logic &&
                    sweep->order != Order::Scattered && sweep->range.end == Range().end);
        });
}

// Like the ceilings, since a card at its power limit stalls now and then.
std::vector<TestRow> medianRows(const RunRecord& record) {
    std::vector<TestRow> medians;
    for (const auto& test : record.start.plan.tests) {
        auto rows = record.rows;
        std::erase_if(rows, [&](const TestRow& row) { return row.test != test; });
        std::ranges::sort(rows, {}, [](const TestRow& row) { return row.work.seconds; });
        medians.push_back(rows.at(rows.size() / 2));
    }
    return medians;
}

std::string ceilingsText(const Ceilings& c) {
    return fmt::format("fill {}, check {}, check and rewrite {}", formatBandwidth(c.fill), formatBandwidth(c.check),
                       formatBandwidth(c.checkAndFill));
}

void printSensors(const RunRecord& record) {
    for (const auto& fact : sensorFacts(record))
        fmt::print("{}: {}\n", fact.label, fact.value);
}

void benchTests(const DeviceInfo& device, const Settings& settings) {
    // A few tests alone take little time, and the sensors are read only once a second.
    auto plan = sweepsOnly("thorough", settings.size, settings.tests.empty() ? 3 : 25);
    if (!settings.tests.empty())
        plan.tests.clear();
    for (const auto& test : settings.tests)
        plan.tests.emplace_back(findTest(test).id);
    const auto measured = measure(device, plan);
    const auto bytes = measured.record.coverage.bytesTested;
    const auto ceilings = measureCeilings(device, bytes >= 2 * GiB ? bytes - GiB : bytes);
    fmt::print("Ceilings: {}\nCovered {} MiB, {:.2f}% of the device\n", ceilingsText(ceilings), bytes / MiB,
               100 * ratio(bytes, device.memoryBytes));
    Table table{{"Memory test", "Sequential", "ms per GiB", "Traffic", "Of ceiling"}};
    for (const auto& row : medianRows(measured.record))
        if (findTest(row.test).part == Part::Memory)
            table.add(
                {row.test, isSequential(findTest(row.test)) ? "yes" : "no",
                 fmt::format("{:.2f}", row.work.seconds * 1000 / ratio(bytes, GiB)),
                 formatBandwidth(row.work.bytesPerSecond()),
                 fmt::format("{:.1f}%", 100 * idealSeconds(findTest(row.test), bytes, ceilings) / row.work.seconds)});
    fmt::print("{}", tableText(table));
    printSensors(measured.record);
}

void benchShapes(const DeviceInfo& device) {
    const auto bufferBytes =
        std::bit_floor(std::min(device.maxBufferBytes, device.sharesHostMemory() ? 128 * MiB : GiB));
    const auto bytes = device.sharesHostMemory() ? bufferBytes : std::min(device.memoryBytes / 2, 32 * GiB);
    for (const auto shape : {LaunchShape{128, 2}, {64, 4}, {32, 8}, {256, 2}, {64, 2}}) {
        Work work;
        Executor executor(device, {.shape = shape},
                          {[&](const BatchResult& batch) { work.bytesMoved += batch.bytesMoved; }});
        while (executor.endOffset() < bytes &&
               executor.addBuffer({executor.endOffset(), executor.endOffset() + bufferBytes})) {
        }
        // The first run is a warm-up.
        for (int run = 0; run < 2; ++run) {
            work = {};
            Clock timer;
            for (const auto& step : findTest("hashed").steps({}))
                executor.run(std::get<Sweep>(step));
            executor.drain();
            work.seconds = timer.seconds();
        }
        fmt::print("Hashed data in groups of {}, {} vectors each: {}\n", shape.groupSize, shape.vectorsPerItem,
                   formatBandwidth(work.bytesPerSecond()));
    }
}

void benchSizes(const DeviceInfo& device, const Settings& settings) {
    for (const auto& [size, iterations] :
         {std::pair<std::string, std::uint64_t>{"1G", 10}, {"10G", 2}, {settings.size, 1}}) {
        if (size != settings.size && device.sharesHostMemory())
            continue;
        const auto measured = measure(device, sweepsOnly("standard", size, iterations));
        fmt::print("Standard at {}: {:.1f} ms per GiB\n", formatBytes(measured.record.coverage.bytesTested),
                   measured.millisecondsPerGiB());
    }
}

void benchClassic(const DeviceInfo& device, const Settings& settings) {
    const std::uint64_t mebibytes = device.sharesHostMemory() ? 128 : 8192;
    const auto ours = measure(device, sweepsOnly("classic", std::to_string(mebibytes), 3)).secondsPerIteration();
    fmt::print("Classic at {} MiB: {:.0f} ms an iteration\n", mebibytes, ours * 1000);
    if (settings.memtestCl.empty())
        return;
    const double theirs = memtestClSecondsPerIteration(settings.memtestCl, device, mebibytes);
    fmt::print("memtestCL: {:.0f} ms an iteration, {:.2f} times ours; it checks {}\n", theirs * 1000, theirs / ours,
               formatBandwidth(memtestClSweepsChecked * static_cast<double>(mebibytes * MiB) / theirs));
}

void benchStress(const DeviceInfo& device, const Settings& settings) {
    const std::uint64_t mebibytes = device.sharesHostMemory() ? 128 : cudaMemtestMostMebibytes;
    auto plan = sweepsOnly("quick", std::to_string(mebibytes), 12);
    plan.tests = {"hashed"};
    const double ours = sustainedBandwidth(measure(device, plan).record);
    fmt::print("Hashed data at {} MiB: {}\n", mebibytes, formatBandwidth(ours));
    if (settings.cudaMemtest.empty())
        return;
    const double theirs = cudaMemtestBytesPerSecond(settings.cudaMemtest, device, mebibytes);
    fmt::print("cuda_memtest --stress: {}, {:.2f} times ours\n", formatBandwidth(theirs), theirs / ours);
}

void benchErrors(const DeviceInfo& device) {
    auto plan = sweepsOnly("standard", device.sharesHostMemory() ? "32M" : "16G", 1);
    const auto clean = measure(device, plan).secondsPerIteration();
    plan.simulate = "all-wrong";
    const auto wrong = measure(device, plan);
    fmt::print("Every bit wrong, simulator included: {:.2f} times a clean run; {} wrong bits\n",
               wrong.secondsPerIteration() / clean, formatCount(wrong.record.errors.bits()));
}

void benchDefaultRun(const DeviceInfo& device, const Settings& settings) {
    auto plan = planFor(settings.preset);
    plan.size = parseSize(settings.size);
    startTimingLaunches();
    const auto measured = measure(device, plan);
    printLoadSteps();
    const auto& record = measured.record;
    Work memory;
    double otherSeconds = 0;
    for (const auto& row : record.totalsByTest()) {
        if (const auto* test = testWithId(row.test); test != nullptr && test->part == Part::Memory)
            memory += row.work;
        else if (test != nullptr)
            otherSeconds += row.work.seconds;
    }
    const double traffic = static_cast<double>(memory.bytesMoved) / memory.seconds;
    const auto bytes = record.coverage.bytesTested;
    fmt::print("{}Tests of the memory, pauses included: {}, {:.1f}% of the check-and-rewrite ceiling. Other parts: "
               "{:.1f}% of the time\n",
               tableText(testTable(record)), formatBandwidth(traffic),
               100 * traffic / measureCeilings(device, bytes >= 2 * GiB ? bytes - GiB : bytes).checkAndFill,
               100 * otherSeconds / record.seconds);
    fmt::print("Default run of {}: checks {}, host CPU {:.1f}% of a core, first whole check and self-check done after "
               "{:.2f} s\n{}",
               formatDuration(record.seconds),
               formatBandwidth(static_cast<double>(memory.bytesChecked) / memory.seconds), 100 * measured.hostCpuShare,
               measured.firstCheckSeconds, summaryText(record));
    for (const auto& trial : assess(record).loads)
        fmt::print("Load {}: {}, {}\n", loadId(trial.load), readingText(trial.watts, "W"),
                   bandwidthText(trial.bytesPerSecond));
    printShares(record);
    printSensors(record);
}

void benchDrawn(const DeviceInfo& device, const Settings& settings) {
    const auto usual = device.sharesHostMemory() ? 2 * MiB : std::min(12 * GiB, std::bit_floor(device.memoryBytes - 1));
    const auto size = parseSize(settings.size);
    benchDrawnCards(device, {settings.runs, settings.seed, size.kind == SizeRequest::Kind::Bytes ? size.bytes : usual,
                             settings.journals, settings.without, settings.firstRunOnly});
}

void runSections(const Settings& settings) {
    const auto list = listDevices(30);
    if (list.devices.empty())
        throw std::runtime_error("No OpenCL device was found.");
    const auto device = chooseDevices(list, settings.devices).front();
    fmt::print(stderr, "{}, driver {}\n", deviceLabel(device), device.driver);
    const std::map<std::string, std::function<void()>> sections{{"tests", [&] { benchTests(device, settings); }},
                                                                {"shapes", [&] { benchShapes(device); }},
                                                                {"sizes", [&] { benchSizes(device, settings); }},
                                                                {"classic", [&] { benchClassic(device, settings); }},
                                                                {"stress", [&] { benchStress(device, settings); }},
                                                                {"errors", [&] { benchErrors(device); }},
                                                                {"default", [&] { benchDefaultRun(device, settings); }},
                                                                {"journals", benchJournals},
                                                                {"drawn", [&] { benchDrawn(device, settings); }},
                                                                {"core", [&] { benchCore(device, settings.runs); }},
                                                                {"flips", [&] { benchFlips(device, settings.runs); }},
                                                                {"units", [&] { benchComputeUnits(device, settings.runs); }},
                                                                {"locate", [&] { benchLocating(device, settings.runs); }}};
    for (const auto& section : settings.sections)
        sections.at(section)();
}

} // namespace

int main(int argc, char** argv) try {
    Settings settings;
    CLI::App app("Measures VRAMscope's speed on one device.");
    app.add_option("-g,--gpu", settings.devices.devices, "The device, as for vramscope-cli");
    app.add_option("--size", settings.size, "The memory for whole-card measurements");
    app.add_option("--preset", settings.preset, "The preset of the section 'default'");
    app.add_option("--runs", settings.runs,
                   "How many runs of each kind 'locate', 'flips', 'units', 'core' and 'drawn' make");
    app.add_option("--seed", settings.seed, "The first seed of 'drawn'; a fresh one by default");
    app.add_option("--without", settings.without, "A test that 'drawn' leaves out");
    app.add_flag("--first-run-only", settings.firstRunOnly, "In 'drawn', do not follow the advice and test again");
    app.add_option("--journals", settings.journals, "A folder for the journals of 'drawn'")
        ->check(CLI::ExistingDirectory);
    app.add_option("--memtestcl", settings.memtestCl, "A memtestCL binary to run beside ours")
        ->check(CLI::ExistingFile);
    app.add_option("--cuda-memtest", settings.cudaMemtest, "A cuda_memtest binary to run beside ours")
        ->check(CLI::ExistingFile);
    app.add_option("--tests", settings.tests, "The memory tests for the section 'tests', in this order")
        ->delimiter(',');
    app.add_option("--sections", settings.sections, "What to measure")
        ->delimiter(',')
        ->check(CLI::IsMember({"tests", "shapes", "sizes", "classic", "stress", "errors", "default", "journals",
                               "locate", "flips", "units", "core", "drawn"}));
    CLI11_PARSE(app, argc, argv)
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    runSections(settings);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
