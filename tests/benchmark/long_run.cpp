#include "long_run.h"

#include "base/clock.h"
#include "base/text.h"
#include "journal/history.h"
#include "journal/run_log.h"
#include "report/reports.h"
#include "synthetic_run.h"

#include <sys/resource.h>

namespace vrs {
namespace {

std::string peakRam() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return formatBytes(usage.ru_maxrss * KiB);
}

void benchThreeDays(const fs::path& journal, bool errors) {
    std::uintmax_t largestBytes = 0;
    {
        RunLog log(journal, 1);
        SyntheticRun{.seconds = 72 * 3600, .constantErrors = errors}.play([&](const Event& event) {
            log.add(0, event);
            if (std::holds_alternative<IterationDone>(event.data))
                largestBytes = std::max(largestBytes, fs::file_size(journal));
        });
    }
    Clock clock;
    const auto records = readJournal(journal);
    const auto reportBytes = htmlReport(records).size() + resultsCsv(records).size();

    fmt::print("72 hours {} errors: journal at most {}, peak RAM {}, {} of reports in {:.1f} s\n",
               errors ? "with" : "without", formatBytes(largestBytes), peakRam(), formatBytes(reportBytes),
               clock.seconds());
    fs::remove(journal);
}

void benchFleet(const fs::path& folder) {
    {
        RunLog log(folder / "0.jsonl", 1);
        SyntheticRun{.seconds = 10}.play([&](const Event& event) { log.add(0, event); });
    }
    for (int i = 1; i < 10000; ++i)
        fs::create_hard_link(folder / "0.jsonl", folder / fmt::format("{}.jsonl", i));
    Clock clock;
    const auto page = fleetHtml(readFleet(journalsIn(folder)));
    fmt::print("10,000 ten-second journals: an overview of {} in {:.1f} s, peak RAM {}\n", formatBytes(page.size()),
               clock.seconds(), peakRam());
}

} // namespace

void benchJournals() {
    const auto folder = fs::temp_directory_path() / newJournalPath().stem();
    for (const bool errors : {false, true})
        benchThreeDays(folder / "long.jsonl", errors);
    benchFleet(folder);
    fs::remove_all(folder);
}

} // namespace vrs
