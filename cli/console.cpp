#include "console.h"

#include "base/text.h"
#include "memtests/catalogue.h"
#include "system/host.h"
#include "wording/cards.h"
#include "wording/notice_text.h"
#include "wording/tuning_text.h"
#include "wording/verdict_text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vrs {
namespace {

std::string statusText(const RunRecord& record) {
    const auto speed = recentBandwidth(record);
    return joined({record.simulated() ? say("SIMULATED") : "", say("errors: {}", formatCount(record.errorCount())),
                   progressText(record), speed > 0 ? formatBandwidth(speed) : "",
                   record.sensors.memoryMegahertz ? readingText(record.sensors.memoryMegahertz, "MHz") : "",
                   record.sensors.coreCelsius ? fmt::format("{:.0f} C", *record.sensors.coreCelsius) : ""},
                  " | ");
}

// With several devices the bar follows the one that has furthest to go, and counts the errors of all.
std::string barText(const Records& records) {
    auto behind = *std::ranges::min_element(
        records, {}, [](const RunRecord& record) { return record.running() ? record.latest.progress.value_or(0) : 2; });
    behind.errors.words = behind.eccUncorrected = 0;
    behind.notices.clear();
    behind.partErrors.clear();
    for (const auto& record : records)
        behind.errors.words += record.errorCount();
    const auto filled = static_cast<std::size_t>(behind.latest.progress.value_or(0) * 12);
    return fmt::format("[{:-<12}] {}", std::string(filled, '#'), statusText(behind));
}

} // namespace

bool print(std::FILE* stream, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

void printError(std::string_view message) {
    print(stderr, fmt::format("vramscope-cli: {}\n", plainText(message)));
}

Console::Console(const Options& options)
    : stream_(options.outputs.useStandardOutput() ? stderr : stdout),
      columns_(options.quiet ? 0 : terminalColumns(stream_ == stderr)), beeps_(options.beep), quiet_(options.quiet),
      showsPasses_(!options.beforeJob) {}

void Console::clearBar() {
    if (barShown_)
        print(stream_, fmt::format("\r{:{}}\r", "", columns_ - 1));
    barShown_ = false;
}

void Console::line(const std::string& text) {
    clearBar();
    if (!quiet_)
        print(stream_, text.ends_with('\n') ? text : text + '\n');
}

void Console::lineOnce(const std::string& key, const std::string& text) {
    if (told_.insert(key).second)
        line(text);
}

// One line a second, with a bar of four marks for each power of ten, makes a plot that scrolls.
void Console::showFocus(const RunRecord& record, const std::string& who) {
    lineOnce(who + "focus", who + progressText(record) + say(". Press Ctrl+C to stop."));
    const double rate = recentErrorsPerSecond(record);
    const std::pair now(static_cast<int>(record.focus.back().seconds), rate > 0);
    const auto before = std::exchange(focusShown_.try_emplace(who, -1, now.second).first->second, now);
    if (before != now)
        line(fmt::format("{}{:>5} s {:>15} {} {}{}", who, now.first, formatCount(std::llround(std::ceil(rate))),
                         say("errors/s"), std::string(std::llround(std::ceil(4 * std::log10(1 + rate))), '#'),
                         beeps_ && before.second != now.second ? "\a" : ""));
}

void Console::showProgress(const Records& records) {
    const bool lineDue = columns_ == 0 && clock_.seconds() - lastProgressLine_ >= 5;
    for (std::size_t run = 0; run < records.size(); ++run) {
        const auto& record = records[run];
        const auto& device = record.start.device;
        const auto who = records.size() > 1 ? fmt::format("[{}] ", cardName(device)) : "";
        if (record.coverage.bytesTested > 0)
            lineOnce(who + "size", who + say("Testing {}.", formatBytes(record.coverage.bytesTested)));
        for (const auto& notice : assess(record).notices)
            lineOnce(who + notice.id(), who + noticeLine(notice));
        if (record.errorCount() > 0)
            lineOnce(who + "error",
                     who + say("First error, in {}.",
                               testName(record.samples.empty() ? record.current.test : record.samples.front().test)));
        showSteps(record, who);
        if (record.stalledSeconds > 0 && record.running())
            lineOnce(who + "stall", who + say("The driver is not answering."));
        if (record.followingUp)
            lineOnce(who + "follow-up", who + progressText(record));
        if (!record.focus.empty())
            showFocus(record, who);
        else if (lineDue && record.running())
            line(who + statusText(record));
    }
    if (lineDue)
        lastProgressLine_ = clock_.seconds();
    if (columns_ > 1) {
        print(stream_, fmt::format("\r{0:<{1}.{1}}", barText(records), columns_ - 1));
        barShown_ = true;
    }
}

void Console::showSteps(const RunRecord& record, const std::string& who) {
    const auto steps = stepTable(record).rows;
    for (std::size_t i = 0; i + 1 < steps.size(); ++i)
        lineOnce(fmt::format("{}step {}", who, i), who + say("Measured at {}", joined(steps[i], " | ")));
}

void Console::showResult(const RunRecord& record) {
    if (quiet_) {
        if (showsPasses_ || record.simulated() || assess(record).outcome() != Outcome::Passed)
            print(stream_, verdictLine(record) + '\n');
        return;
    }
    line('\n' + summaryText(record));
    if (record.start.plan.tunes())
        line('\n' + tableText(stepTable(record)));
    if (!record.rows.empty())
        line('\n' + tableText(testTable(record)));
    if (!record.samples.empty())
        line('\n' + tableText(placeTable(record.samples, 5)));
    line("");
}

void Console::showResults(const Records& records) {
    for (const auto& record : records)
        showResult(record);
    if (records.size() > 1)
        line(asSentence(cardsVerdict(records).answer) + "\n\n" + tableText(cardsTable(records)) + '\n');
}

} // namespace vrs
