#include "commands.h"
#include "console.h"
#include "diagnosis/verdict.h"
#include "run/run.h"
#include "system/host.h"

#include <cstdlib>

namespace {

std::atomic<bool> stopRequested;

int runCommand(int argc, const char* const* argv) {
    using namespace vrs;
    try {
        const auto options = parseOptions(argc, argv);
        switch (options.command) {
        case Options::Command::Test:
            onStopSignal([] { stopRequested = true; });
            return testCommand(options, stopRequested);
        case Options::Command::ListDevices:
            return listCommand(options);
        case Options::Command::Report:
            return reportCommand(options);
        default:
            print(stdout, options.text);
            return 0;
        }
    } catch (const std::exception& error) {
        printError(error.what());
        print(stderr, finalLine({}));
        return static_cast<int>(Verdict::CouldNotTest);
    }
}

} // namespace

int main(int argc, char** argv) {
    vrs::prepareConsole();
    const int exitCode = runCommand(argc, argv);
    if (vrs::driverThreadAbandoned())
        std::_Exit(exitCode);
    return exitCode;
}
