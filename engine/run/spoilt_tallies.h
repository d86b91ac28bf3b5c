#pragma once

#include "opencl/executor.h"
#include "run/work_meter.h"

namespace vrs {

/// Decides what tallies that come back spoilt mean. The chips, the link, a reset and a broken driver can all spoil one,
/// so none counts against the card until the stage in which it came has got through.
class SpoiltTallies {
public:
    SpoiltTallies(Executor& executor, WorkMeter& meter, EventStream& events)
        : executor_(executor), meter_(meter), events_(events) {}

    /// After a lost batch it has the kernels keep copies, and throws StartAgain; or DriverFailure, if those fail too.
    void add(TallyHealth health);
    /// Counts them as errors, unless other errors explain them. Throws DriverFailure if the card is not to blame.
    void judgeStage();

private:
    struct Counts {
        std::uint64_t batches = 0;
        /// Wiped ones are not among these.
        std::uint64_t spoilt = 0;
        std::uint64_t wrongWords = 0;
        std::uint64_t lost = 0;
        bool wiped = false;
    };

    void tell();

    Executor& executor_;
    WorkMeter& meter_;
    EventStream& events_;
    Counts inStage_;
    Counts inRun_;
};

} // namespace vrs
