#include "outputs.h"

#include "base/clock.h"
#include "base/text.h"
#include "console.h"
#include "diagnosis/assessment.h"
#include "journal/journal.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

namespace vrs {
namespace {

struct Format {
    std::string Outputs::*target;
    std::string (*ofRecords)(const Records&);
    std::string (*ofFleet)(const Fleet&) = nullptr;
};

constexpr std::array formats{
    Format{&Outputs::html, htmlReport, fleetHtml}, Format{&Outputs::csv, resultsCsv, fleetCsv},
    Format{&Outputs::summaryCsv, summaryCsv},      Format{&Outputs::errorsCsv, errorsCsv},
    Format{&Outputs::sensorsCsv, sensorsCsv},      Format{&Outputs::json, jsonReport, fleetJson},
    Format{&Outputs::prometheus, nullptr}};

fs::path identityOf(const fs::path& path) {
    std::error_code ignored;
    return fullPath(path, ignored);
}

bool namesStream(const std::string& target) {
    return target == "-" || isStream(pathOf(target));
}

std::string documentOf(const Outputs& outputs, const Format& format, const Records& records) {
    if (format.ofRecords != nullptr)
        return format.ofRecords(records);
    const auto earlier = namesStream(outputs.prometheus) ? "" : readSmallFile(pathOf(outputs.prometheus));
    return prometheusText(records, outputs.strict, metricsIn(earlier));
}

// By the marks in our HTML, JSON and CSV. Where one card passed and another failed, it is the report of a failure.
bool isOurReportOfPass(const std::string& text) {
    const auto holds = [&](const std::string& mark) { return text.find(mark) != std::string::npos; };
    if (holds("Made with VRAMscope"))
        return !holds(R"(class="verdict bad")") &&
               (holds("verdict good") || holds("verdict partial") || holds(", with a warning") ||
                (!holds("<section") && (holds("No errors found") || holds("Partial pass"))) ||
                (holds("class=\"overview\"") && (holds("<tr class=\"good") || holds("<tr class=\"partial"))));
    const auto gives = [&](Verdict verdict) {
        const std::string id = verdictId(verdict);
        return (holds(R"("format_version")") && (holds(R"("verdict": ")" + id) || holds(R"("verdict":")" + id))) ||
               (holds("pci_address,verdict,simulated") && holds(',' + id + ','));
    };
    return gives(Verdict::Pass) && !gives(Verdict::ErrorsFound) && !gives(Verdict::DeviceFailed);
}

bool writeEach(const Outputs& outputs, const std::function<std::string(const Format&)>& documentFor) {
    bool written = true;
    for (const auto& format : formats) {
        const auto& target = outputs.*format.target;
        if (target.empty())
            continue;
        const auto lock =
            format.target == &Outputs::prometheus && !namesStream(target) ? lockMetrics(pathOf(target)) : nullptr;
        const auto document = documentFor(format);
        try {
            if (target != "-")
                writeAtomically(pathOf(target), document);
            else if (!print(stdout, document))
                throw FileError("standard output", std::error_code(errno, std::generic_category()));
        } catch (const FileError& error) {
            printError(say("The report could not be saved. {}", error.what()));
            written = false;
        }
    }
    return written;
}

} // namespace

// Jobs that start together on one node all update the same file. Without the lock, one update may be lost; giving
// up would lose this one for certain.
std::unique_ptr<AppendFile> lockMetrics(const fs::path& file) {
    return awaitLock(fs::path(file) += ".lock", 2, [](double seconds) { Clock().sleep(seconds); });
}

bool Outputs::useStandardOutput() const {
    return std::ranges::any_of(formats, [&](const Format& format) { return this->*format.target == "-"; });
}

Records Outputs::asShown(Records records) const {
    return isPrivate ? withoutIdentity(std::move(records)) : std::move(records);
}

std::pair<Outputs, Outputs> Outputs::filesAndStreams() const {
    std::pair both(*this, *this);
    for (const auto& format : formats) {
        const auto& target = this->*format.target;
        ((namesStream(target) ? both.first : both.second).*format.target).clear();
    }
    return both;
}

Outputs Outputs::replaceableByRefusal() const {
    auto outputs = *this;
    for (const auto& format : formats) {
        const auto text = namesStream(this->*format.target) ? "" : readSmallFile(pathOf(this->*format.target));
        // The metrics keep what they hold of each card's failure, so any of ours will do.
        const bool isOurMetrics = format.target == &Outputs::prometheus && text.starts_with("# HELP vramscope_");
        if (!text.empty() && !isOurMetrics && !isOurReportOfPass(text))
            (outputs.*format.target).clear();
    }
    return outputs;
}

void Outputs::replace(const Records& records) const {
    for (const auto& format : formats) {
        const auto target = pathOf(this->*format.target);
        try {
            if (!target.empty() && !isJournal(target))
                writeAtomically(target, documentOf(*this, format, records));
        } catch (const FileError&) {
            // On a full disk, no file is better than an old one. The write at the end reports the trouble.
            discardFile(target);
        }
    }
}

void Outputs::check(const std::vector<fs::path>& journals, bool mustBeWritable) const {
    std::set<fs::path> taken;
    for (const auto& journal : journals)
        taken.insert(identityOf(journal));
    for (const auto& format : formats) {
        const auto& target = this->*format.target;
        if (target.empty())
            continue;
        if (target != "-") {
            requireNoJournal(pathOf(target));
            if (mustBeWritable)
                requireWritable(pathOf(target));
        }
        if (!taken.insert(identityOf(pathOf(target))).second)
            throw FileError(pathOf(target), say("It is named for two things; one would overwrite the other."));
    }
}

bool Outputs::write(const Records& records) const {
    return writeEach(*this, [&](const Format& format) { return documentOf(*this, format, records); });
}

bool Outputs::write(const Fleet& fleet) const {
    return writeEach(*this, [&](const Format& format) {
        if (format.ofFleet != nullptr)
            return format.ofFleet(fleet);
        Records records;
        std::ranges::transform(fleet, std::back_inserter(records), &FleetEntry::record);
        // An overview is of all cards, so no earlier series is kept, unless no journal could be read.
        return format.ofRecords != nullptr || std::ranges::all_of(records, isMissing)
                   ? documentOf(*this, format, records)
                   : prometheusText(records, strict);
    });
}

bool Outputs::write(const Records& earlier, const Records& later, const std::vector<Comparison>& comparisons) const {
    auto both = earlier;
    both.insert(both.end(), later.begin(), later.end());
    return writeEach(*this, [&](const Format& format) {
        return format.target == &Outputs::html
                   ? comparisonHtml(comparisons)
                   : documentOf(*this, format, format.target == &Outputs::prometheus ? later : both);
    });
}

int Outputs::exitCode(const RunRecord& worst, bool reportsWritten) const {
    const auto assessment = assess(worst);
    return assessment.verdict == Verdict::Pass && !reportsWritten ? static_cast<int>(Verdict::CouldNotTest)
                                                                  : assessment.exitCode(strict);
}

} // namespace vrs
