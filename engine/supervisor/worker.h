#pragma once

namespace vrs {

/// Every program that uses the supervisor calls this first. If it was started as a worker, it does the job and exits.
void serveIfWorker(int argc, const char* const* argv);

} // namespace vrs
