#include "rig.h"

namespace vrs {

Rig::Rig(const std::vector<Range>& buffers, const SessionOptions& options)
    : executor_(testDevice(), options, clock_, {[this](const BatchResult& batch) {
                    found_.bytesChecked += batch.bytesChecked;
                    found_.bytesMoved += batch.bytesMoved;
                    found_.errors.totals += batch.errors.totals;
                    std::ranges::copy(batch.errors.samples, std::back_inserter(found_.errors.samples));
                }}) {
    for (const auto& buffer : buffers)
        if (!executor_.addBuffer(buffer))
            throw std::runtime_error("The test device is out of memory.");
}

BatchResult Rig::run(const Steps& steps) {
    found_ = {};
    for (const auto& step : steps) {
        if (const auto* sweep = std::get_if<Sweep>(&step))
            executor_.run(*sweep);
        else
            clock_.sleep(std::get<Wait>(step).seconds);
    }
    executor_.drain();
    return found_;
}

BatchResult Rig::run(const MemoryTest& test, std::uint64_t seed) {
    return run(test.steps({.seed = seed,
                           .holdSeconds = 1,
                           .endOffset = executor_.endOffset(),
                           .largestBufferBytes = executor_.buffers().front().bytes(),
                           .smallestBufferBytes = executor_.buffers().back().bytes()}));
}

std::vector<Range> buffersAcross32Bits(std::uint64_t bytesEach) {
    std::vector<Range> buffers;
    for (const auto begin : {std::uint64_t{0}, 4 * GiB, 16 * GiB - bytesEach, 16 * GiB})
        buffers.push_back({begin, begin + bytesEach});
    return buffers;
}

} // namespace vrs
