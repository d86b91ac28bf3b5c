#include "outputs.h"

#include "base/text.h"
#include "console.h"
#include "diagnosis/verdict.h"
#include "journal/journal.h"

#include <algorithm>
#include <functional>
#include <set>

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
    Format{&Outputs::prometheus, prometheusText}};

fs::path identityOf(const fs::path& path) {
    std::error_code ignored;
    return fullPath(path, ignored);
}

bool writeEach(const Outputs& outputs, const std::function<std::string(const Format&)>& documentFor) {
    bool written = true;
    for (const auto& format : formats) {
        const auto& target = outputs.*format.target;
        if (target.empty())
            continue;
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

bool Outputs::useStandardOutput() const {
    return std::ranges::any_of(formats, [&](const Format& format) { return this->*format.target == "-"; });
}

void Outputs::check(const std::vector<fs::path>& journals) const {
    std::set<fs::path> taken;
    for (const auto& journal : journals)
        taken.insert(identityOf(journal));
    for (const auto& format : formats) {
        const auto& target = this->*format.target;
        if (target.empty())
            continue;
        if (target != "-") {
            requireNoJournal(pathOf(target));
            requireWritable(pathOf(target));
        }
        if (!taken.insert(identityOf(pathOf(target))).second)
            throw InputError(say("'{}' is named for two things; one would overwrite the other.", plainText(target)));
    }
}

bool Outputs::write(const Records& records) const {
    return writeEach(*this, [&](const Format& format) { return format.ofRecords(records); });
}

bool Outputs::write(const Fleet& fleet) const {
    return writeEach(*this, [&](const Format& format) {
        if (format.ofFleet != nullptr)
            return format.ofFleet(fleet);
        Records records;
        std::ranges::transform(fleet, std::back_inserter(records), &FleetEntry::record);
        return format.ofRecords(records);
    });
}

bool Outputs::write(const Records& records, const Comparison& comparison) const {
    return writeEach(*this, [&](const Format& format) {
        return format.target == &Outputs::html ? comparisonHtml(comparison) : format.ofRecords(records);
    });
}

int Outputs::exitCode(const RunRecord& worst, bool reportsWritten) const {
    constexpr int passWithWarning = 5;
    if (verdictOf(worst) != Verdict::Pass)
        return static_cast<int>(verdictOf(worst));
    return !reportsWritten                ? static_cast<int>(Verdict::CouldNotTest)
           : strict && hasWarnings(worst) ? passWithWarning
                                          : 0;
}

} // namespace vrs
