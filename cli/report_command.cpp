#include "commands.h"

#include "base/text.h"
#include "console.h"
#include "journal/history.h"
#include "journal/journal.h"

namespace vrs {

int reportCommand(const Options& options) {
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
        if (found.journals.empty())
            throw FileError(pathOf(input), say("This folder holds no journal."));
        journals.insert(journals.end(), found.journals.begin(), found.journals.end());
        overview = true;
    }
    options.outputs.check(journals);

    Console console(options.outputs.useStandardOutput());
    Records records;
    bool written = false;
    if (overview) {
        const auto fleet = readFleet(journals);
        for (const auto& entry : fleet)
            records.push_back(entry.record);
        written = options.outputs.write(records, &fleet);
        console.line(tableText(fleetTable(fleet)));
    } else {
        records = readOrMissing(journals.front());
        written = options.outputs.write(records);
        for (const auto& record : records)
            console.showResult(record);
    }
    console.line(finalLine(records));
    return exitCodeOf(records, written);
}

} // namespace vrs
