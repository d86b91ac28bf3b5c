#include "supervisor/worker.h"

#include "journal/journal_codec.h"
#include "opencl/devices.h"
#include "run/device_run.h"
#include "supervisor/messages.h"
#include "system/child_process.h"
#include "system/host.h"

namespace vrs {
namespace {

void listForParent(const ParentProcess& parent, unsigned firstPlatform) {
    enumerateDevices(
        firstPlatform, [&](const DeviceInfo& next) { parent.send(encodeDevice(nextStepMark, next)); },
        [&](const DeviceInfo& device) { parent.send(encodeDevice(deviceMark, device)); });
    parent.send(std::string{listedMark, '\n'});
}

void testForParent(const ParentProcess& parent, const Job& job, const std::stop_token& stop) {
    std::mutex sending;
    EventStream events(
        [&](const Event& event) {
            const std::lock_guard lock(sending);
            parent.send(encodeEvent(0, event, 0));
        },
        hostClock(), stop);

    Clock wall;
    double sentAt = 0;
    auto sentStage = Stage::Opening;
    const auto heartbeat = [&](Stage stage) {
        if (std::exchange(sentStage, stage) == stage && wall.seconds() - sentAt < 0.1)
            return;
        sentAt = wall.seconds();
        const std::lock_guard lock(sending);
        parent.send(std::string{heartbeatMark, static_cast<char>('0' + static_cast<int>(stage)), '\n'});
    };
    runOnDevice({job.device, job.plan, job.dumpFolder}, events, heartbeat);
}

} // namespace

void serveIfWorker(int argc, const char* const* argv) {
    if (argc != 4 || argv[1] != workerArgument)
        return;
    const ParentProcess parent(argv[2], argv[3]);
    std::string received;
    while (received.find('\n') == std::string::npos)
        received += parent.receive();
    const auto job = decodeJob(received.substr(0, received.find('\n')));

    std::stop_source stop;
    std::thread([&, orders = received.substr(received.find('\n') + 1)]() mutable {
        for (;; orders = parent.receive())
            if (orders.find(stopMark) != std::string::npos)
                stop.request_stop();
    }).detach();

    if (!job.driverFolder.empty())
        setEnvironment("OCL_ICD_VENDORS", job.driverFolder);
    if (job.firstPlatform)
        listForParent(parent, *job.firstPlatform);
    else
        testForParent(parent, job, stop.get_token());
    exitAtOnce();
}

} // namespace vrs
