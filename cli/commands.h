#pragma once

#include "options.h"
#include "supervisor/supervisor.h"

namespace vrs {

// Each returns the exit code, and throws InputError or FileError if it cannot begin.
int testCommand(Options options, const RunControls& controls);
int listCommand(const Options& options);
int reportCommand(const Options& options);

/// Puts a refusal in place of the earlier result, in each file that the command would have written.
void recordRefusal(const Options& options, const std::exception& error);

} // namespace vrs
