#include "commands.h"
#include "console.h"
#include "diagnosis/assessment.h"
#include "supervisor/worker.h"
#include "system/host.h"

namespace {

vrs::RunControls controls;

int runCommand(int argc, const char* const* argv) {
    using namespace vrs;
    Options options;
    try {
        parseOptions(argc, argv, options);
        switch (options.command) {
        case Options::Command::Test:
            onStopSignal([] { controls.stop = true; });
            return testCommand(options, controls);
        case Options::Command::ListDevices:
            return listCommand(options);
        case Options::Command::Report:
            return reportCommand(options);
        default:
            print(stdout, options.text);
            return 0;
        }
    } catch (const std::exception& error) {
        if (options.command == Options::Command::Test || options.command == Options::Command::Report)
            recordRefusal(options, error);
        printError(error.what());
        print(stderr, finalLine(Records()));
        return static_cast<int>(Verdict::CouldNotTest);
    }
}

} // namespace

int main(int argc, char** argv) {
    vrs::serveIfWorker(argc, argv);
    vrs::prepareConsole();
    return runCommand(argc, argv);
}
