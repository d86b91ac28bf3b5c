#include "helpers.h"
#include "run/watchdog.h"

namespace vrs {
namespace {

// Stop is pressed at `stopAt`. Returns the ending, and when it came.
std::pair<Ending, int> afterSilenceIn(Stage stage, double stopAt = 1e9) {
    Watchdog watchdog(30);
    watchdog.beat(stage);
    for (int quarter = 1;; ++quarter)
        if (const auto end = watchdog.wait(0.25, quarter >= stopAt * 4))
            return {end->ending, quarter / 4};
}

} // namespace

TEST(Watchdog, ABuildHasALongerLimitAndIsNotBlamedOnTheCard) {
    EXPECT_EQ(afterSilenceIn(Stage::Testing), std::pair(Ending::Hung, 30));
    EXPECT_EQ(afterSilenceIn(Stage::Building), std::pair(Ending::CouldNotStart, 300));
    EXPECT_EQ(afterSilenceIn(Stage::FirstLaunch), std::pair(Ending::Hung, 300));
}

TEST(Watchdog, StopWaitsForASlowLaunchButDoesNotHideAHang) {
    EXPECT_EQ(afterSilenceIn(Stage::Testing, 0), std::pair(Ending::Hung, 5));
    EXPECT_EQ(afterSilenceIn(Stage::Testing, 15), std::pair(Ending::Hung, 15));
    EXPECT_EQ(afterSilenceIn(Stage::Opening, 15), std::pair(Ending::Hung, 15));
    EXPECT_EQ(afterSilenceIn(Stage::Opening, 1), std::pair(Ending::Stopped, 1));
    EXPECT_EQ(afterSilenceIn(Stage::Building, 100), std::pair(Ending::Stopped, 100));
}

TEST(Watchdog, SilenceUpToTheDeadlineIsAHangInAnyStageButTheBuild) {
    for (const auto stage : {Stage::Opening, Stage::Building, Stage::FirstLaunch, Stage::Testing}) {
        Watchdog watchdog(30, 20);
        watchdog.beat(stage);
        std::optional<RunEnded> end;
        while (!end)
            end = watchdog.wait(0.25, false);
        EXPECT_EQ(end->ending, stage == Stage::Building ? Ending::Stopped : Ending::Hung);
    }
}

TEST(Watchdog, ASuspendIsNotSilence) {
    Watchdog watchdog(2);
    watchdog.beat(Stage::Testing);
    EXPECT_FALSE(watchdog.wait(3600, false));
    EXPECT_EQ(watchdog.stallSeconds(), 0);
}

} // namespace vrs
