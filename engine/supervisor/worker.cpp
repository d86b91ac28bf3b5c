#include "supervisor/worker.h"

#include "device/answers.h"
#include "journal/journal_codec.h"
#include "opencl/devices.h"
#include "run/budget.h"
#include "run/device_run.h"
#include "sensors/sensors.h"
#include "supervisor/messages.h"
#include "system/child_process.h"
#include "system/host.h"
#include "watch/reading_filter.h"

#include <semaphore>
#include <utility>

namespace vrs {
namespace {

void listForParent(const ParentProcess& parent, unsigned firstPlatform, Computer computer) {
    parent.send(encodeComputer(computer));
    bool offersNvidia = false;
    enumerateDevices(
        firstPlatform, [&](const DeviceInfo& next) { parent.send(encodeDevice(nextStepMark, next)); },
        [&](const DeviceInfo& device) {
            offersNvidia = offersNvidia || device.vendorId == nvidiaVendorId;
            parent.send(encodeDevice(deviceMark, device));
        });
    computer.nvidiaStale = !offersNvidia && nvidiaDriverIsStale();
    parent.send(encodeComputer(computer) + listedMark + '\n');
}

[[noreturn]] void inspectForParent(const ParentProcess& parent, const DeviceInfo& device) {
    const auto sensors = openSensors(device);
    CardFacts card;
    sensors->readFacts(card);
    ReadingFilter filter;
    filter.next([&] {
        SensorReading reading;
        sensors->read(reading);
        return reading;
    });
    parent.send(encodeEvent(0, {0, card}, 0) + encodeEvent(0, {0, filter.raw}, 0) +
                encodeEvent(0, {0, forecastCoverage(device, budgetOf(device, card, *sensors))}, 0));
    exitAtOnce();
}

[[noreturn]] void testForParent(const ParentProcess& parent, const Job& job, std::string orders) {
    std::stop_source stop;
    std::mutex sending;
    std::counting_semaphore<> onDisk(0);
    EventStream events(
        [&](const Event& event) {
            const std::lock_guard lock(sending);
            parent.send(encodeEvent(0, event, 0));
            if (job.plan.findsCrashes() && std::holds_alternative<TestStarted>(event.data))
                onDisk.acquire();
        },
        hostClock(), stop.get_token());
    std::thread([&] {
        for (;; orders = parent.receive()) {
            if (orders.find(stopMark) != std::string::npos)
                stop.request_stop();
            if (orders.find(focusMark) != std::string::npos)
                events.focusRequested = true;
            onDisk.release(std::ranges::count(orders, goMark));
        }
    }).detach();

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
    events.send(startOf(job.device, job.plan));
    runOnDevice({job.device, job.plan, job.dumpFolder}, events, heartbeat);
    exitAtOnce();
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

    if (!job.driverFolder.empty())
        setEnvironment("OCL_ICD_VENDORS", job.driverFolder);
    if (job.inspects)
        inspectForParent(parent, job.device);
    const auto environment = driverEnvironment();
    for (const auto& [name, value] : driverSettings(environment))
        setEnvironment(name.c_str(), value);
    if (!job.firstPlatform)
        testForParent(parent, job, received.substr(received.find('\n') + 1));
    listForParent(parent, *job.firstPlatform, readComputer(environment));
    exitAtOnce();
}

} // namespace vrs
