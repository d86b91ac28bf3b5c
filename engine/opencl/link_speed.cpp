#include "opencl/link_speed.h"

#include "base/clock.h"
#include "opencl/staging.h"

#include <algorithm>

namespace vrs {
namespace {

constexpr std::uint64_t mostLinkBytes = 32 * MiB;
constexpr std::uint64_t smallBufferBytes = 512 * KiB;

double fastestTransfer(Session& session, const cl::Buffer& onDevice, std::uint64_t bytes, std::uint64_t repeats) {
    auto& queue = session.queue;
    const Staging pinned(session, bytes);
    void* host = pinned.words().data();
    double best = 0;
    for (int attempt = 0; attempt < 6; ++attempt) {
        Clock wall;
        for (std::uint64_t i = 0; i < repeats; ++i) {
            if (attempt % 2 == 0)
                queue.enqueueReadBuffer(onDevice, CL_FALSE, 0, bytes, host);
            else
                queue.enqueueWriteBuffer(onDevice, CL_FALSE, 0, bytes, host);
        }
        queue.finish();
        best = std::max(best, static_cast<double>(bytes * repeats) / wall.seconds());
    }

    return best;
}

} // namespace

// A tested buffer may itself be in system RAM and a small one costs overhead, so both are tried.
double measureLink(Session& session, const Arena::Buffer& tested) {
    const auto bytes = std::min(tested.range.bytes(), mostLinkBytes);
    double best = 0;
    try {
        const cl::Buffer small(session.context, CL_MEM_READ_WRITE, smallBufferBytes);
        best =
            fastestTransfer(session, small, smallBufferBytes, std::max<std::uint64_t>(bytes / smallBufferBytes / 4, 1));
    } catch (const cl::Error& error) {
        if (!meansNoRoom(error))
            throw;
    }
    // Some drivers keep a twin of pinned memory on the card, where there may be little room left.
    for (auto size = bytes;; size /= 4) {
        try {
            return std::max(best, fastestTransfer(session, tested.memory, size, bytes / size));
        } catch (const cl::Error& error) {
            if (!meansNoRoom(error) || size < smallBufferBytes)
                throw;
        }
    }
}

} // namespace vrs
