#include "score.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "journal/journal.h"
#include "report/reports.h"
#include "wording/verdict_text.h"

#include <nlohmann/json.hpp>

#include <set>
#include <sstream>

namespace vrs {
namespace {

// With fewer errors than this nobody can tell a line, an area or a unit from errors at random.
constexpr std::uint64_t leastErrorsToTell = 16;

bool says(const std::string& text, const std::string& words) {
    return text.find(words) != std::string::npos;
}

// A cell, row, column or area is bad at any clock, and so is whatever is stuck.
bool lasts(const DrawnFault& fault) {
    return fault.how == DrawnFault::Stuck || (fault.how == DrawnFault::Flips && fault.where <= DrawnFault::Area);
}

Finding::Code findingFor(const DrawnFault& fault, const DrawnCard& card) {
    const std::array<Finding::Code, DrawnFault::names.size()> codes{
        Finding::FixedCells,
        Finding::FixedCells,
        Finding::FixedCells,
        Finding::FixedCells,
        card.dataLines == 16 ? Finding::DataLine : Finding::WeakBit,
        Finding::DataLine,
        Finding::ByteLane,
        fault.how == DrawnFault::Stuck ? Finding::DeadChannel : Finding::Marginal,
        Finding::Marginal,
        Finding::Addressing,
        Finding::Link,
        Finding::Cache,
        Finding::ComputeUnit,
        Finding::LocalMemory,
        Finding::Arithmetic};
    return codes.at(fault.where);
}

class Scorer {
public:
    Scorer(const Draw& draw, const DrawnRun& run)
        : draw_(draw), run_(run), record_(run.record), assessment_(assess(run.record)),
          summary_(summaryText(run.record)) {
        for (std::size_t i = 0; i < draw.faults.size(); ++i)
            if (run.hits.at(i) > 0)
                struck_.push_back({draw.faults[i], run.hits[i]});
    }

    Score score() {
        const auto kind = run_.mishapHappened ? draw_.mishap.kind : Mishap::None;
        score_.cutShort = kind != Mishap::None && kind != Mishap::Sleep && kind != Mishap::TimeUp;
        requireSeenIsCounted(kind);
        requireNoFalseAccusation();
        requireNoHarm();
        requireOneStory();
        score_.miss = record_.errorCount() > 0 ? missWithErrors() : missWithoutErrors();
        return score_;
    }

private:
    struct Struck {
        DrawnFault fault;
        std::uint32_t hits;
    };

    void require(bool holds, const char* law) {
        if (!holds)
            score_.brokenLaws.emplace_back(law);
    }

    [[nodiscard]] bool anyStruck(const std::function<bool(const Struck&)>& test) const {
        return std::ranges::any_of(struck_, test);
    }

    // A bad write may be overwritten unread, and what was in flight when the computer slept is thrown away.
    void requireSeenIsCounted(Mishap::Kind mishap) {
        const bool seen = anyStruck([&](const Struck& s) {
            return s.hits > (s.fault.inWriting || mishap == Mishap::Sleep ? leastErrorsToTell : 0);
        });
        require(!seen || assessment_.verdict != Verdict::Pass, "1: a mismatch was followed by a pass");
    }

    void requireNoFalseAccusation() {
        const std::set harmless{Advice::None, Advice::TestMore, Advice::FixComputer};
        require(!struck_.empty() ||
                    (record_.errorCount() == 0 && harmless.contains(assessment_.advice) &&
                     std::ranges::max(assessment_.parts) <= PartState::Sound && !says(summary_, "suspect")),
                "2: a healthy card was accused");
    }

    void requireNoHarm() {
        SeenErrors seen;
        std::size_t distinct = 0;
        std::set<std::uint64_t> words;
        for (const auto& sample : record_.samples) {
            distinct += seen.add(sample) ? 1 : 0;
            words.insert(sample.offset);
        }
        const bool many = distinct > words.size() ||
                          (!words.empty() && *words.rbegin() - *words.begin() > solidBlockBytes) ||
                          (!score_.cutShort &&
                           anyStruck([](const Struck& s) { return !s.fault.inWriting && s.hits > leastErrorsToTell; }));
        require(!many || !(assessment_.has(Finding::SingleEvent) || says(summary_, "can be chance")),
                "3: more than one event was called chance");
        const bool justified = anyStruck([&](const Struck& s) {
            return lasts(s.fault) || (s.fault.how != DrawnFault::Once && draw_.card.clocks == Conditions::Stock);
        });
        require(assessment_.advice != Advice::Replace || justified,
                "3: it is to be replaced for what a lower clock may cure");
        require(!says(summary_, "New memory chips") || record_.errors.words == 0 ||
                    !anyStruck([](const Struck& s) { return s.fault.isOfMemory(); }),
                "3: new memory is said not to help bad memory");
    }

    [[nodiscard]] std::uint64_t errorsInCsv() const {
        std::istringstream lines(resultsCsv({record_}));
        std::uint64_t errors = 0;
        std::string line;
        for (std::getline(lines, line); std::getline(lines, line);)
            errors += std::stoull(line.substr(line.find(',', line.find(',') + 1) + 1)) +
                      std::stoull(line.substr(line.rfind(',') + 1));
        return errors;
    }

    void requireOneStory() {
        const bool errors = record_.errorCount() > 0;
        const auto json = nlohmann::json::parse(jsonReport({record_}))["runs"][0];
        const auto text = verdictText(record_);
        require(errors == (json["exit_code"] == 1) && errors == !json["findings"].empty() &&
                    errors == (text.headline == "Errors found") &&
                    errors == (std::ranges::max(assessment_.parts) >= PartState::Suspect),
                "4: verdict, findings and parts disagree");
        require((assessment_.advice == Advice::None) ==
                    (json["exit_code"] == 0 && assessment_.warnings.empty() && json["partial"].empty()),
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
            require(part.test == countersId || assessment_.stateOf(findTest(part.test).part) >= PartState::Suspect,
                    "4: a part with errors is not in doubt");
        require(record_.end.ending != Ending::Completed ||
                    !(says(folded(text.action), "runthe" + draw_.plan.preset) || says(text.action, "to its end")),
                "4: the user is told to do it again");
        std::istringstream journal(run_.journal);
        require(summaryText(readJournal(journal, {}, false).at(0)) == summary_, "4: the journal tells another story");
    }

    [[nodiscard]] std::string missWithoutErrors() const {
        return assessment_.verdict == Verdict::Pass ? "" : "it did not pass, and has no errors";
    }

    [[nodiscard]] std::set<Advice> adviceForTransientErrors(const DrawnFault& fault) const {
        const auto& card = draw_.card;
        if (card.clocks == Conditions::Raised)
            return {Advice::LowerClock};
        if (card.celsius > 80)
            return {Advice::CheckCooling};
        if (!card.celsius && fault.when == DrawnFault::AfterWarmUp)
            return {Advice::CheckCooling, Advice::LowerClock};
        return {card.clocks == Conditions::Stock ? Advice::Replace : Advice::LowerClock};
    }

    // A fault that has shown few errors may go by a vaguer name. Of two faults, one may hide the other.
    [[nodiscard]] std::string missWithErrors() const {
        std::set<Finding::Code> findings{Finding::FewChannels, Finding::AllChannels};
        std::set<Advice> advice;
        bool mustReplace = false;
        for (const auto& [fault, hits] : struck_) {
            const auto shown = std::min<std::uint64_t>(hits, fault.isOfMemory() || fault.where == DrawnFault::Unit
                                                                 ? record_.errors.words
                                                                 : record_.errorCount());
            const bool few = shown < leastErrorsToTell || fault.how == DrawnFault::Once;
            if (fault.when == DrawnFault::AfterWarmUp)
                findings.insert(Finding::WarmUp);
            if (fault.when == DrawnFault::AtSteps)
                findings.insert(Finding::LoadSteps);
            if (few) {
                findings.insert({Finding::SingleEvent, Finding::Unclear});
                advice.insert(Advice::TestMore);
            }
            if (fault.how == DrawnFault::Once)
                continue;
            findings.insert(findingFor(fault, draw_.card));
            if (few && (fault.isOfMemory() || fault.where == DrawnFault::Unit))
                findings.insert(Finding::Marginal);
            if (few && (lasts(fault) || findingFor(fault, draw_.card) == Finding::DataLine))
                findings.insert(Finding::WeakBit);
            if (few || !(lasts(fault) || fault.where == DrawnFault::Link))
                advice.merge(adviceForTransientErrors(fault));
            if (lasts(fault) || fault.where == DrawnFault::Link)
                advice.insert(lasts(fault) ? Advice::Replace : Advice::Reseat);
            mustReplace = mustReplace || (lasts(fault) && !few);
        }
        for (const auto& finding : assessment_.findings)
            if (!findings.contains(finding.code))
                return fmt::format("{} is the wrong finding", finding.id());
        if (mustReplace ? assessment_.advice != Advice::Replace : !advice.contains(assessment_.advice))
            return fmt::format("{} is the wrong advice", adviceId(assessment_.advice));
        return record_.end.ending == Ending::Completed ? "" : "the run did not go on to its end";
    }

    const Draw& draw_;
    const DrawnRun& run_;
    const RunRecord& record_;
    Assessment assessment_;
    std::string summary_;
    std::vector<Struck> struck_;
    Score score_;
};

} // namespace

Score scoreOf(const Draw& draw, const DrawnRun& run) {
    return Scorer(draw, run).score();
}

} // namespace vrs
