#include "supervisor/worker_process.h"

#include "base/text.h"

#include <random>
#include <utility>

namespace vrs {

WorkerProcess::WorkerProcess(Job job, const std::vector<std::string>& onlyDrivers)
    : watchdog_(job.plan.timeoutSeconds, job.plan.deadlineSeconds) {
    try {
        if (!onlyDrivers.empty()) {
            driverFolder_ = fs::temp_directory_path() /
                            fmt::format("vramscope-{:08x}{:08x}", std::random_device()(), std::random_device()());
            fs::create_directory(driverFolder_);
            for (const auto& driver : onlyDrivers)
                fs::copy_file(pathOf(driver), driverFolder_ / pathOf(driver).filename());
            job.driverFolder = textOf(driverFolder_ / "");
        }
        process_.emplace().send(encodeJob(job));
    } catch (const std::system_error& error) {
        failure_ = {Ending::CouldNotStart, Cause::quoting(plainText(error.what()))};
    }
}

WorkerProcess::~WorkerProcess() {
    if (std::error_code ignored; !driverFolder_.empty())
        fs::remove_all(driverFolder_, ignored);
}

void WorkerProcess::order(char mark) {
    if (!process_ || (mark != goMark && ordersSent_.find(mark) != std::string::npos))
        return;
    ordersSent_ += mark;
    process_->send({&mark, 1});
}

std::optional<RunEnded> WorkerProcess::poll(bool stopRequested, const std::function<bool(const std::string&)>& use) {
    if (failure_)
        return failure_;
    if (stopRequested)
        order(stopMark);

    // The exit is looked at first, so that all that the worker sent before it is read.
    const auto exit = process_->exit();
    received_ += process_->receive();
    for (const auto& line : takeLines(received_)) {
        if (line.size() == 2 && line[0] == heartbeatMark)
            watchdog_.beat(static_cast<Stage>(line[1] - '0'));
        else if (!use(line))
            return RunEnded{Ending::DeviceFailed, {Cause::DriverCrashed, {{"how", "garbled messages"}}}};
    }
    if (exit && exit->killed)
        return RunEnded{Ending::Stopped, {Cause::Killed}};
    if (exit)
        return RunEnded{Ending::DeviceFailed, exit->crash.empty()
                                                  ? Cause{Cause::DriverExited, {{"exit_code", exit->code}}}
                                                  : Cause{Cause::DriverCrashed, {{"how", plainText(exit->crash)}}}};
    const double now = wall_.seconds();
    return watchdog_.wait(now - std::exchange(polledAt_, now), stopRequested);
}

} // namespace vrs
