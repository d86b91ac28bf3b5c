#include "options.h"

#include "base/text.h"
#include "command_line.h"
#include "listings.h"
#include "memtests/catalogue.h"

#include <CLI/CLI.hpp>
#include <embedded/licenceText.h>

namespace vrs {
namespace {

using Typed = std::optional<std::string>;

/// Options as they were typed; the model reads them, so that the window accepts just the same.
struct Arguments {
    Typed mebibytes, count, preset, size, duration, iterations, hold, seed, timeout, maxTemperature, simulate, platform,
        deadline, expectedGpus, keptPasses, jobGpus;
    std::string note;
    std::vector<std::string> tests;
    bool stopOnError = false;
    bool focus = false;
};

void addTyped(CLI::App& app, const std::string& names, Typed& value, const char* placeholder, const char* help) {
    app.add_option_function<std::string>(
           names, [&value](const std::string& text) { value = text; }, help)
        ->type_name(placeholder);
}

void addPath(CLI::App& app, const char* name, std::string& path, const char* placeholder, const char* help) {
    const auto take = [&path](const std::string& text) { path = text == "/dev/stdout" ? "-" : text; };
    app.add_option_function<std::string>(name, take, help)->type_name(placeholder)->check([](const std::string& text) {
        return text.empty() ? "the name is empty" : "";
    });
}

void addOutputs(CLI::App& app, Options& options) {
    auto& outputs = options.outputs;
    addPath(app, "--html", outputs.html, "FILE", "Write a report to show or print");
    addPath(app, "--csv", outputs.csv, "FILE", "Write one row for each iteration and memory test");
    addPath(app, "--summary-csv", outputs.summaryCsv, "FILE", "Write one row for each card");
    addPath(app, "--errors-csv", outputs.errorsCsv, "FILE", "Write the sampled errors");
    addPath(app, "--sensors-csv", outputs.sensorsCsv, "FILE", "Write the sensors' readings over time");
    addPath(app, "--json", outputs.json, "FILE", "Write the result for programs; - is standard output");
    addPath(app, "--prometheus", outputs.prometheus, "FILE", "Write metrics for node_exporter's textfile collector");
    app.add_flag("--private", outputs.isPrivate, "Leave out the serial number, UUID and computer name");
    app.add_flag("--quiet", options.quiet, "Print only the verdict");
    app.add_flag("--strict", outputs.strict,
                 "Exit with 5 after any warning, or a partial pass that\nyou did not ask for");
}

void addTestOptions(CLI::App& app, Arguments& typed, Options& options) {
    addTyped(app, "MiB", typed.mebibytes, "", "Memory to test, as --size");
    addTyped(app, "count", typed.count, "", "Iterations to run, as --iterations");
    addTyped(app, "-p,--platform", typed.platform, "N", "OpenCL platform (default: that of the best GPU)");
    app.add_option("-g,--gpu", options.devices.devices, "Devices: numbers in the platform (0,2), P/N, or PCI addresses")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("LIST");
    app.add_flag("--all-gpus", options.devices.allGpus, "Test every GPU at once")->excludes("--gpu");
    addTyped(app, "--expect-gpus", typed.expectedGpus, "N", "Test every GPU, and fail if there are fewer than this");
    addTyped(app, "--before-job", typed.jobGpus, "N",
             "Check a job's N GPUs. Print all but a plain pass, and\nexit with 0 only if the job may start");
    addTyped(app, "--preset", typed.preset, "NAME",
             "quick (1 min), standard (6 min, the default), thorough (1 h),\nclassic (memtestCL's tests), "
             "until-stopped, tune (for\noverclocking), check (seconds, before a job), or crashes\n(5 min, finds which "
             "load brings a card down)");
    app.add_option("--tests", typed.tests, "Run only these memory tests, in this order")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("LIST");
    addTyped(app, "--size", typed.size, "SIZE",
             "Such as 8G, 512 MiB, 80% (of what is free) or max\n(default: all that is free, less a reserve)");
    addTyped(app, "--duration", typed.duration, "TIME", "Such as 90s or 2h; one whole iteration always runs");
    addTyped(app, "--iterations", typed.iterations, "N", "Run this many whole iterations, with no time limit");
    addTyped(app, "--hold", typed.hold, "SECONDS", "How long the retention test leaves data alone");
    addTyped(app, "--seed", typed.seed, "N", "Repeat the data of an earlier run");
    app.add_flag("--stop-on-error", typed.stopOnError, "Stop at the first error");
    app.add_flag("--focus", typed.focus,
                 "After errors, loop one memory test on the failing part\nuntil stopped, and show errors per second");
    app.add_flag("--beep", options.beep, "With --focus: beep when errors start or stop")->needs("--focus");
    addTyped(app, "--max-temp", typed.maxTemperature, "CELSIUS",
             "Stop at this core temperature, or 15 above it in the\nmemory (default: 95), or at the card's own limits");
    addTyped(app, "--timeout", typed.timeout, "SECONDS", "Give up on a driver that makes no progress (default: 30)");
    addTyped(
        app, "--deadline", typed.deadline, "TIME",
        "End as Incomplete if there is no verdict by then\n(default: 20 s for one iteration of check, otherwise none)");
    addTyped(app, "--simulate", typed.simulate, "FAULT", "Put a simulated fault beneath the test; see --list-faults");
    app.add_option("--note", typed.note, "A job note for the reports")->type_name("TEXT");
    addOutputs(app, options);
    addPath(app, "--journal", options.journal, "FILE", "Keep the journal here, not in your data folder");
    addTyped(app, "--keep-passes", typed.keptPasses, "N", "Delete all but the last N plain passes of this preset");
    app.get_option("--keep-passes")->excludes("--journal");
    addPath(app, "--dump-kernels", options.dumpFolder, "DIR", "Save the driver's build log and binary");
}

Typed eitherOf(const Typed& positional, const Typed& named, const char* option) {
    if (positional && named)
        throw InputError(say("{} is given twice: as an option and as a plain argument.", option));
    return positional ? positional : named;
}

Plan planOf(const Arguments& typed) {
    auto plan = planFor(typed.preset.value_or("standard"));
    if (!typed.tests.empty())
        plan.tests.clear();
    for (const auto& test : typed.tests)
        plan.tests.emplace_back(findTest(test).id);
    if (const auto size = eitherOf(typed.mebibytes, typed.size, "--size"))
        plan.size = parseSize(*size);
    const auto iterations = eitherOf(typed.count, typed.iterations, "--iterations");
    if (iterations && typed.duration)
        throw InputError(say("Give either a number of iterations or --duration, not both."));
    if (iterations)
        setIterations(plan, parseWhole(*iterations, say("The number of iterations")));
    if (typed.duration)
        setDuration(plan, parseSeconds(*typed.duration));
    if (typed.hold)
        plan.holdSeconds = parseSeconds(*typed.hold);
    if (typed.seed)
        plan.seed = parseWhole(*typed.seed, say("The seed"));
    if (typed.timeout)
        plan.timeoutSeconds = parseSeconds(*typed.timeout);
    if (typed.deadline)
        plan.deadlineSeconds = parseSeconds(*typed.deadline);
    if (typed.maxTemperature)
        plan.maxTemperatureCelsius = parseCelsius(*typed.maxTemperature);
    if (typed.simulate)
        plan.simulate = findFault(*typed.simulate).id;
    plan.stopOnError = typed.stopOnError;
    plan.focus = typed.focus;
    plan.note = plainText(typed.note);
    validate(plan);
    return plan;
}

constexpr const char* exitCodes = "Exit codes: 0 no errors, 1 errors found, 2 could not test, 3 incomplete, 4 device "
                                  "or driver failed,\n5 no errors, but the card needs service (or see --strict).";

// Whatever else is wrong with a command line, the files that it names must lose their earlier result.
void takeFilesAlone(CLI::App& app, const CommandLine& line, Options& options) {
    options.outputs.isPrivate = std::ranges::count(line.words, "--private") > 0;
    for (const auto& [name, file] : line.values)
        if (auto* option = app.get_option(name); option->get_type_name() == "FILE" && !file.empty()) {
            option->clear();
            option->add_result(file)->run_callback();
        }
}

void parse(CLI::App& app, int argc, const char* const* argv, Options& options) {
    app.allow_windows_style_options(false);
    app.get_formatter()->column_width(28);
    const auto find = [&](const std::string& name) {
        return name.starts_with('-') ? app.get_option_no_throw(name) : nullptr;
    };
    const auto line = readCommandLine(
        {argv + 1, argv + argc}, [&](const auto& name) { return find(name) != nullptr; },
        [&](const auto& name) { return find(name) != nullptr && find(name)->get_items_expected_max() > 0; });
    options.devices.wordAfterDevices = line.wordAfterDevices;
    try {
        if (!line.slip.empty())
            throw InputError(line.slip);
        // CLI11 takes its arguments last first.
        app.parse(std::vector(line.words.rbegin(), line.words.rend()));
    } catch (const CLI::CallForHelp&) {
        options.text = app.help();
    } catch (const CLI::ParseError& error) {
        takeFilesAlone(app, line, options);
        throw InputError(plainText(error.what()) + ". See --help.");
    } catch (const InputError&) {
        takeFilesAlone(app, line, options);
        throw;
    }
}

// They give way to whatever else was typed.
void takeDefaultsOfJob(Arguments& typed, Options& options) {
    options.beforeJob = options.quiet = true;
    options.hasOwnDeadline = typed.deadline.has_value();
    typed.preset = typed.preset.value_or("check");
    const auto named = options.devices.devices.size();
    const auto jobGpus = parseWhole(*typed.jobGpus, say("The number of GPUs"));
    typed.expectedGpus = typed.expectedGpus.value_or(std::to_string(named == 0 ? jobGpus : named));
    if (options.journal.empty())
        typed.keptPasses = typed.keptPasses.value_or("100");
}

void parseReport(int argc, const char* const* argv, Options& options) {
    options.command = Options::Command::Report;
    CLI::App app("Makes reports from a journal, or one overview, worst first, from several.", "vramscope-cli report");
    app.add_option("journals", options.inputs, "Journals, or folders of them")->required()->type_name("");
    app.add_flag("--overview", options.overview, "Make an overview even of a single journal");
    app.add_flag("--compare", options.compare, "Set two journals side by side: BEFORE, then AFTER")
        ->excludes("--overview");
    addPath(app, "--bug-report", options.bugReport, "FILE", "Write one private file to attach to a bug report");
    app.get_option("--bug-report")->excludes("--compare");
    addOutputs(app, options);
    app.footer(exitCodes);
    parse(app, argc, argv, options);
    if (!options.text.empty())
        options.command = Options::Command::Print;
}

} // namespace

void parseOptions(int argc, const char* const* argv, Options& options) {
    if (argc > 1 && std::string_view(argv[1]) == "report")
        return parseReport(argc - 1, argv + 1, options);

    Arguments typed;
    CLI::App app("Tests a graphics card's memory.", "vramscope-cli");
    addTestOptions(app, typed, options);
    const auto* list =
        app.add_flag("--list")->description("List the devices; with --json, all that a bug report needs");
    const std::vector<std::pair<const CLI::Option*, std::string>> texts{
        {app.add_flag("--list-tests")->description("List the memory tests"), testListing()},
        {app.add_flag("--list-faults")->description("List the faults that can be simulated"), faultListing()},
        {app.add_flag("-l,--license")->description("Show the licence"), embedded::licenceText},
        {app.add_flag("--version")->description("Show the version"), fmt::format("VRAMscope {}\n", productVersion())}};
    app.footer(std::string("`vramscope-cli report JOURNAL...` makes reports from earlier runs.\n") + exitCodes);
    parse(app, argc, argv, options);
    for (const auto& [flag, text] : texts)
        if (*flag && options.text.empty())
            options.text = text;
    // Exit code 0 would let the job start.
    if (app.count("--before-job") > 0 && (*list || !options.text.empty()))
        throw InputError(say("--before-job must test. Leave out --help, --list and the like."));
    if (!options.text.empty()) {
        options.command = Options::Command::Print;
        return;
    }

    options.command = *list ? Options::Command::ListDevices : Options::Command::Test;
    if (options.journal == "-")
        throw InputError(say("A journal must be a file. For standard output, use --json -."));
    if (typed.jobGpus)
        takeDefaultsOfJob(typed, options);
    options.plan = planOf(typed);
    options.devices.needsGpu = options.plan.preset == "check";
    if (typed.platform)
        options.devices.platform = parseWhole(*typed.platform, say("The platform"));
    if (typed.keptPasses)
        options.keptPasses = parseWhole(*typed.keptPasses, say("The number of passes to keep"));
    if (typed.expectedGpus) {
        constexpr std::uint64_t mostGpus = 64;
        options.devices.expectedGpus = parseWhole(*typed.expectedGpus, say("The number of GPUs"));
        options.devices.allGpus = options.devices.devices.empty();
        if (options.devices.expectedGpus < 1 || options.devices.expectedGpus > mostGpus)
            throw InputError(say("The number of GPUs must be between 1 and {}.", mostGpus));
    }
}

} // namespace vrs
