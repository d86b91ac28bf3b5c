#pragma once

#include "device/choice.h"
#include "memtests/plan.h"
#include "outputs.h"

namespace vrs {

struct Options {
    enum class Command { Test, Report, ListDevices, Print };
    Command command = Command::Test;
    /// For Print: the help, the version, and the like.
    std::string text;

    DeviceChoice devices;
    Plan plan;
    bool beep = false;
    bool quiet = false;
    /// The exit code says only whether a job may start.
    bool beforeJob = false;
    bool hasOwnDeadline = false;
    std::optional<std::uint64_t> keptPasses;
    std::string journal;
    std::string dumpFolder;
    Outputs outputs;
    /// For Report: journals and folders of them.
    std::vector<std::string> inputs;
    bool overview = false;
    bool compare = false;
    std::string bugReport;
};

/// Throws InputError. `options` then holds what was understood, such as the files that must not keep an old result.
void parseOptions(int argc, const char* const* argv, Options& options);

} // namespace vrs
