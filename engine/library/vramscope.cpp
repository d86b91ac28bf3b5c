#include "vramscope/vramscope.hpp"

#include "base/text.h"
#include "device/choice.h"
#include "diagnosis/assessment.h"
#include "report/reports.h"
#include "run/run.h"
#include "wording/notice_text.h"

#include <algorithm>
#include <iterator>

namespace vramscope {
namespace {

Result resultOf(const vrs::RunRecord& record) {
    std::vector<Warning> warnings;
    const auto assessment = vrs::assess(record);
    for (const auto& notice : assessment.notices)
        if (notice.isFlagged())
            warnings.push_back({notice.id(), vrs::noticeText(notice)});
    std::vector<std::string> partial;
    std::ranges::transform(assessment.gaps, std::back_inserter(partial), vrs::gapId);
    return {static_cast<Verdict>(assessment.verdict),
            record.coverage.bytesTested,
            record.errors.words,
            vrs::summaryText(record),
            vrs::jsonReport({record}),
            warnings,
            vrs::adviceId(assessment.advice),
            record.errorCount(),
            partial};
}

Result refused(vrs::Ending ending, const std::string& cause) {
    return resultOf(vrs::failedRun({}, {ending, vrs::Cause::quoting(cause)}));
}

vrs::Plan planOf(const Options& options) {
    auto plan = vrs::planFor(options.preset);
    plan.size = vrs::parseSize(options.size);
    if (options.iterations != 0)
        vrs::setIterations(plan, options.iterations);
    plan.stopOnError = options.stopOnError;
    plan.timeoutSeconds = options.timeoutSeconds;
    vrs::validate(plan);
    return plan;
}

Result runRequest(const vrs::RunRequest& request, const Callback& callback, const std::stop_token& stop) {
    vrs::RunRecord record;
    const auto fold = [&](const vrs::Event& event) {
        record.apply(event);
        if (callback &&
            (std::holds_alternative<vrs::WorkDone>(event.data) || std::holds_alternative<vrs::ErrorsFound>(event.data)))
            callback({record.latest.progress.value_or(0), record.errors.words});
    };
    vrs::runPlan(request, fold, stop);
    return resultOf(record);
}

} // namespace

std::vector<Device> listDevices() {
    auto found = vrs::listDevices(Options().timeoutSeconds).devices;
    std::erase_if(found, [](const vrs::DeviceInfo& device) { return device.duplicate; });
    std::vector<Device> devices;
    while (!found.empty()) {
        const auto best = vrs::bestDevice(found);
        devices.push_back({best.platformIndex, best.deviceIndex, best.name, best.pciAddress, best.memoryBytes,
                           best.sharesHostMemory()});
        std::erase(found, best);
    }
    return devices;
}

Result run(const Device& device, const Options& options, const Callback& callback, const std::stop_token& stop) {
    try {
        const auto plan = planOf(options);
        const auto list = vrs::listDevices(plan.timeoutSeconds, stop);
        if (stop.stop_requested())
            return refused(vrs::Ending::Stopped, "");
        for (const auto& found : list.devices)
            if (found.platformIndex == device.platformIndex && found.deviceIndex == device.deviceIndex &&
                found.name == device.name)
                return runRequest({found, plan}, callback, stop);
        for (const auto& broken : list.unreadable)
            if (broken.platformIndex == device.platformIndex || broken.problem.code == vrs::Cause::NoProgress)
                return resultOf(vrs::failedRun({}, vrs::endingOfUnreadable(broken)));
        return refused(vrs::Ending::CouldNotStart, vrs::say("There is no such device."));
    } catch (const vrs::InputError& error) {
        return refused(vrs::Ending::CouldNotStart, error.what());
    }
}

Result run(_cl_context* context, _cl_device_id* device, const Options& options, const Callback& callback,
           const std::stop_token& stop) {
    try {
        if (context == nullptr || device == nullptr)
            throw vrs::InputError(vrs::say("The context or the device is null."));
        vrs::RunRequest request;
        request.plan = planOf(options);
        request.context = context;
        request.deviceHandle = device;
        return runRequest(request, callback, stop);
    } catch (const vrs::InputError& error) {
        return refused(vrs::Ending::CouldNotStart, error.what());
    }
}

} // namespace vramscope
