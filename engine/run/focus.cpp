#include "run/focus.h"

#include "diagnosis/focus_choice.h"
#include <algorithm>
#include <utility>

namespace vrs {

void focusOnFailingRange(const RunRecord& record, StepRunner& runner, EventStream& events, const StepsOfTest& stepsOf) {
    constexpr double tickSeconds = 0.25;
    const auto choice = chooseFocus(record);
    const double start = events.seconds();
    double tickedAt = start;
    std::uint64_t words = 0;
    const auto tick = [&](const BatchResult& batch) {
        words += batch.errors.totals.words;
        if (const double now = events.seconds(); now - tickedAt >= tickSeconds) {
            const double rate = static_cast<double>(std::exchange(words, 0)) / (now - std::exchange(tickedAt, now));
            events.send(FocusTick{choice.test, choice.range.begin, choice.range.end, now - start, rate});
        }
    };
    for (auto iteration = record.iterationsDone + 1;; ++iteration) {
        events.throwIfEndRequested();
        auto steps = stepsOf(choice.test, iteration);
        // Heat takes in all memory, so that must hold its data.
        const bool whole =
            std::ranges::any_of(steps, [](const Step& step) { return std::holds_alternative<Heat>(step); });
        for (auto& step : steps)
            if (auto* sweep = std::get_if<Sweep>(&step); sweep != nullptr && !whole)
                sweep->range = {std::max(sweep->range.begin, choice.range.begin),
                                std::min(sweep->range.end, choice.range.end)};
        runner.repeatUntilWhole([&] { runner.run(steps, tick); });
    }
}

} // namespace vrs
