#include "opencl/pipeline.h"

#include "base/clock.h"
#include "opencl/tally_copies.h"
#include "system/host.h"
#include "system/precise_sleep.h"

#include <algorithm>
#include <exception>
#include <utility>

namespace vrs {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t slotCount = 6;
constexpr std::size_t slotWords = std::size_t{kernel::TallyCopies} * kernel::TallyWords;
// A sweep that meets errors or partial writes is a few times slower, and must still end well within 50 ms.
constexpr double launchSeconds = 0.008;
constexpr double batchSeconds = 0.02;
// The device's counters have 32 bits, so a batch checks fewer than 2^32 words.
constexpr std::uint64_t maxBatchCheckedBytes = 14 * GiB;
constexpr std::size_t maxBatchLaunches = 256;
// A sick link can need longer than a batch should take just to carry the copies of the tally. Batches that went by the
// pace alone would then shrink until the run stood still.
constexpr std::uint64_t leastTimesCopies = 16;
constexpr std::uint64_t logicSlowdown = 16;
constexpr double salvageSeconds = 0.5;

std::uint64_t trafficPerByte(const Sweep& sweep) {
    return sweep.logic ? logicSlowdown : sweep.expected && sweep.written ? 2 : 1;
}

} // namespace

Pipeline::Pipeline(Session& session, Destination onBatch, std::function<void(TallyHealth)> onTally)
    : session_(session), onBatch_(std::move(onBatch)), onTally_(std::move(onTally)),
      slots_(session, (slotCount + 1) * slotWords * wordBytes) {
    std::ranges::copy(blankTallies(), slots_.words().last(slotWords).begin());
}

std::uint64_t Pipeline::launchBytes() const {
    return static_cast<std::uint64_t>(pace_.bytesPerSecond() * launchSeconds);
}

std::uint64_t Pipeline::chunkBytes(const Sweep& sweep) const {
    return std::clamp(launchBytes() / trafficPerByte(sweep), 16 * KiB, GiB);
}

void Pipeline::enqueue(cl::Kernel& kernel, const cl::Buffer& memory, kernel::Launch arguments, std::size_t groups) {
    if (!open_.begun && inFlight_.empty())
        pace_.restart(wall_.seconds());
    if (!std::exchange(open_.begun, true)) {
        session_.queue.enqueueWriteBuffer(session_.tally, CL_FALSE, 0, tallyBytes(),
                                          slots_.words().last(slotWords).data());
        if (session_.hook)
            session_.hook->afterClearingTally(session_, tallyBytes());
    }
    // Odd, so that no number of missing receipts adds up to zero; fresh, so that an old receipt does not fit.
    arguments.token = static_cast<std::uint32_t>(derive(0, launches_++)) | 1;
    arguments.tag = static_cast<std::uint32_t>(open_.ledger.sweeps.size());
    kernel.setArg(0, memory);
    kernel.setArg(1, session_.hookState);
    kernel.setArg(2, session_.tally);
    kernel.setArg(3, sizeof arguments, &arguments);
    session_.launch(kernel, groups);
    open_.ledger.expectReceipts(arguments, groups);
}

void Pipeline::launch(const Sweep& sweep, const cl::Buffer& memory, PlannedLaunch planned, std::uint64_t endOffset) {
    const auto perGroup = session_.shape.groupSize * (sweep.logic ? 1 : session_.shape.vectorsPerItem);
    auto& kernel = sweep.logic            ? session_.compute
                   : sweep.burnRounds > 0 ? session_.heat
                   : sweep.expected       ? session_.check
                                          : session_.fill;
    const auto groups = (planned.arguments.count + perGroup - 1) / perGroup;
    // Some cards fail just as work follows idleness. At the same place each time, that would look like bad cells.
    if (!open_.begun && inFlight_.empty())
        beginElsewhere(planned.arguments, derive(1, launches_));
    enqueue(kernel, memory, planned.arguments, groups);
    auto& ledger = open_.ledger;
    if (sweep.burnRounds > 0) {
        ledger.exercise = Exercise::Burn;
        ledger.exerciseChecks += groups;
    }
    const auto bytes = planned.words * wordBytes;
    ledger.sweeps.push_back(sweep);
    ledger.endOffset = endOffset;
    ledger.vectorsDone += planned.vectors * (sweep.expected && sweep.written ? 2 : 1);
    ledger.bytesChecked += sweep.expected ? bytes : 0;
    ledger.bytesMoved += (sweep.expected ? bytes : 0) + (sweep.written ? bytes : 0);
    open_.trafficBytes += planned.vectors * vectorBytes * trafficPerByte(sweep);
    open_.showsSpeed = open_.showsSpeed && !sweep.logic;
    const auto leastBytes = session_.tallies > 1 ? leastTimesCopies * tallyBytes() : 0;
    open_.full = (open_.trafficBytes >= leastBytes &&
                  static_cast<double>(open_.trafficBytes) >= pace_.bytesPerSecond() * batchSeconds) ||
                 ledger.bytesChecked >= maxBatchCheckedBytes;
    if (open_.full || ledger.sweeps.size() >= maxBatchLaunches)
        submit();
    else if (inFlight_.empty() && ledger.sweeps.size() == 1)
        session_.queue.flush();
}

void Pipeline::launch(Exercise::Kind kind, const cl::Buffer& memory, PlannedLaunch planned) {
    enqueue(session_.exercises.at(kind), memory, planned.arguments, session_.exerciseGroups);
    auto& ledger = open_.ledger;
    ledger.sweeps.emplace_back();
    ledger.vectorsDone += planned.vectors;
    ledger.exercise = kind;
    ledger.exerciseChecks += planned.words;
    const auto bytes = kind >= Exercise::Arithmetic ? 0 : planned.words * wordBytes;
    ledger.bytesChecked += bytes;
    ledger.bytesMoved += bytes;
    open_.showsSpeed = false;
    if (ledger.bytesChecked >= maxBatchCheckedBytes / 2 || ledger.sweeps.size() >= 16)
        submit();
}

void Pipeline::launchNothing() {
    for (auto* kernel : {&session_.fill, &session_.check, &session_.compute}) {
        enqueue(*kernel, session_.hookState, {}, 1);
        open_.showsSpeed = false;
        drain();
    }
}

void Pipeline::submit() {
    if (!open_.begun)
        return;
    open_.tally = slots_.words().subspan(batches_++ % slotCount * slotWords, tallyBytes() / wordBytes);
    if (session_.hook)
        session_.hook->beforeFetchingTally(session_, tallyBytes());
    session_.queue.enqueueReadBuffer(session_.tally, CL_FALSE, 0, tallyBytes(), open_.tally.data(), nullptr,
                                     &open_.done);
    session_.queue.flush();
    inFlight_.push_back(std::exchange(open_, {}));
    collect(slotCount - 1);
}

void Pipeline::drain() {
    submit();
    collect(0);
}

void Pipeline::salvage() {
    Clock wall;
    try {
        for (int part = 0; part < 2 && !spoilt_; ++part) {
            while (!inFlight_.empty() && wall.seconds() < salvageSeconds)
                if (!collectOldest())
                    sleepBriefly(1ms);
            if (inFlight_.empty())
                submit();
        }
    } catch (const std::exception&) {
        spoilt_ = true;
    }
}

void Pipeline::discard() {
    clFinish(session_.queue());
    open_ = {};
    inFlight_.clear();
    spoilt_ = false;
}

// Polls, because clWaitForEvents keeps a host core busy on NVIDIA and Intel.
void Pipeline::collect(std::size_t leaveInFlight) {
    while (true) {
        while (!inFlight_.empty() && collectOldest()) {
        }
        pace_.update(wall_.seconds());
        if (inFlight_.size() <= leaveInFlight)
            return;
        pause();
    }
}

// The more work is queued, the less the card can miss us. The end of the last batch is what gets timed.
void Pipeline::pause() const {
    std::uint64_t queuedBytes = 0;
    for (auto batch = inFlight_.begin() + 1; batch != inFlight_.end(); ++batch)
        queuedBytes += batch->showsSpeed ? batch->trafficBytes : 0;
    const std::chrono::microseconds queued(scaled(queuedBytes, 1e6 / pace_.bytesPerSecond()));
    const auto duration =
        std::clamp<std::chrono::microseconds>(queued / 4, inFlight_.size() > 2 ? 1000us : 100us, 8000us);
    duration + latenessOfTimer() <= queued / 2 ? sleepBriefly(duration) : sleepPrecisely(duration);
}

bool Pipeline::collectOldest() {
    const auto status = inFlight_.front().done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    if (status > CL_COMPLETE)
        return false;
    spoilt_ = true;
    if (status < 0)
        throw cl::Error(status, "A command on the device");
    // The specification promises the data only after a wait, which by now returns at once.
    inFlight_.front().done.wait();
    const auto batch = std::move(inFlight_.front());
    inFlight_.pop_front();
    finish(batch);
    spoilt_ = false;
    return true;
}

void Pipeline::finish(const Batch& batch) {
    const auto reading = readTally(batch.tally, batch.ledger);
    // Mismatches in later batches may only be the missing writes of a lost one.
    if (reading.health.state >= TallyHealth::Lost)
        discard();
    onTally_(reading.health);
    onBatch_(reading);
    pace_.add(batch.showsSpeed ? batch.trafficBytes : 0, batch.full && batch.showsSpeed);
}

} // namespace vrs
