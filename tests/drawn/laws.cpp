#include "score.h"

#include "base/text.h"
#include "journal/journal.h"
#include "report/reports.h"
#include "wording/verdict_text.h"

#include <nlohmann/json.hpp>

#include <set>
#include <sstream>

namespace vrs {
namespace {

bool says(const std::string& text, const std::string& words) {
    return text.find(words) != std::string::npos;
}

class Court {
public:
    Court(const Draw& draw, const DrawnRun& run)
        : draw_(draw), run_(run), record_(run.record), assessment_(assess(run.record)),
          summary_(summaryText(run.record)) {}

    std::vector<std::string> brokenLaws() {
        requireSeenIsCounted();
        requireNoFalseAccusation();
        requireNoHarm();
        requireOneStory();
        requireStuckIsFound();
        return broken_;
    }

private:
    void require(bool holds, const char* law) {
        if (!holds)
            broken_.emplace_back(law);
    }

    [[nodiscard]] bool anyFault(const std::function<bool(const DrawnFault&, const Sightings&)>& test) const {
        for (std::size_t i = 0; i < draw_.faults.size(); ++i)
            if (test(draw_.faults[i], run_.sightings.at(i)))
                return true;
        return false;
    }

    void requireSeenIsCounted() {
        require(assessment_.verdict != Verdict::Pass ||
                    !anyFault([](const auto&, const Sightings& s) { return s.seen > s.seenAroundSleep; }),
                "1: a mismatch was followed by a pass");
    }

    void requireNoFalseAccusation() {
        std::set harmless{Advice::None, Advice::TestMore, Advice::FixComputer};
        if (assessment_.wentDown && draw_.card.clocks == Conditions::Raised)
            harmless.insert(Advice::LowerClock);
        if (assessment_.wentDown && draw_.card.celsius > 80)
            harmless.insert(Advice::CheckCooling);
        require(anyFault([](const auto&, const Sightings& s) { return s.strikes > 0; }) ||
                    (record_.errorCount() == 0 && harmless.contains(assessment_.advice) &&
                     std::ranges::max(assessment_.parts) <= PartState::Sound && !says(summary_, "suspect")),
                "2: a healthy card was accused");
    }

    void requireNoHarm() {
        require(!anyFault([](const auto&, const Sightings& s) { return s.launchesInTests > 1; }) ||
                    !(assessment_.has(Finding::SingleEvent) || says(summary_, "can be chance")),
                "3: more than one event was called chance");
        const auto has = [&](DrawnFault::Cause cause) {
            return anyFault([&](const DrawnFault& fault, const auto&) { return fault.cause == cause; });
        };
        require(assessment_.advice != Advice::Replace || has(DrawnFault::Defect) || !has(DrawnFault::Overclock),
                "3: it is to be replaced for what a lower clock would cure");
        require(!says(summary_, "New memory chips") || record_.errors.words == 0 ||
                    !anyFault([](const DrawnFault& f, const Sightings& s) { return f.isOfMemory() && s.seen > 0; }),
                "3: new memory is said not to help bad memory");
        const auto* best = assessment_.tuning.best();
        require(best == nullptr || !anyFault([&](const auto&, const Sightings& s) {
                    return s.lowestClock && best->step.memoryMegahertz >= s.lowestClock;
                }),
                "3: a clock that erred is the best one");
    }

    // Every preset has tests of all the memory. A fault that needs a load or certain data is no stuck one.
    void requireStuckIsFound() {
        require(assessment_.verdict != Verdict::Pass || !anyFault([&](const DrawnFault& fault, const auto&) {
                    return fault.how == DrawnFault::Stuck &&
                           (fault.when == DrawnFault::Always ||
                            (fault.when == DrawnFault::AfterWarmUp && record_.iterationsDone > 1));
                }),
                "5: a stuck fault passed");
    }

    [[nodiscard]] std::uint64_t errorsInCsv() const {
        std::istringstream lines(resultsCsv({record_}));
        std::uint64_t errors = 0;
        std::string line;
        // error_words is the third column, and other_errors the last but one.
        for (std::getline(lines, line); std::getline(lines, line);)
            errors += std::stoull(line.substr(line.find(',', line.find(',') + 1) + 1)) +
                      std::stoull(line.substr(line.rfind(',', line.rfind(',') - 1) + 1));
        return errors;
    }

    void requireOneStory() {
        const bool errors = record_.errorCount() > 0;
        const bool byClock = assessment_.has(Finding::ClockTooHigh);
        const auto json = nlohmann::json::parse(jsonReport({record_}))["runs"][0];
        const auto text = verdictText(record_);
        require(errors == (json["exit_code"] == 1) && errors == !json["findings"].empty() &&
                    errors == (text.headline == "Errors found") &&
                    (errors && !byClock) == (std::ranges::max(assessment_.parts) >= PartState::Suspect),
                "4: verdict, findings and parts disagree");
        require((assessment_.advice == Advice::None) ==
                    (json["exit_code"] == 0 && assessment_.warnings.empty() && json["partial"].empty() &&
                     !assessment_.retestIs(Retest::Unproven)),
                "4: the advice does not fit the verdict");
        require(json["error_count"] == record_.errorCount() && errorsInCsv() == record_.errorCount() &&
                    (!errors || says(summary_, errorsText(record_.errorCount()))),
                "4: the counts disagree");
        require(says(summary_, text.action) &&
                    std::ranges::all_of(json["findings"], [&](const auto& f) { return f["next_step"] == text.action; }),
                "4: there is more than one advice");
        require(assessment_.advice != Advice::Replace || !says(folded(text.action), "lower"),
                "4: the words are not those of the advice");
        for (const auto& part : record_.partErrors)
            require(part.test == countersId || byClock ||
                        assessment_.stateOf(findTest(part.test).part) >= PartState::Suspect,
                    "4: a part with errors is not in doubt");
        require(record_.end.ending != Ending::Completed ||
                    !(says(folded(text.action), "runthe" + draw_.plan.preset) || says(text.action, "to its end")),
                "4: the user is told to do it again");
        require(!errors || !draw_.earlier || assessment_.advice == Advice::TestMore || draw_.earlier->actions.empty() ||
                    draw_.earlier->actions.back() != kindOf(assessment_.action).id,
                "4: the user is told to do what they have just done");
        std::istringstream journal(run_.journal);
        require(summaryText(readJournal(journal, {}, false).at(0)) == summary_, "4: the journal tells another story");
    }

    const Draw& draw_;
    const DrawnRun& run_;
    const RunRecord& record_;
    Assessment assessment_;
    std::string summary_;
    std::vector<std::string> broken_;
};

} // namespace

std::vector<std::string> lawsBrokenBy(const Draw& draw, const DrawnRun& run) {
    return Court(draw, run).brokenLaws();
}

} // namespace vrs
