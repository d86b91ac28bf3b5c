#include "run/freeze_watch.h"

#include <utility>

namespace vrs {

double FreezeWatch::beat(Stage stage) {
    const double gap = now() - beatAt_;
    const bool froze =
        std::exchange(stage_, stage) == Stage::Testing && gap >= leastFreezeSeconds * (hasLaunchedAll ? 1 : 2);
    heartbeat_(stage);
    if (froze)
        events_.send(Froze{gap});
    beatAt_ = now();
    return froze ? gap : 0;
}

} // namespace vrs
