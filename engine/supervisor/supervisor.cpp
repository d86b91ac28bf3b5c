#include "supervisor/supervisor.h"

#include "base/awake_clock.h"
#include "device/choice.h"
#include "device/reconcile.h"
#include "journal/journal_codec.h"
#include "run/run.h"
#include "supervisor/worker_process.h"
#include "system/host.h"

#include <cmath>
#include <list>
#include <utility>

namespace vrs {
namespace {

class SupervisedRun {
public:
    SupervisedRun(const RunOrder& order, std::size_t run, RunLog& log, std::size_t earlierMarks)
        : run_(run), log_(log), marks_(earlierMarks), waitsForDisk_(order.plan.findsCrashes()) {
        const auto& device = order.devices.at(run);
        add(startOf(device, order.plan));
        if (order.earlier.contains(run))
            add(order.earlier.at(run));
        if (device.problem.code != Cause::None) {
            add(endingOfUnreadable(device));
            return;
        }
        for (const auto& other : order.listing.unreadable)
            if (mayBeCard(other))
                add(Notice{Notice::PlatformUnreadable,
                           {{"name", other.platform.empty() ? std::to_string(other.platformIndex) : other.platform}}});
        if (const auto passedOver = cardsPassedOver(order.listing, order.devices); !passedOver.empty())
            add(Notice{Notice::CardMissing, passedOver.front()});
        auto plan = order.plan;
        if (plan.deadlineSeconds > 0)
            plan.deadlineSeconds = std::max(plan.deadlineSeconds - order.spentSeconds, 0.1);
        worker_.emplace(Job{.device = device, .plan = plan, .dumpFolder = order.dumpFolder},
                        order.listing.soundDrivers);
    }

    /// False once the run has ended.
    bool poll(const RunControls& controls) {
        if (ended_)
            return false;
        for (const auto marks = controls.marks.all(); marks_ < marks.size(); ++marks_)
            add(StepMarked{marks[marks_]});
        if (std::cmp_equal(controls.focusedRun.load(), run_))
            worker_->order(focusMark);
        const auto end = worker_->poll(controls.stop, [this](const std::string& line) {
            const auto event = decodeEvent(line);
            if (event && !std::holds_alternative<RunStarted>(event->data))
                add(*event);
            if (event && waitsForDisk_ && std::holds_alternative<TestStarted>(event->data))
                worker_->order(goMark);
            return event.has_value();
        });
        if (const double stall = end || ended_ ? 0 : worker_->watchdog().stallSeconds(); stall != stallSeconds_)
            add(Stalled{stallSeconds_ = stall});
        if (end)
            add(*end);
        if (ended_)
            worker_.reset();
        return !ended_;
    }

private:
    void add(const Event& event) {
        if (ended_)
            return;
        log_.add(run_, event);
        ended_ = std::holds_alternative<RunEnded>(event.data);
        if (event.seconds > 0)
            clockStart_ = wall_.seconds() - event.seconds;
    }

    // The supervisor's own events go by the worker's clock.
    void add(EventData data) {
        add(Event{clockStart_ ? std::round((wall_.seconds() - *clockStart_) * 1000) / 1000 : 0, std::move(data)});
    }

    std::size_t run_;
    RunLog& log_;
    std::optional<WorkerProcess> worker_;
    AwakeClock wall_;
    std::optional<double> clockStart_;
    double stallSeconds_ = 0;
    std::size_t marks_;
    bool waitsForDisk_;
    bool ended_ = false;
};

} // namespace

void supervise(const RunOrder& order, RunLog& log, const RunControls& controls) {
    const auto awake = keepAwake();
    std::list<SupervisedRun> runs;
    for (std::size_t run = 0; run < order.devices.size(); ++run)
        runs.emplace_back(order, run, log, controls.marks.all().size());
    while (true) {
        runs.remove_if([&](SupervisedRun& run) { return !run.poll(controls); });
        if (runs.empty())
            return;
        std::this_thread::sleep_for(pollInterval);
    }
}

} // namespace vrs
