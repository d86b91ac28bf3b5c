#include "run/spoilt_tallies.h"

#include "memtests/catalogue.h"

#include <utility>

namespace vrs {

void SpoiltTallies::add(TallyHealth health) {
    constexpr std::uint64_t mostLostInStage = 4;
    ++inStage_.batches;
    if (health.state == TallyHealth::Wiped) {
        inStage_.wiped = true;
    } else if (health.state != TallyHealth::Whole) {
        for (auto* counts : {&inStage_, &inRun_}) {
            ++counts->spoilt;
            counts->wrongWords += health.wrongWords;
        }
        if (inRun_.spoilt == 1)
            tell();
    }
    if (health.state < TallyHealth::Lost)
        return;
    if (++inStage_.lost > mostLostInStage)
        throw DriverFailure(Cause::CountersCorrupt);
    executor_.keepCopiesOfTally();
    throw StartAgain();
}

void SpoiltTallies::judgeStage() {
    // Errors belong to a test, so those from before the self-check wait for it.
    if (!meter_.hasBegun()) {
        inStage_.lost = 0;
        return;
    }
    const auto stage = std::exchange(inStage_, {});
    if (stage.spoilt == 0) {
        if (stage.wiped)
            throw DriverFailure(Cause::ContentsLost, {{"bytes", sizeof(kernel::Tally)}});
        return;
    }
    tell();
    if (meter_.hasErrors())
        return;
    // Memory or a link that spoils most tallies also spoils what the host puts in their place.
    if (stage.spoilt > 1 && 2 * stage.spoilt > stage.batches && executor_.tryTallyWithoutKernels().wrongWords == 0)
        throw DriverFailure(Cause::CountersCorrupt);
    meter_.add({.partErrors = {.test = countersId, .count = stage.wrongWords, .events = stage.spoilt}});
}

void SpoiltTallies::tell() {
    events_.send(Notice{Notice::CountersSpoilt, {{"count", inRun_.wrongWords}, {"batches", inRun_.spoilt}}});
}

} // namespace vrs
