#include "commands.h"

#include "base/text.h"
#include "console.h"
#include "diagnosis/assessment.h"
#include "journal/history.h"
#include "journal/journal.h"
#include "report/system_details.h"
#include "result_files.h"
#include "supervisor/listing.h"
#include "wording/notice_text.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <new>
#include <set>

namespace vrs {
namespace {

// A journal that cannot be read may be a mistyped name, so then only the `stale` files are written.
int reportJournal(const Options& options, const Outputs& stale, const fs::path& journal) {
    Console console(options);
    const auto records = options.outputs.asShown(withForeignMarked(readOrMissing(journal)));
    const bool written = (std::ranges::all_of(records, isMissing) ? stale : options.outputs).write(records);
    console.showResults(records);
    console.line(finalLine(records));
    return options.outputs.exitCode(worstRun(records), written);
}

// The exit code is the later run's, since that is how the card is now.
int reportComparison(const Options& options, const std::vector<fs::path>& journals) {
    if (journals.size() != 2)
        throw InputError(say("--compare needs two journals: the earlier one, then the later one."));
    const auto earlier = withForeignMarked(readJournal(journals[0]));
    const auto later = asRetestsOf(withForeignMarked(readJournal(journals[1])), earlier);
    const auto comparisons = compareJournals(earlier, later, options.outputs.isPrivate);
    const auto& outputs = options.outputs;
    const bool written = outputs.write(outputs.asShown(earlier), outputs.asShown(later), comparisons);
    Console console(options);
    for (const auto& record : options.quiet ? outputs.asShown(later) : Records())
        console.showResult(record);
    for (const auto& comparison : comparisons)
        if (options.quiet && !comparison.warning.empty())
            printError(comparison.warning);
    console.line(comparisonText(comparisons));
    return outputs.exitCode(worstRun(later), written);
}

int giveOverview(const Options& options, const Outputs& stale, const std::vector<fs::path>& journals) {
    const auto& outputs = options.outputs;
    auto fleet = readFleet(journals, !outputs.sensorsCsv.empty());
    for (std::size_t i = 0; i < fleet.size() && outputs.isPrivate; ++i)
        fleet[i] = {std::to_string(i + 1), withoutIdentity({fleet[i].record}).front(), fleet[i].assessment};
    const bool written = (std::ranges::all_of(fleet, isMissing, &FleetEntry::record) ? stale : outputs).write(fleet);
    for (const auto& entry : fleet)
        if (isMissing(entry.record))
            printError(causeText(entry.record.end.cause));
    Console console(options);
    if (options.quiet)
        console.showResult(fleet.front().record);
    console.line(joined({countsLine(fleet), causesLine(fleet)}, "\n") + "\n\n" + tableText(fleetTable(fleet)));
    console.line(finalLine(fleet));
    return outputs.exitCode(fleet.front().record, written);
}

int report(const Options& options, const Outputs& stale) {
    std::vector<fs::path> journals;
    bool overview = options.overview || options.inputs.size() > 1;
    for (const auto& input : options.inputs) {
        if (std::error_code ignored; !fs::is_directory(pathOf(input), ignored)) {
            journals.push_back(pathOf(input));
            continue;
        }
        const auto found = searchForJournals(pathOf(input));
        for (const auto& file : found.skipped)
            printError(say("{} is not a journal, and was skipped.", textOf(file)));
        for (const auto& error : found.unreadable)
            printError(say("A folder was skipped. {}", error.what()));
        // It then counts as missing, as a node that left no journal does.
        if (found.journals.empty())
            journals.push_back((pathOf(input) / "").parent_path());
        journals.insert(journals.end(), found.journals.begin(), found.journals.end());
        overview = true;
    }
    std::set<fs::path> seen;
    std::erase_if(journals, [&](const fs::path& journal) {
        std::error_code ignored;
        return !options.compare && !seen.insert(fullPath(journal, ignored)).second;
    });
    // Reading may take minutes, and be cut short. The metrics of one journal keep those of other cards.
    auto meanwhile = stale;
    if ((!overview || options.compare) && isJournal(journals.front()))
        meanwhile.prometheus.clear();
    const ResultFiles replaced(meanwhile, options.plan);
    if (!options.bugReport.empty()) {
        if (journals.size() != 1)
            throw InputError(say("--bug-report needs one journal."));
        if (options.bugReport == "-")
            throw InputError(say("--bug-report needs the name of a file."));
        requireNoJournal(pathOf(options.bugReport));
        writeAtomically(pathOf(options.bugReport),
                        bugReport(listDevicesInWorkers(Plan().timeoutSeconds, false), readJournal(journals.front())));
    }
    return options.compare ? reportComparison(options, journals)
           : overview      ? giveOverview(options, stale, journals)
                           : reportJournal(options, stale, journals.front());
}

// An exception would not get out: the JSON library allocates in its destructors. The files show no pass by now.
void refuseForLackOfMemory() {
    print(stderr, "vramscope-cli: There is not enough memory for so many journals. Give fewer at a time.\n");
    std::_Exit(static_cast<int>(Verdict::CouldNotTest));
}

} // namespace

int reportCommand(const Options& options) {
    std::vector<fs::path> inputs;
    std::ranges::transform(options.inputs, std::back_inserter(inputs), pathOf);
    options.outputs.check(inputs);
    const auto stale = options.outputs.replaceableByRefusal();
    std::set_new_handler(refuseForLackOfMemory);
    try {
        return report(options, stale);
    } catch (const std::exception& error) {
        const ResultFiles replaced(stale, options.plan, {Ending::CouldNotStart, quotedCause(error)});
        throw;
    }
}

} // namespace vrs
