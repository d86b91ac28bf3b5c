// Judges the marks that a repairer makes while cooling or pressing one chip after another.
#include "diagnosis/judging.h"

namespace vrs {
namespace {

constexpr double secondsBefore = 8;
constexpr double leastSeconds = 1;
constexpr double lullSeconds = 4;
constexpr double mostShareWhenFallen = 0.25;
// Of errors that come at random, so many would not stay away, or fall that far, by luck.
constexpr double leastMissingToStop = 12;
constexpr double leastMissingToFall = 40;

/// Empty if too little of that time was measured.
std::optional<double> meanRate(const RunRecord& record, double begin, double end) {
    double sum = 0;
    int ticks = 0;
    for (const auto& tick : record.focus)
        if (tick.seconds > begin && tick.seconds <= end) {
            sum += tick.errorsPerSecond;
            ++ticks;
        }
    return ticks >= 2 ? std::optional(sum / ticks) : std::nullopt;
}

JudgedMark::Effect effectOf(double steady, std::optional<double> after, double seconds) {
    if (!after || seconds < leastSeconds)
        return JudgedMark::None;
    if (*after == 0 && steady * seconds >= leastMissingToStop)
        return JudgedMark::Stopped;
    return *after <= mostShareWhenFallen * steady && steady * seconds >= leastMissingToFall ? JudgedMark::Fell
                                                                                            : JudgedMark::None;
}

} // namespace

// Cold takes a moment to reach a chip, so the later half of a mark's time counts, or a lull after which the chip
// warmed up again. The rate before must have been high all along, or a lull that began earlier would be laid to it.
std::vector<JudgedMark> judgeMarks(const RunRecord& record) {
    std::vector<JudgedMark> judged;
    const auto& marks = record.focusMarks;
    for (std::size_t i = 0; i < marks.size() && !record.focus.empty(); ++i) {
        const double at = marks[i].seconds;
        const double end = i + 1 < marks.size() ? marks[i + 1].seconds : record.focus.back().seconds;
        const double begin = std::max({at - secondsBefore, i > 0 ? (marks[i - 1].seconds + at) / 2 : 0, 0.0});
        const double settled = (at + std::min(end, at + 2 * secondsBefore)) / 2;
        const double length = std::min(end, at + 2 * secondsBefore) - settled;
        auto& mark = judged.emplace_back(
            JudgedMark{marks[i], meanRate(record, begin, at), meanRate(record, settled, settled + length)});
        const double steady =
            std::min(meanRate(record, begin, (begin + at) / 2), meanRate(record, (begin + at) / 2, at)).value_or(0);
        mark.effect = effectOf(steady, mark.after, length);
        for (int second = 1; at + second + lullSeconds <= settled + length; ++second) {
            const auto lull = meanRate(record, at + second, at + second + lullSeconds);
            // Among so many stretches, one is more easily quiet by luck.
            if (const auto effect = effectOf(steady / 2, lull, lullSeconds); effect > mark.effect)
                mark = {marks[i], mark.before, lull, effect};
        }
    }
    return judged;
}

} // namespace vrs
