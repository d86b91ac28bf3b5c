#include "rig.h"

namespace vrs {

Rig::Rig(const std::vector<Range>& buffers, const SessionOptions& options, std::shared_ptr<Clock> clock)
    : events_(nullptr, std::move(clock)), runner_(testDevice(), options, events_, [](auto...) {}) {
    for (const auto& buffer : buffers)
        if (!executor().addBuffer(buffer))
            throw std::runtime_error("The test device is out of memory.");
}

BatchResult Rig::run(const MemoryTest& test, std::uint64_t seed, bool staysBusy) {
    const auto context = contextFor(seed, staysBusy);
    return run(Steps{fill(context.held)} + test.stepsFor(context));
}

TestContext Rig::contextFor(std::uint64_t seed, bool staysBusy) {
    return {.seed = seed,
            .holdSeconds = 1,
            .staysBusy = staysBusy,
            .endOffset = executor().endOffset(),
            .largestBufferBytes = executor().buffers().front().bytes(),
            .smallestBufferBytes = executor().buffers().back().bytes(),
            .held = hashed(~seed),
            .firstOffset = executor().buffers().front().begin,
            .exercises = {.cacheBytes = executor().buffers().front().bytes() / 2}};
}

std::shared_ptr<MemoryHook> hookWith(const std::string& loadBody, const std::string& storeBody) {
    struct SourceHook : MemoryHook {
        [[nodiscard]] std::string source() const override { return text; }
        std::string text;
    };
    auto hook = std::make_shared<SourceHook>();
    hook->text =
        readSmallFile(fs::path(SOURCE_FOLDER) / "kernels/buffer.cl") +
        "uint4 load(Memory memory, uint index, uint lanes) {" + loadBody +
        "} void store(Memory memory, uint index, uint lanes, uint4 value) {" + storeBody +
        "} uint computed(Memory memory, uint value) { return value; } uint unitOf(Memory memory) { return 0; }";
    return hook;
}

std::vector<Range> buffersAcross32Bits(std::uint64_t bytesEach) {
    std::vector<Range> buffers;
    for (const auto begin : {std::uint64_t{0}, 4 * GiB, 16 * GiB - bytesEach, 16 * GiB})
        buffers.push_back({begin, begin + bytesEach});
    return buffers;
}

} // namespace vrs
