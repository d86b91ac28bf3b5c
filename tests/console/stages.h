// Tells the stand-in driver which stage a run is in, and what its settings ask for.
#pragma once

namespace standin {

/// A number from the environment, or -1.
long setting(const char* name);
/// Ends the program if the environment has a BAD_* variable that means nothing, or names a moment wrongly.
void requireKnownSettings();

/// Call it for each launch.
void countLaunch();
/// Whether the run has come to the moment that the variable names: STAGE or STAGE:LAUNCH. A stage is "opening",
/// "claim", "self-check", the id of a test, or "follow-up". Its launches count from 1, and go on into the next stages.
bool hasReached(const char* name);
/// Whether the latest launch is that very one.
bool isAt(const char* name);

} // namespace standin
