// The one judgement of a run: record -> evidence -> rules -> attribute() -> assessment. Every output only words it.
#pragma once

#include "diagnosis/attribution.h"
#include "diagnosis/gaps.h"
#include "diagnosis/verdict.h"

namespace vrs {

struct Assessment : Attribution {
    Verdict verdict = Verdict::Incomplete;
    Advice advice = Advice::None;
    /// The gravest first.
    std::vector<Notice> warnings;
    /// A pass that has any is a partial pass. Other verdicts have none.
    std::vector<Gap> gaps;
    /// In Tune: the errors or the crash came only after a clean start.
    bool tunedTooHigh = false;
    Conditions conditions;
    Rereads rereads;
};

/// Also judges a run that is still going, by what it has seen so far.
Assessment assess(const RunRecord& record);

} // namespace vrs
